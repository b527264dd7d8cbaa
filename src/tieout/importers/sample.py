"""The packaged sample data."""

import hashlib
from datetime import date
from pathlib import Path

from tieout.values.protocols import OwnRecord

SAMPLE = Path(__file__).parents[1] / "sample"
SAMPLE_LAST_DAY = date(2023, 9, 21)


def load_sample(record: OwnRecord, home: Path) -> None:
    """Import the files on first use, and again when a release changes them."""
    files = sorted(SAMPLE.glob("*.csv*"))
    stamp = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
    marker = home / "loaded"
    if record.market().revision and marker.is_file() and marker.read_text("ascii") == stamp:
        return
    from tieout.importers.run import import_paths

    import_paths(record, files, replace=True)
    marker.write_text(stamp, "ascii")
