"""A data folder that release 0.2.0 made, with its user's files. See `fixtures/make_0_2_0.py`."""

import hashlib
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

FIXTURE = Path(__file__).parents[1] / "fixtures" / "release-0.2.0.zip"
ROOT, HOST = Path("/harbour"), "models.example:80"
"""The fixture's stand-ins for the folder that it was made in, and for the model's server."""


def old_home(folder, server=None):
    """Unpacks `home` and `files` into the folder, as if they were made there. Returns `files`."""
    with ZipFile(FIXTURE) as archive:
        archive.extractall(folder)
    hosts = {HOST: server.url.removeprefix("http://")} if server else {}
    relocate(folder, ROOT, folder, hosts)
    return folder / "files"


def relocate(folder, old_root, new_root, others):
    """Replaces a root in all that is stored, and in the digests of paths that name things."""
    changes = {}
    for path in (folder / "files").rglob("*"):
        old, new = (_digest(root / path.relative_to(folder)) for root in (old_root, new_root))
        changes |= {old: new, old[:10]: new[:10]}
    changes |= {str(old_root): str(new_root), **others}

    def moved(value):
        for old, new in changes.items():
            if isinstance(value, str):
                value = value.replace(old, new)
            elif isinstance(value, bytes):
                value = value.replace(old.encode(), new.encode())
        return value

    for path in sorted((folder / "home").rglob("*"), reverse=True):
        if path.suffix == ".db" and path.parent.name != "memories":
            _change_cells(path, moved)
        elif path.suffix in (".json", ".md"):
            path.write_bytes(moved(path.read_bytes()))
        path.rename(path.with_name(moved(path.name)))


def _digest(path):
    return hashlib.sha256(str(path).encode()).hexdigest()


def _change_cells(path, change):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("PRAGMA synchronous = OFF")
        db.create_function("change", 1, change)
        cells = db.execute(
            """SELECT tables.name, columns.name
               FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
               WHERE tables.type = 'table' AND columns.type IN ('TEXT', 'BLOB')"""
        )
        for table, column in cells.fetchall():
            db.execute(f"UPDATE {table} SET {column} = change({column})")
        db.execute("VACUUM")
