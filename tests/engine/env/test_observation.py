"""The observation: made from the view alone, and laid out as the manual says."""

import re
from hashlib import sha256

import numpy as np

from emerald_engine import Game, standard_edition
from emerald_engine.choices import vocabulary
from emerald_engine.env import LAYOUT_VERSION, env, layout
from emerald_engine.env.episode import Episodes
from tests.engine.choices.walking import moments
from tests.engine.playing import EDITION
from tests.engine.positions import Position, Seat
from tests.support.environment import ROOT


def decision(game, seat):
    episodes = Episodes(game.players, game.edition, 100, None)
    episodes.game = game
    return episodes.decision(seat)


def test_twins_give_the_same_observations_and_masks_all_the_way_to_a_move():
    chance = np.random.default_rng(0)
    for game, seat in moments()[::2]:
        twin = Game.sample(game.view(seat), 1, game.edition)
        one, other, move = decision(game, seat), decision(twin, seat), None
        while move is None:
            assert np.array_equal(one.observation(), other.observation())
            assert np.array_equal(one.mask(), other.mask())
            action = chance.choice(np.flatnonzero(one.mask()))
            move = one.take(action)
            assert other.take(action) == move


def test_each_part_holds_what_its_name_says_with_the_viewer_first():
    me = Seat(hand="purse purse", cubes={"stack:paris": 2}, tokens="ravachol", limbo=3)
    rival = Seat(agents={"ravachol": "paris"}, cities="paris")
    game = Position(me, rival, blocked="city:london", war=4).game
    cards, agents = [card.id for card in EDITION.cards], [agent.id for agent in EDITION.agents]
    mine, words = decision(game, 0), vocabulary(EDITION)
    mine.take(words.index("place-influence"))
    mine.take(words.index("city:rome"))

    def parts(seen):
        return {name: seen[where].reshape(shape) for name, (where, shape) in layout(EDITION, 2).items()}

    my, their = parts(mine.observation()), parts(decision(game, 1).observation())
    assert my["game"][:6].tolist() == [1, 99, 4, 0, 2, 1]
    assert my["players"][0, :7].tolist() == their["players"][1, :7].tolist() == [0, 0, 0, 0, 6, 3, 9]
    assert my["hand"][cards.index("purse")] == my["hand"].sum() == 2 and not their["hand"].any()
    assert my["tokens"][agents.index("ravachol")] == 1 and not their["tokens"].any()
    assert my["places"][:2].tolist() == [[0, 1], [1, 0]]
    assert my["influence"][13].tolist() == their["influence"][13, ::-1].tolist() == [[2, 1], [0, 0]]
    assert my["holdings"][1].tolist() == [[0, 0, 0, 0], [1, 0, 0, 1]]
    assert my["agent_city"][agents.index("ravachol"), 1] == my["face_up"][1, cards.index("bankers")] == 1
    assert [words[at] for at in np.flatnonzero(my["picks"])] == ["place-influence", "city:rome"]
    assert [words[at] for at in np.flatnonzero(my["last_pick"])] == ["city:rome"]


def test_the_layout_and_the_vocabulary_change_only_with_the_version():
    table, digest = (
        env(3, standard_edition(), max_rounds=20),
        sha256(repr(vocabulary(standard_edition())).encode()),
    )
    table.reset(seed=0)
    for step, _ in enumerate(table.agent_iter(300)):
        seen = table.last()[0]
        digest.update(seen["observation"].astype("<i2").tobytes() + seen["action_mask"].tobytes())
        table.step(np.flatnonzero(seen["action_mask"])[step * 7 % seen["action_mask"].sum()])
    assert (LAYOUT_VERSION, digest.hexdigest()[:16]) == (1, "b0a729ee0bcf542d")


def test_the_manual_lists_the_parts_in_order():
    section = (ROOT / "docs/learning.md").read_text(encoding="utf-8").partition("## The observation")[2]
    rows = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    assert re.findall(r"`(\w+)`", "".join(rows)) == list(layout(EDITION, 2))
