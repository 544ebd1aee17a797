"""The manual's examples run, and its links lead somewhere."""

import re

import pytest

from scripts.harness import ROOT
from tests.programs import run_example

PAGES = [*sorted(ROOT.glob("*.md")), ROOT / "data/README.md", *sorted(ROOT.glob("docs/**/*.md"))]
pytestmark = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def test_examples_print_what_their_comments_say(page, capsys):
    for code in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        run_example(code)
        printed = capsys.readouterr().out
        assert printed
        for promised in re.findall(r"\)  # (\d+(?:\.\d+)?)(?:\.\.\.)?$", code, re.MULTILINE):
            assert promised in printed


def test_links_lead_to_files(page):
    for target in re.findall(r"\]\((?!https?:)([\w./-]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target
