"""The horrors that turn, devour or sacrifice agents, and the one that destroys a city."""

from emerald_engine.model.components import Card
from emerald_engine.model.events import CityDestroyed, VampireMade
from emerald_engine.model.moves import PlayCard
from emerald_engine.model.state import Player
from emerald_engine.model.vocabulary import city_target, stack_target
from emerald_engine.rules import agents, cards, places
from emerald_engine.rules.discs import has_disc
from emerald_engine.rules.effect import Effect, Play, offer
from emerald_engine.rules.position import Position


def _bites(position: Position, player: Player, card: Card) -> list[PlayCard]:
    names, vampires = position.ruleset.names, position.vampires
    lairs = [city for agent, city in player.agents.items() if agent in vampires]
    own = [agent for agent in player.agents if agent not in vampires]
    theirs = [
        agent
        for rival in position.players
        if rival is not player and rival.known
        for agent in agents.named_agents(position, rival)
        if rival.agents[agent] in lairs and agent not in vampires and has_disc(position, player)
    ]
    return [
        *[offer(card, "make-vampire", f"turn {names[agent]} into a vampire", agent=agent) for agent in own],
        *[offer(card, "take-vampire", f"take {names[agent]} as a vampire", agent=agent) for agent in theirs],
    ]


def _bite(position: Position, player: Player, card: Card, move: PlayCard) -> None:
    agent = str(move.agent)
    position.vampires += (agent,)
    position.log.append(VampireMade(player.seat, agent))
    if agent not in player.agents:
        agents.take(position, player, agent)


VAMPIRES = Effect(
    "vampires",
    "Turn one of your agents into a vampire. Or, in a city where you have a vampire, turn a named "
    "agent of a known player and take it, with its card. A vampire cannot be targeted, is safe from "
    "madness and scores for a Loyalist.",
    Play(
        _bites,
        _bite,
        "a human `agent`: yours, or a known player's named agent in a city with your vampire",
    ),
)


def _meals(position: Position, player: Player, card: Card) -> list[PlayCard]:
    names = position.ruleset.names
    return [
        offer(card, "kill", f"kill {names[agent]} in {names[city]}", agent=agent)
        for city in dict.fromkeys(player.agents.values())
        for agent in agents.victims(position, player, city)
    ]


def _devour(position: Position, player: Player, card: Card, move: PlayCard) -> None:
    agents.kill(position, player, str(move.agent))


KILL_AGENT = Effect(
    "kill-agent",
    "In a city where you have an agent, kill one that can be targeted. It takes no bombs, and no "
    "interrupt or seal stops it.",
    Play(_meals, _devour, "an `agent` that can be targeted (rule 6.4), in a city where you have one"),
)


def _offerings(position: Position, player: Player, card: Card) -> list[PlayCard]:
    named = agents.named_agents(position, player)
    return [
        offer(card, "sacrifice", f"sacrifice {position.ruleset.names[agent]}", agent=agent) for agent in named
    ]


def _sacrifice(position: Position, player: Player, card: Card, move: PlayCard) -> None:
    agent = str(move.agent)
    player.sacrificed += (agent,)
    agents.lose(position, player, agent, "sacrifice")


SACRIFICE = Effect(
    "sacrifice",
    "Sacrifice one of your named agents; its card leaves the game. Each sacrifice scores for a Loyalist.",
    Play(_offerings, _sacrifice, "a named `agent` of yours"),
)


def _doomed_cities(position: Position, player: Player, card: Card) -> list[PlayCard]:
    return [
        offer(card, "destroy", f"destroy {position.ruleset.names[city]}", city=city)
        for city in dict.fromkeys(player.agents.values())
        if not position.cities[city].destroyed
    ]


def _destroy(position: Position, player: Player, id: str) -> None:
    city, targets = position.cities[id], (city_target(id), stack_target(id))
    position.log.append(CityDestroyed(player.seat, id))
    for one in position.players:
        for agent in agents.named_agents(position, one):
            if one.agents[agent] == id:
                agents.lose(position, one, agent, "destruction")
    for target in targets:
        places.send_to_limbo(position, target)
    position.blocked = tuple([target for target in position.blocked if target not in targets])
    if city.controller is not None:
        cards.surrender(position, position.players[city.controller], id)
    position.removed += (id, *city.stack[:1])
    position.unseen += city.stack[1:]
    position.change_city(id, destroyed=True, stack=(), controller=None, sealed_by=None)


def _unleash(position: Position, player: Player, card: Card, move: PlayCard) -> None:
    _destroy(position, player, str(move.city))


def _awaken(position: Position, player: Player, card: Card, target: str) -> None:
    _destroy(position, player, position.ruleset.city_of[target])
    cards.remove_from_game(position, player, card.id)


_RUIN = (
    "All named agents there die, cubes on it and on its card go to Limbo, and its stack and city card leave "
    "the game. Nobody can claim it or make an attempt there again."
)
AWAKEN = Effect(
    "destroy-city",
    f"When you claim this card, it destroys its city and leaves the game. {_RUIN}",
    on_claim=_awaken,
)
DESTROY_CITY = Effect(
    "destroy-city",
    f"Destroy a city where you have an agent. {_RUIN}",
    Play(_doomed_cities, _unleash, "a `city` that still stands, where you have an agent"),
)
