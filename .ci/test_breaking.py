"""Runs breaking.py on a small contract that is released and then changed."""

import subprocess
import sys
from pathlib import Path

import pytest

FILES = {
    "log": """
        message Event { int32 version = 1; int32 seat = 2; Ending ending = 3; }
        message Ending { Reason reason = 1; }
        enum Reason { REASON_UNSPECIFIED = 0; REASON_MATE = 1; }""",
    "history": """
        message MatchSummary { string game = 1; }
        message PollRequest { int32 limit = 1; int32 limit_bytes = 2; }""",
}
UNRELEASED = "## Unreleased\n\n### Breaking changes\n\n"
GONE = "- `PollRequest.limit` is gone.\n"


def check(root: Path, old: str, new: str, changelog: str) -> subprocess.CompletedProcess[str]:
    def write(old: str, new: str) -> None:
        for name, body in FILES.items():
            header = f'syntax = "proto3"; package teban.{name}.v1;'
            (root / f"proto/{name}.proto").write_text(header + body.replace(old, new))

    for folder in ("proto", ".ci"):
        (root / folder).mkdir()
    write("", "")
    subprocess.run(["buf", "build", "proto", "-o", ".ci/released.binpb"], cwd=root, check=True)
    assert any(old in body for body in FILES.values())
    write(old, new)
    (root / "CHANGELOG.md").write_text(changelog)
    script = Path(__file__).with_name("breaking.py")
    command = [sys.executable, str(script), str(root)]
    return subprocess.run(command, check=False, capture_output=True, text=True)


def test_an_addition_needs_no_entry(tmp_path: Path) -> None:
    run = check(tmp_path, "int32 seat = 2;", "int32 seat = 2; bool late = 4;", UNRELEASED)
    assert run.returncode == 0, run.stderr


def test_a_recorded_break_passes(tmp_path: Path) -> None:
    run = check(tmp_path, "int32 limit = 1;", "", UNRELEASED + GONE)
    assert run.returncode == 0, run.stderr


@pytest.mark.parametrize(
    "changelog",
    [
        UNRELEASED,
        UNRELEASED + "- `PollRequest.limit_bytes` is gone.\n",
        UNRELEASED + "- `PollRequest` is smaller.\n- `limit` is gone.\n",
        UNRELEASED + "### Fixed\n\n" + GONE,
        UNRELEASED + "## 0.2.0\n\n### Breaking changes\n\n" + GONE,
    ],
)
def test_an_unrecorded_break_fails(tmp_path: Path, changelog: str) -> None:
    run = check(tmp_path, "int32 limit = 1;", "", changelog)
    assert run.returncode == 1
    assert "Name `PollRequest` and `limit`" in run.stderr


def test_a_stored_field_may_be_renamed_with_an_entry(tmp_path: Path) -> None:
    run = check(tmp_path, "seat", "place", UNRELEASED + "- `Event.seat` is now `place`.\n")
    assert run.returncode == 0, run.stderr


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("int32 seat = 2;", "reserved 2;"),
        ("int32 seat", "sint32 seat"),
        ("int32 seat", "repeated int32 seat"),
        ("version = 1; int32 seat = 2", "version = 2; int32 seat = 1"),
        ("REASON_MATE = 1", "REASON_MATE = 2"),
        ("string game", "int32 game"),
    ],
)
def test_no_entry_excuses_a_break_of_stored_bytes(tmp_path: Path, old: str, new: str) -> None:
    entry = "- `Event.seat`, `version`, `Reason.REASON_MATE` and `MatchSummary.game` changed.\n"
    run = check(tmp_path, old, new, UNRELEASED + entry)
    assert run.returncode == 1
    assert "no changelog can excuse" in run.stderr


def test_a_contract_that_does_not_compile_fails(tmp_path: Path) -> None:
    assert check(tmp_path, "int32 limit =", "limit =", UNRELEASED + GONE).returncode == 1
