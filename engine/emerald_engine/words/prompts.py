"""What each prompt asks."""

from typing import Final

from emerald_engine.model.state import Player
from emerald_engine.rules.agents import main_agent
from emerald_engine.rules.attempts import exposed_agents
from emerald_engine.rules.position import Position
from emerald_engine.words.language import N_, _, ngettext, say, sentences
from emerald_engine.words.names import names_of, side_name

NO_ACTIONS_LEFT: Final = N_("Both your actions are spent. Play a free action or end your turn.")
_FOLLOW_UPS: Final = {
    "keep-agent": N_(
        "{agent} is shown to be a double agent. A {side} may reveal their identity to keep him."
    ),
    "keep-token": N_("Choose a double-agent token to keep ({count} to go). The rest are shuffled back."),
    "madness": N_("You drew a Mad token. As a revealed Loyalist you may let one of your agents die with it."),
    "zombie-kill": N_("In each city with a zombie you may kill one agent."),
    "zombie-place": N_("Choose a city for a zombie. You may place {count} more, each in a different city."),
    "change-side": N_(
        "You may change sides. Nobody will learn whether you did until your identity is revealed."
    ),
}


def prompt_text(position: Position, player: Player) -> str:
    if position.prompt_kind == "turn":
        count = position.actions_left
        left = ngettext("Your turn: {count} action left.", "Your turn: {count} actions left.", count)
        return left.format(count=count) if count else _(NO_ACTIONS_LEFT)
    names = names_of(position.ruleset.edition)
    if asked := position.follow_up:
        agent = position.ruleset.agents.get(asked.agent or "")
        side = agent and agent.kept_by and side_name(agent.kept_by)
        return say(_FOLLOW_UPS[asked.kind], agent=agent and names[agent.id], side=side, count=asked.picks)
    if attempt := position.attempt:
        hides = attempt.action == "hide-royalty"
        aim = (
            _("{agent} is about to hide {victim}.")
            if hides
            else _("{agent} is about to assassinate {victim}.")
        )
        remedy = _("A token that names any of these would stop it: {agents}.")
        return sentences([aim, remedy]).format(
            agent=names[attempt.assassin],
            victim=names.victim(attempt.city, attempt.victim),
            agents=names.listing(exposed_agents(position)),
        )
    agent_name = names[main_agent(position, player)]
    return _("Choose the city where your main agent, {agent}, starts.").format(agent=agent_name)
