import re

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import sync_playwright

from tests.support.phone import chromium
from tests.support.scenes import SCENES
from tests.support.speakers import CHECKOUT
from voice_game.dialogue.machine import diagram
from voice_game.language.intent import Kind
from voice_game.language.reading import understand


def test_the_state_diagram_is_drawn_from_the_table():
    assert diagram() in (CHECKOUT / "docs/architecture.md").read_text()


def test_what_the_manual_says_you_can_say_is_understood():
    menus = [
        SCENES[scene]().ask.vocabulary for scene in ("passenger", "ticket", "after the forest")
    ]
    rows = (CHECKOUT / "docs/what-you-can-say.md").read_text().splitlines()
    phrases = [
        p for row in rows if row.startswith('| "') for p in re.findall('"(.*?)"', row.split("|")[1])
    ]
    assert len(phrases) > 30
    for phrase in phrases:
        assert {understand(phrase, menu).kind for menu in menus} & {Kind.COMMAND, Kind.ABOUT}, (
            phrase
        )


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_what_you_can_say_prints_on_one_page_for_the_glove_box(paper):
    text = (CHECKOUT / "docs/what-you-can-say.md").read_text()
    style = "<style>@page {margin: 15mm} body, td, th {font: 10pt sans-serif}</style>"
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(**chromium()).new_page()
        page.set_content(style + MarkdownIt().enable("table").render(text))
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_links_lead_somewhere():
    for page in (CHECKOUT / "README.md", *CHECKOUT.glob("docs/*.md")):
        for link in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text()):
            assert (page.parent / link).exists(), (page, link)
