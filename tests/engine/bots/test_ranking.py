"""`rank_moves` gives `heuristic`'s price for each listed move."""

from collections import Counter

import pytest

from emerald_engine import Game, InvalidOption
from emerald_engine.bots import rank_moves
from emerald_engine.bots.heuristic import options
from emerald_engine.edition import built_in_editions
from emerald_engine.model.moves import Claim, EndTurn, MoveAgents, PlaceInfluence, RetrieveInfluence, bare
from tests.engine.playing import EDITION, decisions, lively_game
from tests.engine.positions import Position, Seat


def prices(position):
    return {bare(move): price for price, move in rank_moves(position.game.view(0), EDITION)}


@pytest.mark.parametrize("edition", built_in_editions(), ids=lambda edition: edition.id)
def test_it_ranks_exactly_the_listed_moves_at_the_prices_that_the_bot_goes_by(edition):
    compared = Counter()
    for players in (2, 4):
        game = lively_game(players, players, max_rounds=12, edition=edition)
        for seat, move in decisions(game, players):
            view = game.view(seat)
            ranked = rank_moves(view, edition)
            assert Counter(move for _, move in ranked) == Counter(view.prompt.moves)
            assert [price for price, _ in ranked] == sorted((price for price, _ in ranked), reverse=True)
            listed = {bare(move): price for price, move in ranked}
            for price, option in options(game._position, seat):
                # The bot plans a journey around one card, and the ranking tries them all.
                if bare(option) in listed and len(listed) > 1 and not isinstance(option, MoveAgents):
                    assert listed[bare(option)] == pytest.approx(price), option
                    compared[option.action] += 1
            game.apply(seat, move)
    assert compared.keys() >= {"claim", "place-influence", "retrieve-influence", "buy-influence", "play-card"}


def test_a_bid_that_leads_ranks_above_one_that_falls_short():
    ranked = prices(Position(Seat(hand="contacts contacts"), Seat(cubes={"city:paris": 2})))
    short, enough = [
        next(
            price
            for move, price in ranked.items()
            if isinstance(move, PlaceInfluence) and (move.target, move.cubes) == ("city:paris", cubes)
        )
        for cubes in (2, 3)
    ]
    assert short < ranked[EndTurn()] == 0 < enough


def test_giving_up_a_lead_ranks_below_doing_nothing():
    ranked = prices(Position(Seat(hand="contacts", stock=0, cubes={"city:london": 1})))
    assert next(iter(ranked)) == Claim("city:london")
    assert [price < 0 for move, price in ranked.items() if isinstance(move, RetrieveInfluence)] == [True]


def test_the_best_journey_leads_to_an_attempt():
    ranked = prices(Position(Seat(main="vienna", hand="desperate-act infernal-machine revolver informant")))
    assert next(move for move in ranked if isinstance(move, MoveAgents)).routes[0].city == "zurich"


def test_a_view_with_no_prompt_has_nothing_to_rank():
    game = Position().game
    assert rank_moves(game.view(1), EDITION) == rank_moves(game.view(), EDITION) == []


def test_another_edition_is_refused():
    first, second = built_in_editions()
    with pytest.raises(InvalidOption, match="another edition"):
        rank_moves(Game.new(2, edition=first).view(0), second)
