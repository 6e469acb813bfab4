"""What the numbers of an observation and of an action mean."""

import math
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._engine import Scenario

Observation = dict[str, NDArray[np.float32] | NDArray[np.int8]]


class Layout:
    """One side's names for its actions, and for the three parts of its observation."""

    def __init__(self, scenario: Scenario, agent: str) -> None:
        self.actions: list[str] = scenario.action_names(agent)
        self.general, self.planes, self.units = Scenario.feature_names()
        rows, columns, slots = scenario.shape(agent)
        self._shapes: dict[str, tuple[int, ...]] = {
            "general": (len(self.general),),
            "planes": (len(self.planes), rows, columns),
            "units": (slots, len(self.units)),
        }

    def split(self, observation: NDArray[np.float32]) -> dict[str, NDArray[np.float32]]:
        """Views of an observation, or of a batch of them, as `general`, `planes` and `units`."""
        parts, start = {}, 0
        for name, shape in self._shapes.items():
            end = start + math.prod(shape)
            parts[name] = observation[..., start:end].reshape(*observation.shape[:-1], *shape)
            start = end
        return parts

    def _space(self) -> spaces.Space[Any]:
        size = sum(map(math.prod, self._shapes.values()))
        return spaces.Dict(
            observation=spaces.Box(0, 1, (size,), np.float32),
            action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
        )
