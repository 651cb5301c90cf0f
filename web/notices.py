"""The notices that the site owes for what it carries."""

import json
import zipfile
from collections.abc import Iterator
from pathlib import Path

WEB = Path(__file__).resolve().parent
_LICENCES = ("LICENSE*", "LICENCE*")


def notices(vosk_model: Path, wheels: Path) -> str:
    parts = [
        (WEB / "notices.txt").read_text("utf-8"),
        *(f"Vosk's model\n\n{file.read_text('utf-8')}" for file in vosk_model.glob("README")),
        *_of_wheels(wheels),
        *_of_packages(),
    ]
    return f"\n\n{'-' * 72}\n\n".join(part.strip() for part in parts) + "\n"


def _of_wheels(folder: Path) -> Iterator[str]:
    for wheel in sorted(folder.glob("*.whl")):
        with zipfile.ZipFile(wheel) as archive:
            texts = (
                archive.read(name).decode() for name in archive.namelist() if "LICENSE" in name
            )
            yield "\n\n".join([" ".join(wheel.name.split("-")[:2]), *texts])


def _of_packages() -> Iterator[str]:
    locked = json.loads((WEB / "package-lock.json").read_text("utf-8"))["packages"]
    for folder in (WEB / name for name, entry in locked.items() if name and not entry.get("dev")):
        about = json.loads((folder / "package.json").read_text("utf-8"))
        author = about.get("author", "its contributors")
        author = author["name"] if isinstance(author, dict) else author
        texts = (file.read_text("utf-8") for name in _LICENCES for file in folder.glob(name))
        title = f"{about['name']} {about['version']}, by {author}: {about['license']}"
        yield "\n\n".join([title, *texts])
