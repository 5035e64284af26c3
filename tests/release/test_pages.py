import pytest

from tests.support.manual import run_page


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_commands_of_a_page_print_what_it_says(page, tmp_path, server):
    assert len(run_page(page, tmp_path, server.url)) > 3
