import re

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


def test_links_lead_somewhere():
    for page in (CHECKOUT / "README.md", *CHECKOUT.glob("docs/*.md")):
        for link in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text()):
            assert (page.parent / link).exists(), (page, link)
