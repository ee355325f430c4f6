"""`housebook serve`: the bridge."""

from contextlib import suppress
from pathlib import Path

import click

from housebook_bridge.address import Address, origin_of, tls_context
from housebook_bridge.cli.common import data_option

_PEM_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def _read_origins(context: click.Context, option: click.Parameter, addresses: tuple[str, ...]) -> list[str]:
    try:
        return [origin_of(address) for address in addresses]
    except ValueError:
        raise click.BadParameter(
            "Give the address of Foundry's page, such as https://game.example."
        ) from None


@click.command()
@click.argument("pack", default=".")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=30100, help="30100 if left out; 0 picks a free one."
)
@click.option(
    "--host", metavar="ADDRESS", default="127.0.0.1", help="Where to listen; only this computer if left out."
)
@data_option
@click.option(
    "--origin",
    "origins",
    metavar="URL",
    multiple=True,
    callback=_read_origins,
    help="Let in only pages from this address, and the workbench. May be repeated.",
)
@click.option("--tls-cert", type=_PEM_FILE, help="Serve wss:// with this PEM certificate.")
@click.option("--tls-key", type=_PEM_FILE, help="Its private key, if that is in a file of its own.")
def serve(
    pack: str,
    port: int,
    host: str,
    data: Path,
    origins: list[str],
    tls_cert: Path | None,
    tls_key: Path | None,
) -> None:
    """Serve a pack to Foundry and to the workbench.

    PACK is a folder or a name; this folder if left out. Saved changes come into play at once.

    \b
    Example:
      housebook serve my-table
    """
    if tls_key and not tls_cert:
        raise click.UsageError("--tls-key needs --tls-cert.")

    # `housebook --help` imports this module, and should not wait for the server's.
    from housebook_bridge.cli.running import run

    address = Address(host, port, tls_context(tls_cert, tls_key) if tls_cert else None)
    with suppress(KeyboardInterrupt):
        run(pack, data, address, origins)
