"""`rootward store`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rootward.cli import options as shared
from rootward.cli.output import Progress, complain
from rootward.util.errors import InputError
from rootward.util.output import add_files, check_new, writing
from rootward.util.text import counted

if TYPE_CHECKING:
    from rootward.service.store.database import Database

app = typer.Typer(
    help="Back up, restore or export what the service keeps.",
    epilog="Example: rootward store backup monday.db --data rootward-data",
    no_args_is_help=True,
)


def opened(data: Path | None, url: str | None, may_create: bool = False) -> "Database":
    shared.require_the_service("the service's database")
    from rootward.service.store.database import Database

    return Database.open(data or shared.DATA, url, may_create)


@app.command(epilog="Example: rootward store backup monday.db --data rootward-data")
def backup(
    file: Annotated[Path, typer.Argument(help="A new file.")],
    data: shared.DataOption = None,
    database: shared.DatabaseOption = None,
) -> None:
    """Copy one moment of the database into a file. The service may be running."""
    with writing("backup", file):
        check_new(file)
    with opened(data, database) as source:
        from rootward.service.store.maintenance import back_up

        complain("backup", f"{file}, {counted(back_up(source, file, Progress()), 'row')}")


@app.command(epilog="Example: rootward store restore monday.db --database postgresql://rootward@db/rootward")
def restore(
    file: Annotated[Path, typer.Argument(help="A backup.")],
    data: shared.DataOption = None,
    database: shared.DatabaseOption = None,
) -> None:
    """Fill an empty database, of either kind, from a backup."""
    with opened(data, database, may_create=True) as target:
        from rootward.service.store import maintenance

        complain("restored", f"{target.name}, {counted(maintenance.restore(file, target, Progress()), 'row')}")


@app.command(epilog="Example: rootward store export history/ --data rootward-data")
def export(
    folder: Annotated[Path, typer.Argument(help="A new folder.")],
    data: shared.DataOption = None,
    database: shared.DatabaseOption = None,
) -> None:
    """Write the reviewed incidents as a case folder for `rootward learn`."""
    with opened(data, database) as source, source.reading() as connection:
        from rootward.service.store import reviews

        if not reviews.accuracy(connection).reviewed:
            raise InputError("no incident has a review", source.name, hint="confirm or correct some on the dashboard")
        with writing("cases", folder):
            if folder.exists() and any(folder.iterdir()):
                raise InputError("this folder is not empty", str(folder), hint="give a new one")
        add_files(folder, "cases", reviews.case_folder(connection), is_private=True)
    complain("cases", f"{folder}; learn from them with: rootward learn {folder} --out site.yaml")
