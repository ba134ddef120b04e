"""Plays at the demo's page in headless Chromium, with the keys and clicks of a visitor.

with chromium() as browser, Tab(browser, url) as tab:
    tab.view_as("Aria's player")
    print(tab.run('/damage target=goblin amount="2d6 fire"'))
    tab.click("End turn")
    tab.wait_for("Goblin 1")
"""

import os
import shlex
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.demo.news import News, read_messages

DESKTOP, PHONE = (1280, 720), (390, 664)  # What a phone's browser leaves for the page.

_NAMES = ("chromium", "chromium-browser", "google-chrome")
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
_PATIENCE_MS = 60_000
_IDLE = """() => {
  const page = window.simcordPreview;
  return page?.ready && page.viewerId && page.awaitingRevision === null
    && page.presentation.host.width === page.geometry.host.width
    && page.presentation.host.height === page.geometry.host.height;
}"""
_LOOKING_BACK = """() => {
  const { visibleMessageIds, projectedMessageIds } = window.simcordPreview;
  return !visibleMessageIds.includes(projectedMessageIds.at(-1));
}"""
# `seen` is the part of its bounding box that the window and every ancestor leave uncut.
_IN_VIEW = """element => new Promise(resolve => {
  new IntersectionObserver(([{ boundingClientRect: whole, intersectionRect: seen }], observer) => {
    observer.disconnect();
    resolve(seen.width > 0 && whole.width - seen.width <= 1 && whole.height - seen.height <= 1);
  }).observe(element);
})"""


