"""Ages, an ending that the parent sets, bedtime, keepsakes, jokes and siblings."""

from datetime import datetime, timedelta

import pytest

from tests.support import program
from tests.support.scenes import Family, registry
from tests.support.simulation import evenings, simulate
from voice_game.dialogue import asking
from voice_game.dialogue.child import Postcard
from voice_game.dialogue.memory import Memory
from voice_game.dialogue.sitting import Saving
from voice_game.dialogue.stakes import typed
from voice_game.dialogue.states import State
from voice_game.host import Host
from voice_game.storage import family_format

CHILDREN = ("Leo", "Maya")
WAYS = [(game, way) for game, box in registry().games.items() for way in box.variants]


def airport(*said, **request):
    return Family(game="airport", players=CHILDREN, **request).say(*said)


@pytest.mark.parametrize(
    "said", ["Leo is three and Maya is six", "Maya's 6, Leo's 3", "Leo and Maya are three and six"]
)
def test_ages_are_heard_and_remembered(said):
    family = airport(said)
    assert family.memory.ages == {"Leo": 3, "Maya": 6}
    assert family.turn.command == "set_age"
    assert Family().say(said, "yes").memory.ages == {"Leo": 3, "Maya": 6}


@pytest.mark.parametrize("start", [{"ages": (3, 6)}, {}], ids=["an age", "make it easier"])
def test_the_youngest_gets_pictures_more_time_and_a_hint(start):
    family = airport(*([] if start else ["make it easier for Leo"]), "roll", **start)
    assert "oink" in family.speech and family.ask.unhurried
    assert "cat. Pig, or cat?" in family.say("").speech and family.say("okay").turn.chose == "cat"
    assert not family.say("roll").ask.unhurried


def test_the_eldest_gets_more_options_and_sums_and_the_dice_are_the_same():
    assert len(airport("roll", "cat", "roll", ages=(3, 6)).ask.choices) == 3
    aged, plain = (simulate("airport", CHILDREN, 1, "careful", ages=a) for a in ((3, 6), ()))
    sums = [turn.ask.player for turn in aged.turns if turn.ask.kind == "quiz"]
    assert set(sums) == {"blue"} and aged.match.record.steps == plain.match.record.steps


@pytest.mark.parametrize(
    ("said", "minutes"),
    [("we have ten minutes", 10), ("five more minutes", 5), ("we've got half an hour to play", 30)],
)
def test_a_timer_is_set_by_voice(said, minutes):
    before = airport("roll").context.sitting.clock.now
    assert airport("roll", said).context.arrangement.deadline == before + 60 * minutes


@pytest.mark.parametrize(("game", "rules"), [way for way in WAYS if way[0] != "guess"])
def test_a_timed_game_warns_once_gives_equal_turns_and_offers_no_other(game, rules):
    played = simulate(game, 3, 2, rules=rules, minutes=3, join_in=True)
    warnings = [x for turn in played.turns for x in turn.lines if x.text == "Nearly time."]
    assert len(warnings) == 1 and played.minutes < 4 and played.turns[-1].ask is None
    assert played.match.state.turns.taken % 3 == 0 and not played.memory.saves


def test_time_runs_on_through_a_pause():
    now = [datetime(2030, 1, 1)]
    host = Host(airport("we have ten minutes", "roll", "stop").context, clock=lambda: now[0])
    now[0] += timedelta(seconds=700)
    for said in ("keep going", "cat"):
        host.consider(typed(asking.ask(host.context), said))
        turn = host.reply(Saving())
    assert "Nearly time." in [line.text for line in turn.lines]


def test_playing_longer_calls_the_timer_off():
    family = airport(minutes=1, rules="classic")
    assert "Nearly time" in family.speech
    assert "Nearly" not in family.say("play longer", "roll", "cat").speech
    assert family.context.play.match.state.turns.left is None


def test_bedtime_is_soft_and_ends_in_goodnight_and_is_not_remembered():
    played = simulate("pigeon", 2, 1, rules="quick", bedtime=True, join_in=True)
    lines = [line for turn in played.turns for line in turn.lines]
    assert not played.moments and not any("!" in x.text or x.sound == "win" for x in lines)
    assert "Goodnight" in lines[-1].text and played.turns[-1].ask is None
    host = Host(airport("it's bedtime").context)
    kept = host.context.memory.preferences
    assert (host.preferences.volume, host.preferences.speed, kept.volume) == (5, 3, 7)


def test_nobody_is_asked_for_noise_while_a_child_sleeps_and_he_is_not_called_on():
    family, said = airport("leo is asleep", join_in=True, rules="quick", seed=2), ""
    while not family.turn.end:
        assert family.ask.kind != "join_in"
        said += family.say("you pick").speech
    assert "!" not in said and "Open your bag, Leo" not in said and "Leo wins" not in said


