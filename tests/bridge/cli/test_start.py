"""`housebook` with no arguments, as far as that needs no browser."""

import re
import stat
import sys
from pathlib import Path

import pytest

from support.bridge import CallFailed, Client, Started
from support.packs import write_pack

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Sets the home folder as Linux has it.")


def refusal(client, method, **params):
    with pytest.raises(CallFailed) as caught:
        client.call(method, **params)
    return caught.value.data["code"]


def test_the_workbench_alone_makes_and_opens_packs(tmp_path):
    shelf = tmp_path / "Documents/Housebook"
    with Started([sys.executable, "-m", "housebook"], tmp_path) as bridge:
        # The command line names a private file, which holds a code for one use and is gone after it.
        note = Path(bridge.link().removeprefix("file://"))
        assert stat.S_IMODE(note.stat().st_mode) == 0o600
        assert bridge.token not in note.read_text()
        [code] = re.findall(r"#code=(\w+)", note.read_text())
        with (
            Client(bridge.url, origin=bridge.http) as page,
            bridge.client(origin="http://localhost:30000") as foundry,
        ):
            assert page.call("hello", protocol=1, code=code)["token"] == bridge.token
            assert not note.exists()

            other = write_pack(tmp_path / "else where", "other", "action wait")
            assert refusal(foundry, "new_pack", name="x", game="palladium") == "forbidden"
            assert refusal(foundry, "open_pack", folder=str(other)) == "forbidden"
            assert refusal(foundry, "packs") == "forbidden"
            assert refusal(foundry, "describe") == "no-pack"
            for name in ("", "../up", "a/b", ".hidden", "NUL", "x" * 61):
                assert refusal(page, "new_pack", name=name, game="palladium") == "bad-params"
            assert refusal(page, "new_pack", name="Palladium", game="feng-shui") == "already-exists"
            assert refusal(page, "new_pack", name="x", game=str(other)) == "unknown-pack"
            assert not shelf.exists()

            with bridge.client(origin=bridge.http) as reloaded:
                reloaded.send("new_pack", name=" Zoë's table ", game="feng-shui")
                reloaded.call("cancel", id=0)  # Once this is answered, the pack is being made.
            assert foundry.notification()["params"]["packs"] == ["feng-shui", "Zoë's table"]
            assert "rulecheck" not in (shelf / "Zoë's table/house.rules").read_text()
            assert refusal(page, "new_pack", name="zoë's table", game="feng-shui") == "already-exists"
            assert [each["folder"] for each in page.call("packs")["packs"]] == [str(shelf / "Zoë's table")]

            broken = write_pack(tmp_path / "else where", "broken", "rule")
            assert refusal(page, "open_pack", folder=str(broken))
            assert refusal(page, "open_pack", folder="nowhere") == "unknown-pack"
            assert foundry.call("hello")["packs"][-1] == "Zoë's table"

            page.call("open_pack", folder='"~/else where/other"')
            assert foundry.notification()["params"]["packs"] == ["other"]
            (other / "main.rules").write_text("action wait\naction rest")
            foundry.notification()
            assert len(foundry.call("describe")["actions"]) == 2
    assert not any(bridge.token in line for line in bridge.output)
