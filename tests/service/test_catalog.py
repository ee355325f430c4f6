import pytest

from housebook import load
from housebook.service.catalog import catalog
from support.packs import write_pack


@pytest.mark.parametrize(
    ("name", "found"),
    [("the  SENORA", ["Señora"]), ("old-lady", ["Señora"]), ("Señor", []), ("", [])],
)
def test_a_name_finds_only_what_a_request_would_get(tmp_path, name, found):
    pack = write_pack(tmp_path, "shop", "record gun field name: text")
    (pack / "catalog").mkdir()
    entries = "type: gun\nentries: [{name: Señora, aliases: [Old Lady]}, {name: Señora II}]"
    (pack / "catalog/guns.yaml").write_text(entries, encoding="utf-8")
    assert [each["name"] for each in catalog(load(pack), record="gun", name=name)["entries"]] == found
