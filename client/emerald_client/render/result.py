"""The end of a game: why it ended, the score part by part, and why the winner won."""

from emerald_client.render.scene import Scene
from emerald_client.render.text import cut, paint, paragraphs, safe, table
from emerald_engine.text import verdict
from emerald_engine.words.language import (
    _,
    commas,
)
from emerald_engine.words.scores import score_table


def final_count(scene: Scene, columns: int) -> list[str]:
    result = scene.view.result
    assert result is not None
    ending, *reasons, winner = map(safe, verdict(result, scene.player_names, scene.seat))
    scores = score_table(result, scene.edition, scene.player_names)
    players = sorted(scores.rows, key=lambda row: row.seat)
    rows = [
        [
            _("Round {number}").format(number=scene.view.round),
            *(scene.titled(one.seat, cut(one.name, 12)) for one in players),
        ],
        [_("Side"), *(one.side for one in players)],
        *(
            [safe(title), *(str(one.points[at] or "-") for one in players)]
            for at, title in enumerate(scores.columns)
        ),
        [paint(cell, "bold") for cell in (_("Total"), *(str(one.total) for one in players))],
        *([[_("Discs"), *(str(one.discs) for one in result.scores)]] if scores.discs else []),
    ]
    count = ["", *table(rows, columns, gap=1 if columns < 100 and len(players) > 3 else 2), ""]
    return [
        *paragraphs([ending], columns),
        *(count if result.scores else []),
        *paragraphs([*reasons, paint(winner, "bold"), *_ratings(scene)], columns),
    ]


def _ratings(scene: Scene) -> list[str]:
    told = [
        f"{scene.player(one.seat)} {one.after:.1f} ({round(one.after, 1) - round(one.before, 1):+.1f})"
        for one in scene.rating_changes
    ]
    return [_("New ratings: {ratings}").format(ratings=commas(told))] if told else []
