"""Inboxes of release 1.1.0, which listed an account's unfinished games but kept them in no order."""

from typing import Final

# Lua for the scripts of `store/inbox.py`, before they touch those lists: every game is still to be filed.
FILE_OLD_GAMES: Final = """
if redis.call('EXISTS', changed, placed) == 0 then
    for _, game in ipairs(redis.call('ZRANGE', games, 0, -1)) do redis.call('ZADD', changed, 0, game) end
end
"""
