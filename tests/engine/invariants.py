"""What holds in every position. Scores are worked out here afresh from the views, by the table of rule 9."""

from collections import Counter

from emerald_engine.model.moves import (
    AssassinateAgent,
    AssassinateRoyalty,
    BuyInfluence,
    Choose,
    Claim,
    Decline,
    Discard,
    EndTurn,
    HideRoyalty,
    MoveAgents,
    Pass,
    PlaceInfluence,
    PlaceMainAgent,
    PlayCard,
    RetrieveInfluence,
    RevealDoubleAgent,
    RevealIdentity,
    Route,
    Source,
)
from tests.engine.playing import ids, secrets


def components(game):
    """Every card, token and cube, wherever it is. No move may change this count."""
    state, view, found = secrets(game), game.view(), Counter()
    for pile in ("effects", "effect_supply", "removed", "unseen"):
        found.update(state.get(pile, ()))
    for city in view.cities:
        found.update(state["cities"][city.id].get("stack", ()))
        found[city.id] += city.controller is None and not city.destroyed
    tokens = [*state.get("token_supply", ()), *view.seen.double_agents]
    for player, seat in zip(state["players"], view.seats, strict=True):
        owned = [card for pile in ("hand", "deck", "discard", "in_play") for card in player.get(pile, ())]
        assert tuple(sorted(owned)) == seat.cards
        found.update([*owned, *seat.effects])
        tokens += [*player.get("double_agents", ()), *player.get("drawn", ())]
        cubes = [seat.stock, seat.pool, seat.limbo, *(place.cubes[seat.seat] for place in _places(view))]
        assert min(cubes) >= 0
        found["cubes", seat.seat] = sum(cubes)
    found.update(("token", agent) for agent in tokens)
    found["sanity"] = view.supplies.sanity + view.seen.mad + view.seen.sane
    found["zombies"] = view.supplies.zombies + sum(city.zombie_count for city in view.cities)
    found["discs"] = view.supplies.blocking_discs + sum(place.blocked for place in _places(view))
    assert min(view.supplies.zombies, view.supplies.blocking_discs) >= 0
    return found


def _places(view):
    return [*view.cities, *(city.card for city in view.cities if city.card), *view.effects]


def check_position(game):
    view, edition = game.view(), game.edition
    assert bool(view.waiting_for) == (view.result is None)
    assert all(game.moves(seat) for seat in view.waiting_for)
    one_of_a_kind = set(ids(edition, "agent", "city"))
    for seat in view.seats:
        held = {agent.id for agent in view.agents if agent.seat == seat.seat and not agent.main}
        held |= {city.id for city in view.cities if city.controller == seat.seat}
        assert held == one_of_a_kind.intersection(seat.cards)
        _check_score(edition, game.view(seat.seat), seat)


def _check_score(edition, view, seat):
    shared, royalty, by_side = _points(edition, view, seat)
    side, numbers = view.you.identity, edition.numbers
    track = view.tracks.war if side == "loyalist" else view.tracks.revolution
    own = shared + royalty[side] + by_side[side] + numbers.track_points[track]
    if view.result:
        kills = sum(view.seats[kill.seat].identity == "restorationist" for kill in seat.kills)
        score = view.result.scores[seat.seat]
        assert seat.score == score.total == sum(score.parts.values())
        assert score.total == own + (kills * numbers.kill_points if side == "loyalist" else 0)
        return
    assert view.you.side_score == own
    assert seat.score == (own if seat.identity else shared + royalty.total())
    if shared or royalty.total() or by_side.total() or seat.kills or seat.identity:
        assert seat.known
    if view.attempt is None and view.follow_up is None and view.turn and not view.turn.may_claim:
        assert seat.score < view.threshold


def _points(edition, view, seat):
    """What counts for anyone, royalty by side, and the rest by side."""
    cards = {card.id: card for card in edition.cards}
    counters = {agent.id: agent for agent in edition.agents}
    owned = [cards[id] for id in seat.cards + seat.effects]
    shared = sum(card.points for card in owned if card.effect == "points")
    royalty, by_side, assassinated = Counter(), Counter(), 0
    for city, board in zip(view.cities, edition.cities, strict=True):
        shared += board.points * (city.controller == seat.seat)
        if city.royalty_seat == seat.seat:
            royalty["loyalist" if city.royalty == "hidden" else "restorationist"] += board.royalty.points
            assassinated += city.royalty == "assassinated"
    for agent in view.agents:
        if agent.seat == seat.seat and agent.vampire:
            by_side["loyalist"] += edition.numbers.vampire_points
        elif agent.seat == seat.seat:
            by_side["restorationist"] += counters[agent.id].points
    by_side["loyalist"] += len(seat.sacrificed) * edition.numbers.sacrifice_points
    for card in set(owned):
        if card.effect == "assassination-bonus":
            by_side["restorationist"] += card.points * assassinated
        if card.effect == "zombies" and not view.supplies.zombies:
            by_side["loyalist"] += card.points
    return shared, royalty, by_side


def simple_moves(game, seat):
    """Moves of the kinds that the list holds in full, legal or not, with their defaults left out."""
    view = game.view(seat)
    cities, hand = [city.id for city in view.cities], sorted(set(view.you.hand))
    agents = [*(agent.id for agent in view.agents), *view.you.double_agents, *view.you.drawn]
    effects = ids(game.edition, "permanent")
    targets = [*(f"{kind}:{id}" for kind in ("city", "stack") for id in cities)]
    targets += [f"effect:{id}" for id in effects]
    own = [agent.id for agent in view.agents if agent.seat == seat]
    moves = [Decline(), Pass(), EndTurn(), RevealIdentity(), *map(Claim, targets)]
    moves += [*map(PlaceMainAgent, cities), *map(RevealDoubleAgent, agents), *map(Choose, agents + cities)]
    for cubes in range(1, 8):
        moves += [BuyInfluence(cubes), *(PlaceInfluence(target, cubes) for target in targets)]
        moves += [RetrieveInfluence((Source(source, cubes),)) for source in ("limbo", *targets)]
    moves += [MoveAgents((Route(agent, city),)) for agent in agents for city in cities]
    for card in hand:
        moves += [Discard((card,)), *(AssassinateAgent(card, victim) for victim in agents)]
        moves += [kind(card, city) for kind in (AssassinateRoyalty, HideRoyalty) for city in cities]
        moves += [PlayCard(card, target_seat=rival) for rival in (None, *range(game.players))]
        moves += [PlayCard(card, agent, city) for agent in own for city in cities]
        moves += [*(PlayCard(card, agent) for agent in agents), *(PlayCard(card, city=id) for id in cities)]
        moves += [
            PlayCard(card, target=at, mode=mode) for at in targets for mode in (None, "remove", "purge")
        ]
    return moves
