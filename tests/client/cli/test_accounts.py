"""Accounts, keys and the inbox from the shell."""

import io
import json
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from emerald_client import Client, Problem
from tests.client.flaky import DROP
from tests.client.shell import ADMIN_KEY

FIRST = """--setup '{"first_seat": 0}'"""


def test_one_key_plays_all_of_an_accounts_games_from_any_machine(shell, unique, monkeypatch):
    ada = unique("Zoë")
    assert shell.json(f"register {ada} --password analytical").keys() >= {"id", "name", "kind", "key"}
    made = shell.json(f"new --bots random --players 2 --title 'Friday night' --turn-seconds 2d {FIRST}")
    assert shell.json("status")["seats"][0]["account"] == ada
    assert shell.on("laptop").json(f"login {ada} --password wrong-one", 1)["code"] == "unauthorized"
    monkeypatch.setattr("sys.stdin", io.StringIO("\ufeffanalytical\r\n"))
    shell(f"login {ada}")
    listed = shell("games").words
    assert all(part in listed for part in (made["id"], "Friday night", "YOUR TURN, ", " left"))
    assert f"{ada} started in Rome" in shell("deploy rome").words
    assert shell.json("switch friday")["id"] == made["id"]
    assert shell.json(f"join {made['url']}")["seat"] == 0


def test_a_saved_key_is_private_and_goes_only_to_its_own_server(shell, unique, proxy, monkeypatch):
    key = shell.json(f"register {unique('Ada')} --bot")["key"]
    assert {stat.S_IMODE(path.stat().st_mode) for path in shell.home.rglob("*.json")} == {0o600}
    monkeypatch.setenv("EMERALD_KEY", key)
    assert shell.on("empty").json("whoami")["kind"] == "bot"
    shell.on("home")(f"new --players 2 --server {proxy.url}")
    assert {headers.get("Authorization") for _, headers, _ in proxy.writes} == {None}


def test_a_registration_whose_reply_is_lost_still_saves_the_key(offline, proxy, unique):
    proxy.faults = [DROP]
    offline(f"register {unique('Ada')} --server {proxy.url}")
    assert offline.json("whoami")["name"] == unique("Ada")


def test_logging_out_revokes_only_a_key_that_this_machine_got_by_password(shell, server, unique):
    ada = unique("Ada")
    key = shell.json(f"register {ada}")["key"]
    assert f"emerald login {ada} --key {key}" in shell("logout").out
    assert shell.json("whoami", 2)["code"] == "no-account"
    shell(f"login {ada} --key {key}")
    shell("account password --password analytical")
    assert key not in shell("logout").out
    own = shell.json(f"login {ada} --password analytical")["key"]
    shell("logout")
    assert Client(server.url, key=key).me().name == ada
    with pytest.raises(Problem, match="key"):
        Client(server.url, key=own).me()


def test_weighty_steps_take_the_current_password_and_blocks_are_listed(shell, unique):
    shell(f"register {unique('Pest')}")
    shell(f"register {unique('Ada')} --password analytical")
    assert shell.json(f"account block {unique('Pest')}")["blocks"] == [{"name": unique("Pest")}]
    assert shell.json(f"account block {unique('Pest')} --off")["blocks"] == []
    assert "EMERALD_CURRENT_PASSWORD" in shell("account close --yes", code=2).words
    shell("account close --yes --current-password analytical")


def test_a_second_account_on_one_machine_loses_nothing_of_the_first(shell, unique):
    ada, bot = unique("Ada"), unique("bot")
    shell(f"register {ada}")
    shell(f"register {bot} --bot")
    assert [shell.json(line)["name"] for line in ("whoami", f"whoami --as {ada}")] == [bot, ada]
    shell("logout")
    shell("whoami", 2)
    assert shell.json(f"login {ada}")["name"] == shell.json("whoami")["name"] == ada


def test_a_mistyped_name_never_stands_for_the_current_account(shell, unique):
    shell(f"register {unique('Ada')}")
    for command in ("whoami", "logout", "account close", "tournament new Cup"):
        assert "'emerald login Bob'" in shell.json(f"{command} --as Bob", 2)["detail"]
    assert shell.json("whoami")["name"] == unique("Ada")


def test_a_second_person_at_the_machine_sits_without_the_account(shell, unique):
    shell(f"register {unique('Ada')}")
    shell("new --players 2")
    shell("join --name Bob")
    assert [seat["account"] for seat in shell.json("status")["seats"]] == [unique("Ada"), None]


