"""A short bot that only collects cities. Try: emerald arena client/examples/landlord.py:Landlord random"""

from emerald_engine import Edition, Move, View
from emerald_engine.moves import Claim, Decline, Discard, PlaceInfluence, RetrieveInfluence, RevealIdentity


class Landlord:
    def start(self, edition: Edition, seat: int, seed: str) -> None:
        self.seat = seat
        self.points = {city.id: city.points for city in edition.cities}

    def decide(self, view: View) -> Move:
        assert view.prompt is not None
        wanted = {
            f"city:{city.id}": self.points[city.id] for city in view.cities if city.controller != self.seat
        }

        def worth(move: Move) -> int:
            match move:
                case Claim() | RevealIdentity() | Decline():
                    return 100
                case PlaceInfluence(target=target) if target in wanted:
                    return 20 + wanted[target] - move.cubes
                case RetrieveInfluence(sources=[source]) if source.source not in wanted:
                    return 10 + source.cubes
                case Discard():
                    return len(move.cards)
            return 0

        return max(view.prompt.moves, key=worth)
