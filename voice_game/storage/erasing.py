"""Takes a child out of every file, in one pass, and finds any that may still hold her.

Nothing here reads or writes. The settings are left to the medium, which knows their format.
"""

import json
import re
from collections.abc import Iterator, Sequence
from functools import reduce

from voice_game.dialogue.child import key
from voice_game.dialogue.memory import with_name
from voice_game.narration.voicing import written
from voice_game.storage import save_format
from voice_game.storage.family_format import FAMILY, VERSION
from voice_game.storage.medium import Change, Files, Kept, Trouble
from voice_game.storage.save_format import MAX_SAVE_BYTES, NewerSave

# A phone keeps a parent's recording of a name here, under the name's key.
OWN_NAMES = "names/"
ADVICE = "Mend that file and ask again, or delete it."


def changes(files: Files, names: Sequence[str]) -> Iterator[Change]:
    yield from (Change(f, None) for name in names if (f := OWN_NAMES + key(name)) in files)
    for file, data in files.items():
        ours = file.startswith(("saves/", FAMILY)) or ".damaged-" in file
        if not (ours and isinstance(data, bytes) and len(data) <= MAX_SAVE_BYTES):
            continue
        if (erased := _without(file, data, names)) != data:
            yield Change(file, erased)


def holders(kept: Kept, names: Sequence[str]) -> list[str]:
    """A file that cannot be opened may hold anything, so it counts."""
    keys = {*map(key, names)}
    found = [change.name for change in changes(kept.files, names)]
    for file, data in kept.files.items():
        if isinstance(data, Trouble) or len(data) > MAX_SAVE_BYTES:
            found.append(file)
        elif file.startswith("settings.") and ".damaged-" not in file:
            uncommented = re.sub(rb"(?m)^\s*#.*", b"", kept.muddled.replace(b"\0", b""))
            listed = keys & {*map(key, (*kept.preferences.names, *kept.ages))}
            found += [file] * bool(listed or _mentions(names).search(uncommented))
        elif _mentions(names).search(data) and _is_newer(file, data):
            found.append(file)
    return found


def _without(file: str, data: bytes, names: Sequence[str]) -> bytes:
    try:
        if file.startswith(FAMILY):
            return data if _is_newer(file, data) else _family_without(data, {*map(key, names)})
        record, order = save_format.decode(data)
    except NewerSave:
        return data
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        # What cannot be read is kept for mending, with only the name struck out.
        return _mentions(names).sub(b"", data)
    erased = reduce(lambda record, name: with_name(record, name, None), names, record)
    return data if erased == record else save_format.encode(erased, order)


def _family_without(data: bytes, keys: set[str]) -> bytes:
    family = json.loads(data)
    rest = {
        "party": [
            [colour, name] for colour, name in family["party"] if key(name or colour) not in keys
        ],
        "names": [name for name in family["names"] if key(name) not in keys],
        "children": {
            n: kept for n, kept in family.get("children", {}).items() if key(n) not in keys
        },
    }
    unchanged = all(family.get(part, {}) == kept for part, kept in rest.items())
    return data if unchanged else json.dumps(family | rest).encode()


def _is_newer(file: str, data: bytes) -> bool:
    try:
        if file.startswith(FAMILY):
            return bool(json.loads(data)["version"] > VERSION)
        save_format.decode(data)
    except NewerSave:
        return True
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    return False


def _mentions(names: Sequence[str]) -> re.Pattern[bytes]:
    """As a person types a name, and as JSON escapes it."""
    forms = {form for name in map(written, names) for form in (name, json.dumps(name)[1:-1])}
    either = b"|".join(re.escape(form.encode()) for form in sorted(forms))
    return re.compile(rb"(?<![A-Za-z])(?:%s)(?![A-Za-z])" % either, re.IGNORECASE)
