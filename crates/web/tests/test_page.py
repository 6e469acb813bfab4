"""The page, in real Chromium. Places to click are in a window of 1280 by 720."""

import gzip
import itertools
import json
import os
import subprocess
from pathlib import Path

import pytest
from conftest import BATTLE, new_scenario, orders

SAMPLES = Path(__file__).parents[3] / "tests" / "samples"
CONTINUE, DOWNLOAD, END_TURN = (140, 120), (994, 23), (1180, 694)
LEAVE_TO_STAFF = (1030, 658)

COUNT_SOUNDS = """
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function () { window.sounds = 1; start.call(this); };
"""


def native(*words):
    command = [os.environ["SKEDADDLE"], *map(str, words)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def march(tab):
    def order():
        tab.press("Escape")  # closes the briefing, or drops a selection
        tab.click(475, 383)  # McCall
        tab.click(415, 348)  # the next hex west on the road

    tab.until(lambda: "march mccall 0908" in tab.orders(), order)


def test_the_site_is_at_most_eleven_megabytes_gzipped(site):
    files = [path for path in site[0].rglob("*") if path.is_file() and path.suffix != ".jsonl"]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) <= 11_000_000


def test_a_turn_is_played_reloaded_continued_downloaded_and_verified(visit):
    tab = visit(COUNT_SOUNDS)().open(BATTLE, "battle")
    march(tab)
    tab.until(lambda: '"turn-began","turn":2' in tab.file(), lambda: tab.click(*END_TURN))
    assert tab.page.evaluate("window.sounds")

    tab.page.reload()
    tab.reach("battle").open("?", "menu")
    before = tab.orders()
    tab.until(lambda: tab.is_at("battle"), lambda: tab.click(*CONTINUE))
    tab.press("Escape")
    record = tab.download(*DOWNLOAD)
    assert orders(record.read_text())[: len(before)] == before
    assert before[0] == "march mccall 0908" and before.count("end") >= 2
    assert "verified" in native("verify", record)


def test_the_general_plays_the_game_that_he_plays_on_a_desktop(visit, tmp_path):
    tab = visit()().open("?battle=yorktown&side=union&opponent=general&seed=9", "battle")
    tab.until(lambda: "end" in tab.orders(), lambda: tab.press("Escape"))
    flags = ["--games=1", "--seed=9", "--union=recruit", "--confederate=general"]
    native("sim", "yorktown", *flags, "--records", tmp_path)
    desktop = orders((tmp_path / "game-000009.jsonl").read_text())
    assert tab.orders() == desktop[: desktop.index("end") + 1]


def test_two_tabs_that_go_on_from_one_game_each_keep_their_own(visit):
    new_tab = visit()
    first = new_tab().open(BATTLE, "battle")
    march(first)
    second = new_tab().open("", "menu")
    second.until(lambda: second.is_at("battle"), lambda: second.click(*CONTINUE))
    second.press("Escape")
    second.until(lambda: "end" in second.orders(), lambda: second.click(*END_TURN))
    second.page.close()
    first.until(lambda: "rearguard mccall" in first.orders(), lambda: first.press("r"))
    first.page.close()

    third = new_tab().open("", "menu")
    paths = [path for path in third.page.evaluate("store.paths()") if path.startswith("games/")]
    games = [orders(third.file(json.dumps(path))) for path in paths]
    assert sorted(game[1] for game in games) == ["end", "rearguard mccall"]


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("IDBFactory.prototype.open = fail('SecurityError')", "refuses storage"),
        ("IDBObjectStore.prototype.put = fail('QuotaExceededError')", "storage is full"),
    ],
)
def test_a_game_that_cannot_be_stored_is_said_to_be_so_and_can_be_downloaded(visit, fault, words):
    script = f"const fail = (name) => () => {{ throw new DOMException('', name); }}; {fault}"
    tab = visit(script)().open(BATTLE, "battle")
    march(tab)
    assert words in tab.page.evaluate("store.trouble()")
    assert orders(tab.download(*DOWNLOAD).read_text()) == ["march mccall 0908"]


def test_a_link_opens_a_record_beside_the_page_and_a_gif_is_made_of_it(visit, site):
    native("sim", "balls-bluff", "--games=1", "--records", site[0])
    tab = visit()().open("?record=game-000001.jsonl&turn=1", "replay")
    tab.click(1063, 23)  # Export, whose second row makes a GIF of this turn
    assert tab.download(598, 305).read_bytes().startswith(b"GIF89a")
    tab.open("?record=https://example.invalid/game.jsonl", "menu")


