"""What a parent has chosen stays, and children's names are for the family alone."""

import stat

from tests.support.program import UNPRIVILEGED, run

GAME = ("--text", "--game", "airport", "--seed", 1)


def modes(home):
    found = (path for path in (home, *home.rglob("[!.]*")))
    return {path.name: stat.S_IMODE(path.stat().st_mode) for path in found}


def test_files_are_private_from_the_start_and_a_chosen_mode_is_kept(home):
    home = home / "new"
    run(home, *GAME, "--players", "Ana,Ben", "--log", home / "log", typed="roll\npig\n")
    assert len(modes(home)) > 5 and not any(mode & 0o077 for mode in modes(home).values())
    for name in ("settings.toml", "saves/airport.json", "family.json"):
        (home / name).chmod(0o640)
    run(home, "--text", "--resume", typed="louder\nroll\nyou pick\n")
    assert {modes(home)[n] for n in ("settings.toml", "airport.json", "family.json")} == {0o640}


def test_a_setting_with_a_mistake_is_left_until_it_is_mended(home):
    written = 'names = ["A", "B", "C", "D", "E"]\nvolume = 11\n'
    (home / "settings.toml").write_text(written)
    done = run(home, *GAME, "--players", 2, typed="Red is Maya\nlouder\nslower\n")
    assert (home / "settings.toml").read_text() == f"{written}speed = 3\n"
    assert "`names` was left as it is" in done.stderr


def test_a_home_that_is_a_file_is_named_as_the_cause(home):
    (home / "file").touch()
    done = run(home / "file", *GAME, "--players", 2, typed="roll\n")
    assert "a file where my folder should be" in done.stdout and "full" not in done.stdout
    assert "VOICE_GAME_HOME" in done.stderr


def test_a_game_that_was_kept_is_not_said_to_be_lost_for_the_family_files_sake(home):
    run(home, *GAME, "--players", 2, typed="roll\n")
    home.chmod(0o500)
    done = run(home, "--text", "--resume", typed="pig\ngoodbye\n", command=UNPRIVILEGED)
    assert "can't store names and settings" in done.stdout and "I'll keep your game" in done.stdout
    assert "pig" in (home / "saves/airport.json").read_text().split('"steps"')[1]
