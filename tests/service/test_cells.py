import pytest

from housebook import HousebookError, load
from housebook.service.cells import read_cells


@pytest.fixture(scope="module")
def rifts():
    return load("rifts-sdc")


def test_texts_are_read_with_their_scale(rifts):
    cells = {
        "damage": " 2d6 ",
        "range": "1,200 feet (365 m)",
        "capacity": "20",
        "burst_damage": "N/A",
        "pv": "",
    }
    read = read_cells(rifts, "weapon", cells, "MDC")
    assert (read["values"], read["problems"]) == ({"damage": "2D6 M.D.", "range": 1200, "capacity": 20}, {})


@pytest.mark.parametrize(
    ("field", "text", "unit"),
    [
        ("damage", "2D6 or 4D6", "SDC"),
        ("damage", "2D6 M.D.", "SDC"),
        ("damage", "2D6", "special"),
        ("range", "300 feet per level", ""),
        ("capacity", "20 per E-Clip", "MDC"),
        ("type", "energy", ""),
    ],
)
def test_no_request_passes_over_what_cannot_be_read(rifts, field, text, unit):
    read = read_cells(rifts, "weapon", {field: text}, unit)
    assert list(read["problems"]) == [field]
    assert "catalogue file" not in read["problems"][field]
    with pytest.raises(HousebookError) as caught:
        rifts.resolve("convert_damage", {"weapon": {"type": "laser", "damage": "1D6"} | read["values"]})
    assert caught.value.path == f"weapon.{field}"


def test_another_scale_waits_for_its_conversion(rifts):
    waiting = read_cells(rifts, "armor", {"sdc": "50", "ar": "12"}, "MDC")
    assert (list(waiting["problems"]), waiting["rates"]) == (["sdc"], {"ar": 1})
    assert {"name": "power_armor", "field": "sdc", "text": "1 MDC is 5 S.D.C."} in waiting["conversions"]
    chosen = read_cells(rifts, "armor", {"sdc": "50", "ar": "12"}, "MDC", "body_armor")
    assert (chosen["values"], chosen["rates"]) == ({"sdc": 100, "ar": 12}, {"sdc": 2, "ar": 1})
