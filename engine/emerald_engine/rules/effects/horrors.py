"""The horrors that turn, devour or sacrifice agents, and the one that destroys a city."""

from emerald_engine.model.components import Card
from emerald_engine.model.events import CityDestroyed, VampireMade
from emerald_engine.model.moves import PlayCard
from emerald_engine.model.state import Player
from emerald_engine.model.vocabulary import city_target, stack_target
from emerald_engine.rules import agents, cards, places
from emerald_engine.rules.discs import has_disc
from emerald_engine.rules.effect import Effect, Play
from emerald_engine.rules.position import Position


def _bites(position: Position, player: Player, card: Card) -> list[PlayCard]:
    vampires = position.vampires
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
        *[PlayCard(card.id, agent=agent, does="make-vampire") for agent in own],
        *[PlayCard(card.id, agent=agent, does="take-vampire") for agent in theirs],
    ]


def _bite(position: Position, player: Player, card: Card, move: PlayCard) -> None:
    agent = str(move.agent)
    position.vampires += (agent,)
    position.log.append(VampireMade(player.seat, agent))
    if agent not in player.agents:
        agents.take(position, player, agent)


VAMPIRES = Effect("vampires", Play(_bites, _bite))


def _meals(position: Position, player: Player, card: Card) -> list[PlayCard]:
    return [
        PlayCard(card.id, agent=agent, does="kill")
        for city in dict.fromkeys(player.agents.values())
        for agent in agents.victims(position, player, city)
    ]


def _devour(position: Position, player: Player, card: Card, move: PlayCard) -> None:
    agents.kill(position, player, str(move.agent))


KILL_AGENT = Effect("kill-agent", Play(_meals, _devour))


def _offerings(position: Position, player: Player, card: Card) -> list[PlayCard]:
    named = agents.named_agents(position, player)
    return [PlayCard(card.id, agent=agent, does="sacrifice") for agent in named]


def _sacrifice(position: Position, player: Player, card: Card, move: PlayCard) -> None:
    agent = str(move.agent)
    player.sacrificed += (agent,)
    agents.lose(position, player, agent, "sacrifice")


SACRIFICE = Effect("sacrifice", Play(_offerings, _sacrifice))


def _doomed_cities(position: Position, player: Player, card: Card) -> list[PlayCard]:
    return [
        PlayCard(card.id, city=city, does="destroy")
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


AWAKEN = Effect("destroy-city", on_claim=_awaken)
DESTROY_CITY = Effect("destroy-city", Play(_doomed_cities, _unleash))
