"""The horrors that turn, devour or sacrifice agents, and the one that destroys a city."""

from emerald_engine.actions.play_card import PlayCard, offer
from emerald_engine.components import Card
from emerald_engine.events import CityDestroyed, VampireMade
from emerald_engine.rules import agents, cards, places
from emerald_engine.rules.effect import Effect, Play, register
from emerald_engine.rules.state import Player, Table


def _bites(table: Table, player: Player, card: Card) -> list[PlayCard]:
    names, vampires = table.book.names, table.vampires
    lairs = [city for agent, city in player.agents.items() if agent in vampires]
    own = [agent for agent in player.agents if agent not in vampires]
    theirs = [
        agent
        for rival in table.players
        if rival is not player and rival.known
        for agent in agents.named_agents(table, rival)
        if rival.agents[agent] in lairs and agent not in vampires
    ]
    return [
        *[offer(card, f"turn {names[agent]} into a vampire", agent=agent) for agent in own],
        *[offer(card, f"take {names[agent]} as a vampire", agent=agent) for agent in theirs],
    ]


def _bite(table: Table, player: Player, card: Card, move: PlayCard) -> None:
    agent = str(move.agent)
    table.vampires += (agent,)
    table.log.append(VampireMade(player.seat, agent))
    if agent not in player.agents:
        agents.take(table, player, agent)


register(
    Effect(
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
)


def _meals(table: Table, player: Player, card: Card) -> list[PlayCard]:
    names = table.book.names
    return [
        offer(card, f"kill {names[agent]} in {names[city]}", agent=agent)
        for city in dict.fromkeys(player.agents.values())
        for agent in agents.victims(table, player, city)
    ]


def _devour(table: Table, player: Player, card: Card, move: PlayCard) -> None:
    agents.kill(table, player, str(move.agent))


register(
    Effect(
        "kill-agent",
        "In a city where you have an agent, kill one that can be targeted. It takes no bombs, and no "
        "interrupt or seal stops it.",
        Play(_meals, _devour, "an `agent` that can be targeted (rule 6.4), in a city where you have one"),
    )
)


def _offerings(table: Table, player: Player, card: Card) -> list[PlayCard]:
    named = agents.named_agents(table, player)
    return [offer(card, f"sacrifice {table.book.names[agent]}", agent=agent) for agent in named]


def _sacrifice(table: Table, player: Player, card: Card, move: PlayCard) -> None:
    agent = str(move.agent)
    player.sacrificed += (agent,)
    agents.lose(table, player, agent, "sacrifice")


register(
    Effect(
        "sacrifice",
        "Sacrifice one of your named agents; its card leaves the game. Each sacrifice scores for a Loyalist.",
        Play(_offerings, _sacrifice, "a named `agent` of yours"),
    )
)


def _doomed_cities(table: Table, player: Player, card: Card) -> list[PlayCard]:
    return [
        offer(card, f"destroy {table.book.names[city]}", city=city)
        for city in dict.fromkeys(player.agents.values())
        if not table.cities[city].destroyed
    ]


def _destroy(table: Table, player: Player, card: Card, move: PlayCard) -> None:
    id = str(move.city)
    city, targets = table.cities[id], (f"city:{id}", f"stack:{id}")
    table.log.append(CityDestroyed(player.seat, id))
    for one in table.players:
        for agent in agents.named_agents(table, one):
            if one.agents[agent] == id:
                agents.lose(table, one, agent, "destruction")
    for target in targets:
        places.send_to_limbo(table, target)
    table.blocked = tuple([target for target in table.blocked if target not in targets])
    if city.controller is not None:
        cards.surrender(table, table.players[city.controller], id)
    table.removed += (id, *city.stack[:1])
    table.unseen += city.stack[1:]
    table.change_city(id, destroyed=True, stack=(), controller=None, sealed_by=None)


register(
    Effect(
        "destroy-city",
        "Destroy a city where you have an agent. All named agents there die, cubes on it and on its card "
        "go to Limbo, and its stack and city card leave the game. Nobody can claim it or make an attempt "
        "there again.",
        Play(_doomed_cities, _destroy, "a `city` that still stands, where you have an agent"),
    )
)
