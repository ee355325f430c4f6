import os
import subprocess
import sys

import pytest

from housebook.service.launcher import launcher_for


def test_on_windows():
    launcher = launcher_for("win32", r"C:\Users\Zoë 100%\python.exe")
    assert launcher.name == "start.bat"
    assert launcher.text.split("\r\n")[2:] == [
        "chcp 65001 >nul",
        'pushd "%~dp0"',
        r'"C:\Users\Zoë 100%%\python.exe" -P -m housebook start .',
        "if %errorlevel% neq 0 pause",
        "",
    ]


def test_a_mac_differs_from_linux_only_in_the_name():
    mac, linux = (launcher_for(each, "/opt/my python/python3") for each in ("darwin", "linux"))
    assert (mac.name, linux.name) == ("start.command", "start.sh")
    assert mac.text == linux.text
    assert "'/opt/my python/python3' -P -m housebook start ." in mac.text


@pytest.mark.skipif(os.name == "nt", reason="needs a Unix shell")
@pytest.mark.parametrize("status", [0, 3])
def test_the_window_waits_only_after_a_failure(tmp_path, status):
    folder = tmp_path / "Zoë's $table"
    folder.mkdir()
    python = folder / "a python"
    python.write_text(f'#!/bin/sh\npwd -P\necho "$@"\nexit {status}\n')
    python.chmod(0o755)
    (folder / "start.sh").write_text(launcher_for(sys.platform, str(python)).text, encoding="utf-8")
    done = subprocess.run(["sh", folder / "start.sh"], input="\n", capture_output=True, encoding="utf-8")
    waiting = "Press Enter to close this window. " if status else ""
    assert done.stdout == f"{folder.resolve()}\n-P -m housebook start .\n{waiting}"
    assert done.returncode == status
