"""Takes the screenshots in this folder: `uv run python docs/screenshots/take.py`."""

import sys
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageChops, ImageOps

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parents[1]))  # The tests are not an installed package.

import fight  # noqa: E402

from tests.demo.browser import Tab, chromium  # noqa: E402
from tests.demo.host import Host, hosted  # noqa: E402

_DESKTOP, _PHONE, _HERO_HALF = 760, 390, 560
_TALL = 1800  # So that no message needs scrolling.
_SCALE = 2
_MARGIN = 16
_BOARD_SECONDS = 2


def play(host: Host, steps: list[fight.Step]) -> None:
    for member, deed, *faces in steps:
        host.dice.faces = faces
        said = host.run(member, deed) if deed.startswith("/") else host.click(member, deed)
        if host.dice.faces:
            raise SystemExit(f"{deed} did not throw its dice: {said.text}")
    host.wait(_BOARD_SECONDS)


def photograph(tab: Tab, words: str) -> Image.Image:
    """The latest message with these words, with a margin."""
    message = tab.message(words)
    # Without the time of day, an image changes only when the bot does.
    notes = message.locator(".message-time, .message-edited-compact")
    notes.evaluate_all("notes => notes.forEach(each => each.remove())")
    shot = Image.open(BytesIO(message.screenshot())).convert("RGB")
    paper = shot.getpixel((0, 0))
    shot = shot.crop((0, 0, shot.width, shot.height - _SCALE))  # Rounding takes in what is below.
    ink = ImageChops.difference(shot, Image.new("RGB", shot.size, paper)).getbbox()
    return ImageOps.expand(shot.crop(ink), _MARGIN * _SCALE, paper)


def beside(left: Image.Image, right: Image.Image) -> Image.Image:
    size = left.width + right.width, max(left.height, right.height)
    both = Image.new("RGB", size, left.getpixel((0, 0)))
    both.paste(left, (0, (both.height - left.height) // 2))
    both.paste(right, (left.width, (both.height - right.height) // 2))
    return both


def above(top: Image.Image, bottom: Image.Image) -> Image.Image:
    size = max(top.width, bottom.width), top.height + bottom.height
    both = Image.new("RGB", size, top.getpixel((0, 0)))
    both.paste(top, (0, 0))
    both.paste(bottom, (0, top.height))
    return both


def save(image: Image.Image, name: str) -> None:
    image.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2).save(
        HERE / f"{name}.png", optimize=True
    )


def main() -> None:
    with hosted([fight.GM, *fight.PLAYERS], ticking=False) as host, chromium() as browser:

        def take(viewer: str, width: int, *subjects: str) -> list[Image.Image]:
            with Tab(browser, host.url, (width, _TALL), scale=_SCALE) as tab:
                tab.view_as(viewer)
                return [photograph(tab, words) for words in subjects]

        play(host, fight.START)
        save(*take(fight.GM, _PHONE, "Add monster"), "start-phone")
        play(host, fight.UP_TO_THE_CAPTAIN)
        save(*take(fight.GM, _DESKTOP, "Execute Cass"), "panel-desktop")
        play(host, fight.UP_TO_ROUND_2)
        save(*take(fight.BORIN, _PHONE, "Carry Dov"), "countdown-phone")
        play(host, fight.UP_TO_BORINS_ATTACK)
        prompt, picker, board = take(fight.BORIN, _HERO_HALF, "More…", "pick a target", "To act")
        save(beside(above(prompt, picker), board), "hero")
        play(host, fight.TO_THE_END)
        save(*take(fight.BORIN, _DESKTOP, "is over"), "recap-desktop")


if __name__ == "__main__":
    main()
