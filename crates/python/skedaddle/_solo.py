"""The Gymnasium environment, in which an agent plays a built-in commander."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import EzPickle
from numpy.typing import NDArray

from . import _arguments as arguments
from ._arguments import DEFAULT, Folders, Path, Reward, Rules
from ._engine import One, Scenario
from ._layout import Layout, Observation


# Before Gymnasium 1.2.2 it takes no type argument.
class _Actions(spaces.Discrete):
    """With no mask it samples a legal action, for the many tools that know nothing of masks."""

    def __init__(self, count: int, game: One) -> None:
        super().__init__(count)
        self._game = game

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        if mask is None and probability is None:
            mask = self._game.mask()
        return np.int64(super().sample(mask, probability))

    def __reduce__(self) -> tuple[Any, ...]:
        return spaces.Discrete, (int(self.n), self._np_random)


class SoloEnv(gymnasium.Env[Observation, Any], EzPickle):
    """One side of a battle, by default the withdrawing one. The opponent moves within `step`."""

    metadata = {"render_modes": arguments.RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        scenario: Path = DEFAULT,
        *,
        side: str | None = None,
        opponent: str = "recruit",
        rules: Rules | None = None,
        allow_folders: Folders = (),
        reward: Reward = "result",
        render_mode: str | None = None,
    ) -> None:
        shared = {
            "rules": rules,
            "allow_folders": allow_folders,
            "reward": reward,
            "render_mode": render_mode,
        }
        EzPickle.__init__(self, scenario, side=side, opponent=opponent, **shared)
        self.render_mode = arguments.render_mode(render_mode)
        opened = Scenario(
            scenario, arguments.settings(rules), reward, arguments.folders(allow_folders)
        )
        self.side = (side or opened.withdrawing).lower()
        self.layout = Layout(opened, self.side)
        self._game = One(opened, self.side, opponent)
        self._has_begun = False
        self.observation_space = self.layout._space()
        self.action_space = _Actions(len(self.layout.actions), self._game)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts again. A seed gives the dice of `--seed`, and decides later resets with none."""
        seed = None if seed is None else arguments.whole("seed", seed)
        super().reset(seed=seed)
        self._game.reset(arguments.drawn(self.np_random) if seed is None else seed)
        self._has_begun = True
        return self._observe(), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._has_begun:
            raise ResetNeeded("no game is going on; call reset()")
        reward, has_ended = self._game.step(arguments.action(action))
        return self._observe(), reward, has_ended, False, self._game.result()

    def _observe(self) -> Observation:
        observation, mask = self._game.observe()
        return {"observation": observation, "action_mask": mask}

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask again, under the name that sb3-contrib looks for."""
        return self._game.mask().view(np.bool_)

    def render(self) -> Any:
        """The board as the agent's side sees it."""
        return self._game.picture() if self.render_mode else None

    def actions_for(self, order: str) -> list[int]:
        """The actions that give a written order, such as `march kearny 0908`."""
        return self._game.actions_for(order)

    def save(self, path: Path, *, force: bool = False) -> None:
        """Writes the game so far as a record, for `skedaddle replay`."""
        self._game.save(path, force)

    def clone(self, seed: int | None = None) -> "SoloEnv":
        """A copy of the game as it stands, with fresh dice. A seed makes those repeatable."""
        game = self._game.fork(arguments.fresh(seed))
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _game=game, _np_random=None, _np_random_seed=None)
        twin.action_space = _Actions(len(self.layout.actions), game)
        return twin

    def __copy__(self) -> "SoloEnv":
        return self.clone()

    def __deepcopy__(self, memo: dict[int, Any]) -> "SoloEnv":
        return self.clone()
