"""What scores for each side (rule 9), and the final count as a table."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec import Struct

from emerald_engine.model.components import Edition
from emerald_engine.model.values import Result, Score
from emerald_engine.model.vocabulary import LOYALIST, RESTORATIONIST, Seat, Side, about
from emerald_engine.words.language import N_, _, all_of, commas
from emerald_engine.words.names import names_of, side_name


class _Source(NamedTuple):
    """A way to score, for one `side` or for both. With an `effect`, only if the edition has such a card."""

    part: str
    side: Side | None
    title: str
    phrase: str
    effect: str | None = None


_SOURCES = (
    _Source("cities", None, N_("Cities"), N_("cities")),
    _Source("necronomicon", None, "", N_("each {card}"), "points"),
    _Source("track", RESTORATIONIST, N_("Track"), N_("the Revolution track")),
    _Source("track", LOYALIST, N_("Track"), N_("the War track")),
    _Source("royalty", RESTORATIONIST, N_("Royalty"), N_("royalty that you assassinate")),
    _Source("royalty", LOYALIST, N_("Royalty"), N_("royalty that you hide")),
    _Source("agents", RESTORATIONIST, N_("Agents"), N_("the points on your agents")),
    _Source("black_hand", RESTORATIONIST, "", N_("the bonus of {card}"), "assassination-bonus"),
    _Source("vampires", LOYALIST, "", N_("vampires"), "vampires"),
    _Source("zombies", LOYALIST, "", N_("zombies"), "zombies"),
    _Source("sacrifices", LOYALIST, N_("Sacrifices"), N_("sacrifices"), "sacrifice"),
    _Source("kills", LOYALIST, N_("Kills"), N_("Restorationists' agents that you kill (counted at the end)")),
)


class ScoreRow(Struct, frozen=True):
    """One player's line of the final count."""

    seat: Seat
    name: str
    side: Annotated[str, about("The side's name, for people.")]
    points: Annotated[list[int | None], about("One for each column; null where nothing scored.")]
    total: int
    outcome: Annotated[str, about('Such as "Winner" or "Eliminated"; empty for the rest.')]


class ScoreTable(Struct, frozen=True):
    """The final count."""

    columns: Annotated[list[str], about("A title for each source of points that scored.")]
    rows: Annotated[list[ScoreRow], about("The winners first, then the rest by their totals.")]
    discs: Annotated[list[int] | None, about("Each row's control discs, if there was a tie for first place.")]


def _cards_of(source: _Source, edition: Edition) -> list[str]:
    return [
        names_of(edition)[card.id] for card in edition.cards if source.effect and card.effect == source.effect
    ]


def sources(side: Side, edition: Edition) -> dict[str, str]:
    """Every way for this side to score in this edition: a phrase for each part of the final count."""
    return {
        source.part: _(source.phrase).format(card=all_of(cards))
        for source in _SOURCES
        if source.side in (None, side) and ((cards := _cards_of(source, edition)) or not source.effect)
    }


def sources_in_brief(side: Side) -> str:
    """The main ones, for a line that has little room."""
    if side == LOYALIST:
        return _("cities, War, royalty hidden, kills, the undead")
    return _("cities, Revolution, assassinations, agents")


def you_score(side: Side, edition: Edition) -> str:
    return _("You score for {sources}.").format(sources=all_of(sources(side, edition).values()))


def part_titles(edition: Edition) -> dict[str, str]:
    """The heading of each part of the final count. A part that cards score is called after them."""
    return {one.part: _(one.title) if one.title else commas(_cards_of(one, edition)) for one in _SOURCES}


def score_table(result: Result, edition: Edition, names: Sequence[str]) -> ScoreTable:
    """`names` are the players' names, by seat."""
    scored = [part for score in result.scores for part in score.parts]
    titles = {part: title for part, title in part_titles(edition).items() if part in scored}
    titles |= {part: part.replace("_", " ").title() for part in scored if part not in titles}
    ranked = sorted(result.scores, key=lambda score: (score.seat not in result.winners, -score.total))
    rows = [
        ScoreRow(
            score.seat,
            names[score.seat],
            side_name(score.identity),
            [score.parts.get(part) for part in titles],
            score.total,
            _outcome(score, result),
        )
        for score in ranked
    ]
    discs = [score.discs or 0 for score in ranked] if len(result.tied or ()) > 1 else None
    return ScoreTable(list(titles.values()), rows, discs)


def _outcome(score: Score, result: Result) -> str:
    if score.seat in result.winners:
        return _("Winner")
    if score.resigned:
        return _("Lost on time") if score.out_of_time else _("Resigned")
    return _("Eliminated") if score.identity == result.eliminated_side else ""
