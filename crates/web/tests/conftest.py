"""Chromium, and a plain file server with the site in one of its folders.

SKEDADDLE_SITE is what build.sh wrote, and SKEDADDLE is the native binary.
"""

import functools
import json
import os
import queue
import shutil
import threading
import time
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest
from playwright.sync_api import sync_playwright

# Far longer than anything takes. It only turns a test that would hang into one that fails.
PATIENCE = 120
BATTLE = "?battle=change-of-base&side=union&opponent=recruit&seed=3"
QUIET = ["background-networking", "component-update", "sync", "quic"]


class Files(SimpleHTTPRequestHandler):
    # What pages have told it, by asking for `report/WORDS`.
    reports = queue.Queue()

    def end_headers(self):
        # In one folder it is the kind of server that has the browser unpack what is gzipped.
        if "/unpacking/" in self.path and self.path.endswith(".data"):
            self.send_header("Content-Encoding", "gzip")
        super().end_headers()

    def do_GET(self):
        if "/report/" in self.path:
            self.reports.put(unquote(self.path.split("/report/")[1]))
        super().do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Its folder and its address."""
    root = tmp_path_factory.mktemp("server")
    folder = shutil.copytree(os.environ["SKEDADDLE_SITE"], root / "some" / "folder")
    server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Files, directory=root))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield folder, f"http://127.0.0.1:{server.server_port}/some/folder/"
    server.shutdown()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"),
            args=["--enable-unsafe-swiftshader", *(f"--disable-{what}" for what in QUIET)],
            env={key: value for key, value in os.environ.items() if key != "DISPLAY"},
        )


class Tab:
    def __init__(self, context, address):
        self.page = context.new_page()
        self.address = address

    def open(self, query, screen):
        self.page.goto(self.address + query)
        return self.reach(screen)

    def reach(self, screen):
        self.page.wait_for_selector(f"body[data-screen={screen}]", state="attached")
        self.settle()
        return self

    def is_at(self, screen):
        return self.page.get_attribute("body", "data-screen") == screen

    def settle(self):
        """Waits for some frames, however slowly they come."""
        for _ in range(5):
            self.page.evaluate("new Promise(requestAnimationFrame)")
        self.page.wait_for_timeout(150)

    def click(self, x, y):
        self.page.mouse.move(x, y)
        self.settle()
        self.page.mouse.click(x, y)
        self.settle()

    def tap(self, x, y):
        self.page.touchscreen.tap(x, y)
        self.settle()

    def drag(self, start, end):
        mouse = self.page.mouse
        for act in [lambda: mouse.move(*start), mouse.down, lambda: mouse.move(*end), mouse.up]:
            act()
            self.settle()

    def press(self, key):
        self.page.keyboard.press(key)
        self.settle()

    def until(self, holds, act=None):
        began = time.monotonic()
        while not holds():
            assert time.monotonic() - began < PATIENCE, "it never came"
            (act or self.settle)()

    def file(self, path="store.latestGame()"):
        return self.page.evaluate(f"new TextDecoder().decode(store.read({path}))")

    def orders(self):
        return orders(self.file())

    def download(self, x, y):
        with self.page.expect_download() as download:
            self.click(x, y)
        return download.value.path()


def new_scenario(tab):
    tab.click(100, 518)  # The editor
    tab.until(lambda: tab.is_at("editor"), lambda: tab.click(440, 152))  # New scenario
    tab.settle()


def orders(record):
    entries = map(json.loads, record.splitlines()[1:])
    return [entry["order"] for entry in entries if entry["order"]]


@pytest.fixture
def visit(browser, site):
    """Makes a browser profile, and gives a way to open its tabs. None may ask another site."""
    contexts, requests = [], []

    def profile(script="", **device):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 720}, **device})
        context.set_default_timeout(PATIENCE * 1000)
        context.add_init_script(script)
        context.on("request", lambda request: requests.append(request.url))
        contexts.append(context)
        return lambda: Tab(context, site[1])

    yield profile
    for context in contexts:
        context.close()
    own = site[1].removesuffix("some/folder/")
    assert [url for url in requests if not url.startswith((own, "blob:", "data:"))] == []
