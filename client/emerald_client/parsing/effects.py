"""The words after `use` as a move: a card, then whatever its effect needs, in any order."""

from typing import Any

from emerald_client.failures import usage
from emerald_client.parsing import naming
from emerald_client.parsing.matching import candidates, find, split_names
from emerald_client.render.scene import Draft, Scene
from emerald_client.render.text import safe
from emerald_engine.model.moves import MODES
from emerald_engine.words.language import (
    _,
    one_of,
)


def played_card(scene: Scene, words: list[str]) -> Draft:
    name = next(iter(split_names(words, scene.names(scene.cards))), "")
    draft: Draft = {"action": "play-card", "card": naming.find_card(scene, name)}
    card, rest = scene.cards[draft["card"]], " ".join(words).replace(",", " ").split()[name.count(" ") + 1 :]
    if card.attempts and not card.effect:
        raise usage(_("{card} is played with 'assassinate' or 'hide'.").format(card=scene.name(card.id)))
    if not (plays := scene.listed(**draft)):
        return draft

    choices = _effect_choices(scene, plays)
    known = _effect_names(scene)
    for name in split_names(rest, *choices.values(), *(known[field] for field in choices)):
        open_fields = [field for field in choices if field not in draft]
        if not open_fields:
            text = _("{card} does not need '{words}'. Leave that out.")
            raise usage(text.format(card=scene.name(card.id), words=name))
        # What is not legal now still goes to its own field, so that the rules can say why not.
        fields = (f for tier in (choices, known) for f in open_fields if candidates(name, tier[f]))
        field = next(fields, open_fields[-1])
        draft[field] = _effect_value(scene, field, name, choices[field], known[field])

    fitting = scene.listed(**draft)
    if len(fitting) > 1:
        field = next(f for f in choices if len({play.get(f) for play in fitting}) > 1)
        options = [choices[field][value] for value in dict.fromkeys(play[field] for play in fitting)]
        shown = options if len(options) < 13 else [*options[:4], _("another place")]
        detail = _("{card} needs more. Add {options}.").format(
            card=scene.name(card.id), options=one_of(shown)
        )
        raise usage(detail, matches=options)
    return fitting[0] if fitting else draft


def _effect_names(scene: Scene) -> dict[str, dict[Any, str]]:
    """For each field that an effect may take, all the values and their names."""
    return {
        "mode": {mode: mode for mode in MODES},
        "agent": naming.agent_names(scene),
        "city": scene.names(scene.cities),
        "target": naming.place_names(scene),
        "target_seat": naming.player_names(scene),
    }


def _effect_choices(scene: Scene, plays: list[Draft]) -> dict[str, dict[Any, str]]:
    """For each field that this card's effect takes, the legal values and their names."""
    choices = {
        field: {play[field]: named.get(play[field]) or safe(play[field]) for play in plays if field in play}
        for field, named in _effect_names(scene).items()
    }
    return {field: named for field, named in choices.items() if named}


def _effect_value(scene: Scene, field: str, text: str, *tiers: dict[Any, str]) -> object:
    if field == "target":
        return naming.find_place(scene, text)
    if field == "target_seat":
        return naming.find_player(text, naming.player_names(scene))
    return find(text, field, *tiers)
