"""The seats that were taken on this machine with no account, and making them an account's."""

from emerald_client.client import Client
from emerald_client.errors import Problem, Unavailable
from emerald_client.storage.keys import key_named
from emerald_client.storage.seats import Seat, saved_seats


def guest_seats(server: str, account: str) -> list[Seat]:
    """Those under the account's name, or all if only one guest has played here."""
    seats = [one for one in saved_seats(server) if one.token]
    named = [one for one in seats if one.name.casefold() == account.casefold()]
    guests = [one for one in seats if not key_named(server, one.name)]
    return named or (guests if len({one.name for one in guests}) == 1 else [])


def claim(client: Client, seats: list[Seat]) -> list[str]:
    """The ids of the games that are now the account's. One that is gone or another's is passed over."""
    claimed = []
    for seat in seats:
        try:
            for token in filter(None, (seat.token, seat.host_token)):
                client.claim_seat(seat.game, token)
                claimed.append(seat.game)
        except Unavailable:
            break  # Their tokens still work, and the next login tries again.
        except Problem:
            continue
    return list(dict.fromkeys(claimed))
