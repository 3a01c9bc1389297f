"""Real Chromium on the `server` fixture. An error in a script, or anything blocked, fails the test."""

import os
import shutil
from pathlib import Path

import pytest

from tests.support import require

SIZES = {
    "phone": {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True},
    "desktop": {"viewport": {"width": 1280, "height": 860}},
}
_OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
]


@pytest.fixture
def new_location(tmp_path):
    """A browser cannot tell the databases apart, so one is enough."""
    return lambda: str(tmp_path / "club.podium")


@pytest.fixture(scope="module")  # Playwright's event loop would be in the way of other tests
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    require(program, "chromium is not on PATH")
    playwright.expect.set_options(timeout=15_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=_OFFLINE)


@pytest.fixture(params=SIZES)
def size(request):
    """Runs a test at both sizes. To keep to one, parametrize `size`."""
    return request.param


@pytest.fixture
def visit(browser, server, size):
    """visit("recorder", "/record") opens a link on a device of its own. `page.goto` then takes paths."""
    contexts, faults = [], []

    def note(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    def open_link(role="organiser", path="/", **options):
        contexts.append(browser.new_context(base_url=server.url, **SIZES[size] | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note)
        page.goto(server.link(role, path) if role else path)
        return page

    yield open_link
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def look(size):
    """look(page, "name") checks that a page fits the screen, and that each control has a name.

    With PODIUM_SCREENSHOTS set to a folder, it also saves the page there, light and dark.
    """

    def check(page, name):
        page.wait_for_load_state()
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], name
        assert page.evaluate(_NAMELESS) == [], name
        for scheme in ("dark", "light") if (folder := os.environ.get("PODIUM_SCREENSHOTS")) else ():
            page.emulate_media(color_scheme=scheme)
            page.evaluate("for (const image of document.images) image.loading = 'eager'")
            page.wait_for_timeout(100)
            page.wait_for_function("() => [...document.images].every((image) => image.complete)")
            page.screenshot(path=Path(folder) / f"{name}-{size}-{scheme}.png", full_page=True)

    return check


_NAMELESS = """[...document.querySelectorAll("a, button, select, textarea, input:not([type=hidden])")]
    .filter((control) => !(control.ariaLabel || control.labels?.length
                           || control.matches("a, button") && control.textContent.trim()))
    .map((control) => control.outerHTML)"""
