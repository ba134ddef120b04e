import os

import pytest

from tests.demo.browser import chromium, find_chromium


# While Playwright is open it holds this thread's event loop, so it must not outlive a module.
@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") == "1" else pytest.skip
        give_up("There is no Chromium on the PATH or in CHROMIUM.")
    with chromium() as running:
        yield running
