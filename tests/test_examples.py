"""The Python examples, run against the binary that SKEDADDLE names."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

from dask.distributed import Client, LocalCluster

BINARY = os.environ["SKEDADDLE"]
EXAMPLES = Path(__file__).parent.parent / "examples"
DASK = [sys.executable, EXAMPLES / "dask_sweep.py", "--binary", BINARY]
SWEEP = ["sweep", "change-of-base", "--vary", "embarkation.beach_day=0.5,2", "--games"]


def output(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, timeout=300).stdout


def test_the_default_cluster_prints_what_one_run_does():
    assert output(*DASK, "--shards=3", "--", *SWEEP, "7") == output(BINARY, *SWEEP, "7")


def test_files_asked_for_in_the_command_are_of_the_whole_run(tmp_path):
    def files(name):
        return ["--json", "--csv", tmp_path / f"{name}.csv", f"--report={tmp_path / name}.html"]

    sharded = output(*DASK, "--shards=3", "--", *SWEEP, "7", *files("a"))
    assert sharded == output(BINARY, *SWEEP, "7", *files("b"))
    for ending in ["csv", "html"]:
        assert (tmp_path / f"a.{ending}").read_bytes() == (tmp_path / f"b.{ending}").read_bytes()


def test_a_worker_killed_on_the_way_loses_no_game():
    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **local) as cluster, Client(cluster) as client:
        pids = client.run(os.getpid)
        address = cluster.scheduler_address
        command = [*DASK, "--scheduler", address, "--shards=8", "--json", "--", *SWEEP, "160"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as sweep:
            while not (busy := [w for w, tasks in client.processing().items() if tasks]):
                assert sweep.poll() is None, "it ended before a worker could be killed"
                time.sleep(0.02)
            os.kill(pids[busy[0]], signal.SIGKILL)
            merged, _ = sweep.communicate(timeout=300)
        assert busy[0] not in client.run(os.getpid)
    assert merged == output(BINARY, *SWEEP, "160", "--json")


def test_the_bot_is_short_and_plays_either_side_to_the_end():
    assert len((EXAMPLES / "bot.py").read_text().splitlines()) < 60
    bot = f"run:'{sys.executable}' '{EXAMPLES / 'bot.py'}'"
    for scenario in ["balls-bluff", "falling-waters", "james-to-bull-run"]:
        flags = ["--games=1", "--union", bot, "--confederate", bot, "--json"]
        results = json.loads(output(BINARY, "sim", scenario, *flags))
        assert results["forfeits"] == {"union": 0, "confederate": 0}
        assert results["saved"] > 0


def test_the_comparison_with_history_covers_every_battle():
    table = output(sys.executable, EXAMPLES / "history.py", BINARY, "--games=10").decode()
    assert all(name in table for name in ["Ball's Bluff", "Cedar Creek", "Change of Base"])
