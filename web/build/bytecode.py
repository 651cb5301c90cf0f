"""Compiles the modules that the app imports, which a phone would otherwise do at every start.

It writes the standard library with those modules compiled, and the wheels' `__pycache__` folders.
"""

import py_compile
import site
import sys
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

PACKAGES = Path(site.getsitepackages()[0])


def compiled(name: str, source: bytes) -> bytes:
    Path("/tmp/source.py").write_bytes(source)
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile("/tmp/source.py", "/tmp/code", name, True, invalidation_mode=unchecked)
    return Path("/tmp/code").read_bytes()


def write(path: str, files: dict[str, bytes]) -> None:
    with ZipFile(path, "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED, 1)


for wheel in Path("/wheels").iterdir():
    ZipFile(wheel).extractall(PACKAGES)
import_module("voice_game.browser.app").load_registry()
imported = {getattr(module, "__file__", None) or "" for module in [*sys.modules.values()]}

[library] = [ZipFile(path) for path in sys.path if path.endswith(".zip")]
standard = {name: library.read(name) for name in library.namelist()}
for name in [name for name in standard if f"{library.filename}/{name}" in imported]:
    standard[f"{name}c"] = compiled(name, standard.pop(name))
write("/tmp/python_stdlib.zip", standard)

ours = [str(path.relative_to(PACKAGES)) for path in PACKAGES.rglob("*.py") if str(path) in imported]
write(
    "/tmp/bytecode.zip",
    {cache_from_source(name): compiled(name, (PACKAGES / name).read_bytes()) for name in ours},
)
