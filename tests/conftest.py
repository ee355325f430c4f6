import gc

import pytest
from hypothesis import HealthCheck, Phase, settings

# The tests load thousands of packs, and would spend a fifth of their time looking through them for cycles.
gc.set_threshold(200_000, 5, 20)

# Most cases are made from one seed, which shrinking would spend minutes on and leave no simpler.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_progress_on_a_slow_machine(monkeypatch):
    monkeypatch.setattr("housebook.cli.progress.PATIENCE_SECONDS", float("inf"))
