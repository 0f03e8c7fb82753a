from functools import partial

import pytest

from game.study.folder import DataFolder
from tests.support.studies import study_from


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "os.fsync", lambda descriptor: None
    )  # waiting for the disk would only slow these tests
    return DataFolder(tmp_path / "data")


@pytest.fixture
def study(tmp_path):
    return partial(study_from, tmp_path)
