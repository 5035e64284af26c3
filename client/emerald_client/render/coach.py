"""Hints, previews and reviews as lines of text."""

from collections.abc import Sequence
from typing import Final

from emerald_client.render.scene import Scene
from emerald_client.render.text import hanging, paint, paragraphs, safe, wrap
from emerald_engine.model.advice import Advice, Decision, Review
from emerald_engine.model.choices import Preview
from emerald_engine.words.language import _, ngettext

_CHART_ROWS: Final = 5
_BARS: Final = " ▁▂▃▄▅▆▇█"
_AXIS: Final = 6  # cells


def hint_lines(hints: Sequence[Advice], columns: int) -> list[str]:
    """The moves, numbered from 1."""
    lines = wrap(_("The best moves, each with your chance of winning after it:"), columns)
    for number, advice in enumerate(hints, 1):
        lines += hanging(
            f"{number:>3}  {advice.chance:>4.0%}  ", paint(safe(advice.move.label), "bold"), columns
        )
        lines += hanging(" " * 11, safe(advice.why), columns)
    return lines


def preview_lines(scene: Scene, preview: Preview, columns: int) -> list[str]:
    now = scene.view.seats[scene.seat or 0].score
    changes = _("If it succeeds, your score goes from {now} to {score}.")
    score = _("Your score stays at {now}.") if preview.score == now else changes
    texts = [
        paint(safe(preview.move.label), "bold"),
        score.format(now=now, score=preview.score),
        *(paint(safe(risk), "red") for risk in preview.risks),
        _("The move has not been made."),
    ]
    return paragraphs(texts, columns)


def review_page(review: Review, names: Sequence[str], columns: int) -> list[str]:
    """One seat's chance of winning through the game, and its turning points. `names` are by seat."""
    title = _("{name}, seat {seat}").format(name=safe(names[review.seat]), seat=review.seat)
    if not review.decisions:
        return [paint(title, "bold"), _("This seat had no decision to make.")]
    summary = ngettext(
        "In {count} decision, it gave up {loss} of its chance of winning.",
        "In {count} decisions, each gave up {loss} of the chance of winning, on average.",
        len(review.decisions),
    ).format(count=len(review.decisions), loss=f"{review.mean_loss:.1%}")
    lines = [paint(title, "bold"), *wrap(summary, columns), "", *_chart(review, columns), ""]
    turning_points = [one for one in review.decisions if one.at in review.turning_points]
    for number, decision in enumerate(turning_points, 1):
        lines += [*_turning_point(number, decision, columns), ""]
    return lines[:-1] if turning_points else [*lines, _("The coach found no clear mistake.")]


def _chart(review: Review, columns: int) -> list[str]:
    """A bar for each decision, or for each few. A turning point has its number below it."""
    decisions = review.decisions
    cells = min(columns - _AXIS - 1, 2 * len(decisions))
    chances = [decisions[cell * len(decisions) // cells].chance for cell in range(cells)]
    labels = {_CHART_ROWS - 1: "100%", _CHART_ROWS // 2: "50%", 0: "0%"}
    lines = [_("Chance of winning before each decision, on what was then known:")]
    for row in reversed(range(_CHART_ROWS)):
        filled = (min(1, max(0, chance * _CHART_ROWS - row)) for chance in chances)
        bars = "".join(_BARS[round(share * (len(_BARS) - 1))] for share in filled)
        lines.append(f"{labels.get(row, ''):>4} │{bars}".rstrip())
    marks = ""
    for number, at in enumerate(review.turning_points, 1):
        index = next(index for index, one in enumerate(decisions) if one.at == at)
        marks = marks.ljust(index * cells // len(decisions)) + str(number)
    return [*wrap(lines[0], columns), *lines[1:], *([" " * _AXIS + marks] if marks else [])]


def _turning_point(number: int, decision: Decision, columns: int) -> list[str]:
    heading = _("After move {at}, the chance of winning fell from {before} to {after}.").format(
        at=decision.at,
        before=f"{decision.chance:.0%}",
        after=f"{max(0, decision.chance - decision.loss):.0%}",
    )
    texts = [
        _("Played: {move}").format(move=safe(decision.move.label)),
        paint(_("Better: {move}").format(move=safe(decision.best.label)), "bold"),
        safe(decision.why),
    ]
    return [
        *hanging(f"{number}. ", heading, columns),
        *(line for text in texts for line in hanging("   ", text, columns)),
    ]
