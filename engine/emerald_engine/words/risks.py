"""What a preview warns of."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from emerald_engine.model.components import Edition
from emerald_engine.model.vocabulary import MAD_LIMIT
from emerald_engine.words.language import N_, _, all_of, one_of, say
from emerald_engine.words.names import names_of
from emerald_engine.words.narration import ENDINGS

_RISKS: Final = {
    "ends": N_("This ends the game ({reason})."),
    "may-end": N_("This may end the game ({reason})."),
    "may-end main-agent-killed": N_("This ends the game if that agent's player is a Restorationist."),
    "may-end madness": N_("If a Restorationist goes mad, the game ends."),
    "interrupt": N_(
        "A rival with the token of {any} can take that agent from you, and the attempt then fails."
    ),
    "agent-kept": N_("A rival may keep {all}. Your token is still spent."),
    "city-destroyed": N_("{all} is destroyed, with its cards and its named agents."),
    "agents-lost": N_("You lose {all}."),
    "agents-lost-if-mad": N_("A Mad token would cost you {all}."),
    "sanity": N_("You draw a sanity token. You hold {mad} Mad; with {limit} you go mad."),
    "revealed": N_("Everyone learns your side."),
    "revealed-if-mad": N_("A Mad token would reveal your side."),
    "known": N_("You become Known to the Authorities, so your agents can be targeted."),
}


class Risk(NamedTuple):
    kind: str
    ids: Sequence[str] = ()  # of agents, of a city, or of the reason that the game ends
    mad: int = 0  # tokens held


def risk_text(risk: Risk, edition: Edition) -> str:
    if risk.kind in ("ends", "may-end"):
        return say(
            _RISKS.get(f"{risk.kind} {risk.ids[0]}") or _RISKS[risk.kind], reason=_(ENDINGS[risk.ids[0]])
        )
    names = [names_of(edition)[id] for id in risk.ids]
    return say(_RISKS[risk.kind], all=all_of(names), any=one_of(names), mad=risk.mad, limit=MAD_LIMIT)
