"""The page on a phone, a touch laptop and a Mac, and from servers with habits of their own."""

import json

import pytest
from conftest import BATTLE, new_scenario

PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Safari/605.1.15"


def test_a_turn_is_played_on_a_phone_by_touch_upright_and_sideways(visit):
    tab = visit(**PHONE)().open(BATTLE, "battle")
    tab.tap(195, 665)  # To the field
    tab.tap(195, 172)  # Slocum, whose sheet opens
    tab.tap(195, 230)  # the next hex south
    tab.until(lambda: tab.orders() == ["march slocum 1006"])
    tab.page.set_viewport_size({"width": 780, "height": 360})
    tab.until(lambda: '"turn-began","turn":2' in tab.file(), lambda: tab.tap(740, 332))  # End turn


def test_a_finger_types_under_a_desktop_user_agent_with_composed_letters(visit):
    """An iPad gives such an agent, and so does a laptop with a touch screen."""
    tab = visit(has_touch=True, user_agent=MAC)().open("", "menu")
    new_scenario(tab)
    tab.tap(990, 66)  # Battle
    tab.tap(1150, 163)  # Title
    assert tab.page.evaluate("document.activeElement.value") == "Untitled"
    accent = {"text": "\u00b4", "selectionStart": 1, "selectionEnd": 1}
    tab.page.context.new_cdp_session(tab.page).send("Input.imeSetComposition", accent)
    tab.page.keyboard.insert_text("\u00c9")
    tab.page.keyboard.type("tang")
    tab.tap(1150, 416)  # Turns, which a keyboard would cover
    assert tab.page.evaluate("document.activeElement.getBoundingClientRect().top") < 20
    tab.page.keyboard.type("7")
    tab.press("Enter")
    tab.tap(1152, 637)  # Save
    saved = tab.file(json.dumps("scenarios/\u00e9tang-1.toml"))
    assert 'name = "\u00c9tang"' in saved and "turns = 7" in saved


def test_cmd_undoes_and_redoes_on_a_mac(visit):
    tab = visit(user_agent=MAC)().open(BATTLE, "battle")
    tab.press("Escape")
    tab.click(475, 383)  # McCall
    tab.click(415, 348)
    for keys, orders in [("Meta+z", []), ("Meta+y", ["march mccall 0908"]), ("Meta+z", [])]:
        tab.press(keys)
        assert tab.orders() == orders


def test_copying_works_where_there_is_no_clipboard_interface_or_says_that_it_did_not(visit):
    """A plain http host has none."""
    script = """delete Navigator.prototype.clipboard;
      addEventListener("copy", ({ target }) => (window.copied = target.value), true);"""
    tab = visit(script)().open("", "menu")
    tab.click(600, 40)
    tab.page.evaluate("shell.copy('a line')")
    assert tab.page.evaluate("window.copied") == "a line"

    shown = []
    tab.page.on("dialog", lambda dialog: (shown.append(dialog.default_value), dialog.dismiss()))
    tab.page.evaluate("document.execCommand = () => false; shell.copy('another')")
    assert shown == ["another"]


@pytest.mark.parametrize("path", ["//some/folder/", "/unpacking/"])
def test_it_loads_with_a_doubled_slash_and_from_a_server_that_unpacks_it(visit, site, path):
    folder, address = site
    if path == "/unpacking/":
        (folder.parents[1] / "unpacking").symlink_to(folder)
    tab = visit()()
    tab.address = address.replace("/some/folder/", path)
    assert tab.open("?puzzle=1", "battle").page.url == tab.address
