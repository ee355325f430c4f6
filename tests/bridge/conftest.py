import pytest

from support.duel import in_memory


@pytest.fixture
def wire(tmp_path):
    with in_memory(tmp_path) as joined:
        yield joined
