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

_DESKTOP, _PHONE = 760, 390
_TALL = 1800  # So that no message needs scrolling.
_SCALE = 2
_MARGIN = 16
_BOARD_SECONDS = 2


def play(host: Host, steps: list[fight.Step]) -> None:
    for member, deed, *faces in steps:
        host.dice.faces = faces
        host.wait(1)  # A target that is tapped at once is taken for a double tap.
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


def beside(*images: Image.Image) -> Image.Image:
    size = sum(each.width for each in images), max(each.height for each in images)
    row, left = Image.new("RGB", size, images[0].getpixel((0, 0))), 0
    for each in images:
        row.paste(each, (left, 0))
        left += each.width
    return row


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
        save(*take(fight.GM, _PHONE, "is open to join"), "start")
        play(host, fight.UP_TO_THE_ROLL)
        save(*take(fight.DOV, _PHONE, "Roll the rest"), "asked-roll")
        play(host, fight.UP_TO_BLESS)
        [prompt] = take(fight.ARIA, _PHONE, "My panel")
        save(prompt, "prompt")
        play(host, fight.UP_TO_THE_CAPTAIN)
        save(*take(fight.GM, _PHONE, "Execute Cass"), "panel")
        play(host, fight.UP_TO_ROUND_2)
        countdown, board = take(fight.BORIN, _PHONE, "Carry Dov", "To act")
        save(countdown, "countdown")
        save(board, "board")
        play(host, fight.UP_TO_ARIAS_TARGET)
        [picker] = take(fight.ARIA, _PHONE, "pick a target")
        save(picker, "picker")
        save(beside(prompt, picker, board), "hero")
        play(host, fight.UP_TO_THE_SMITE)
        save(*take(fight.ARIA, _PHONE, "may add to the hit"), "choice")
        play(host, fight.TO_THE_END)
        save(*take(fight.BORIN, _DESKTOP, "is over"), "recap")


if __name__ == "__main__":
    main()
