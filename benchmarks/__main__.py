"""`python -m benchmarks [--check] [--quick] [NAME]...`."""

import asyncio
import platform
import sqlite3
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks import (
    actions,
    against,
    every_command,
    imports,
    load,
    modifiers,
    play_by_post,
    scheduler,
    stored_actions,
    worst_cases,
)
from benchmarks.figures import Figure, Verdict

Benchmark = Callable[..., Awaitable[list[Figure]]]

BENCHMARKS: dict[str, Benchmark] = {
    "actions": actions.measure,
    "stored-actions": stored_actions.measure,
    "modifiers": modifiers.measure,
    "worst-cases": worst_cases.measure,
    "every-command": every_command.measure,
    "imports": imports.measure,
    "play-by-post": play_by_post.measure,
    "scheduler": scheduler.measure,
    "against": against.measure,
    "load": load.measure,
}
_HEADINGS = {
    Verdict.AIM_NOT_MET: "Aims that are not yet met",
    Verdict.SLOW: "Slow by the wall clock, which a busy host can cause",
    Verdict.STEP_BACK: "Steps back",
    Verdict.BROKEN_PROMISE: "Broken promises",
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
@click.option("--check", is_flag=True, help="Exit non-zero for a broken promise or a step back.")
@click.option("--quick", is_flag=True, help="Fewer samples, and a shorter load.")
@click.option(
    "--folder",
    type=click.Path(exists=True, file_okay=False),
    help="Where the databases go, and so which disk is measured. By default, the temporary folder.",
)
@click.option(
    "--monsters",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A file of monsters whose actions are measured. By default, some are made up.",
)
@click.option("--against", "revision", help="A git revision to compare CPU with. It needs Linux.")
def main(
    names: tuple[str, ...],
    check: bool,
    quick: bool,
    folder: str | None,
    monsters: Path | None,
    revision: str | None,
) -> None:
    """Measure the bot with the benchmarks named, or else with all."""
    if "against" in names and revision is None:
        raise click.UsageError("That benchmark needs --against.")
    click.echo(
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {platform.machine()}"
    )
    benchmarks = BENCHMARKS | {
        "stored-actions": partial(stored_actions.measure, monsters=monsters),
        "against": partial(against.measure, revision=revision),
    }

    async def measure(scratch: Path) -> list[Figure]:
        figures = []
        for name in names or benchmarks:
            for figure in await benchmarks[name](scratch, quick=quick):
                click.echo(figure)
                figures.append(figure)
        return figures

    with TemporaryDirectory(dir=folder) as scratch:
        figures = asyncio.run(measure(Path(scratch)))
    for verdict, heading in _HEADINGS.items():
        if found := [str(each) for each in figures if each.verdict is verdict]:
            click.echo("\n".join([f"\n{heading}:", *found]))
    if check and (failed := sum(figure.fails_the_check for figure in figures)):
        raise click.ClickException(f"{failed} of {len(figures)} figures fail the check.")


if __name__ == "__main__":
    main()
