"""The Gymnasium environment, in which the learner plays one seat against built-in bots."""

from collections.abc import Sequence
from typing import Any

from gymnasium import Env, spaces
from gymnasium.error import ResetNeeded

from emerald_engine.bots import BUILT_IN
from emerald_engine.choices import vocabulary
from emerald_engine.env.decision import Mask
from emerald_engine.env.episode import ILLEGAL_REWARD, RENDER_MODES, EditionOption, Episodes
from emerald_engine.env.observation import Observation
from emerald_engine.game import Game
from emerald_engine.match import Match
from emerald_engine.model.errors import IllegalMove, InvalidOption
from emerald_engine.model.vocabulary import DEFAULT_EDITION, DEFAULT_MAX_ROUNDS


class OneSeatEnv(Env[Observation, Any]):
    """One step is one pick. `bots` names one bot for all the other seats, or one for each.

    Each episode draws the learner's `seat`. An action that is masked out ends the episode with -1.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012 (the base class declares it)

    def __init__(
        self,
        players: int = 2,
        bots: str | Sequence[str] = "heuristic",
        edition: EditionOption = DEFAULT_EDITION,
        max_rounds: int = DEFAULT_MAX_ROUNDS,
        render_mode: str | None = None,
    ) -> None:
        self._episodes = Episodes(players, edition, max_rounds, render_mode)
        self._names = [bots] * (players - 1) if isinstance(bots, str) else [*bots]
        if len(self._names) != players - 1 or not set(self._names) <= set(BUILT_IN):
            raise InvalidOption(
                "bots", f"Name one bot, or {players - 1} in a list, of {', '.join(BUILT_IN)}."
            )
        self.render_mode = render_mode
        self.seat = 0
        self.action_space = spaces.Discrete(self._episodes.actions)
        self.observation_space = self._episodes.observation_space()

    @property
    def game(self) -> Game:
        """The game in progress, with all its secrets."""
        return self._episodes.game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._episodes.deal(int(self.np_random.integers(2**63)) if seed is None else seed)
        players = self.game.players
        self.seat = int(self.np_random.integers(players))
        bots = [None, *self._names]
        self._match = Match(self.game, [bots[(seat - self.seat) % players] for seat in range(players)])
        self._let_bots_play()
        return self._observation(), self._info()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self.game.result is not None:
            raise ResetNeeded("The episode is over. Call reset().")
        try:
            self._episodes.take(self.seat, action)
        except IllegalMove:
            return self._observation(), ILLEGAL_REWARD, True, False, self._info()
        self._let_bots_play()
        if self.render_mode == "human":
            self.render()
        return self._observation(), *self._episodes.outcome(self.seat), self._info()

    def action_masks(self) -> Mask:
        """The same as `info["action_mask"]`, under the name that sb3-contrib looks for."""
        mask = self._episodes.decision(self.seat).mask()
        if self.game.result is not None:
            # A vector environment takes one more action, and ignores it. A sampler needs something to pick.
            mask[vocabulary(self._episodes.edition).index("pass")] = 1
        return mask

    def render(self) -> Any:
        return self._episodes.render(self.seat)

    def _let_bots_play(self) -> None:
        if self.seat not in self.game.waiting_for:
            # No decision is cached here: the learner's own move, or the deal, has just cleared them.
            self._match.play()

    def _observation(self) -> Observation:
        return self._episodes.decision(self.seat).observation()

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks()}
