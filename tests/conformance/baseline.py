"""What each release promised. `make baseline` writes this release's."""

import gzip
import json
from pathlib import Path

from taleloom import __version__
from taleloom.api.schemas import generated_files
from tests.conformance import breaks, names
from tests.conformance.refusal_codes import codes_in_source

FOLDER = Path(__file__).with_name("baselines")
FILE = FOLDER / f"{__version__}.json.gz"


def offered_today():
    return generated_files() | {
        "refusals": sorted({f"{code.status} {code.name}" for code in codes_in_source()}),
        "names": names.offered(),
    }


def promised(file):
    return json.loads(gzip.decompress(file.read_bytes()))


def broken_promises(before, after):
    return [
        *breaks.in_graphql(before["schema.graphql"], after["schema.graphql"]),
        *breaks.in_openapi(json.loads(before["openapi.json"]), json.loads(after["openapi.json"])),
        *(f"The refusal {code} was removed" for code in before["refusals"] if code not in after["refusals"]),
        *names.broken(before.get("names", {}), after["names"]),  # 0.1.0 recorded none.
    ]


if __name__ == "__main__":
    if FILE.exists():
        raise SystemExit(f"{FILE} exists, and a release's baseline is never rewritten.")
    FILE.write_bytes(gzip.compress(json.dumps(offered_today()).encode(), mtime=0))
