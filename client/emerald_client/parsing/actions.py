"""Each action's typed words as a move. The shell's commands and the interactive game share these.

They only work out what is meant. Whether it is legal is for the rules to say. A docstring is the
command's help, and a keyword-only parameter is an option.
"""

from emerald_client.failures import Failure, usage
from emerald_client.parsing import naming
from emerald_client.parsing.effects import played_card
from emerald_client.parsing.matching import candidates, find, plain, split_names
from emerald_client.render.scene import Draft, Scene
from emerald_client.render.text import safe
from emerald_engine.model.vocabulary import LIMBO
from emerald_engine.words.language import (
    N_,
    _,
    one_of,
)
from emerald_engine.words.names import track_name

Words = list[str]

_NO_CARD = {
    "assassinate-royalty": N_("No card in your hand can assassinate royalty. See 'rules 6.1'."),
    "assassinate-agent": N_("No card in your hand can assassinate an agent. See 'rules 6.1'."),
    "hide-royalty": N_("No card in your hand can hide royalty. See 'rules 6.1'."),
}


def deploy(scene: Scene, city: Words) -> Draft:
    """Put your main agent in a city, at the start."""
    return {"action": "place-main-agent", "city": naming.find_city(scene, " ".join(city))}


def place(scene: Scene, cubes: int, target: Words, *, pay: Words | None = None) -> Draft:
    """Put cubes from your stock on a city or a card.

    A bare city name means the city. A face-up card goes by its own name, or as "card in rome".
    """
    where = naming.find_place(scene, " ".join(target))
    return {"action": "place-influence", "target": where, "cubes": cubes, **_paying(scene, pay)}


def claim(scene: Scene, target: Words) -> Draft:
    """Take a city or card where you have the most influence.

    You need a cube there, and it must be the first action of your turn.
    """
    return {"action": "claim", "target": naming.find_place(scene, " ".join(target))}


def retrieve(scene: Scene, sources: Words, *, pay: Words | None = None) -> Draft:
    """Get cubes back from Limbo or the board."""
    groups: list[tuple[int, list[str]]] = []
    for word in plain(" ".join(sources)).replace(",", " ").split():
        if word.isdecimal() and len(word) < 6 and int(word):
            groups.append((int(word), []))
        elif not groups:
            raise usage(_("Say how many cubes first, as in: {line}").format(line="retrieve 2 limbo 1 paris"))
        else:
            groups[-1][1].append(word)
    taken = [
        {"source": naming.find_place(scene, " ".join(words), limbo=True) if words else LIMBO, "cubes": cubes}
        for cubes, words in groups
    ]
    return {"action": "retrieve-influence", "sources": taken, **_paying(scene, pay)}


def buy(scene: Scene, cubes: int, *, pay: Words | None = None) -> Draft:
    """Pay gold to bring cubes from the pool to your stock."""
    return {"action": "buy-influence", "cubes": cubes, **_paying(scene, pay)}


def move(scene: Scene, routes: Words, *, pay: Words | None = None) -> Draft:
    """Pay gold to move one or more of your agents."""
    parts = split_names(routes, naming.agent_names(scene), scene.names(scene.cities))
    if len(parts) == 1:
        parts.insert(0, "main")
    elif len(parts) % 2:
        raise usage(_("Give an agent and a city for each move, as in: move holmes rome main vienna"))
    going = [
        {"agent": naming.find_agent(scene, agent), "city": naming.find_city(scene, city)}
        for agent, city in zip(parts[::2], parts[1::2], strict=True)
    ]
    return {"action": "move-agents", "routes": going, **_paying(scene, pay)}


def markers(scene: Scene, arrows: Words) -> Draft:
    """Play arrows to move the War or Revolution marker."""
    played: list[Draft] = []
    named = {track: track_name(track) for track in ("war", "revolution")}
    for name in split_names(arrows, scene.names(scene.cards)):
        if played and "track" not in played[-1] and (tracks := candidates(name, named)):
            played[-1]["track"] = tracks[0]
        elif alone := [track for track in named if name.lower() in (track, named[track])]:
            raise _card_before_track(scene, alone[0])
        else:
            played.append({"card": naming.find_card(scene, name)})
    for arrow in played:
        tracks = [printed.track for printed in scene.cards[arrow["card"]].arrows] or ["war"]
        if "track" not in arrow and len(tracks) > 1:
            text = _("{card} has two arrows. Follow it with war or revolution.")
            raise usage(text.format(card=scene.name(arrow["card"])))
        arrow.setdefault("track", tracks[0])
    return {"action": "move-markers", "arrows": played}


