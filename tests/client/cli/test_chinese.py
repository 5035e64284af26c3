"""The command line in Chinese. test_manual.py plays the Chinese first game."""

import random
import re

import pytest

from emerald_client import Client
from emerald_client.render.text import width, wrap
from emerald_engine import Game
from emerald_engine.words.language import language


@pytest.mark.parametrize(
    ("variables", "title"),
    [
        ({"LANG": "zh_TW.UTF-8"}, "巴黎"),
        ({"LANG": "en_GB.UTF-8", "LC_MESSAGES": "zh_CN"}, "巴黎"),
        ({"LANG": "zh_TW.UTF-8", "LC_ALL": "C"}, "Paris"),
        ({"LANG": "zh_TW.UTF-8", "EMERALD_LANG": "en"}, "Paris"),
        ({"LC_ALL": "C", "EMERALD_LANG": "zh"}, "巴黎"),
        ({"EMERALD_LANG": "fr"}, "Paris"),
    ],
)
def test_the_language_is_the_variable_or_else_the_locale(offline, monkeypatch, variables, title):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    for typed in ("paris", "巴黎"):
        assert offline(f"card {typed}").out.startswith(title)


@pytest.mark.parametrize("code", ["en", "zh-Hant"])
@pytest.mark.parametrize(
    ("typed", "id"),
    [
        ("福爾摩斯", "sherlock-holmes"),
        ("夏洛克·福爾摩斯", "sherlock-holmes"),
        ("彼得堡", "st-petersburg"),
        ("榮光女王", "london"),
        ("gloriana", "london"),
    ],
)
def test_a_name_is_found_in_any_language(offline, monkeypatch, code, typed, id):
    monkeypatch.setenv("EMERALD_LANG", code)
    assert offline.json(f"card {typed} --edition standard-v2")["id"] == id


def test_the_server_answers_a_command_in_chinese_but_not_a_program(shell, server, monkeypatch):
    made = shell.start()
    monkeypatch.setenv("EMERALD_LANG", "zh-Hant")
    assert "在羅馬放 1 個方塊" in shell("moves place").out
    assert "你在羅馬上沒有方塊" in shell("claim 羅馬", 1).err
    assert "Bearer" not in shell("hand --token 0123456789abcdef", 1).err
    assert Client(server.url).game(made["id"], made["token"]).view().prompt.text.startswith("Your turn")
    with language("zh-Hant"):
        assert Client(server.url).edition("standard").cities[1].name == "Paris"


def test_the_interactive_game_takes_chinese_words_and_full_width_digits(sit):
    with language("zh-Hant"):
        ada = sit(Game.new(2, "chinese"))
        ada.types("", "巴黎", "放置 \N{FULLWIDTH DIGIT ONE}\N{IDEOGRAPHIC SPACE}羅馬")
        assert ada.last("influence-placed").target == "city:rome"
        ada.types("\N{FULLWIDTH DIGIT ONE}\N{FULLWIDTH DIGIT FOUR}")
        assert ada.last("turn-ended")


def test_no_screen_of_a_game_is_too_wide_or_has_english_but_the_name_and_a_key(sit):
    chance = random.Random(1)
    with language("zh-Hant"):
        ada = sit(Game.new(2, "chinese", max_rounds=6))
        ada.types("")
        while not ada.interface.over:
            assert max(map(width, ada.screen.splitlines())) <= 80
            assert set(re.findall("[A-Za-z][a-z]+", ada.screen)) <= {"Ada", "Enter"}
            ada.types(chance.choice(list(ada.interface.frame.steps[-1].options) or [""]))


@pytest.mark.parametrize(
    ("chinese", "english"),
    [
        ("說明", "help"), ("? 簡介", "? intro"), ("規則 4.2", "rules 4.2"), ("圖版 巴黎", "board paris"),
        ("卡片", "cards"), ("玩家", "players"), ("手牌", "hand"), ("動態", "news"), ("記錄", "log"),
        ("走法 放置", "moves place"), ("提示", "hint"), ("預覽 放置 1 羅馬", "preview place 1 rome"),
        ("認輸", "resign"), ("悔棋", "undo"),
    ],
)  # fmt: skip
def test_a_command_of_the_interactive_game_can_be_typed_in_chinese(sit, chinese, english):
    screens = []
    with language("zh-Hant"):
        for line in (chinese, english, "status"):
            ada = sit(Game.new(2, "chinese"))
            ada.types("", "巴黎", line)
            screens.append(ada.screen)
    assert screens[0] == screens[1] != screens[2]
    assert set(re.findall("[A-Za-z][a-z]+", screens[0])) <= {"Ada", "Enter"}


def test_chinese_wraps_anywhere_but_beside_its_marks():
    assert wrap("A 宣告了「巴黎」。然後", 12) == ["A 宣告了「巴", "黎」。然後"]
    assert wrap("宣告了「巴黎」。", 8) == ["宣告了", "「巴", "黎」。"]
