"""Usage: breaking.py [REPOSITORY]

Fails on a break of the released contracts that CHANGELOG.md does not record, and on any change
that would change the meaning of stored bytes. It needs buf.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# Postgres holds these, and so every type that they contain.
STORED = (".teban.log.v1.Event", ".teban.history.v1.MatchSummary")
BUF_FOUND_BREAKS = 100


def breaks(proto: Path, released: Path) -> list[str]:
    command = ["buf", "breaking", str(proto), "--against", str(released), "--error-format=json"]
    run = subprocess.run(command, check=False, stdout=subprocess.PIPE, text=True)
    if run.returncode != BUF_FOUND_BREAKS:
        run.check_returncode()
    return [json.loads(line)["message"] for line in run.stdout.splitlines()]


def subject(message: str) -> set[str]:
    """The names in buf's message that say what broke, such as a field and its message."""
    what = re.split(r" (?:changed|was deleted|moved)\b", message)[0]
    return {name for name in re.findall(r'"([^"]+)"', what) if not name.isdigit()}


def section(text: str, heading: str) -> str:
    level = heading.split()[0]
    found = re.search(rf"^{heading}\n(.*?)(?=^{level} |\Z)", text, re.MULTILINE | re.DOTALL)
    return found[1] if found else ""


def is_recorded(names: set[str], changelog: str) -> bool:
    entries = section(section(changelog, "## Unreleased"), "### Breaking changes")
    for entry in re.split(r"^- ", entries, flags=re.MULTILINE)[1:]:
        code = " ".join(re.findall(r"`([^`]+)`", entry))
        if names and all(re.search(rf"\b{re.escape(name)}\b", code) for name in names):
            return True
    return False


def types_of(source: Path) -> dict[str, Json]:
    """Every message and enum, by its full name."""

    def within(scope: str, parent: Json) -> Iterator[tuple[str, Json]]:
        for key in ("messageType", "nestedType", "enumType"):
            for child in parent.get(key, []):
                yield f"{scope}.{child['name']}", child
                yield from within(f"{scope}.{child['name']}", child)

    image = subprocess.check_output(["buf", "build", str(source), "-o", "-#format=json"])
    files = json.loads(image)["file"]
    return dict(named for file in files for named in within(f".{file['package']}", file))


def members(message_or_enum: Json) -> dict[int, Json]:
    listed = message_or_enum.get("field", []) + message_or_enum.get("value", [])
    return {member["number"]: member for member in listed}


def encoding(member: Json) -> tuple[object, ...]:
    is_in_oneof = "oneofIndex" in member and not member.get("proto3Optional")
    return member.get("type"), member.get("label"), is_in_oneof


def stored_breaks(old: dict[str, Json], new: dict[str, Json]) -> Iterator[str]:
    """Compares by number, not name. Unlike buf's WIRE rules, it refuses to reserve a field."""
    pending = [(name, name) for name in STORED]
    seen = set(pending)
    while pending:
        old_name, new_name = pending.pop()
        new_members = members(new.get(new_name, {}))
        numbers = {member["name"]: number for number, member in new_members.items()}
        for number, old_member in members(old[old_name]).items():
            member_name = f"{old_name[1:]}.{old_member['name']}"
            if number not in new_members or numbers.get(old_member["name"], number) != number:
                yield f"{member_name} no longer has the number {number}."
            elif encoding(old_member) != encoding(new_members[number]):
                yield f"{member_name} has another type."
            elif (
                "typeName" in old_member
                and (pair := (old_member["typeName"], new_members[number]["typeName"])) not in seen
            ):
                seen.add(pair)
                pending.append(pair)


def problems(repository: Path) -> Iterator[str]:
    proto, released = repository / "proto", repository / ".ci/released.binpb"
    for problem in stored_breaks(types_of(released), types_of(proto)):
        yield f"{problem} Released logs hold it, so no changelog can excuse that."
    changelog = (repository / "CHANGELOG.md").read_text()
    for message in breaks(proto, released):
        if not is_recorded(subject(message), changelog):
            names = " and ".join(f"`{name}`" for name in sorted(subject(message)))
            yield f"{message} Name {names} in one unreleased breaking change of CHANGELOG.md."


if __name__ == "__main__":
    root = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1]
    sys.exit("\n".join(problems(root)) or None)
