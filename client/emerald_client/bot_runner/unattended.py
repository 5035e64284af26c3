"""Puts together the sources of a runner's games from what was asked for."""

from functools import partial
from typing import Final

from msgspec import Struct

from emerald_client.bot_runner.competing import Queue, TournamentEntry
from emerald_client.bot_runner.inbox import AccountGames
from emerald_client.bot_runner.lobby import Lobby
from emerald_client.bot_runner.online import Tell, persist
from emerald_client.bot_runner.runner import Runner, Source
from emerald_client.client import Client
from emerald_client.failures import usage
from emerald_client.parsing.links import Where
from emerald_client.storage.seats import connect, find_server
from emerald_client.transport import POLL_SECONDS

# The inbox does not change when other entrants play the last games of a tournament.
_TOURNAMENT_HOLD_SECONDS: Final = 5


class QueueOptions(Struct):
    players: int
    edition: str | None
    turn_seconds: float | None


class Wanted(Struct, kw_only=True):
    """Where a bot should look for games, besides its inbox."""

    auto_join: bool
    name: str | None
    queue: QueueOptions | None
    tournament: str | None
    invite: str | None = None  # to the tournament

    @property
    def anything(self) -> bool:
        return bool(self.auto_join or self.queue or self.tournament)


class BotAccount(Struct):
    client: Client
    name: str


def bot_account(where: Where, wanted: Wanted, tell: Tell) -> BotAccount | None:
    """The account in use, if it is a bot's. A person's is left alone: a bot would play all of their games."""
    if (where.game or where.token) and not wanted.anything:
        return None
    client = connect(find_server(where), where.player, attempts=3)
    me = None if not client.key else persist(client.me, tell) if wanted.anything else client.me()
    if me and me.kind == "bot" and (where.player or me.name).casefold() == me.name.casefold():
        if wanted.name:
            raise usage(f"A bot with an account plays under that name, {me.name}. Leave out --name.")
        return BotAccount(client, me.name)
    if wanted.queue or wanted.tournament:
        whose = f" {me.name} is a person's." if me and me.kind != "bot" else ""
        raise usage(
            f"--queue and --tournament need a bot's account on {client.server}.{whose} "
            "Make one with 'emerald register NAME --bot', or pick a saved one with --as NAME.",
            "no-account",
        )
    return None


def sources_for(
    runner: Runner, spec: str, where: Where, wanted: Wanted, account: BotAccount | None
) -> list[Source]:
    if account is None:
        return [Lobby(runner, find_server(where), wanted.name or runner.name, spec)]
    client = account.client
    hold = 0 if wanted.auto_join else _TOURNAMENT_HOLD_SECONDS if wanted.tournament else POLL_SECONDS
    # The inbox comes early, so that the games to resume are counted before any more are asked for.
    sources: list[Source] = [AccountGames(runner, client, hold)]
    if wanted.tournament:
        # It asks for no games. Coming first, it sees the tournament's end before the inbox is held again.
        sources.insert(0, TournamentEntry(runner, client, wanted.tournament, wanted.invite, account.name))
    if queue := wanted.queue:
        enqueue = partial(
            client.enqueue, queue.players, edition=queue.edition, turn_seconds=queue.turn_seconds
        )
        sources.append(Queue(runner, client, enqueue))
    if wanted.auto_join:
        sources.append(Lobby(runner, client.server, account.name, spec, client.key))
    if not wanted.anything:
        runner.tell(f"Waiting for the games and invitations of {account.name} on {client.server}.")
    return sources
