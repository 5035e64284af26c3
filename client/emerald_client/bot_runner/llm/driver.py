"""Asks a model for a move, and asks again when the reply is illegal."""

from typing import Any, Final

from emerald_client.bot_runner.drivers import Driver
from emerald_client.bot_runner.errors import Fault, Stopped, UnusableBot, excerpt
from emerald_client.bot_runner.llm import prompts
from emerald_client.bot_runner.llm.transcript import Decision
from emerald_client.bot_runner.messages import Decide, Message, Start
from emerald_client.render.briefing import completed, question
from emerald_engine.model.errors import IllegalMove
from emerald_engine.model.moves import Move, bare
from emerald_engine.model.view import View

MOST_RETRIES: Final = 2
_LONGEST_NAME: Final = 28


class LanguageModel(Driver):
    """It has no time limit, since that would count a slow or busy endpoint against the model."""

    def __init__(self, model: str) -> None:
        from emerald_client.bot_runner.llm.endpoint import Endpoint  # It needs the extra `llm`.

        if not model:
            raise UnusableBot("Give a model's name after llm:, as its endpoint spells it.")
        self.name = model.rpartition("/")[2][:_LONGEST_NAME] or "llm"
        self._transcript: list[Decision] = []
        self._model = model
        self._endpoint = Endpoint(model)
        self._retired = False

    def check(self) -> None:
        self._endpoint.check([prompts.system(), {"role": "user", "content": "Reply with the word: ready"}])

    def take_transcript(self) -> list[Decision]:
        """The decisions of the last game, once."""
        taken, self._transcript = self._transcript, []
        return taken

    def retire(self) -> None:
        self._retired = True

    def send(self, message: Message) -> Any:
        if isinstance(message, Start):
            self._edition, self._transcript = message.edition, []
        return self._decide(message.view) if isinstance(message, Decide) else None

    def _decide(self, view: View) -> Move:
        assert view.you and view.prompt
        decision = Decision(self._model, view.you.seat, view.round, view.prompt.id, [])
        self._transcript.append(decision)
        picks: list[str] = []
        step, refused = "", None
        # Each legal reply adds a pick, and a move has only so many.
        while not self._retired:
            exchange = self._endpoint.ask(prompts.request(view, self._edition, step, refused))
            decision.exchanges.append(exchange)
            given = prompts.picks_in(exchange.reply)
            # Asked for the next pick, a model may well repeat the earlier ones.
            longer = given if given[: len(picks)] == picks else [*picks, *given]
            try:
                now = completed(view, self._edition, longer)
                if now.move:
                    decision.move = bare(now.move)
                    return now.move
                if len(longer) > len(picks):
                    picks, refused = longer, None
                    step = f"Your picks so far: {' '.join(picks)}\n{question(now)}"
                    continue
                exchange.illegal = (
                    f"It names no new pick. Pick one of {', '.join(o.pick for o in now.options)}."
                )
            except IllegalMove as refusal:
                exchange.illegal = refusal.detail
            if decision.retries == MOST_RETRIES:
                said = excerpt(exchange.reply.encode())
                raise Fault(
                    "illegal", f"named no legal move in {MOST_RETRIES + 1} replies. {exchange.illegal}{said}"
                )
            decision.retries += 1
            refused = exchange.reply, exchange.illegal
        raise Stopped
