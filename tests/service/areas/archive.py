"""The routes of exports, imports and guests' seats."""

from tests.support.accounts import Member, once
from tests.support.release_1_1 import KNOWN

RECORD = KNOWN["games"]["aborted"]["record"]


def twin_requests(match):
    key = once()
    return {"import_record": lambda viewer: {"body": RECORD, "headers": key}}


def generated_requests(line):
    return {"^/v1/(me/export|me/seats|imports)": ({}, Member(line).key)}


def crash_round(line):
    made = line.ask("POST", "/v1/imports", RECORD, headers=once()).json()
    record = line.ask("GET", f"/v1/games/{made['id']}/record", headers={"Emerald-Invite": made["invite"]})
    assert record.json()["moves"] == RECORD["moves"]
