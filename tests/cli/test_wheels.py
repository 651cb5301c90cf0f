"""The pins need no compiler on any system that the manual names."""

import os
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.speakers import CHECKOUT

PYTHONS = ("3.11", "3.12", "3.13", "3.14")
LINUX = {"sys_platform": "linux", "platform_version": "#1 SMP PREEMPT Debian 6.1.0"}


def mac(machine, release):
    version = f"Darwin Kernel Version {release + 9}.6.0: root:xnu-8796.141.3~6/RELEASE"
    target = {"x86_64": "x86_64-apple-darwin", "arm64": "aarch64-apple-darwin"}[machine]
    return target, machine, {"sys_platform": "darwin", "platform_version": version}, release


SYSTEMS = {
    "linux": ("x86_64-manylinux_2_28", "x86_64", LINUX, 0),
    "linux-arm": ("aarch64-manylinux_2_28", "aarch64", LINUX, 0),
    "windows": ("x86_64-pc-windows-msvc", "AMD64", {"sys_platform": "win32"}, 0),
    "windows-on-arm": ("x86_64-pc-windows-msvc", "ARM64", {"sys_platform": "win32"}, 0),
    "intel-mac": mac("x86_64", 13),
    "apple-silicon": mac("arm64", 14),
}
OLDER_MACS = {
    "intel-macos-11": mac("x86_64", 11),
    "intel-macos-12": mac("x86_64", 12),
    "apple-silicon-macos-12": mac("arm64", 12),
    "apple-silicon-macos-13": mac("arm64", 13),
}
OPTIONAL = {"piper-tts", "onnxruntime", "onnx", "pywebrtc-audio"}


def left_out(system, python):
    """The table in docs/devices.md."""
    lacking = set()
    old = system.endswith(("11", "12"))
    if old or (python == "3.14" and system in ("intel-mac", "apple-silicon-macos-13")):
        lacking |= {"piper-tts", "onnxruntime", "onnx"}
    return lacking


def resolve(system, python, pins=True, wheels_alone=True, asked_before=False):
    target, machine, markers, macos = (SYSTEMS | OLDER_MACS)[system]
    markers = markers | {"platform_machine": machine, "python_version": python}
    # uv does not know a target's kernel, so our own markers are worked out as pip would do it.
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    wanted = [
        f"{needed.name}{needed.specifier}"
        for needed in map(Requirement, project["dependencies"])
        if not needed.marker or needed.marker.evaluate(markers)
    ]
    options = ["--python-platform", target, "--python-version", python, "--no-header", "-q"]
    options += ["--no-annotate", *["-c", CHECKOUT / "constraints.txt"] * pins]
    wheels = ["--only-binary", ":all:", "--no-binary", "srt"] * wheels_alone
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--python", sys.executable]
    # Asking the index is slow, and cannot change a pinned answer or one that was just given.
    for source in [["--offline"]] * (pins or asked_before) + [[]]:
        done = subprocess.run(
            [*command, *options, *wheels, *source],
            input="\n".join(wanted),
            env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": f"{macos or 13}.0"},
            capture_output=True,
            text=True,
        )
        if done.returncode == 0:
            break
    assert done.returncode == 0, f"{system}, Python {python}: {done.stderr}"
    return dict(line.split("==") for line in done.stdout.split())


def pinned():
    lines = (CHECKOUT / "constraints.txt").read_text().splitlines()
    return {canonicalize_name(Requirement(line).name) for line in lines if line[0] != "#"}


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_pins_resolve_with_wheels_alone(system, python):
    names = set(resolve(system, python))
    assert OPTIONAL - names == left_out(system, python)
    # pyobjc fixes the versions of its own parts, and pyproject.toml that of Vosk.
    assert {name for name in names - pinned() if not name.startswith("pyobjc-")} == {"vosk"}


@pytest.mark.parametrize("python", ["3.12", "3.14"])
@pytest.mark.parametrize("system", OLDER_MACS)
def test_an_older_mac_needs_no_compiler_either(system, python):
    assert OPTIONAL - set(resolve(system, python)) == left_out(system, python)


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("system", SYSTEMS)
def test_an_install_as_a_tool_has_no_pins_and_still_picks_only_wheels(system, python):
    free = resolve(system, python, pins=False, wheels_alone=False)
    assert resolve(system, python, pins=False, asked_before=True) == free
