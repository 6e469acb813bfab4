"""Two Chromium profiles play through `skedaddle serve`, on loopback."""

import json
import os
import subprocess
from urllib.request import Request, urlopen

import pytest
from conftest import PATIENCE, Tab, orders

FRIEND, BALLS_BLUFF, BEGIN = (100, 572), (462, 135), (1050, 650)
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def server(tmp_path):
    site, program = os.environ["SKEDADDLE_SITE"], os.environ["SKEDADDLE"]
    command = [program, "serve", "--port=0", f"--site={site}"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        yield process.stdout.readline().strip()
        process.terminate()


@pytest.fixture
def profile(browser, server):
    contexts = []

    def new():
        contexts.append(browser.new_context(viewport={"width": 1280, "height": 720}))
        contexts[-1].set_default_timeout(PATIENCE * 1000)
        return Tab(contexts[-1], server)

    yield new
    for context in contexts:
        context.close()


def ask(link, path):
    server, secret = link.split("#seat=")
    request = Request(f"{server}api/{path}", headers={"Authorization": f"Bearer {secret}"})
    with urlopen(request) as answer:
        return answer.read().decode()


def kept_seat(tab):
    return json.loads(tab.file("store.paths().find((path) => path.startsWith('seats/'))"))


def test_two_profiles_play_a_battle_under_fog_with_a_reload_and_a_dropped_connection(
    profile, server, tmp_path
):
    union = profile().open("", "menu")
    union.click(*FRIEND)
    union.click(*BALLS_BLUFF)
    union.until(lambda: union.is_at("battle"), lambda: union.click(*BEGIN))
    links = kept_seat(union)["others"]
    rebel = profile().open(links["confederate"].removeprefix(server), "battle")
    tabs = {"union": union, "confederate": rebel}
    assert rebel.page.title().startswith("Your turn") and union.page.title().startswith("Ball's")

    def game():
        return json.loads(ask(links["umpire"], "game"))

    def play_until(holds):
        """The first key after news only skips its animation, so each is pressed until it tells."""
        while not holds(before := game()):
            tab = tabs[before["to_act"]]
            key = "Enter" if before["position"]["decision"] else "t"

            def press(tab=tab, key=key):
                tab.press("Escape")
                tab.press(key)

            tab.until(lambda: game()["number"] > before["number"], press)

    assert game()["fog"]
    play_until(lambda now: now["turn"] == 3 and now["to_act"] == "union")
    rebel.page.reload()
    rebel.reach("battle")

    play_until(lambda now: now["position"]["clock"]["side"] == now["to_act"] == "confederate")
    rebel.until(lambda: rebel.page.title().startswith("Your turn"))
    number, lost = game()["number"], []
    rebel.page.context.set_offline(True)
    rebel.page.on("requestfailed", lambda request: lost.append(request.url))
    rebel.until(lambda: f"{server}api/requests" in lost, lambda: rebel.press("t"))
    assert game()["number"] == number

    # His order goes when the connection is back, and the hidden tab learns of it from its title.
    union.page.evaluate(HIDE, True)
    rebel.page.context.set_offline(False)
    union.until(lambda: union.page.title().startswith("Your turn"))
    union.page.evaluate(HIDE, False)

    play_until(lambda now: now["to_act"] is None)
    record = tmp_path / "game.jsonl"
    record.write_text(ask(links["watch"], "record"))
    verdict = subprocess.check_output([os.environ["SKEDADDLE"], "verify", record], text=True)
    assert "to the end of the game" in verdict and len(orders(record.read_text())) > 40


def test_a_link_to_a_plain_file_server_leads_back_to_the_menu(visit):
    tab = visit()().open("#seat=" + "0" * 32, "lobby")
    tab.until(lambda: tab.is_at("menu"), lambda: tab.click(640, 330))  # To the menu
    tab.until(lambda: "#" not in tab.page.url)
