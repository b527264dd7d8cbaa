import shutil

import pytest

from tieout.importers.run import import_paths
from tieout.stores.record import Record


@pytest.fixture(scope="session")
def empty_record_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "record.db"
    Record(path).close()
    return path


@pytest.fixture
def new_record(tmp_path_factory, empty_record_file):
    """Makes empty records, by copying one: that is quicker than migrating."""
    records = []

    def make():
        path = tmp_path_factory.mktemp("record") / "record.db"
        shutil.copy(empty_record_file, path)
        records.append(Record(path))
        return records[-1]

    yield make
    for record in records:
        record.close()


@pytest.fixture
def record(new_record):
    return new_record()


@pytest.fixture
def load(record, tmp_path):
    """Writes a file and imports it. Returns its report, which must have the status given."""

    def load(name, content, status="read", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        (report,) = import_paths(record, [path], **options).files
        assert report.status == status, report.detail
        return report

    return load


@pytest.fixture
def column(record):
    """A column of a symbol's held bars, by ISO date."""

    def column(symbol, name="close"):
        bars = record.market().bars([symbol])[symbol]
        return dict(zip(bars.days.astype(str).tolist(), bars.columns[name].tolist(), strict=True))

    return column
