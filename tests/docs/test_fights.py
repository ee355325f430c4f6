from support.docs import run_page


def test_the_page_on_fights_works_as_shown(tmp_path):
    assert run_page("docs/fights.md", tmp_path) == 4
