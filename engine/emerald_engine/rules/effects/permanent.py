"""The permanent effects: a seal, and the perks that change a number for their holder."""

from msgspec.structs import replace

from emerald_engine.model.components import Card
from emerald_engine.model.events import CitySealed
from emerald_engine.model.state import Player
from emerald_engine.rules.agents import main_agent
from emerald_engine.rules.effect import Effect
from emerald_engine.rules.position import Position


def _seal(position: Position, player: Player, card: Card, target: str) -> None:
    city = player.agents[main_agent(position, player)]
    if not position.cities[city].destroyed:
        position.change_city(city, sealed_by=player.seat)
        position.log.append(CitySealed(player.seat, city))


SEAL_CITY = Effect("seal-city", on_claim=_seal)
PROTECT_MAIN_AGENT = Effect(
    "protect-main-agent", perk=lambda perks, card: replace(perks, main_agent_safe=True)
)
HAND_SIZE = Effect(
    "hand-size", perk=lambda perks, card: replace(perks, hand_size=max(perks.hand_size, card.amount))
)
EXTRA_BOMBS = Effect("extra-bombs", perk=lambda perks, card: replace(perks, bombs=perks.bombs + card.amount))
TRAVEL_DISCOUNT = Effect(
    "travel-discount",
    perk=lambda perks, card: replace(perks, travel_discount=perks.travel_discount + card.amount),
)
CUBE_PRICE = Effect(
    "cube-price", perk=lambda perks, card: replace(perks, cube_price=min(perks.cube_price, card.amount))
)
SPARE_CUBES = Effect(
    "spare-cubes", perk=lambda perks, card: replace(perks, cubes_spared=perks.cubes_spared + card.amount)
)
EXTRA_RETRIEVAL = Effect(
    "extra-retrieval",
    perk=lambda perks, card: replace(perks, extra_retrieved=perks.extra_retrieved + card.amount),
)
