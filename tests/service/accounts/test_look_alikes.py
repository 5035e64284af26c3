import pytest

from tests.service.match import HOST, Match, account, ok, rated_match, refused
from tests.support import release_1_1

CYRILLIC_ADA, CYRILLIC_BOT = "\u0410da", "h\u0435uristic"


def register(line, name):
    return line.send("POST", "/v1/accounts", {"name": name})


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Ada", CYRILLIC_ADA),
        (CYRILLIC_ADA, "ada"),
        ("bob", "\u0412ob"),
        ("Ian", "lan"),
        ("Tom", "Torn"),
        ("cop", "\u0441\u043e\u0440"),
        ("علیفر", "علی\u200cفر"),
        ("Ada", CYRILLIC_BOT),
        ("Ada", "random-1"),
        ("Ada", "MrsHudson"),
    ],
)
def test_a_name_that_looks_like_another_is_taken(line, first, second):
    ok(register(line, first), 201)
    refused(register(line, second), "name-taken")


def test_names_that_only_resemble_each_other_are_free(line):
    for name in ("Ada", "Adam", "Zoe", "Zoë", "Иван", "Ivan", "李雷", "李蕾", "bot1", "bot2"):
        ok(register(line, name), 201)


def test_the_accounts_of_release_1_1_are_guarded_too(line, redis):
    release_1_1.load(redis)
    refused(register(line, "\u0415ve"), "name-taken")


def test_a_seat_cannot_pass_for_an_account_or_a_bot(line):
    ada, mallory = account(line, "Ada"), account(line, "Mallory")
    match = Match(line, 5, seated=0)
    for name, token in (
        (CYRILLIC_ADA, None),
        ("A d a", mallory),
        (f"{CYRILLIC_BOT}-3", None),
        ("ada", ada),
        ("Bob", None),
    ):
        ok(line.send("POST", f"{match.path}/seats", {"name": name}, token=token), 201)
    names = [seat["name"] for seat in match.get(HOST)["seats"]]
    assert names == [f"{CYRILLIC_ADA} (guest)", "A d a (Mallory)", f"{CYRILLIC_BOT}-3 (guest)", "ada", "Bob"]

    rated = rated_match(line)
    ok(line.send("POST", f"{rated.path}/seats", {"name": "Somebody"}, token=mallory), 201)
    assert rated.get(HOST)["seats"][0]["name"] == "Mallory"


def test_a_replacement_does_not_pass_for_the_account_that_left(line, redis):
    match = Match(line, seated=0, bots=["random"], idle_seconds=60)
    match.join_by_key(account(line, "Ada"))
    match.age(redis, 61)
    ok(match.send(HOST, "POST", "/seats/0/token"), 201)
    assert match.get(HOST)["seats"][0]["name"] == "Ada (replacement)"