def find_chromium():
    """The browser named in CHROMIUM, or else one on the PATH, or None."""
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else _NAMES
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    if not (path := find_chromium()):
        raise FileNotFoundError("Put Chromium on the PATH, or its path in CHROMIUM.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_FLAGS)
        try:
            yield browser
        finally:
            browser.close()


class Tab:
    """One browser tab. Actions wait for the bot's answer, and return it as `News`."""

    def __init__(self, browser, url, size=DESKTOP, *, scale=1):
        self.page = browser.new_page(
            viewport={"width": size[0], "height": size[1]}, device_scale_factor=scale
        )
        self.page.set_default_timeout(_PATIENCE_MS)
        self.page.goto(url)
        self.settle()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.page.goto("about:blank")  # Leaving gives the tab's seat back; closing does not.
        self.page.close()

    # Looking

    def messages(self):
        """The latest 50 messages that this viewer may see, oldest first."""
        return read_messages(self.page)

    def message(self, words):
        """A Playwright locator for the latest message with these words."""
        return self.page.locator(".channel-message", has_text=words).last

    def wait_for(self, words):
        """Wait for a message with these words, or that matches this compiled pattern."""
        self.message(words).wait_for()
        self.settle()

    def in_view(self, locator):
        """Whether all of something can be seen without scrolling. Playwright scrolls unasked."""
        return locator.evaluate(_IN_VIEW)

    def screenshot(self, path):
        self.settle()
        self.page.screenshot(path=path)

    def settle(self):
        """Wait until the page has drawn what it has, and has no request in hand."""
        self._until(_IDLE)

    # Acting

    def view_as(self, member):
        self.settle()
        [id_] = self.page.locator("#viewer-picker").select_option(label=member)
        self._until("id => window.simcordPreview.viewerId === id", id_)
        self.settle()
        return self

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.settle()

    def refresh(self):
        """Fetch the news now, instead of within half a second."""
        return self._act(lambda: self.page.locator("#refresh").dispatch_event("click"))

    def scroll_up(self):
        """Turn the wheel until the latest message is out of sight."""
        self.page.locator("#channel-timeline").hover()
        self.page.mouse.wheel(0, -self.page.viewport_size["height"])
        self._until(_LOOKING_BACK)

    def run(self, line, **options):
        """Type and send a command, such as `/damage target=Dov amount="2d6 fire"`.

        Give a file as its path, a member by name, and a fixed choice as the page labels it.
        """
        self.type(line, **options)
        return self.send()

    def type(self, line, **options):
        """Pick a command and fill in its options, without sending it."""
        words = shlex.split(line)
        name = " ".join(word for word in words if "=" not in word)
        self.settle()
        self.page.locator("#channel-composer-input").fill(name)
        self.page.locator(".command-entry").get_by_text(name, exact=True).click()
        typed = dict(word.split("=", 1) for word in words if "=" in word)
        for option, value in (typed | options).items():
            self.fill_option(option, value)

    def fill_option(self, name, value):
        pill = self.page.locator(f'.command-pill[data-option="{name}"]')
        if not pill.count():
            self.page.locator(".command-ghost").click()
            self._suggestion(name).click()
        kind = next(each["type"] for each in self._draft()["options"] if each["name"] == name)
        if kind == "attachment":
            pill.locator("input").set_input_files(value)
            return
        pill.locator("input").fill(str(value))
        # SimCord asks for suggestions after a pause, and takes no command until they have come.
        self._until("() => window.simcordPreview.commandPicker.autocomplete.state !== 'loading'")
        if kind in ("user", "role"):
            self._suggestion(str(value).removeprefix("@")).click()

    def suggestions(self):
        """What autocomplete offers for the option that was filled in last."""
        return self.page.locator(".command-suggestion-label").all_inner_texts()

    def cancel(self):
        """Give up the command that is being typed."""
        self.page.get_by_role("button", name="Exit command mode").click()

    def send(self):
        """Send the command that is being typed."""
        assert self._draft()["submittable"], self._draft()
        # Away from the options, Enter cannot choose a suggestion and none is asked for.
        self.page.locator(".command-chip").focus()
        return self.press("Enter")

    def press(self, key):
        """Press a key that sends something."""
        return self._act(lambda: self.page.keyboard.press(key))

    def say(self, text):
        self.page.locator("#channel-composer-input").fill(text)
        return self.press("Enter")

    def click(self, label, on=""):
        """Click the latest button with this label: `on` a message with these words, if given."""
        messages = self.page.locator(".channel-message", has_text=on)
        buttons = messages.locator(".component-button").get_by_text(label, exact=True)
        return self._act(buttons.last.click)

    def tap(self, label):
        """Click one of the page's own buttons, such as Send."""
        return self._act(self.page.get_by_role("button", name=label, exact=True).click)

    def choose(self, *labels, menu=0):
        """Pick options, or drop picked ones, in a menu of the latest message that has any."""
        menus = self.page.locator(".select-trigger")
        self.page.locator(".channel-message", has=menus).last.locator(menus).nth(menu).click()
        return self._act(lambda: self._pick(labels))

    def form(self, who, amount, button="Damage"):
        """Open the Damage or Heal form, fill it in and submit it. `who` is a name or a list."""
        self.click(button)
        self.fill_form(who, amount)
        return self.submit_form()

    def fill_form(self, who, amount):
        names, form = [who] if isinstance(who, str) else who, self.page.get_by_role("dialog")
        if form.locator(".select-trigger").count():
            form.locator(".select-trigger").click()
            self._pick(names)
        else:
            form.locator('[name="names"]').fill(", ".join(names))
        form.locator('[name="amount"]').fill(str(amount))

    def submit_form(self):
        return self._act(self.page.get_by_role("dialog").get_by_role("button", name="Submit").click)

    def _pick(self, labels):
        for label in labels:
            self.page.locator(".select-option:visible").get_by_text(label, exact=True).click()
        if (apply := self.page.locator(".select-apply")).is_visible():
            apply.click()

    def _act(self, gesture):
        self.settle()
        before = {each.id: each.without_timestamps() for each in self.messages()}
        with self.page.expect_response(_is_deed) as response:
            gesture()
        receipt = response.value.json()
        assert receipt.get("settlement") == "settled", receipt
        self._until(
            "revision => window.simcordPreview.publishedRevision >= revision", receipt["revision"]
        )
        self.settle()
        return News(
            each for each in self.messages() if before.get(each.id) != each.without_timestamps()
        )

    def _draft(self):
        return self.page.evaluate("() => window.simcordPreview.commandPicker.draft")

    def _suggestion(self, label):
        labels = self.page.locator(".command-suggestion-label")
        return labels.get_by_text(label, exact=True).first

    def _until(self, condition, argument=None):
        self.page.wait_for_function(condition, arg=argument, polling=20)


def _is_deed(response):
    if not response.url.endswith("/api/action"):
        return False
    sent = response.request.post_data_buffer or b""
    return not any(query in sent for query in (b'"autocomplete_', b'"browse_', b'"configure_'))
