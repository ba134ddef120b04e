"""Plays at the demo's page in headless Chromium, with the keys and clicks of a visitor.

with chromium() as browser, Tab(browser, url) as tab:
    tab.view_as("Aria's player")
    print(tab.run('/damage target=goblin amount="2d6 fire"'))
    tab.click("End turn")
    tab.wait_for("Goblin 1")
"""

import os
import re
import shlex
import shutil
from contextlib import contextmanager
from dataclasses import dataclass

from playwright.sync_api import sync_playwright

DESKTOP, PHONE = (1280, 720), (390, 844)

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
_TIMESTAMP = re.compile(r"in \d+ (second|minute|hour|day)s?|\d+ \w+ ago")
_IDLE = """() => {
  const page = window.simcordPreview;
  return page?.ready && page.viewerId && page.awaitingRevision === null
    && page.presentation.host.width === page.geometry.host.width
    && page.presentation.host.height === page.geometry.host.height;
}"""
_READ = """articles => articles.map(article => {
  const texts = selector => [...article.querySelectorAll(selector)].map(each => each.innerText);
  return {
    id: article.dataset.messageId,
    text: texts(".message-content, .embed-description, .message-system").join("\\n"),
    buttons: texts(".component-button"),
    files: texts(".attachment-name"),
    private: article.querySelector(".message-ephemeral-note") !== null,
  };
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


@dataclass(frozen=True)
class Shown:
    """A message, as it reads on the page."""

    id: str
    text: str
    buttons: list[str]
    files: list[str]
    private: bool

    def __str__(self):
        extras = [*(f"[{label}]" for label in self.buttons), *(f"<{f}>" for f in self.files)]
        lines = ["(private)" if self.private else "", self.text, " ".join(extras)]
        return "\n".join(filter(None, lines))


class News(list):
    """The messages that an action added or changed. `"words" in news` searches their text."""

    def __str__(self):
        return "\n\n".join(map(str, self))

    def __contains__(self, words):
        return words in str(self)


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
        articles = self.page.locator(".channel-message").evaluate_all(_READ)
        return News(Shown(**each) for each in articles)

    def message(self, words):
        """A Playwright locator for the latest message with these words."""
        return self.page.locator(".channel-message", has_text=words).last

    def wait_for(self, words):
        """Wait for a message with these words, or that matches this compiled pattern."""
        self.message(words).wait_for()
        self.settle()

    def in_view(self, locator):
        """Whether all of something can be seen without scrolling."""
        box, view = locator.bounding_box(), self.page.locator("#channel-timeline").bounding_box()
        return view["y"] - 1 <= box["y"] <= view["y"] + view["height"] - box["height"] + 1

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
        if kind in ("user", "role"):
            self._suggestion(str(value).removeprefix("@")).click()

    def suggestions(self):
        """What autocomplete offers for the option that was filled in last."""
        self._until("() => window.simcordPreview.commandPicker.autocomplete.state !== 'loading'")
        return self.page.locator(".command-suggestion-label").all_inner_texts()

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
        return self._act(messages.get_by_role("button", name=label, exact=True).last.click)

    def form(self, who, amount, button="Damage"):
        """Open the Damage or Heal form, fill it in and submit it. `who` is a name or a list."""
        self.click(button)
        self.fill_form(who, amount)
        return self.submit_form()

    def fill_form(self, who, amount):
        names, form = [who] if isinstance(who, str) else who, self.page.get_by_role("dialog")
        if form.locator(".select-trigger").count():
            form.locator(".select-trigger").click()
            for name in names:
                self.page.get_by_role("option", name=name, exact=True).click()
            if (apply := self.page.locator(".select-apply")).is_visible():
                apply.click()
        else:
            form.locator('[name="names"]').fill(", ".join(names))
        form.locator('[name="amount"]').fill(str(amount))

    def submit_form(self):
        return self._act(self.page.get_by_role("dialog").get_by_role("button", name="Submit").click)

    def _act(self, gesture):
        self.settle()
        before = {each.id: _steady(each) for each in self.messages()}
        with self.page.expect_response(_is_deed) as response:
            gesture()
        receipt = response.value.json()
        assert receipt.get("settlement") == "settled", receipt
        self._until(
            "revision => window.simcordPreview.publishedRevision >= revision", receipt["revision"]
        )
        self.settle()
        return News(each for each in self.messages() if before.get(each.id) != _steady(each))

    def _draft(self):
        return self.page.evaluate("() => window.simcordPreview.commandPicker.draft")

    def _suggestion(self, label):
        labels = self.page.locator(".command-suggestion-label")
        return labels.get_by_text(label, exact=True).first

    def _until(self, condition, argument=None):
        self.page.wait_for_function(condition, arg=argument, polling=20)


def _steady(message):
    """Its text without its timestamps, which change by themselves."""
    return _TIMESTAMP.sub("", str(message))


def _is_deed(response):
    if not response.url.endswith("/api/action"):
        return False
    sent = response.request.post_data_buffer or b""
    return not any(query in sent for query in (b'"autocomplete_', b'"browse_', b'"configure_'))
