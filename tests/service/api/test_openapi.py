"""The OpenAPI document: committed, valid, complete, open to growth, and true of the live server."""

import json
import re
import subprocess
import sys
from pathlib import Path

import jsonschema_rs
import msgspec
from openapi_spec_validator import validate

from emerald_engine.model.moves import ACTIONS
from emerald_service.app import openapi_document
from emerald_service.problems import PROBLEMS
from tests.service.areas import merged
from tests.service.match import Match, ok
from tests.service.scripts import EVENT_TYPES, NOT_MOVES, covering
from tests.support.environment import ROOT

COMMITTED = (ROOT / "openapi" / "openapi.json").read_text(encoding="utf-8")
DOCUMENT = json.loads(COMMITTED)
OPERATIONS = [
    one for path in DOCUMENT["paths"].values() for method, one in path.items() if method != "parameters"
]


def validator(schema):
    return jsonschema_rs.Draft202012Validator({**schema, "components": DOCUMENT["components"]})


def named(name):
    return validator({"$ref": f"#/components/schemas/{name}"})


def test_the_committed_document_is_the_one_served(line):
    assert openapi_document() == COMMITTED, "Run `make openapi`."
    assert line.send("GET", "/openapi.json").text == COMMITTED


def test_it_is_valid_openapi_3_1():
    assert DOCUMENT["info"]["license"]["identifier"] == "MIT", "OpenAPI Generator insists on it."
    assert DOCUMENT["openapi"] == "3.1.0"
    validate(DOCUMENT)


def test_each_operation_has_an_id_words_a_valid_example_and_its_refusals():
    assert len({one["operationId"] for one in OPERATIONS}) == len(OPERATIONS)
    assert {f"/v1/games/{{id}}/actions/{action}" for action in ACTIONS} <= set(DOCUMENT["paths"])
    for operation in OPERATIONS:
        assert operation["summary"]
        assert operation["description"]
        for body in operation.get("requestBody", {}).get("content", {}).values():
            validator(body["schema"]).validate(body["example"])
    described = set(re.findall(r"`([a-z-]+)`: ", json.dumps([one["responses"] for one in OPERATIONS])))
    assert set(PROBLEMS) - described == {"method-not-allowed", "internal"}


def test_views_match_it_with_every_kind_of_move_and_event():
    view_schema, kinds = named("View"), set()
    for script in covering():
        game = script.game()
        for _, seat, move in script.steps:
            before = game.view(seat)
            game.apply(seat, move)
            after = 0 if game.result else before.last_seq
            for view in (before, game.view(None, after), game.view(seat, after)):
                view_schema.validate(msgspec.json.decode(msgspec.json.encode(view)))
                kinds.update(event.type for event in view.events)
            kinds.update(one.action for one in before.prompt.moves)
    assert {*ACTIONS, *EVENT_TYPES} - kinds == NOT_MOVES


def test_a_response_may_gain_fields_values_and_kinds_but_not_lose_any(line):
    match = Match(line)
    view, view_schema = match.view(0, events_after=0), named("View")
    view["weather"] = view["seats"][0]["hat"] = view["prompt"]["moves"][0]["odds"] = "new"
    view["status"] = view["you"]["identity"] = view["cities"][0]["royalty"] = "new"
    view["events"].append({"type": "new", "seq": 99, "text": "New."})
    view["prompt"]["moves"].append({"action": "new"})
    view_schema.validate(view)
    del view["events"][0]["first_seat"]
    assert not view_schema.is_valid(view)


def test_swagger_ui_is_served_from_here(line):
    page = line.send("GET", "/docs").text
    assert "//" not in page
    for asset in re.findall(r'(?:src|href)="(.*?)"', page):
        assert line.send("GET", asset).status_code == 200


def test_schemathesis_finds_no_5xx_and_no_answer_that_departs_from_it(house, line, tmp_path):
    config, areas = ['parameters = { "query.wait" = 0 }'], merged("generated_requests", line)
    for paths, (values, token) in areas.items():
        parameters = "".join(f'"path.{name}" = {json.dumps(value)}, ' for name, value in values.items())
        config += [
            "[[operations]]",
            f"include-path-regex = '{paths}'",
            f'parameters = {{ {parameters}"query.wait" = 0 }}',
            f'headers = {{ Authorization = "Bearer {token}" }}',
        ]
    (tmp_path / "schemathesis.toml").write_text("\n".join(config))
    checks = (
        "not_a_server_error,status_code_conformance,content_type_conformance,response_headers_conformance"
    )
    done = subprocess.run(
        [
            *(Path(sys.executable).with_name("schemathesis"), "run", f"{house.url}/openapi.json"),
            *("--checks", f"{checks},response_schema_conformance", "--phases", "examples,fuzzing"),
            *("--seed", "1", "--max-examples", "12", "--generation-database", "none", "--no-color"),
            *("--suppress-health-check", "all", "--request-timeout", "60"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert f"Tested: {len(OPERATIONS)}" in done.stdout
    [(values, token)] = [
        given for paths, given in areas.items() if re.match(paths, "/v1/games/{id}/messages")
    ]
    log = ok(line.send("GET", f"/v1/games/{values['id']}/events", token=token))["events"]
    assert "message" in {event["type"] for event in log}, "No generated request got past the guards."
