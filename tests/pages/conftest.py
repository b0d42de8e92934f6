"""A running site on a fresh database, and Chromium to use it with."""

import re
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe

from plugin_bridge.operations.worker import Worker
from plugin_bridge.web.guards import SIGN_IN_COOKIE
from tests.browser import PATIENCE_MS, SCREENSHOTS
from tests.servers import free_port
from tests.web_site import Site

DESKTOP = {"width": 1280, "height": 800}
TABLET = {"width": 768, "height": 1024}


@pytest.fixture
def site_settings():
    """Override this to run the site with other settings."""
    return {}


@pytest.fixture
def site(site_settings):
    with Site(**{"port": free_port(), **site_settings}) as site, site.served():
        yield site


@pytest.fixture
def page(browser, site):
    """Fails its test on a script error, a breach of the content policy or a request to another site."""
    faults = []

    def is_ours(url):
        return urlsplit(url).port == site.settings.port

    def on_console(message):
        # Chromium also logs a refusal that a test asked for.
        if is_ours(message.location["url"]) and message.type == "error" and "status of 4" not in message.text:
            faults.append(message.text)

    def stop_at_the_machine(route):
        if is_ours(route.request.frame.url):
            faults.append(route.request.url)
        route.abort()

    with browser.new_context(base_url=site.url, viewport=DESKTOP) as context:
        context.on("console", on_console)
        context.route(re.compile(r"^https?://(?!(127\.0\.0\.1|localhost)[:/])"), stop_at_the_machine)
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", lambda error: is_ours(page.url) and faults.append(error))
        yield page
    assert faults == []


@pytest.fixture
def sign_in(page, site):
    def sign_in(*roles, language="en", name=None):
        secret = site.sign_in_secret(*roles, name=name)
        page.context.add_cookies([{"name": SIGN_IN_COOKIE, "value": secret, "url": site.url}])
        page.context.set_extra_http_headers({"Accept-Language": language})

    return sign_in


@pytest.fixture
def check_page(page):
    """Checks accessibility and the fit on a tablet, and leaves screenshots to look at."""

    def check_page(name, page=page):
        page.wait_for_load_state()
        page.evaluate("scrollTo(0, 0)")
        results = Axe().run(page)
        page.screenshot(path=SCREENSHOTS / f"{name}.png", full_page=True, caret="initial")
        assert results.violations_count == 0, results.generate_report()
        page.set_viewport_size(TABLET)
        page.screenshot(path=SCREENSHOTS / "tablet" / f"{name}.png", full_page=True, caret="initial")
        assert page.evaluate("document.documentElement.scrollWidth") <= TABLET["width"]
        page.set_viewport_size(DESKTOP)

    return check_page


@pytest.fixture
def worker(site):
    with Worker(site.settings, site.bridge):
        yield
