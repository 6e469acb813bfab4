"""Trains MaskablePPO to bring an army away from the recruit, and tries it on fresh seeds.

pip install ./crates/python sb3-contrib
python examples/train.py [SCENARIO] [STEPS]
"""

import sys
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import skedaddle
import torch  # type: ignore
from sb3_contrib import MaskablePPO  # type: ignore
from stable_baselines3.common.env_util import make_vec_env  # type: ignore

SCENARIO = sys.argv[1] if len(sys.argv) > 1 else "balls-bluff"
STEPS = int(sys.argv[2]) if len(sys.argv) > 2 else 600_000
# Training draws its seeds from below these.
FRESH_SEEDS = range(2**32, 2**32 + 200)


def make() -> gymnasium.Env[Any, Any]:
    """The ground never changes, so a small network is shown only the planes of the two armies."""
    env = skedaddle.SoloEnv(SCENARIO, opponent="recruit", reward="score")
    size = env.observation_space["observation"].shape[0]  # type: ignore
    parts = env.layout.split(np.arange(size, dtype=np.float32))
    planes = [env.layout.planes.index(name) for name in ["enemy infantry", "chosen unit"]]
    pieces = [parts["general"], parts["units"], parts["planes"][planes]]
    kept = np.concatenate([piece.ravel() for piece in pieces]).astype(int)
    space = gymnasium.spaces.Box(0, 1, kept.shape)
    return gymnasium.wrappers.TransformObservation(
        env, lambda seen: seen["observation"][kept], space
    )


def report(name: str, results: list[dict[str, Any]], side: str) -> None:
    scores = np.array([result["score"] for result in results])
    margin = 1.96 * scores.std(ddof=1) / np.sqrt(len(scores))
    wins = sum(result["winner"] == side for result in results)
    print(f"{name:<8} scores {scores.mean():5.1f} ± {margin:.1f}, and wins {wins} of {len(scores)}")


def trial(choose: Callable[[Any, Any], Any]) -> list[dict[str, Any]]:
    env, results = make(), []
    for seed in FRESH_SEEDS:
        (seen, info), ended = env.reset(seed=seed), False
        while not ended:
            seen, _, ended, _, info = env.step(choose(seen, env.get_wrapper_attr("action_masks")()))
        results.append(info)
    return results


def main() -> None:
    torch.set_num_threads(1)  # So small a network is slower on more.
    model = MaskablePPO(
        "MlpPolicy",
        make_vec_env(make, n_envs=32, seed=1),
        n_steps=128,
        batch_size=512,
        n_epochs=4,
        learning_rate=1e-3,
        gamma=0.999,
        ent_coef=0.005,
        policy_kwargs={"net_arch": [128, 128]},
        seed=1,
    ).learn(STEPS)

    side, rng = skedaddle.SoloEnv(SCENARIO).side, np.random.default_rng(1)
    print(f"As the {side} side against the recruit:")
    report("random", trial(lambda _, mask: rng.choice(np.flatnonzero(mask))), side)
    report("trained", trial(lambda seen, mask: model.predict(seen, action_masks=mask)[0]), side)
    games, seed = len(FRESH_SEEDS), FRESH_SEEDS[0]
    recruits = skedaddle.sim(SCENARIO, games, union="recruit", confederate="recruit", seed=seed)
    report("recruit", recruits, side)


if __name__ == "__main__":
    main()
