"""Journals into files for analysis. An export is built aside, and put in place only when it is whole."""

import os
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path
from typing import Literal

from game.errors import UserError
from game.records.collection import Collection, counted
from game.records.columns import CODEBOOK, codebook
from game.records.delimited import CsvTable, write_csv

Format = Literal["csv", "xlsx", "bids"]

DRAFT = ".export-"
MANIFEST = ".hotstove-export"  # lists an exported folder's files, so that a later export removes no others


def export(
    sources: Iterable[Path],
    form: Format,
    out: Path,
    *,
    pilots: bool = False,
    void: bool = False,
    overwrite: bool = False,
) -> list[str]:
    """Returns what to tell the user: first what was written, then what was damaged, doubled or left out."""
    collection = Collection(sources, pilots=pilots, void=void)
    if form == "xlsx" and out.suffix.lower() != ".xlsx":
        out = out / "hotstove.xlsx" if out.is_dir() else out.with_name(f"{out.name}.xlsx")
    folder = out.absolute().parent if form == "xlsx" else out.absolute()
    if folder.is_file():
        raise UserError(f"{folder} is a file, and the export needs a folder there. Choose another --out.")
    if not overwrite:  # before the work, as well as after
        _keep([out] if form == "xlsx" else [out / "sessions.csv", out / "participants.tsv", out / MANIFEST])
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=DRAFT, dir=folder) as scratch:
        draft = Path(scratch)
        if form == "xlsx":
            from game.records.workbook import write_workbook

            write_workbook(collection, draft / out.name)
            (draft / out.name).replace(out)
        else:
            from game.records.bids import write_bids

            (write_bids if form == "bids" else _write_csv_folder)(collection, draft)
            _put_in_place(draft, folder, overwrite)
    return [f"Exported {counted(collection.read, 'session')} to {out}.", *collection.notes]


def _write_csv_folder(collection: Collection, folder: Path) -> None:
    with ExitStack() as files:
        tables = {
            name: CsvTable(
                files.enter_context((folder / f"{name}.csv").open("w", encoding="utf-8", newline="")), columns
            )
            for name, columns in collection.columns.items()
        }
        for recorded in collection:
            for name, rows in recorded.tables.items():
                tables[name].write(rows)
    write_csv(folder / "codebook.csv", CODEBOOK, codebook(collection.columns))


def _keep(paths: Iterable[Path]) -> None:
    for path in filter(os.path.lexists, paths):
        taken = (
            f"{path.parent} holds an earlier export" if path.name == MANIFEST else f"{path} exists already"
        )
        raise UserError(f"{taken}. Choose another --out, or add --overwrite to replace it.")


def _put_in_place(draft: Path, folder: Path, overwrite: bool) -> None:
    files, manifest = _files_in(draft), folder / MANIFEST
    if not overwrite:
        _keep(folder / name for name in files.values())
    elif manifest.exists():
        present = _files_in(folder)
        for earlier in present.keys() & manifest.read_text("ascii", "ignore").split():
            remove(folder / present[earlier], folder)
    manifest.write_text("".join(f"{digest}\n" for digest in sorted(files)), "ascii")
    for name in files.values():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).replace(folder / name)


def _files_in(folder: Path) -> dict[str, Path]:
    """By the hash of each name, since a name may hold the ID of someone who is erased later."""
    names = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {sha256(os.fsencode(name.as_posix())).hexdigest()[:24]: name for name in names}


def remove(file: Path, root: Path) -> None:
    """With the folders that this leaves empty, up to `root`."""
    file.unlink(missing_ok=True)
    with suppress(OSError):
        for parent in file.relative_to(root).parents[:-1]:
            (root / parent).rmdir()
