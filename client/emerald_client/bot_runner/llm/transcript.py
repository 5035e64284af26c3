"""What a model was asked and said, and the figures that follow from it."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import astuple

from emerald_engine.model.moves import Move

Messages = list[dict[str, str]]


class Exchange(Struct):
    """One request and its reply. The tokens are as the endpoint counts them, or null if it does not."""

    messages: Messages
    reply: str
    prompt_tokens: int | None
    completion_tokens: int | None
    # How often the endpoint had to be tried again. That is never the model's fault.
    endpoint_retries: int
    # Why the reply named nothing legal.
    illegal: str | None = None


class Decision(Struct):
    """One line of a transcript. With no `move`, the model ran out of retries."""

    model: str
    seat: int
    round: int
    prompt_id: int
    exchanges: list[Exchange]
    retries: int = 0
    move: Move | None = None


class Usage(Struct):
    """The totals of one model over whole games. `tokens_per_game` is null if no tokens were counted."""

    games: int
    decisions: int
    replies: int
    illegal_replies: int
    prompt_tokens: int
    completion_tokens: int
    illegal_rate: float = 0
    tokens_per_game: int | None = None

    def __post_init__(self) -> None:
        self.illegal_rate = round(self.illegal_replies / max(self.replies, 1), 4)
        self.tokens_per_game = round((self.prompt_tokens + self.completion_tokens) / self.games) or None

    def in_words(self, name: str) -> str:
        tokens = self.tokens_per_game
        cost = f"A game took {tokens:,} tokens on average." if tokens else "Its endpoint counted no tokens."
        share = f"{self.illegal_replies:,} of {self.replies:,} replies ({self.illegal_rate:.1%})"
        return f"{name}: {share} were illegal. {cost}"


def usage_in(transcript: Sequence[Decision]) -> Usage:
    """That of one game."""
    exchanges = [exchange for decision in transcript for exchange in decision.exchanges]
    return Usage(
        1,
        len(transcript),
        len(exchanges),
        sum(one.illegal is not None for one in exchanges),
        sum(one.prompt_tokens or 0 for one in exchanges),
        sum(one.completion_tokens or 0 for one in exchanges),
    )


def total_usage(games: Iterable[Usage | None]) -> Usage | None:
    """None for a bot that is no language model."""
    counts = [astuple(game)[:6] for game in games if game]
    return Usage(*map(sum, zip(*counts, strict=True))) if counts else None