def test_keys_are_made_listed_and_revoked_and_the_account_closed(shell, server, unique):
    shell(f"register {unique('Ada')}")
    made = shell.json("account new-key laptop")
    assert Client(server.url, key=made["key"]).me().key_id == made["id"]
    assert "laptop" in shell("account keys").out and made["key"] not in shell("account keys").out
    shell(f"account revoke-key {made['id']}")
    assert len(shell.json("account keys")["keys"]) == 1
    shell(f"new --players 2 --bots random {FIRST}")
    shell("account close")
    shell("whoami", 2)
    assert shell.json("deploy rome")["agents"][0]["city"] == "rome"


def test_an_invitation_is_listed_then_accepted_or_declined(shell, unique):
    ada, bob = unique("Ada"), unique("Bob")
    shell.on("bob")(f"register {bob}")
    shell.on("ada")(f"register {ada}")
    assert f"seat kept: {bob}" in shell(f"new --players 2 --private --reserved {bob}").words
    declined, accepted = (
        shell.json("status")["id"],
        shell.json(f"new --players 2 --private --reserved {bob}")["id"],
    )
    assert shell.on("bob")("games").out.count("INVITED") == 2
    shell(f"leave --game {declined}")
    assert shell.json(f"join {accepted}")["seat"] == 1
    shell.on("ada")("say Welcome")
    (game,) = shell.on("bob").json("games")["games"]
    assert (game["id"], game["opponents"], game["unread"], game["current"]) == (accepted, [ada], 1, True)
    assert "1 new" in shell("games").out and "Welcome" in shell("status").out
    assert shell.json("games")["games"][0]["unread"] == 0


def test_an_invitation_goes_by_its_title_or_by_being_the_only_one(shell, unique):
    bob = unique("Bob")
    shell.on("bob")(f"register {bob}")
    shell.on("ada")(f"register {unique('Ada')}")
    tea, _, supper = (
        shell.json(f"new --players 2 --reserved {bob} --title '{title}'")["id"]
        for title in ("Tea time", "Lunch", "Supper")
    )
    assert "You are invited to" in shell.on("bob")("wait --any --timeout 0", 4).words
    assert len(shell.json("join", 2)["matches"]) == 3
    assert shell.json("join dinner", 1)["code"] == "not-found"
    assert "dinner" in shell("leave --game dinner", 2).err
    assert shell.json("join 'tea time'")["id"] == tea
    shell("leave --game lunch")
    assert shell.json("join")["id"] == supper
    assert "INVITED" not in shell("games").out


def test_wait_any_switches_to_the_game_that_awaits_you(shell, server, unique):
    assert shell.json("wait --any", 2)["code"] == "no-account"
    shell(f"register {unique('Ada')}")
    assert "You have no game in play. Waiting" in shell("wait --any --timeout 0.01", 4).err
    games = [shell.json("""new --players 2 --setup '{"first_seat": 1}'""")["id"] for _ in range(2)]
    rivals = [Client(server.url).join(id, "Bob") for id in games]
    assert len(shell.json("wait --any --timeout 0", 4)["games"]) == 2
    with ThreadPoolExecutor() as pool:
        pool.submit(rivals[0].act, {"action": "place-main-agent", "city": "rome"})
        assert shell.json("wait --any")["prompt"]["kind"] == "start-city"
    assert shell.json("status")["id"] == games[0]


def test_the_operators_commands_and_a_webhook(offline, own_server, unique, monkeypatch):
    ada = unique("Ada")
    monkeypatch.setenv("EMERALD_SERVER", own_server.url)
    offline(f"register {ada}")
    made = offline.json("new --players 2 --bots random")
    assert "EMERALD_ADMIN_KEY" in offline(f"admin delete-game {made['id']}", 2).err
    monkeypatch.setenv("EMERALD_ADMIN_KEY", "not the admin key at all")
    assert "EMERALD_ADMIN_KEY" in offline(f"admin new-key {ada}", 1).words
    monkeypatch.setenv("EMERALD_ADMIN_KEY", ADMIN_KEY)
    offline(f"admin delete-game {made['url']}")
    assert offline.json("status", 1)["code"] == "not-found"
    tournament = offline.json("tournament new")["url"]
    offline(f"admin delete-tournament {tournament}")
    assert offline.json(f"tournament show {tournament}", 1)["code"] == "not-found"
    line = offline(f"admin new-key {ada}").out.splitlines()[-1]
    offline.on("laptop")(line.replace("emerald", "", 1))
    assert "signed with whsec_" in offline(f"account webhook {own_server.url}/hook").out
    assert json.loads(offline("account webhook --off --json").out)["webhook_url"] is None
    offline(f"admin close-account {ada}")
    assert offline.json("whoami", 1)["code"] == "unauthorized"
