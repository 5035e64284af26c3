"""The PettingZoo environment, in which the learner plays every seat."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils import wrappers  # type: ignore[import-untyped]

from emerald_engine.env.episode import ILLEGAL_REWARD, RENDER_MODES, EditionOption, Episodes
from emerald_engine.env.observation import LAYOUT_VERSION
from emerald_engine.game import Game
from emerald_engine.model.vocabulary import DEFAULT_EDITION, DEFAULT_MAX_ROUNDS


def env(
    players: int = 2,
    edition: EditionOption = DEFAULT_EDITION,
    max_rounds: int = DEFAULT_MAX_ROUNDS,
    render_mode: str | None = None,
) -> AECEnv:
    """An AEC environment in which one step is one pick. `edition` is an `Edition`, a built-in id or a file.

    As in PettingZoo's own board games, an action that is masked out ends the episode with -1 for its player.
    """
    checked = wrappers.TerminateIllegalWrapper(
        AllSeatsEnv(players, edition, max_rounds, render_mode), ILLEGAL_REWARD
    )
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(checked))


class AllSeatsEnv(AECEnv):  # type: ignore[misc]
    metadata = {  # noqa: RUF012 (the base class declares it)
        "name": f"study_in_emerald_v{LAYOUT_VERSION}",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self, players: int, edition: EditionOption, max_rounds: int, render_mode: str | None
    ) -> None:
        super().__init__()
        self._episodes = episodes = Episodes(players, edition, max_rounds, render_mode)
        self._seeds = np.random.default_rng()
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.action_spaces = {agent: spaces.Discrete(episodes.actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=episodes.observation_space(),
                action_mask=spaces.Box(0, 1, (episodes.actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def game(self) -> Game:
        """The game in progress, with all its secrets."""
        return self._episodes.game

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seeds = np.random.default_rng(seed)
        self._episodes.deal(int(self._seeds.integers(2**63)) if seed is None else seed)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.possible_agents[self.game.waiting_for[0]]

    def observe(self, agent: str) -> dict[str, Any]:
        decision = self._episodes.decision(self.possible_agents.index(agent))
        return {"observation": decision.observation(), "action_mask": decision.mask()}

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._episodes.take(self.possible_agents.index(agent), action)
        if waiting_for := self.game.waiting_for:
            self.agent_selection = self.possible_agents[waiting_for[0]]
        else:
            for seat, one in enumerate(self.possible_agents):
                self.rewards[one], self.terminations[one], self.truncations[one] = self._episodes.outcome(
                    seat
                )
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The view of the seat that acts next."""
        return self._episodes.render(self.possible_agents.index(self.agent_selection))

    def close(self) -> None:
        pass
