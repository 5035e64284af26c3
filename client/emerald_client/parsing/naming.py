"""The places, cards, agents and players of a game, found by what a person calls them."""

from collections.abc import Sequence

from emerald_client.parsing.matching import candidates, find, only, split_names, unknown
from emerald_client.render.scene import LETTERS, Scene
from emerald_engine.model.vocabulary import LIMBO, city_target, effect_target, stack_target
from emerald_engine.words.language import (
    _,
)


def place_names(scene: Scene) -> dict[str, str]:
    return {target: scene.place_name(target) for target in scene.places}


def find_place(scene: Scene, text: str, *, limbo: bool = False) -> str:
    """A bare city name is the city. A face-up card goes by its name, with its city if there are two."""
    if text.startswith((city_target(""), stack_target(""), effect_target(""))):
        return text
    extra = {LIMBO: scene.place_name(LIMBO)} if limbo else {}
    bare = {target: scene.name(place.card) for target, place in scene.places.items()} | extra
    full = place_names(scene) | extra
    by_city = {target: scene.called.place(target) for target in full if target.startswith(stack_target(""))}
    for names in (bare, full, by_city):
        if found := candidates(text, names):
            return only(text, found, full)
    # The rules can say better than a spelling hint why a destroyed city takes no cubes.
    if ruins := candidates(text, scene.names(scene.cities)):
        return city_target(ruins[0])
    raise unknown(text, "city or face-up card", bare)


def find_city(scene: Scene, text: str) -> str:
    return find(text, "city", scene.names(scene.cities))


def agent_names(scene: Scene) -> dict[str, str]:
    """Every agent in the box. The viewer's main agent also answers to "main"."""
    mine = (agent.id for agent in scene.view.agents if agent.main and agent.seat == scene.seat)
    return scene.names(scene.agents) | {
        id: _("{agent} (main agent)").format(agent=scene.name(id)) for id in mine
    }


def find_agent(scene: Scene, text: str) -> str:
    names = agent_names(scene)
    if text.lower() == "main":  # In any language, like the commands.
        text = next((one.id for one in scene.view.agents if one.main and one.seat == scene.seat), text)
    return find(text, "agent", {agent.id: names[agent.id] for agent in scene.view.agents}, names)


def find_card(scene: Scene, text: str) -> str:
    """A card in hand; or any other, so that the rules can say that it is not there."""
    return find(text, "card", scene.names(scene.hand), scene.names(scene.cards))


def find_cards(scene: Scene, words: Sequence[str]) -> list[str]:
    return [find_card(scene, name) for name in split_names(words, scene.names(scene.cards))]


def player_names(scene: Scene) -> dict[int, str]:
    return {seat.seat: scene.player(seat.seat) for seat in scene.view.seats if seat.name is not None}


def find_player(text: str, names: dict[int, str]) -> int:
    """A seat by its player's name, its letter on the board or its number."""
    marks = {mark: seat for seat in names for mark in (str(seat), LETTERS[seat].lower())}
    if text not in names.values() and text.lower() in marks:
        return marks[text.lower()]
    return find(text, "player", names)


def orders_from(scene: Scene, words: Sequence[str]) -> list[str]:
    """The agents that standing orders name. Those on the player's own tokens are tried first."""
    if " ".join(words).lower() == "none":
        return []
    everyone = scene.names(id for id, agent in scene.agents.items() if not agent.main)
    held = scene.names(scene.view.you.double_agents if scene.view.you else ())
    return [find(name, "agent", held, everyone) for name in split_names(words, everyone)]
