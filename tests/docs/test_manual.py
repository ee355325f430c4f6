import re

import pytest

from support.docs import ROOT, run_page
from support.public_names import public_names

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("examples/**/*.md"))]


def prose(page):
    return re.sub(r"^```.*?^```$", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_the_readme_runs(tmp_path):
    assert run_page("README.md", tmp_path) == 3


def test_the_readme_lists_every_page():
    assert [
        page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in prose(PAGES[0])
    ] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_commands_that_no_test_can_run_name_real_flags():
    """Such as `serve` on a public address."""
    text = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    mentions = re.findall(r"(?:^|`)(housebook (?:foundry )?[a-z]+|rulecheck)\b([^`\n]*)", text, re.MULTILINE)
    used = {f"{command} {flag}" for command, rest in mentions for flag in re.findall(r"--[\w-]+", rest)}
    assert "housebook serve --tls-cert" in used
    assert used - set(public_names("commands")) == set()
