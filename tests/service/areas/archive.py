"""The routes of exports, imports and guests' seats."""

from tests.support.accounts import Member, once
from tests.support.release_1_1 import KNOWN
from tests.support.tournaments import Event

RECORD = KNOWN["games"]["aborted"]["record"]


def twin_requests(match):
    key, event = once(), Event(match.line, 0)
    return {
        "import_record": lambda viewer: {"body": RECORD, "headers": key},
        "export_tournament": lambda viewer: {"values": {"id": event.id}},
    }


def generated_requests(line):
    return {"^/v1/(me/export|me/seats|imports)": ({}, Member(line).key)}


def crash_round(line):
    made = line.ask("POST", "/v1/imports", RECORD, headers=once()).json()
    record = line.ask("GET", f"/v1/games/{made['id']}/record", headers={"Emerald-Invite": made["invite"]})
    assert record.json()["moves"] == RECORD["moves"]
