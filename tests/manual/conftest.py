import pytest

from building.conftest import interruptible as interruptible
from building.shelves import Shelf
from identity.libraries import Library


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "library")


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path / "library")
