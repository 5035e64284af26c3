"""The yardstick: Flask and Redis with no game, on the service's own web server and settings.

Usage: python bare_service.py LISTENER REDIS_URL PROCESSES
"""

from gevent import monkey

monkey.patch_all()

import sys

import flask
import redis

from emerald_service.launcher.web import WebServer

COMPARE_AND_SET = """
if (redis.call('HGET', KEYS[1], 'version') or '0') ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[1], 'version', ARGV[1] + 1, 'state', ARGV[2])
return 1
"""
# About the size of a game's snapshot.
STATE = b'"%s"' % (b"x" * 3000)


def create_app(url):
    app = flask.Flask(__name__)
    store = redis.Redis(connection_pool=redis.BlockingConnectionPool.from_url(url))
    compare_and_set = store.register_script(COMPARE_AND_SET)

    @app.get("/<key>")
    def read(key):
        return flask.Response(store.hget(f"bare:{key}", "state"), mimetype="application/json")

    @app.post("/<key>")
    def write(key):
        landed = compare_and_set([f"bare:{key}"], [flask.request.get_json()["version"], STATE])
        return flask.Response(STATE, 200 if landed else 409, mimetype="application/json")

    return app


if __name__ == "__main__":
    listener, url, processes = sys.argv[1:]
    WebServer(create_app(url), int(listener), int(processes), on_ready=tuple, on_stop=tuple).run()
