"""The manual's generated pages are current, and its links lead somewhere."""

import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

from tests.manual.reference import FOLDER, pages

ROOT = Path(__file__).parents[2]
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [*(ROOT / name for name in ("README.md", "CONTRIBUTING.md", "CHANGELOG.md")), *MANUAL]


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them of the headings."""
    for opening, heading in zip(tokens(page), tokens(page)[1:], strict=False):
        if opening.type == "heading_open":
            words = "".join(part.content for part in heading.children)
            yield re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")


def links(page):
    """The file and the anchor of each relative link or picture."""
    for part in (part for token in tokens(page) for part in token.children or ()):
        if address := part.attrs.get("href") or part.attrs.get("src"):
            scheme, _, path, _, anchor = urlsplit(unquote(address))
            if not scheme:
                yield (page.parent / path).resolve() if path else page, anchor


def test_the_reference_is_what_the_code_says():
    kept = {page.name: page.read_text(encoding="utf-8") for page in FOLDER.iterdir()}
    assert kept == pages(), "The code has changed: run `make docs`."


def test_every_link_leads_to_a_file_and_a_heading_that_exist():
    broken = [
        f"{page.relative_to(ROOT)}: {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert not broken


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    assert set(MANUAL) <= {target for target, _ in links(ROOT / "README.md")}
    shown = {target for page in PAGES for target, _ in links(page)}
    assert set((ROOT / "docs").rglob("*.png")) <= shown
