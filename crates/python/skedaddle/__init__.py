"""Skedaddle, an American Civil War hex wargame, as environments for learning agents."""

import gymnasium

from ._aec import BattleEnv
from ._arguments import DEFAULT, Folders, Path, Reward, Rules
from ._batch import BatchEnv
from ._engine import IllegalAction, ScenarioError
from ._engine import Scenario as _Scenario
from ._layout import Layout
from ._solo import SoloEnv
from ._study import sim, sweep

__all__ = [
    "BatchEnv",
    "BattleEnv",
    "IllegalAction",
    "Layout",
    "ScenarioError",
    "SoloEnv",
    "env",
    "scenarios",
    "sim",
    "sweep",
]

gymnasium.register(
    "Skedaddle-v0", entry_point="skedaddle:SoloEnv", vector_entry_point="skedaddle:BatchEnv"
)


def env(
    scenario: Path = DEFAULT,
    *,
    rules: Rules | None = None,
    allow_folders: Folders = (),
    reward: Reward = "result",
    render_mode: str | None = None,
) -> BattleEnv:
    """A PettingZoo environment for a built-in battle or a scenario file."""
    return BattleEnv(
        scenario, rules=rules, allow_folders=allow_folders, reward=reward, render_mode=render_mode
    )


def scenarios() -> list[str]:
    """The names of the built-in battles."""
    return _Scenario.built_in()
