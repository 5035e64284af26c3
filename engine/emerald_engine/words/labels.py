"""A listed move's label, as one view lets it be put."""

from emerald_engine.model.components import Edition
from emerald_engine.model.moves import Move, PlaceInfluence, PlayCard, RetrieveInfluence
from emerald_engine.model.view import View
from emerald_engine.model.vocabulary import stack_target
from emerald_engine.rules.naming import forcing_discard, naming_of, placing, playing, retrieving


def label(move: Move, view: View, edition: Edition) -> str:
    """A listed move's label, with a face-up card or a rival called by name. Shared labels cannot do that."""
    naming = naming_of(edition)
    face_up = {stack_target(city.id): city.card.id for city in view.cities if city.card}

    def place(target: str) -> str:
        return (
            naming.card_in_place(target, face_up[target]) if target in face_up else naming.place_name(target)
        )

    match move:
        case PlaceInfluence():
            return placing(move.cubes, place(move.target))
        case RetrieveInfluence(sources=[only]):
            return retrieving(only.cubes, place(only.source))
        case PlayCard(does="block" | "unblock", target=str(target)):
            return playing(naming.cards[move.card], f"{move.does} {place(target)}")
        case PlayCard(does="force-discard", target_seat=int(seat)):
            return playing(naming.cards[move.card], forcing_discard(str(view.seats[seat].name)))
    return move.label
