"""Gymnasium's vector environment: many games, stepped together on Rust threads."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from . import _arguments as arguments
from ._arguments import DEFAULT, Folders, Path, Reward, Rules
from ._engine import Batch, IllegalAction, Scenario
from ._layout import Layout, Observation

Array = NDArray[Any]


class BatchEnv(VectorEnv[Observation, Any, Array]):
    """Many of `SoloEnv`. A game that ends begins again at the next step, whatever its action."""

    metadata = {  # noqa: RUF012
        "autoreset_mode": AutoresetMode.NEXT_STEP,
        "render_modes": arguments.RENDER_MODES,
        "render_fps": 4,
    }

    def __init__(
        self,
        scenario: Path = DEFAULT,
        num_envs: int = 64,
        *,
        side: str | None = None,
        opponent: str = "recruit",
        rules: Rules | None = None,
        allow_folders: Folders = (),
        reward: Reward = "result",
        render_mode: str | None = None,
        threads: int = 0,
    ) -> None:
        self.render_mode = arguments.render_mode(render_mode)
        self.num_envs = arguments.whole("num_envs", num_envs, 1, 4096)
        threads = arguments.whole("threads", threads, 0, arguments.MOST_THREADS)
        opened = Scenario(
            scenario, arguments.settings(rules), reward, arguments.folders(allow_folders)
        )
        self.side = (side or opened.withdrawing).lower()
        self.layout = Layout(opened, self.side)
        self._games = Batch(opened, self.side, opponent, self.num_envs, threads)
        self._has_begun = False
        self.single_observation_space = self.layout._space()
        self.single_action_space = spaces.Discrete(len(self.layout.actions))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts every game again. One seed is the first game's, and the rest count up from it."""
        if options and "reset_mask" in options:
            raise ValueError("reset_mask is not supported: a game that ends begins again by itself")
        if seed is None:
            seed = [None] * self.num_envs
        elif not isinstance(seed, Sequence):
            seed = [arguments.whole("seed", seed) + game for game in range(self.num_envs)]
        seeds = [None if each is None else arguments.whole("seed", each) for each in seed]
        observations, masks, _, _ = self._games.reset(seeds)
        self._has_begun = True
        return {"observation": observations, "action_mask": masks}, {}

    def step(self, actions: Any) -> tuple[Observation, Array, Array, Array, dict[str, Any]]:
        """If any action is illegal, no game is stepped."""
        if not self._has_begun:
            raise ResetNeeded("no game is going on; call reset()")
        numbers = np.asarray(actions)
        if numbers.ndim != 1 or numbers.dtype.kind not in "iu":
            raise IllegalAction("give a list of whole numbers, with one for each game")
        observations, masks, rewards, ended = self._games.step(numbers.astype(np.int64).tolist())
        infos: dict[str, Any] = {}
        for game in np.flatnonzero(ended).tolist():
            self._add_info(infos, self._games.result(game), game)
        observation: Observation = {"observation": observations, "action_mask": masks}
        return observation, rewards, ended, np.zeros_like(ended), infos

    def render(self) -> Any:
        """Each board, as the agent's side sees it."""
        return tuple(map(self._games.picture, range(self.num_envs))) if self.render_mode else None

    def save(self, path: Path, game: int, *, force: bool = False) -> None:
        """Writes one of the games, counted from 0, as a record."""
        self._games.save(path, arguments.whole("game", game, 0, self.num_envs - 1), force)
