"""How a tool is called: its arguments checked, one call at a time, and never for too long."""

from collections.abc import Callable
from threading import Event, Lock
from typing import Any, Final

import anyio
from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import ValidationError

from emerald_client.mcp import replies
from emerald_client.mcp.session import Session
from emerald_engine.model.errors import EmeraldError
from emerald_engine.model.vocabulary import quoted
from emerald_engine.words.language import all_of

# Hosts commonly give up on a call after 60 seconds.
LONGEST_CALL: float = 40
_TOO_LONG: Final = "That is taking too long. Call look, then repeat it if need be: nothing is played twice."


class StrictServer(MCPServer[Any]):
    """Refuses wrong arguments in plain words, and takes null for one that is left out."""

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        for tool in await self.list_tools():
            known = tool.input_schema.get("properties", {})
            if tool.name == name and (unknown := [quoted(one) for one in arguments if one not in known]):
                takes = all_of(known) or "no arguments"
                raise ToolError(
                    f"{name} has no argument {unknown[0]}, so nothing was done. It takes {takes}."
                )
        given = {key: value for key, value in arguments.items() if value is not None}
        try:
            return await super().call_tool(name, given, context)
        except ToolError as error:
            if not isinstance(error.__cause__, ValidationError):
                raise
            faults = [f"{fault['loc'][0]}: {fault['msg']}." for fault in error.__cause__.errors()[:5]]
            raise ToolError(" ".join([f"{name} did nothing.", *faults])) from None


class Calls:
    """Runs the tools' work on threads. A call that is cancelled, or too slow, is told to stop."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._one_at_a_time = Lock()

    async def run(self, work: Callable[[], str]) -> str:
        session, abandoned = self._session, Event()

        def attempt() -> tuple[str | ToolError, Callable[[], None]]:
            with self._one_at_a_time:
                session.begin(abandoned)
                try:
                    reply: str | ToolError = "" if abandoned.is_set() else work()
                except (EmeraldError, OSError) as error:
                    reply = ToolError(replies.refusal(error))
                return reply, session.on_delivery

        try:
            with anyio.fail_after(LONGEST_CALL):
                reply, on_delivery = await anyio.to_thread.run_sync(attempt, abandon_on_cancel=True)
                await anyio.lowlevel.checkpoint()
        except TimeoutError:
            raise ToolError(_TOO_LONG) from None
        finally:
            abandoned.set()
        on_delivery()
        if isinstance(reply, ToolError):
            raise reply
        return reply