def test_a_postcard_comes_in_a_later_game_from_an_animal_that_she_flew():
    first, second = evenings("airport", CHILDREN, 1, 2)
    flown = {e.passenger for e in first.events if e.key() == "souvenir" and e.player == "blue"}
    assert "postcard for" not in first.transcript() and "written to" not in first.transcript()
    post = [
        x.text
        for t in second.turns
        for x in t.lines
        if "written to" in x.text or "A postcard" in x.text
    ]
    [hers] = [text for text in post if "Maya" in text]
    assert any(animal in hers for animal in flown)
    answer = Family(first.memory).say("which animals has Maya met").speech
    assert "Maya has met" in answer and any(animal in answer for animal in flown)


def test_forgetting_needs_its_word_and_leaves_the_name_in_no_file(home):
    options = ["--text", "--game", "airport", "--players", "Leo,Maya", "--ages", "3,6"]
    program.run(
        home, *options, typed="roll\nyou pick\n" * 7 + "start over\nnew game\nairport\nroll\n"
    )
    program.run(home, "--text", "--resume", typed="forget Maya\nyes\nkeep going\n")

    def holders():
        return [p.name for p in home.rglob("*") if p.is_file() and b"Maya" in p.read_bytes()]

    assert {"settings.toml", "family.json", "airport.json.replaced-1"} <= {*holders()}
    (home / "voice-cache").mkdir()
    (home / "voice-cache/sentence.pcm").write_text("Maya")
    program.run(home, "--text", "--resume", typed="forget Maya\nerase\n")
    assert holders() == []
    assert "Leo = 3" in (home / "settings.toml").read_text()
    assert "Back to Airport" in program.run(home, "--text", "--resume").stdout


def test_the_family_file_stays_small_after_a_thousand_games():
    memory = simulate("airport", CHILDREN, 1, join_in=True).memory
    animals = [card.term for card in memory.child("Leo").met + memory.child("Maya").met]
    for game in range(1000):
        for animal in animals:
            card = Postcard("airport", animal, game % 20)
            memory = memory.knowing(memory.child(f"Guest {game % 200}").having_met(card))
    assert len(family_format.encode(memory)) < 30_000
    files = {"family.json": family_format.encode(memory)}
    assert family_format.read(files, Memory(), str).memory.children == memory.children


def test_no_joke_comes_twice_until_all_are_used_whatever_the_game():
    memory, jokes = Memory(), []
    for game in ("airport", "pigeon"):
        family = Family(memory, game=game, players=2)
        for _ in range(22):
            jokes.append(family.say("tell me a joke").turn.lines[0].text)
            assert family.ask.kind == "roll"
        memory = family.memory
    assert len(set(jokes)) == 44


@pytest.mark.parametrize("guess", ["a cow", "the pig", ""])
def test_a_riddle_waits_for_any_guess_and_then_the_question_comes_again(guess):
    family = airport("roll", "tell me a riddle")
    assert family.speech.endswith("Who am I?") and family.ask.kind == "quiz"
    assert "the cow!" in family.say(guess).speech and not family.turn.events
    assert family.ask.choices == ("pig", "cat")
    assert Family().say("a riddle", guess).ask.kind == "setup"


def test_a_quarrel_over_the_turn_gets_the_truth_once():
    family = airport("roll", "she took my go")
    assert "It's Leo's turn" in family.speech
    assert "turn" not in family.say("it's not your turn").speech


@pytest.mark.parametrize(
    ("said", "fitting"), [("i hate you Leo", "cross"), ("i'm scared of the pigeon", "only pretend")]
)
def test_comfort_fits_what_was_said(said, fitting):
    family = Family(game="pigeon", players=CHILDREN).say(said)
    assert fitting in family.speech and family.state is State.ASKING


def test_news_that_was_cut_off_is_said_when_the_game_goes_on():
    family = airport("roll", "cat")
    news = family.turn.lines[1].text
    family.context = family.context.at_the_question(cut_off=True)
    assert news in family.say("stop", "keep going").speech


def test_more_minutes_add_to_the_time_and_are_saved_and_oops_is_never_about_the_timer():
    family = airport("we have ten minutes")
    deadline = family.context.arrangement.deadline
    assert family.say("five more minutes").context.arrangement.deadline == deadline + 300
    family = airport("roll", "we have one minute", "cat")
    assert "Nearly time" in family.speech
    assert family.say("oops").ask.choices == ("pig", "cat")
    family.say("cat", "ten more minutes")
    assert Family(family.memory, start="resume").context.play.match.state.turns.left is None


def test_an_age_stays_with_its_child():
    family = Family(game="airport", players=2).say("red is three", "red is Maya", "no Mia")
    assert family.memory.ages == {"Mia": 3}
    memory = Family(game="airport", players=("Maya", "Leo")).say("roll").memory
    resumed = Family(memory, start="resume", players=CHILDREN, ages=(3, 6))
    assert resumed.memory.ages == {"Leo": 3, "Maya": 6}


def test_forgotten_names_do_not_come_back():
    family = Family(players=CHILDREN).say("Maya is six", "forget Maya and Leo")
    assert "Leo and Maya" in family.speech or "Maya and Leo" in family.speech
    family.say("erase", "start over", "airport", "two", "red", "blue")
    assert family.memory.everyone == [] and family.ask.kind == "roll"
