"""`python -m benchmarks [--check] [--quick]`."""

import asyncio
import platform
import sqlite3
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks import actions, imports, load, scheduler, stored_actions, worst_cases
from benchmarks.figures import Figure


async def measure(folder: Path, *, quick: bool, monsters: Path | None) -> list[Figure]:
    figures = []
    for benchmark in (
        actions.measure,
        partial(stored_actions.measure, monsters=monsters),
        worst_cases.measure,
        imports.measure,
        scheduler.measure,
        load.measure,
    ):
        for figure in await benchmark(folder, quick=quick):
            click.echo(figure)
            figures.append(figure)
    return figures


@click.command()
@click.option("--check", is_flag=True, help="Exit non-zero if a target is missed.")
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
def main(check: bool, quick: bool, folder: str | None, monsters: Path | None) -> None:
    """Measure the bot against its targets."""
    click.echo(
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {platform.machine()}"
    )
    with TemporaryDirectory(dir=folder) as scratch:
        figures = asyncio.run(measure(Path(scratch), quick=quick, monsters=monsters))
    if check and (missed := sum(not figure.met for figure in figures)):
        raise click.ClickException(f"{missed} of {len(figures)} targets missed")


main()
