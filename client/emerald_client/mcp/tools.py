"""The tools as a model reads of them. `Session` does their work."""

from collections.abc import Callable
from functools import partial, wraps
from importlib.metadata import version
from typing import Annotated, Any, Final

from mcp.server.mcpserver import MCPServer
from mcp.types import ToolAnnotations
from pydantic import Field

from emerald_client.mcp import replies
from emerald_client.mcp.calls import Calls, StrictServer
from emerald_client.mcp.deal import Deal
from emerald_client.mcp.session import Session
from emerald_client.render.briefing import ABOUT_TALK, GOAL
from emerald_engine.bots import BUILT_IN
from emerald_engine.model.vocabulary import DEFAULT_MAX_ROUNDS, MAX_PLAYERS, MIN_PLAYERS, MOST_ROUNDS
from emerald_engine.words.language import one_of

LONGEST_WAIT: Final = 25

INSTRUCTIONS: Final = f"""\
{GOAL}

Call start_game or join_game. At each prompt call move, using choices to see the options and preview to see \
the consequences. Call wait when it is not your move. look_up explains any card or rule.

{ABOUT_TALK}"""

Picks = Annotated[
    list[str],
    Field(
        max_length=100,
        description='The steps of a move, such as ["place-influence", "city:paris", "cubes:2"], '
        '["move-agents", "agent:monday", "city:rome"] or ["play-card", "card:obstruction", "stack:rome"].',
    ),
]
Tool = Callable[..., str]


def server_for(session: Session) -> MCPServer[Any]:
    server = StrictServer(
        "study-in-emerald",
        instructions=INSTRUCTIONS,
        version=version("study-in-emerald"),
        log_level="WARNING",
    )
    calls = Calls(session)

    def tool(*, read_only: bool = False, destructive: bool = False) -> Callable[[Tool], None]:
        def add(work: Tool) -> None:
            @wraps(work)
            async def call(**arguments: Any) -> str:
                return await calls.run(partial(work, **arguments))

            hints = ToolAnnotations(
                read_only_hint=read_only, destructive_hint=destructive, idempotent_hint=True
            )
            description = " ".join(str(work.__doc__).split())
            server.add_tool(call, description=description, annotations=hints, structured_output=False)

        return add

    @tool()
    def start_game(
        players: Annotated[int, Field(ge=MIN_PLAYERS, le=MAX_PLAYERS)] = MIN_PLAYERS,
        bots: Annotated[list[str] | None, Field(description=f"Each is {one_of(BUILT_IN)}.")] = None,
        online: bool = False,
        max_rounds: Annotated[int, Field(ge=1, le=MOST_ROUNDS)] = DEFAULT_MAX_ROUNDS,
    ) -> str:
        """Start a game. Offline, bots take all the other seats. Online, the game is on the server: each bot
        that you name takes one seat, and you get a link for people to take the rest."""
        return session.start(Deal(players, bots or [], online, max_rounds))

    @tool()
    def join_game(game: Annotated[str, Field(description="Its id or link.")]) -> str:
        """Take a seat in a game on the server, or return to your seat there."""
        return session.join(game)

    @tool(read_only=True)
    def look() -> str:
        """See the board, your secrets, the news and what you can do. Resumes your last game if need be."""
        return session.look()

    @tool(read_only=True)
    def look_up(topic: Annotated[str, Field(max_length=100)] = "") -> str:
        """Explain a card, agent or city by name, or rules by number ("4.2") or subject ("sanity"). With no
        topic, list the sections of the rules."""
        return replies.explanation(topic, session.edition)

    @tool(read_only=True)
    def choices(picks: Picks = []) -> str:  # noqa: B006 (never changed)
        """List the options for the step after these picks. Plays nothing."""
        return replies.step(session.table(), picks)

    @tool(read_only=True)
    def preview(picks: Picks) -> str:
        """Show a move's payment, your new score, whether it ends the game, and its risks. Plays nothing."""
        return replies.consequences(session.table(), picks)

    @tool()
    def move(prompt_id: Annotated[int, Field(description="The number of the prompt.")], picks: Picks) -> str:
        """Answer a prompt. A final "done" or "pay" (the default payment) may be left out. A prompt is never
        answered twice, so it is safe to call again if a reply was lost."""
        return session.move(prompt_id, picks)

    @tool(read_only=True)
    def wait(
        seconds: Annotated[
            float, Field(ge=0, description=f"At most {LONGEST_WAIT} are used.")
        ] = LONGEST_WAIT,
    ) -> str:
        """Wait until it is your move or the game is over. If it is still not your move, call it again."""
        return session.wait(min(seconds, LONGEST_WAIT))

    @tool(read_only=True)
    def hint() -> str:
        """Ask the coach for your best few moves, if the game allows hints. Plays nothing."""
        return session.hint()

    @tool(read_only=True)
    def review() -> str:
        """Once the game is over, have the coach point out your worst moves."""
        return session.review(LONGEST_WAIT)

    @tool()
    def say(text: str) -> str:
        """Talk to the table, in a game on the server. Everyone can read it."""
        return session.say(text)

    @tool(destructive=True)
    def resign() -> str:
        """Give up the game for good, or leave one that has not started."""
        return session.resign()

    return server
