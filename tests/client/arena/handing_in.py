"""Writes submissions, and reads a contest's results."""

import csv
from zipfile import ZIP_DEFLATED, ZipFile

FIRST = "class MyBot:\n    def decide(self, view):\n        return view.prompt.moves[0]\n"
JQ = "command = \"jq -c --unbuffered '.view.prompt.moves[-1] // empty'\"\n"


def hand_in(folder, files):
    """`files` maps a path to its text, or for a zip to such a mapping."""
    for name, content in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, dict):
            with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                for inner, text in content.items():
                    archive.writestr(inner, text)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def records_in(out):
    return {path.name: path.read_bytes() for path in (out / "records").iterdir()}
