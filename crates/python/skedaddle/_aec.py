"""The PettingZoo environment, in which agents play both sides."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import EzPickle
from numpy.typing import NDArray
from pettingzoo import AECEnv

from . import _arguments as arguments
from ._arguments import DEFAULT, Folders, Path, Reward, Rules
from ._engine import Both, IllegalAction, Scenario
from ._layout import Layout, Observation

AGENTS = ("union", "confederate")


class BattleEnv(AECEnv[str, Observation, Any], EzPickle):
    """One battle. An agent acts many times running, and sometimes in its enemy's half."""

    metadata = {  # noqa: RUF012
        "name": "skedaddle_v0",
        "render_modes": arguments.RENDER_MODES,
        "render_fps": 4,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        scenario: Path = DEFAULT,
        *,
        rules: Rules | None = None,
        allow_folders: Folders = (),
        reward: Reward = "result",
        render_mode: str | None = None,
    ) -> None:
        EzPickle.__init__(
            self,
            scenario,
            rules=rules,
            allow_folders=allow_folders,
            reward=reward,
            render_mode=render_mode,
        )
        self.render_mode = arguments.render_mode(render_mode)
        opened = Scenario(
            scenario, arguments.settings(rules), reward, arguments.folders(allow_folders)
        )
        self.possible_agents = list(AGENTS)
        self.agents = []
        self.layouts = {agent: Layout(opened, agent) for agent in AGENTS}
        self.observation_spaces = {agent: self.layouts[agent]._space() for agent in AGENTS}
        self.action_spaces = {
            agent: spaces.Discrete(len(self.layouts[agent].actions)) for agent in AGENTS
        }
        self._game = Both(opened)
        self._seeds: np.random.Generator | None = None

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts again. A seed gives the dice of `--seed`, and decides later resets with none."""
        if seed is not None:
            self._seeds = np.random.default_rng(arguments.whole("seed", seed))
        self._seeds = self._seeds or np.random.default_rng()
        self._game.reset(arguments.drawn(self._seeds) if seed is None else int(seed))
        self.agents = list(AGENTS)
        self.agent_selection = self._game.to_act() or AGENTS[0]
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos = {agent: {} for agent in AGENTS}

    def observe(self, agent: str) -> Observation:
        observation, mask = self._game.observe(agent)
        return {"observation": observation, "action_mask": mask}

    def step(self, action: int | None) -> None:
        if not self.agents:
            raise ResetNeeded("no game is going on; call reset()")
        agent = self.agent_selection
        if self.terminations[agent]:
            if action is not None:
                raise IllegalAction("the game is over, so the only action is None")
            self._was_dead_step(None)
            return
        following, union, confederate = self._game.step(arguments.action(action))
        self.rewards = {"union": union, "confederate": confederate}
        owed = self._cumulative_rewards
        owed[agent] = 0.0
        owed["union"] += union
        owed["confederate"] += confederate
        if following:
            self.agent_selection = following
        else:
            self.terminations = dict.fromkeys(AGENTS, True)
            self.infos = {agent: self._game.result() for agent in AGENTS}

    def render(self) -> NDArray[np.uint8] | None:
        """The board as the side to act sees it."""
        return self._game.picture() if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""

    def actions_for(self, order: str) -> list[int]:
        """The actions that give a written order, such as `march kearny 0908`."""
        return self._game.actions_for(order)

    def save(self, path: Path, *, force: bool = False) -> None:
        """Writes the game so far as a record, for `skedaddle replay`."""
        self._game.save(path, force)

    def clone(self, seed: int | None = None) -> "BattleEnv":
        """A copy of the game as it stands, with fresh dice. A seed makes those repeatable."""
        seed = arguments.fresh(seed)
        twin = object.__new__(type(self))
        for name, value in vars(self).items():
            setattr(twin, name, value.copy() if isinstance(value, dict | list) else value)
        twin._game = self._game.fork(seed)
        twin._seeds = None
        return twin

    def __copy__(self) -> "BattleEnv":
        return self.clone()

    def __deepcopy__(self, memo: dict[int, Any]) -> "BattleEnv":
        return self.clone()
