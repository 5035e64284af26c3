"""A chat-completions endpoint, through the official SDK, which also waits out its outages."""

import os
from typing import Any, Final, cast

from emerald_client.bot_runner.errors import UnusableBot
from emerald_client.bot_runner.llm.transcript import Exchange, Messages

try:
    import openai
except ModuleNotFoundError:
    raise UnusableBot(
        "A language model needs the extra `llm`. In a clone of the project, run: pip install '.[llm]'"
    ) from None

SECONDS_FOR_A_REPLY: float = 600
# The SDK pauses for up to 8 seconds between tries, so these last over ten minutes.
MOST_RETRIES: int = 100
# Local servers take any key, and people give them one such as "none", which a reply may well contain.
_SHORTEST_SECRET: Final = 8
_ADVICE: Final = {
    401: "Check OPENAI_API_KEY.",
    403: "Check OPENAI_API_KEY, and that it may use this model.",
    404: "Check the model's name, and OPENAI_BASE_URL, which usually ends in /v1.",
}


class Endpoint:
    """Every method raises `UnusableBot` if the endpoint will not answer. No text that leaves has the key."""

    def __init__(self, model: str) -> None:
        self._model = model
        self._key = os.environ.get("OPENAI_API_KEY", "").strip()
        address = os.environ.get("OPENAI_BASE_URL", "").strip()
        if not (self._key or address):
            raise UnusableBot(
                f"llm:{model} needs OPENAI_API_KEY, or OPENAI_BASE_URL for a server of your own."
            )
        if not (self._key.isascii() and self._key.isprintable()):
            raise UnusableBot("OPENAI_API_KEY holds a character that no key has. Copy it again.")
        if address and not address.lower().startswith(("http://", "https://")):
            raise UnusableBot("OPENAI_BASE_URL must be an address such as http://127.0.0.1:8080/v1.")
        self._client = openai.OpenAI(
            api_key=self._key or "none",
            base_url=address or "https://api.openai.com/v1",
            timeout=openai.Timeout(SECONDS_FOR_A_REPLY, connect=10),
        )

    def check(self, messages: Messages) -> None:
        """As `ask`, but an address where nothing answers, or an account with no credit, fails at once."""
        try:
            self._ask(messages, retries=1)
        except openai.OpenAIError as error:
            busy = isinstance(
                error, openai.RateLimitError | openai.InternalServerError | openai.APITimeoutError
            )
            if not busy or getattr(error, "code", None) == "insufficient_quota":
                raise self._unusable(error) from None
            self.ask(messages)

    def ask(self, messages: Messages) -> Exchange:
        try:
            return self._ask(messages, MOST_RETRIES)
        except openai.OpenAIError as error:
            raise self._unusable(error) from None

    def _ask(self, messages: Messages, retries: int) -> Exchange:
        completions = self._client.with_options(max_retries=retries).chat.completions
        raw = completions.with_raw_response.create(model=self._model, messages=cast(Any, messages))
        try:
            completion = raw.parse()
            reply, usage = self._without_key(completion.choices[0].message.content or ""), completion.usage
        except (AttributeError, LookupError, TypeError, ValueError):
            raise openai.OpenAIError("Its answer is not a chat completion. Check OPENAI_BASE_URL.") from None
        asked, answered = (usage.prompt_tokens, usage.completion_tokens) if usage else (None, None)
        return Exchange(messages, reply, asked, answered, raw.retries_taken)

    def _unusable(self, error: openai.OpenAIError) -> UnusableBot:
        advice = _ADVICE.get(getattr(error, "status_code", 0), "")
        if isinstance(error, openai.APIConnectionError):
            advice = "Check OPENAI_BASE_URL, and that the server is running."
        said = " ".join(self._without_key(str(error)).split())[:400]
        return UnusableBot(f"llm:{self._model} got no reply from its endpoint. {said} {advice}".strip())

    def _without_key(self, text: str) -> str:
        text = text.encode(errors="replace").decode()  # JSON can carry half of a surrogate pair.
        return text.replace(self._key, "[key]") if len(self._key) >= _SHORTEST_SECRET else text
