"""The parts that every request shares. None of them holds the state of a game."""

from collections.abc import Callable
from functools import partial

from emerald_service.settings import Settings
from emerald_service.store import allowance
from emerald_service.store.accounts import AccountStore
from emerald_service.store.connection import RedisConnection
from emerald_service.store.editions import EditionStore
from emerald_service.store.games import GameStore
from emerald_service.store.inbox import InboxStore
from emerald_service.store.index import GameIndex
from emerald_service.store.invitations import InvitationStore
from emerald_service.store.jobs import JobQueue
from emerald_service.store.migrations.expiry import ExpiryUpgrade
from emerald_service.store.models import FINISHED, OPEN, PLAYING, SECOND
from emerald_service.store.names import NameStore
from emerald_service.store.notices import NoticeStore
from emerald_service.store.notifications import GameNotifier
from emerald_service.store.outbox import Outbox
from emerald_service.store.queue import QueueStore
from emerald_service.store.rate_limits import RateLimit, Throttle
from emerald_service.store.ratings import RatingStore
from emerald_service.store.results import ResultStore
from emerald_service.store.reviews import ReviewStore
from emerald_service.store.tokens import TokenFactory
from emerald_service.store.tournaments import TournamentStore
from emerald_service.store.uptime import Uptime


class Services:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.redis = redis = RedisConnection(settings.redis_url, settings.redis_timeout_seconds)
        self.games = GameStore(redis)
        self.index = GameIndex(redis, self.games, settings.redis_memory_mb)
        self.editions = EditionStore(redis, settings.editions)
        self.notifier = GameNotifier(redis, settings.max_held_polls)
        self.tokens = TokenFactory(redis, settings.secret)
        self.accounts = AccountStore(redis)
        self.names = NameStore(redis)
        self.invitations = InvitationStore(redis)
        self.inbox = InboxStore(redis, self.games, settings.max_games_per_account)
        self.results = ResultStore(redis)
        self.notices = NoticeStore(redis)
        self.jobs = JobQueue(redis)
        self.reviews = ReviewStore(redis)
        self.outbox = Outbox(redis, self.inbox)
        self.uptime = Uptime(redis)
        self.ratings = RatingStore(redis)
        self.queue = QueueStore(redis)
        self.tournaments = TournamentStore(redis)
        self.allowance = allowance.DailyAllowance(redis, settings.megabytes_per_day)

        def adds(size: int) -> Callable[[str], None]:
            return partial(self.allowance.spend, size=size)

        self.openings = RateLimit(
            redis, "new tournaments", settings.tournaments_per_minute, adds(allowance.TOURNAMENT)
        )
        self.registrations = RateLimit(
            redis, "registrations", settings.registrations_per_minute, adds(allowance.ACCOUNT)
        )
        self.logins = RateLimit(redis, "logins", settings.logins_per_minute)
        self.guesses = RateLimit(redis, "logins to one account", settings.logins_to_one_account_per_minute)
        self.imports = RateLimit(redis, "imports", settings.imports_per_minute)
        self.exports = RateLimit(redis, "exports", settings.exports_per_minute)
        self.creates = RateLimit(redis, "creates", settings.creates_per_minute, adds(allowance.GAME))
        self.joins = RateLimit(redis, "joins", settings.joins_per_minute, adds(allowance.ENTRY))
        self.messages = RateLimit(redis, "messages", settings.messages_per_minute)
        self.bursts = Throttle(redis, settings.burst_per_second)
        self.hints = Throttle(redis, settings.hints_per_second)
        self._keep_seconds = {
            OPEN: settings.keep_open_seconds,
            PLAYING: settings.keep_playing_seconds,
            FINISHED: settings.keep_finished_seconds,
        }

    def upgrade_old_data(self) -> None:
        """Runs for as long as it takes, so give it a thread."""
        ExpiryUpgrade(self.redis, self.expiry, self.outbox.for_old_game).run()

    def expiry(self, status: str, now: int) -> int | None:
        """When a game that is committed now will be forgotten."""
        seconds = self._keep_seconds[status]
        return now + seconds * SECOND if seconds else None
