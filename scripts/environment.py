"""Makes the virtual environment for the start scripts of every system.

    python scripts/environment.py FOLDER [EXTRA]

It installs only when the requirements have changed, so later starts work offline. Any Python 3.6
or later gets as far as being told that it is too old.
"""

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
OLDEST = (3, 11)

# What pip prints, and what to do about it. The first match wins, because pip goes on to say of
# any index that it could not read that no version was found.
CAUSES = (
    (r"No space left|Errno 28|not enough space", "The disk is full. Free about 1 GB."),
    (
        r"Permission denied|Read-only file system|Access is denied",
        "A folder cannot be written to. Move the project, or name another folder in VENV.",
    ),
    (
        r"CERTIFICATE_VERIFY_FAILED",
        "The package index's certificate was refused. Check the clock, and any proxy.",
    ),
    (
        r"Retry\(total=0|ConnectionError|ProxyError|timed out|Connection refused|Could not fetch",
        "The package index could not be reached. Check the connection.",
    ),
    (
        r"No matching distribution|ResolutionImpossible",
        "A package has no ready-made build for this Python ({python}). Use a 64-bit Python from "
        "3.11 to 3.14, and name it in PYTHON.",
    ),
)


def main(folder: str, extra: str = "") -> None:
    venv = Path(folder)
    python = venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    requirements = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    wanted = hashlib.sha256(b"".join([bytes(ROOT), *requirements])).hexdigest()
    stamps = [venv / "installed", *([venv / f"installed-{extra}"] if extra else [])]
    if python.exists() and stamps[-1].exists() and stamps[-1].read_text() == wanted:
        return
    if sys.version_info < OLDEST:
        sys.exit(
            f"voice-game needs Python 3.11 or later, and this is {platform.python_version()}. "
            "Install a newer one, or name it in PYTHON."
        )
    print(f"Setting up {venv}", file=sys.stderr)
    # An environment keeps the Python that made it, so naming another must start it afresh. One
    # that somebody else made is used as it is.
    maker, release = venv / "made-with", "{}.{}".format(*sys.version_info)
    outdated = maker.exists() and not (python.exists() and maker.read_text() == release)
    if outdated or not python.exists():
        ours = outdated or not venv.exists()
        try:
            attempt(f"Making {venv}", sys.executable, "-m", "venv", *["--clear"] * outdated, folder)
        except BaseException:
            # Debian's Python, without python3-venv, leaves half of one.
            if ours:
                shutil.rmtree(folder, ignore_errors=True)
            raise
        if ours:
            maker.write_text(release)
    # Vosk needs srt, which is plain Python but has no wheel. Nothing else may be built.
    wheels = ["--only-binary", ":all:", "--no-binary", "srt"]
    pip = [str(python), "-m", "pip", "install", "-q", "--disable-pip-version-check", *wheels]
    project = f"{ROOT}[{extra}]" if extra else str(ROOT)
    attempt("Installing", *pip, "-c", str(ROOT / "constraints.txt"), "-e", project)
    for stamp in stamps:
        stamp.write_text(wanted)


def attempt(job: str, *command: str) -> None:
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    if done.returncode:
        output = done.stdout.decode(errors="replace").strip()
        cause = next(
            (fix for sign, fix in CAUSES if re.search(sign, output)), "The cause is above."
        )
        this = f"{platform.python_version()}, {platform.system()} {platform.machine()}"
        sys.exit(f"{output}\n\n{job} failed. {cause.format(python=this)}")


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
