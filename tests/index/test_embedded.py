"""What is particular to an index in the data folder."""

import multiprocessing

import pytest

from portal.index import engines, fields
from portal.index.engine import EngineUnavailableError
from portal.index.tree import AllOf
from tests.support.engines import entry


@pytest.fixture
def embedded(settings):
    settings.OPENSEARCH_URL = ""
    engine = engines.current()
    engine.replace([entry(1, "a")])
    return engine


def size(engine):
    return engine.reader().count(AllOf(())).total


def test_a_commit_of_another_process_is_seen_at_once(embedded):
    assert size(embedded) == 1
    writer = multiprocessing.get_context("fork").Process(
        target=embedded.update, args=([entry(2, "b")], [])
    )
    writer.start()
    writer.join()
    assert size(embedded) == 2


@pytest.mark.parametrize("pattern", ["live", "*/meta.json", "*/*.idx", "*/*.term", "*/*.fast"])
@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_truncated_file_makes_the_index_unusable_until_it_is_replaced(
    embedded, data_folder, pattern, kept
):
    [file] = (data_folder / "index").glob(pattern)
    file.write_bytes(file.read_bytes()[: int(file.stat().st_size * kept)])
    assert embedded.live_build() is None
    with pytest.raises(EngineUnavailableError):
        size(embedded)
    embedded.replace([entry(1), entry(2)])
    assert size(embedded) == 2


@pytest.mark.parametrize("pattern", ["*/meta.json", "*/*.idx", "*/*.pos"])
def test_a_missing_file_makes_the_index_unusable(embedded, data_folder, pattern):
    [file] = (data_folder / "index").glob(pattern)
    file.unlink()
    assert embedded.live_build() is None


def test_an_index_of_another_version_is_not_searched(embedded, monkeypatch):
    monkeypatch.setattr(fields, "VERSION", fields.VERSION + 1)
    assert embedded.live_build() is None
    with pytest.raises(EngineUnavailableError, match="rebuilt"):
        embedded.reader()


def test_a_replacement_removes_the_old_index_and_any_left_by_a_crash(embedded, data_folder):
    (data_folder / "index" / "v1-unfinished").mkdir()
    embedded.replace([])
    assert sum(path.is_dir() for path in (data_folder / "index").iterdir()) == 1


def test_an_update_that_fails_changes_nothing_and_frees_the_lock(embedded):
    def entries():
        yield entry(2)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        embedded.update(entries(), removed=[1])
    embedded.update([entry(3)], removed=[])
    assert embedded.reader().digests([1, 2, 3]).keys() == {1, 3}