def test_leaving_is_questioned_only_while_a_picture_is_being_drawn(visit, site):
    native("sim", "balls-bluff", "--games=1", "--records", site[0])
    tab = visit()().open("?record=game-000001.jsonl&turn=1", "replay")
    asks = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    assert not tab.page.evaluate(asks)
    # A job that never reaches its worker stays in hand.
    tab.page.evaluate("() => { Worker.prototype.postMessage = () => {}; }")
    tab.click(1063, 23)  # Export
    tab.click(598, 305)
    tab.until(lambda: tab.page.evaluate(asks))


def test_a_reload_after_taking_command_returns_to_that_game(visit, site):
    native("sim", "balls-bluff", "--games=1", "--seed=2", "--records", site[0])
    tab = visit()().open("?record=game-000002.jsonl&turn=2", "replay")
    tab.until(lambda: tab.is_at("battle"), lambda: tab.click(1004, 694))  # as Union
    tab.until(lambda: not tab.page.evaluate("store.hasUnsaved()"))
    before = tab.orders()
    tab.page.reload()
    assert tab.reach("battle").orders() == before and "end" in before
    assert len(tab.page.evaluate("store.paths().filter((path) => path.endsWith('.jsonl'))")) == 1


def test_a_record_is_picked_and_a_scenario_is_dropped_with_its_files(visit):
    tab = visit()().open("", "menu")
    with tab.page.expect_file_chooser() as chooser:
        tab.click(198, 692)  # Open a file
    chooser.value.set_files(SAMPLES / "record-1.jsonl")
    tab.reach("replay")

    files = {path.name: list(path.read_bytes()) for path in (SAMPLES / "imports").iterdir()}
    drop = """(files) => {
      const dataTransfer = new DataTransfer();
      for (const name in files) dataTransfer.items.add(new File([new Uint8Array(files[name])], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    tab.page.evaluate(drop, files)
    tab.reach("menu")
    tab.until(lambda: tab.is_at("battle"), lambda: tab.click(1050, 645))  # Begin
    header = json.loads(tab.file().splitlines()[0])
    assert "Kearny's Division" in header["scenario"] and header["picture"]


def test_a_scenario_is_drawn_saved_and_downloaded(visit):
    tab = visit()().open("", "menu")
    new_scenario(tab)
    tab.drag((150, 104), (150, 335))  # woods, from 0101 to 0105 in one bound
    tab.click(1152, 637)  # Save
    saved = tab.download(1005, 661).read_text()
    assert saved.count("\nf . .") == 5
    tab.page.reload()
    assert tab.reach("menu").file("'scenarios/untitled-1.toml'") == saved


def test_a_scenario_that_cannot_be_stored_is_not_left_as_if_it_were(visit):
    script = """const put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = function (...given) {
        if (window.full) throw new DOMException('', 'QuotaExceededError');
        return put.apply(this, given);
      };"""
    tab = visit(script)().open("", "menu")
    new_scenario(tab)
    tab.page.evaluate("window.full = true")
    tab.drag((150, 104), (150, 335))
    tab.click(*END_TURN)  # Save and play
    tab.until(lambda: tab.page.evaluate("store.failure('scenarios/untitled-1.toml')"))
    tab.settle()
    assert tab.is_at("editor")
    tab.page.evaluate("window.full = false")
    tab.until(lambda: tab.is_at("menu"), lambda: tab.click(*END_TURN))


def test_a_closed_connection_is_opened_again_and_the_storage_is_asked_to_last(visit):
    script = """const begin = IDBDatabase.prototype.transaction;
      IDBDatabase.prototype.transaction = function (...given) {
        window.database = this;
        return begin.apply(this, given);
      };
      StorageManager.prototype.persist = async () => (window.asked = true);"""
    tab = visit(script)().open(BATTLE, "battle")
    tab.page.evaluate("database.close()")
    march(tab)
    assert tab.page.evaluate("[window.asked, !store.trouble()]") == [True, True]
    tab.page.reload()
    assert tab.reach("battle").orders() == ["march mccall 0908"]


def test_a_tablet_is_sharp_and_takes_taps_long_presses_drags_and_pinches(visit):
    size = {"width": 1024, "height": 768}
    tab = visit(viewport=size, device_scale_factor=1.5, has_touch=True)().open(BATTLE, "battle")
    assert tab.page.evaluate("[game.width, game.height]") == [1536, 1152]
    session = tab.page.context.new_cdp_session(tab.page)

    def touch(*steps, hold=0):
        for kind, step in [("Start", steps[0]), *(("Move", step) for step in steps[1:])]:
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(step)]
            session.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
            )
        for _ in range(hold):
            tab.settle()
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        tab.settle()

    def minimap():
        return tab.page.screenshot(clip={"x": 560, "y": 600, "width": 130, "height": 125})

    touch([(5, 700)])  # outside the briefing
    touch([(347, 406)])  # McCall
    touch([(287, 372)], hold=8)
    assert tab.orders() == []
    touch([(287, 372)])
    tab.until(lambda: tab.orders() == ["march mccall 0908"])

    # The minimap frames the part of the board that is in view.
    drag = [[(500, y)] for y in (550, 500, 400)]
    pinch = [[(450 - spread, 400), (450 + spread, 400)] for spread in (50, 70, 100)]
    for gesture in [drag, pinch]:
        tab.page.wait_for_timeout(2000)
        before = minimap()
        tab.until(lambda: minimap() != before, lambda: touch(*gesture, hold=1))  # noqa: B023
    assert tab.orders() == ["march mccall 0908"]

    tab.page.set_viewport_size({"width": 768, "height": 1024})
    tab.until(lambda: tab.page.evaluate("[game.width, game.height]") == [1152, 1536])


def test_a_crash_offers_the_saved_game(visit):
    tab = visit()().open(BATTLE, "battle")
    march(tab)
    tab.page.evaluate("game.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()")
    with tab.reach("crashed").page.expect_download() as download:
        tab.page.get_by_text("Download the saved game").click()
    assert "verified, 1 order" in native("verify", download.value.path())


def test_a_browser_without_webgl2_is_told_so(visit):
    tab = visit("HTMLCanvasElement.prototype.getContext = () => null")().open("", "unsupported")
    assert "needs WebGL2" in tab.page.inner_text("#words")


def test_a_probe_is_stopped_and_begun_again_and_its_best_trick_is_watched(visit):
    tab = visit()().open("", "menu")
    tab.click(90, 265)  # Ball's Bluff
    tab.until(lambda: tab.is_at("editor"), lambda: tab.click(915, 682))  # Open in the editor
    tab.click(1066, 126)  # Tricks
    with tab.page.expect_worker() as first:
        tab.click(1115, 170)  # Probe for tricks
    with first.value.expect_event("close"):
        tab.click(990, 200)  # Stop
    tab.click(1080, 203)  # Take a quick look
    # Where the button is depends on how many lines the trick takes.
    rows = itertools.cycle(range(330, 500, 20))
    tab.until(lambda: tab.is_at("replay"), lambda: tab.click(1010, next(rows)))


def test_an_umpire_pastes_a_post_and_a_reload_returns_to_his_desk(visit):
    tab = visit()().open("", "menu")
    tab.click(100, 545)  # The umpire's desk
    tab.click(362, 155)  # Change of Base
    tab.until(lambda: tab.is_at("desk"), lambda: tab.click(1050, 650))  # Open the desk
    tab.settle()
    tab.click(1000, 140)
    tab.page.keyboard.insert_text("Hi all,\nMcCall - 0908")
    tab.settle()
    tab.click(1040, 694)  # Adjudicate
    assert tab.orders() == ["march mccall 0908", "end"]
    tab.page.reload()
    tab.reach("desk")


def test_a_workbook_is_mustered_and_downloaded(visit):
    tab = visit()().open("", "menu")
    with tab.page.expect_file_chooser() as chooser:
        tab.click(198, 692)  # Open a file
    chooser.value.set_files(SAMPLES / "roster.xlsx")
    tab.reach("desk")
    tab.click(205, 84)  # Muster
    tab.click(230, 150)  # Call the roll
    assert "1st Minnesota" in tab.download(870, 70).read_text()


def test_a_campaign_on_dots_is_marched_by_the_workers_and_reloaded_in_the_middle_of_a_battle(visit):
    tab = visit()().open("?battle=olustee&side=union&seed=3", "campaign")
    tab.press("Escape")
    tab.until(lambda: '"event":"met"' in tab.file(), lambda: tab.press("e"))
    tab.until(lambda: tab.is_at("battle"), lambda: tab.click(*END_TURN))
    tab.until(lambda: tab.file().count('{"battle":') > 1, lambda: tab.press("Escape"))
    tab.page.reload()
    tab.reach("battle")
    assert "verified" in native("verify", tab.download(*DOWNLOAD))

    tab.open("?battle=banks-retreat&seed=3", "campaign").press("Escape")
    tab.until(lambda: '"event":"met"' in tab.file(), lambda: tab.press("e"))
    tab.until(lambda: '"order":"result"' in tab.file(), lambda: tab.click(*LEAVE_TO_STAFF))
