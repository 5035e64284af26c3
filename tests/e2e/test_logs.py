"""No token, invite, key, password, seed or identity reaches the server's log or its metrics."""

import json
import secrets
import socket

from tests.support.accounts import Member
from tests.support.redis_server import RedisServer
from tests.support.table import Line, Table


def send_raw(server, text):
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(f"{text}\r\n\r\n".encode())
        assert connection.recv(4096).startswith(b"HTTP/1.1 4")


def test_secrets_stay_out_through_play_mistakes_and_an_outage(start_server, tmp_path):
    password, key, seed = (secrets.token_hex() for _ in range(3))
    with RedisServer(tmp_path) as redis:
        redis.client.config_set("requirepass", password)
        server = start_server(redis.url.replace("//", f"//:{password}@"), args=["--access-log"])
        line = Line(server.url)
        table = Table([line], 3, private=True, max_rounds=3)
        drawn_seed = json.loads(table.finish())["seed"]
        token, invite = table.tokens[0], table.created["invite"]

        member = Member(line, password=password)
        hook = f"http://127.0.0.1:{server.port}/v1/games?{key}"
        member.ask("PATCH", "/v1/me", {"webhook_url": hook, "current_password": password})
        member.start(bots=["random"])

        # Secrets put where they do not belong.
        line.send("GET", f"{table.path}/view?token={token}&invite={invite}")
        line.send("GET", f"/games/{table.id}%23token={token}")
        line.send("GET", f"/v1/games/{token}/view")
        line.send("GET", f"/{invite}")
        line.send("DELETE", f"/v1/me/keys/{member.key}")
        line.send("POST", "/v1/login", {"name": password, "password": password})
        line.send("POST", f"{table.path}/actions", {"action": token}, token=token)
        line.send("POST", "/v1/games", {"players": 9, "seed": seed}, headers={"Idempotency-Key": key})
        send_raw(server, f"GET {table.path}/view HTTP/1.1\r\nAuthorization Bearer {token}")
        send_raw(server, f"GET {table.path}/view?token= {token} HTTP/1.1")

    assert line.send("GET", f"{table.path}/view", token=token).status_code == 503
    rigged = {"players": 2, "seed": seed, "setup": {"identities": ["loyalist", "restorationist"]}}
    assert line.send("POST", "/v1/games", rigged, headers={"Idempotency-Key": key}).status_code == 503
    metrics = line.ask("GET", "/metrics").text
    server.stop()

    assert f"POST {table.path}/actions 200" in server.log
    assert "emerald_" in metrics
    hidden = [*table.tokens, table.created["host_token"], invite, key, password, seed, drawn_seed]
    hidden.append(member.key.rpartition("_")[2])
    told = [secret for secret in (*hidden, "loyalist", "restorationist") if secret in server.log + metrics]
    assert told == []
