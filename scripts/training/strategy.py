"""Prints the figures of docs/strategy.md: `python -m scripts.training.strategy FOLDER`.

It shares FOLDER's games of `expert` with `check_coach`.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean, median

from emerald_engine.model import events
from emerald_engine.record import Record, replay
from scripts.training.check_coach import ADVISED_GAMES, EXPERT_GAMES, estimate
from scripts.training.games import kept_games, share_of_win

EARLY = 5  # rounds


def habits(record: Record) -> list[Counter[str]]:
    """By seat: how often the player did each thing, and where their points came from."""
    counts: list[Counter[str]] = [Counter() for _ in record.options.names]
    round = 0
    for event in replay(record).log:
        match event:
            case events.TurnStarted():
                round = event.round
            case events.Claimed():
                kind = "cities" if event.target.startswith("city:") else "cards"
                counts[event.seat][f"{kind} claimed {'early' if round <= EARLY else 'later'}"] += 1
            case events.InfluencePlaced():
                counts[event.seat].update({"bids": 1, "cubes bid": event.cubes})
            case events.AgentTaken() | events.AgentKilled() | events.BlockChanged() | events.CardsDiscarded():
                counts[event.seat][event.type] += 1
    for score in record.result.scores:
        counts[score.seat].update({f"points: {part}": points for part, points in score.parts.items()})
    return counts


def findings(records: list[Record]) -> dict[str, list[float]]:
    """Samples of shares, by what they measure."""
    found = defaultdict(list)
    for record in records:
        result, log = record.result, replay(record).log
        sides = [score.identity for score in result.scores]
        first = next(event.first_seat for event in log if isinstance(event, events.GameStarted))
        found["the first player wins"].append(share_of_win(record, first))
        if len(set(sides)) > 1:
            found["a Restorationist wins, with both sides in play"].append(
                sides[result.winners[0]] == "restorationist"
            )
            top = max(score.total for score in result.scores)
            found["the top score loses, with both sides in play"].append(
                result.scores[result.winners[0]].total < top
            )
        for reason in (
            "points",
            "main-agent-killed",
            "war",
            "revolution",
            "madness",
            "zombies",
            "round-limit",
        ):
            found[f"ends by {reason}"].append(result.reason == reason)
        firsts: dict[int, str] = {}
        for event in log:
            if isinstance(event, events.Claimed):
                firsts.setdefault(event.seat, event.card)
        for seat, card in firsts.items():
            found[f"wins, as a {sides[seat]} who claimed {card} first"].append(share_of_win(record, seat))
    return found


def describe(title: str, records: list[Record]) -> None:
    print(f"\n{title}: {len(records)} games, median {median([replay(one).round for one in records])} rounds")
    for name, samples in sorted(findings(records).items()):
        if len(samples) >= 30:
            print(f"  {name}: {estimate(samples, 0)}% of {len(samples)}")
    groups = defaultdict(list)
    for record in records:
        for score, counts in zip(record.result.scores, habits(record), strict=True):
            groups[record.options.names[score.seat]].append(counts)
            groups[
                f"{score.identity} {'winners' if score.seat in record.result.winners else 'losers'}"
            ].append(counts)
    for name, seats in sorted(groups.items()):
        means = [f"{key} {fmean([one[key] for one in seats]):.1f}" for key in sorted(set().union(*seats))]
        print(f"  {name}, on average: {', '.join(means)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    for players in (2, 4):
        describe(f"{players} expert", kept_games(folder, ["expert"] * players, EXPERT_GAMES[players]))
    describe("expert and heuristic", kept_games(folder, ["heuristic", "expert"], ADVISED_GAMES))
