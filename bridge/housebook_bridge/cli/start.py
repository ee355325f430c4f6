"""`housebook start`, which is also what `housebook` alone does."""

from contextlib import suppress
from pathlib import Path

import click
from platformdirs import user_documents_path

from housebook_bridge.address import Address
from housebook_bridge.cli.common import data_option


@click.command()
@click.argument("pack", required=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=30100,
    envvar="HOUSEBOOK_PORT",
    help="HOUSEBOOK_PORT or 30100 if left out; 0 picks a free one.",
)
@data_option
def start(pack: str | None, port: int, data: Path) -> None:
    """Open the workbench in your browser, and serve Foundry.

    Without PACK, the page offers to make a pack or to open one. `housebook` alone does the same.

    \b
    Example:
      housebook start
    """
    # `housebook --help` imports this module, and should not wait for the server's.
    from housebook_bridge.cli.running import run

    with suppress(KeyboardInterrupt):
        run(pack, data, Address("127.0.0.1", port), [], home=user_documents_path() / "Housebook")
