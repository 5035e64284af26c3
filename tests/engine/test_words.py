"""The rules hold no sentences, and a catalogue is all that another language needs."""

import ast
import re
from gettext import NullTranslations
from pathlib import Path
from random import Random

import pytest

import emerald_engine
from emerald_engine import Game, IllegalMove, load_edition
from emerald_engine.choices import choices, preview, vocabulary
from emerald_engine.model.moves import ACTIONS, DEEDS
from emerald_engine.model.vocabulary import PROMPT_KINDS
from emerald_engine.rules.effects import CLAIM_EFFECTS, EFFECTS
from emerald_engine.text import describe, label
from emerald_engine.words import language as gettext
from emerald_engine.words.cards import card_text
from emerald_engine.words.language import language
from emerald_engine.words.names import names_of
from emerald_engine.words.refusals import REFUSALS
from tests.engine.playing import EDITION, decisions, lively_game

ENGINE = Path(emerald_engine.__file__).parent
STANDARD = load_edition("standard-v2")
CYRILLIC = {
    ord(letter): 0x430 + at % 26
    for at, letter in enumerate("abcdefghijklmnopqrstuvwxyz".upper() + "abcdefghijklmnopqrstuvwxyz")
}


def nodes(folder):
    return [node for path in folder.rglob("*.py") for node in ast.walk(ast.parse(path.read_text()))]


def texts(nodes):
    return [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]


def calls(folder, *names):
    return [
        one for one in nodes(folder) if isinstance(one, ast.Call) and getattr(one.func, "id", "") in names
    ]


def test_the_rules_hold_no_sentences():
    every = nodes(ENGINE / "rules")
    docstrings = {node.value for node in every if isinstance(node, ast.Expr)}
    others = texts(node for node in every if node not in docstrings)
    # "bot " is part of a seed, and "Position" is a type.
    assert {text for text in others if re.search("[A-Z][a-z]| ", text)} == {"bot ", "Position"}


def test_each_kind_of_refusal_has_words_and_is_used():
    named = {text for call in calls(ENGINE, "Refusal") for text in texts(call.args[1:2])}
    assert named <= set(REFUSALS) <= set(texts(nodes(ENGINE / "rules") + nodes(ENGINE / "choices")))


class MadeUp(NullTranslations):
    """Has only what a translator would be given: the source's marked messages and the edition's names."""

    def __init__(self):
        marked = calls(ENGINE, "_", "N_", "N_plural", "ngettext", "pgettext")
        parts = (
            *STANDARD.cards,
            *STANDARD.agents,
            *STANDARD.cities,
            *[one.royalty for one in STANDARD.cities],
        )
        self.known = {text for call in marked for text in texts(call.args)} | {part.name for part in parts}

    def gettext(self, message):
        if message not in self.known:
            return message
        return re.sub(
            r"{\w+}|[^{]+", lambda at: at[0] if "{" in at[0] else at[0].translate(CYRILLIC), message
        )

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)

    def pgettext(self, context, message):
        return self.gettext(message)


@pytest.fixture(scope="module")
def made_up():
    catalogue = MadeUp()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(gettext, "_catalogue", lambda code: catalogue)
        yield "made-up"


def english_in(told, ids=()):
    return set(re.findall(r"[A-Za-z][A-Za-z:-]*[A-Za-z]", re.sub(r":\d+", "", " ".join(told)))) - set(ids)


def test_a_game_under_another_catalogue_has_no_english(made_up):
    game, chance, made = lively_game(3, 3, 10, STANDARD), Random(0), []
    plain, with_ids = [], []
    with language(made_up):
        plain += [card_text(card, STANDARD) for card in STANDARD.cards]
        for seat, move in decisions(game, 3):
            view = game.view(seat, max(0, game.last_seq - 3))
            plain += [view.prompt.text, *[one.label for one in view.prompt.moves + game.moves(seat)]]
            made.append(move)
            try:
                game.copy().apply(seat, chance.choice(made))
            except IllegalMove as refusal:
                with_ids += [refusal.detail, *[one.label for one in refusal.legal_moves]]
            with_ids.append(describe(view, STANDARD))
            picks = []
            while not (step := choices(view, STANDARD, picks)).move:
                plain += [step.text, *[option.label for option in step.options]]
                picks.append(chance.choice(step.options).pick)
            plain += [step.move.label, label(view.prompt.moves[0], view, STANDARD)]
            plain += preview(view, STANDARD, move).risks
            game.apply(seat, move)
        view = game.view(0, 0)
        plain += [*view.verdict, *view.result.part_names.values(), *[event.text for event in view.events]]
        with_ids.append(describe(view, STANDARD))
    assert len(set(plain)) > 500 and len(with_ids) > len(made) * 1.5
    assert english_in(plain) == set()
    ids = [
        *vocabulary(STANDARD),
        *ACTIONS,
        *DEEDS,
        *EFFECTS,
        *CLAIM_EFFECTS,
        *PROMPT_KINDS,
        "cubes",
        "seat",
        "standard-v",
    ]
    assert english_in(with_ids, ids) == set()


def test_no_cache_mixes_languages_and_nothing_stored_depends_on_one(made_up):
    def played(code):
        with language(code):
            game = Game.new(2, 1, edition=load_edition("standard"), max_rounds=2)
            labels = []
            while game.result is None:
                moves = game.moves(seat := game.waiting_for[0])
                labels += [move.label for move in moves]
                game.apply(seat, moves[0])
            return labels, game.to_json(), game.result

    english, other, again = played("en"), played(made_up), played("en")
    assert english == again and english[1:] == other[1:]
    assert set(english[0]).isdisjoint(other[0])


def test_a_custom_edition_keeps_its_own_names(made_up):
    with language(made_up):
        assert names_of(EDITION)["paris"] == "Paris" != names_of(STANDARD)["paris"]
