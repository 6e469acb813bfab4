"""The installed package. SKEDADDLE names the binary that checks its records and its rows."""

import copy
import csv
import os
import pickle
import subprocess
from pathlib import Path

import gymnasium
import numpy as np
import pandas
import pytest
import skedaddle
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

SAMPLES = Path(__file__).parents[3] / "tests" / "samples"


def native(*words):
    command = [os.environ["SKEDADDLE"], *map(str, words)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def same(a, b):
    return all(np.array_equal(a[key], b[key]) for key in a)


def play(env, seed=0):
    """Plays at random to the end, and gives each agent's rewards and last info."""
    rng, totals, infos = np.random.default_rng(seed), dict.fromkeys(env.agents, 0.0), {}
    for agent in env.agent_iter():
        seen, reward, ended, _, infos[agent] = env.last()
        totals[agent] += reward
        env.step(None if ended else rng.choice(np.flatnonzero(seen["action_mask"])))
    return totals, infos


@pytest.mark.parametrize("name", skedaddle.scenarios())
def test_pettingzoo_conformance(name):
    api_test(skedaddle.env(name), num_cycles=3000)
    seed_test(lambda: skedaddle.env(name), num_cycles=500)


class Lenient(skedaddle.SoloEnv):
    """Gymnasium's checker knows nothing of masks, and keeps an action across a reset."""

    def step(self, action):
        return super().step(action if self.action_masks()[action] else 0)


def test_gymnasium_conformance_and_pictures():
    check_env(Lenient("balls-bluff"))
    both = skedaddle.env("balls-bluff", render_mode="rgb_array")
    env = skedaddle.SoloEnv("yorktown", render_mode="rgb_array")
    for each in [both, env]:
        each.reset(seed=1)
        picture = each.render()
        assert picture.dtype == np.uint8 and picture.shape[2] == 3 and picture.std() > 10
    assert pickle.loads(pickle.dumps(env)).action_space == env.action_space


def test_rewards_add_up_and_the_record_verifies(tmp_path):
    env = skedaddle.env("yorktown", reward="score", rules={"retreat": {"loss_step": 90}})
    env.reset(seed=4)
    totals, infos = play(env)
    margin = (infos["union"]["score"] - infos["union"]["par"]) / 100
    assert totals == pytest.approx({"confederate": margin, "union": -margin})
    env.save(tmp_path / "game.jsonl")
    assert "to the end of the game" in native("verify", tmp_path / "game.jsonl")
    assert "retreat.loss_step=90" in (tmp_path / "game.jsonl").read_text()


def test_an_enemy_out_of_sight_changes_nothing_that_is_seen(tmp_path):
    text = native("scenarios", "yorktown")
    lurker = '[[units]]\nid = "lurker"\nside = "csa"\narm = "cavalry"\nhex = "0101"\nmen = 900\n'
    (tmp_path / "more.toml").write_text(text + lurker)
    envs = [skedaddle.env(scenario) for scenario in ["yorktown", tmp_path / "more.toml"]]
    for env in envs:
        env.reset(seed=1)
        env.step(0)
    assert envs[0].agent_selection == "union"
    assert same(*(env.observe("union") for env in envs))


def test_a_clone_goes_its_own_way_with_its_own_dice():
    env = skedaddle.env("sailors-creek")
    env.reset(seed=1)
    before = env.last()[0]
    assert same(before, copy.deepcopy(env).last()[0])
    scores = [play(env.clone(seed))[1]["union"]["score"] for seed in [1, 1, 2, 3, 4]]
    assert scores[0] == scores[1] and len(set(scores)) > 2
    assert same(before, env.last()[0]) and env.agents


def test_a_refusal_names_its_cause_and_changes_nothing():
    env = skedaddle.env("change-of-base")
    env.reset(seed=1)
    unit, verb, place = env.actions_for("march mccall 0908")
    env.step(unit)
    before = env.last()[0]
    for action, cause in [(place, "hex 0908"), (-1, "no action"), (2.0, "whole"), (None, "whole")]:
        with pytest.raises(skedaddle.IllegalAction, match=cause):
            env.step(action)
        assert same(before, env.last()[0])
    assert env.actions_for("march mccall 0908") == [verb, place]
    with pytest.raises(skedaddle.ScenarioError, match="did you mean `yorktown`"):
        skedaddle.env("yorktwon")
    with pytest.raises(skedaddle.ScenarioError, match="from 1 to 8"):
        skedaddle.env(rules={"retreat.longest": 0})
    with pytest.raises(ValueError, match="recruit"):
        skedaddle.SoloEnv(opponent="lee")


def test_a_batch_plays_the_games_that_single_environments_do():
    batch = gymnasium.make_vec("Skedaddle-v0", 3, scenario="balls-bluff", threads=2)
    singles = [skedaddle.SoloEnv("balls-bluff") for _ in range(3)]
    seen, _ = batch.reset(seed=7)
    for seed, single in enumerate(singles, 7):
        single.reset(seed=seed)
    with pytest.raises(skedaddle.IllegalAction, match="in game 2"):
        batch.step([0, 0, 1])

    playing = {0, 1, 2}
    while playing:
        actions = batch.action_space.sample(tuple(seen["action_mask"]))
        seen, rewards, ended, _, infos = batch.step(actions)
        for game in sorted(playing):
            own, reward, has_ended, _, info = singles[game].step(actions[game])
            assert same(own, {key: rows[game] for key, rows in seen.items()})
            assert (reward, has_ended) == (rewards[game], ended[game])
            if has_ended:
                assert info["score"] == infos["score"][game]
                playing.remove(game)
    parts = batch.layout.split(seen["observation"])
    assert parts["planes"].shape[:2] == (3, len(batch.layout.planes))


def test_a_sweeps_rows_are_those_of_the_command(tmp_path):
    vary = {"retreat.loss_step": [50, 100], "union": ["recruit", "veteran"]}
    frame = pandas.DataFrame(skedaddle.sweep("balls-bluff", vary, games=3, seed=5))
    flags = ["--vary=retreat.loss_step=50,100", "--vary=union=recruit,veteran", "--seed=5"]
    native("sweep", "balls-bluff", "--games=3", *flags, "--csv", tmp_path / "rows.csv")
    with open(tmp_path / "rows.csv") as file:
        rows = list(csv.DictReader(file))
    assert list(frame.columns) == list(rows[0])
    for column, kind in [("score", float), ("retreat.loss_step", int), ("union", str)]:
        assert list(frame[column]) == [kind(row[column]) for row in rows]
    assert [row["seed"] for row in skedaddle.sim("balls-bluff", 2)] == [1, 2]


@pytest.mark.parametrize("low", ["odd", "even"])
def test_the_plane_of_low_columns_is_the_maps_own(low):
    env = skedaddle.SoloEnv("balls-bluff" if low == "even" else SAMPLES / "imports/battle.toml")
    planes = env.layout.split(env.reset(seed=1)[0]["observation"])["planes"]
    first_two = planes[env.layout.planes.index("low column")][0][:2]
    assert list(first_two) == ([1, 0] if low == "odd" else [0, 1])


def test_saving_replaces_only_a_programs_game_and_a_scenario_keeps_to_its_folder(tmp_path):
    env = skedaddle.env("balls-bluff")
    notes = tmp_path / "notes.jsonl"
    notes.write_text("mine")
    env.reset()
    with pytest.raises(OSError, match="force=True"):
        env.save(notes)
    env.save(notes, force=True)
    env.reset()
    env.save(notes)

    text = (SAMPLES / "imports/battle.toml").read_text()
    for name in ["army.csv", "ground.tmx", "map.png"]:
        text = text.replace(name, (SAMPLES / "imports" / name).as_posix())
    (tmp_path / "battle.toml").write_text(text)
    with pytest.raises(skedaddle.ScenarioError, match="outside"):
        skedaddle.env(tmp_path / "battle.toml")
    skedaddle.env(tmp_path / "battle.toml", allow_folders=[SAMPLES])
