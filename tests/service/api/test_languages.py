"""Each reader of a game gets their own language, and nothing else depends on it."""

import re

import pytest

from tests.support.table import Table

CHINESE = {"Accept-Language": "zh-TW,zh;q=0.9,en;q=0.8"}
WORDS = {"text", "label", "name", "verdict", "part_names", "description"}


def without_words(value):
    if isinstance(value, dict):
        return {field: without_words(one) for field, one in value.items() if field not in WORDS}
    return [without_words(one) for one in value] if isinstance(value, list) else value


@pytest.mark.parametrize(
    ("header", "lang", "expected"),
    [
        (None, None, "en"),
        ("zh", None, "zh-Hant"),
        ("ZH-cn", None, "zh-Hant"),
        ("de, zh-HK;q=0.5, en;q=0.1", None, "zh-Hant"),
        ("zh;q=0.5, en-GB", None, "en"),
        ("zh;q=0", None, "en"),
        ("*", None, "en"),
        (";;,q=", None, "en"),
        ("en", "zh-Hant", "zh-Hant"),
        ("zh", "en", "en"),
        ("zh", "", "zh-Hant"),
        (None, "../zh_Hant", "en"),
    ],
)
@pytest.mark.parametrize("path", ["/v1/games/aaaaaaaaaaaa/view", "/v1/games/aaaaaaaaaaaa", "/v1/nothing"])
def test_a_refusal_is_in_the_language_asked_for(line, path, header, lang, expected):
    reply = line.send("GET", path, headers={"Accept-Language": header}, lang=lang)
    assert (reply.json()["code"], reply.headers["Content-Language"]) == ("not-found", expected)
    assert reply.json()["detail"].isascii() == (expected == "en")
    assert "Accept-Language" in reply.headers["Vary"].split(", ")


def test_one_game_is_read_in_two_languages_with_the_same_ids(line):
    table = Table([line], 2, seed="languages", max_rounds=3)

    def both(path, **query):
        chinese = table.ask(0, "GET", path, headers=CHINESE, **query)
        english = table.ask(0, "GET", path, **query)
        assert without_words(chinese.json()) == without_words(english.json())
        assert not re.search("[\u4e00-\u9fff]", english.text)
        return chinese, english

    chinese, english = both("/view")
    for tagged, headers, status in [(english, CHINESE, 200), (chinese, {}, 200), (chinese, CHINESE, 304)]:
        again = table.ask(0, "GET", "/view", headers=headers | {"If-None-Match": tagged.headers["ETag"]})
        assert again.status_code == status

    while (view := table.view(0)).result is None:
        seat = view.waiting_for[0]
        seen = table.view(seat, lang="zh-Hant")
        assert not re.search("[a-z]", seen.prompt.text + "".join(move.label for move in seen.prompt.moves))
        table.ask(seat, "POST", "/actions", table.choice(seen), headers=CHINESE)

    told = "".join(event["text"] for event in both("/events", limit=500)[0].json()["events"])
    assert "遊戲結束" in told and not re.search("[a-z]", told.replace("Seat", ""))
    assert both("/edition")[0].json()["cities"][1]["name"] == "巴黎"
    assert "最終計分" in table.ask(0, "GET", "/view", headers=CHINESE | {"Accept": "text/plain"}).text
    both("/replay", at=5, events_after=0)
    chinese, english = both("/record")
    assert chinese.content == english.content


def test_a_bot_is_named_in_the_language_of_whoever_seats_it_and_nobody_can_pass_for_it(line):
    wanted = {"players": 2, "bots": ["heuristic"]}
    games = [line.ask("POST", "/v1/games", wanted, headers=headers).json() for headers in (CHINESE, {})]
    assert [game["seats"][1]["name"] for game in games] == ["葛雷格森", "Gregson"]
    line.ask("POST", f"/v1/games/{games[1]['id']}/seats", {"name": "葛雷格森"})
    assert line.ask("GET", f"/v1/games/{games[1]['id']}").json()["seats"][0]["name"] == "葛雷格森 (guest)"