def discard(scene: Scene, cards: Words | None = None, *, all: bool = False) -> Draft:
    """Discard cards, to draw others when your turn ends."""
    if bool(cards) == all:
        raise usage(_("Name the cards to discard, or give --all."))
    return {"action": "discard", "cards": naming.find_cards(scene, cards) if cards else list(scene.hand)}


def reveal(scene: Scene) -> Draft:
    """Reveal your side, to end the game or keep an agent."""
    return {"action": "reveal-identity"}


def double_agent(scene: Scene, agent: Words) -> Draft:
    """Reveal a token, to take a rival's agent.

    This is also how you interrupt an attempt.
    """
    return {"action": "reveal-double-agent", "agent": naming.find_agent(scene, " ".join(agent))}


def assassinate(
    scene: Scene,
    victim: Words,
    *,
    card: str | None = None,
    assassin: str | None = None,
    pay: Words | None = None,
) -> Draft:
    """Assassinate a city's royalty or a rival's agent."""
    main = _("{agent} ({player}'s main agent)")
    victims = {
        one.id: (main if one.main else "{agent}").format(
            agent=scene.name(one.id), player=scene.player(one.seat)
        )
        for one in scene.view.agents
    }
    tiers = (
        scene.names(scene.cities) | victims,
        scene.called.royals,
        scene.names([*scene.cities, *scene.agents]),
    )
    found = find(" ".join(victim), "city, royalty or agent", *tiers)
    action, field = (
        ("assassinate-royalty", "city") if found in scene.cities else ("assassinate-agent", "victim")
    )
    return _attempt(scene, {"action": action, field: found}, card, assassin) | _paying(scene, pay)


def hide(
    scene: Scene,
    royalty: Words,
    *,
    card: str | None = None,
    assassin: str | None = None,
    pay: Words | None = None,
) -> Draft:
    """Take a city's royalty to safety."""
    cities = scene.names(scene.cities)
    found = find(" ".join(royalty), "city or royalty", cities, scene.called.royals, cities)
    return _attempt(scene, {"action": "hide-royalty", "city": found}, card, assassin) | _paying(scene, pay)


def use(scene: Scene, words: Words) -> Draft:
    """Play a card for its effect.

    'emerald card NAME' tells what a card does.
    """
    return played_card(scene, words)


def choose(scene: Scene, option: Words) -> Draft:
    """Answer a question by naming an agent, city or side."""
    offered = scene.names(move["option"] for move in scene.listed(action="choose"))
    everything = scene.names(scene.cities) | naming.agent_names(scene)
    return {"action": "choose", "option": find(" ".join(option), "agent or city", offered, everything)}


def decline(scene: Scene) -> Draft:
    """Answer a question with no."""
    return {"action": "decline"}


def pass_(scene: Scene) -> Draft:
    """Give up one action."""
    return {"action": "pass"}


def end_turn(scene: Scene) -> Draft:
    """Give up the rest of your turn."""
    return {"action": "end-turn"}


def _paying(scene: Scene, pay: list[str] | None) -> Draft:
    return {"pay": naming.find_cards(scene, [",".join(pay)])} if pay else {}


def _card_before_track(scene: Scene, track: str) -> Failure:
    able = [card for card in scene.hand if any(arrow.track == track for arrow in scene.cards[card].arrows)]
    if not able:
        return usage(_("Name a card before each track. None in your hand has that arrow."))
    return usage(
        _("Name a card before each track, as in: {line}").format(line=f"markers {safe(able[0])} {track}")
    )


def _attempt(scene: Scene, draft: Draft, card: str | None, assassin: str | None) -> Draft:
    """The attempt with its card: the one named, else the only one that can do it."""
    chosen = {"assassin": naming.find_agent(scene, assassin)} if assassin else {}
    if card:
        return draft | chosen | {"card": naming.find_card(scene, card)}
    able = list(dict.fromkeys(move["card"] for move in scene.listed(**draft)))
    if len(able) > 1:
        cards = [scene.name(card) for card in able]
        detail = _("Say which card with --card: {cards}.").format(cards=one_of(cards))
        raise usage(detail, "ambiguous-name", matches=cards)
    held = able or [card for card in scene.hand if draft["action"] in scene.cards[card].attempts]
    if not held and scene.view.prompt:
        raise Failure(_(_NO_CARD[draft["action"]]), "illegal-move", rule="6.1")
    return draft | chosen | {"card": next(iter(held), "")}
