"""A battle opens in Firefox and in WebKit.

Neither is driven. Each is started under Xvfb on a page that has the game in a frame, and that
tells the server what it sees there.
"""

import os
import queue
import signal
import subprocess
from pathlib import Path

import pytest
from conftest import PATIENCE, Files

WATCHER = """<!doctype html>
<body style="margin: 0">
<iframe id="frame" src="./?battle=balls-bluff&side=union&seed=3" width="1000" height="600"></iframe>
<script>
  const watch = setInterval(() => {
    const { document: page, store } = frame.contentWindow;
    const screen = page.body?.dataset.screen;
    const game = screen === "battle" && store.latestGame();
    // The enemy has the first half, which he thinks out in a worker.
    const hasMoved = game && new TextDecoder().decode(store.read(game)).includes("half-ended");
    if (!hasMoved && !["failed", "crashed", "unsupported"].includes(screen)) return;
    clearInterval(watch);
    fetch(`report/${screen}/${encodeURIComponent(page.getElementById("cause").textContent)}`);
  }, 500);
</script>
"""

# It has no call to make to any other host, and no graphics card.
FIREFOX = {
    "webgl.force-enabled": "true",
    "network.proxy.type": "1",
    "network.proxy.http": '"127.0.0.1"',
    "network.proxy.ssl": '"127.0.0.1"',
    "network.proxy.http_port": "{port}",
    "network.proxy.ssl_port": "{port}",
    "network.proxy.failover_direct": "false",
    "network.captive-portal-service.enabled": "false",
    "network.connectivity-service.enabled": "false",
    "datareporting.policy.dataSubmissionEnabled": "false",
    "browser.aboutwelcome.enabled": "false",
    "termsofuse.bypassNotification": "true",
}


def firefox(home, port):
    lines = [f'user_pref("{key}", {value.format(port=port)});' for key, value in FIREFOX.items()]
    (home / "user.js").write_text("\n".join(lines))
    return ["firefox-esr", "--no-remote", "--profile", home]


def webkit(*_):
    return [next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))]


@pytest.mark.parametrize("command", [firefox, webkit])
def test_a_battle_opens_and_the_enemy_moves(site, tmp_path, command):
    folder, address = site
    (folder / "watcher.html").write_text(WATCHER)
    Files.reports = queue.Queue()
    browser = command(tmp_path, address.split(":")[2].split("/")[0])
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x720x24"]
    process = subprocess.Popen(
        [*screen, *browser, address + "watcher.html"],
        env={**os.environ, "HOME": str(tmp_path), "LIBGL_ALWAYS_SOFTWARE": "1"},
        start_new_session=True,
    )
    try:
        assert Files.reports.get(timeout=PATIENCE * 2) == "battle/"
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()
