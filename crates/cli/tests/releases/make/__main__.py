"""Usage: python3 crates/cli/tests/releases/make PROGRAMS OUT

Has the `teban` and `nim` in the folder PROGRAMS write a fixture to the new folder OUT.
Run it in a checkout of the same release. It needs pg_dump and the Python SDK's dependencies.
"""

import json
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

import competition
import scenes
from server import HOST, Json, Server, exchange, wait_until

ROOT = Path(__file__).resolve().parents[5]
KITS = ROOT / "games/skills/kits"
SDK_PATH = {"PYTHONPATH": str(ROOT / "sdk/python/src"), "PYTHONDONTWRITEBYTECODE": "1"}
FOLDER_FILES = ("jwt-secret", "service-secret", "postgres/password")
EXPORTS = {
    "jsonl": ["--format=jsonl"],
    "parquet": ["--format=parquet"],
    "share": ["--format=jsonl", "--game=shogi", "--partition=1/3"],
}
WEBHOOK_SECRET = "whsec_" + "A" * 32
# Only psql reads a line that begins with a backslash, and that setting needs Postgres 17.
NOT_PORTABLE = ("\\", "--", "SET transaction_timeout")


def save(path: Path, rows: Iterable[Json]) -> None:
    lines = (json.dumps(row, ensure_ascii=False, separators=(",", ":")) + "\n" for row in rows)
    path.write_text("".join(lines))


def run_jobs(server: Server, out: Path) -> None:
    for name, flags in EXPORTS.items():
        server.command("replay", "export", "--out", out / "exports" / name, *flags)
    save(out / "exports.jsonl", ({"folder": name, "flags": EXPORTS[name]} for name in EXPORTS))
    server.command("replay", "stats", "--checkpoint", out / "stats-checkpoint.json")
    verified = out / "verify-checkpoint.json"
    server.command("replay", "verify", "--incremental", "--game=shogi", "--checkpoint", verified)
    # From the end of the log, there is nothing to post.
    webhook = ["--to=http://127.0.0.1:1", f"--secret={WEBHOOK_SECRET}", "--kind=time_added"]
    webhook += ["--from-now", "--once"]
    server.command("replay", "forward", *webhook, "--checkpoint", out / "forward-checkpoint.json")
    for lock in out.glob("*.lock"):
        lock.unlink()


def reads(server: Server, events: list[Json]) -> Iterable[Json]:
    """Reads whose answers never change, without the fields that each build derives anew."""
    served = (event for event in events if event["game"] != "raffle")
    for match_id, version in {event["matchId"]: event["version"] for event in served}.items():
        match = server.get(match_id, version)
        match["position"] = {"text": match["position"]["text"]}
        # Who is shown a fork's source is a matter of access, not of storage.
        match.pop("fork", None)
        request = {"matchId": match_id, "version": version}
        yield exchange(HOST, "MatchService/GetMatch", request, {"match": match})

    lists: list[tuple[str, Json]] = [
        ("stranger", {}),
        ("cy", {"playerId": "cy"}),
        ("ann", {"playerName": "gote h"}),
        (HOST, {"toDate": "2023-12-31"}),
        (HOST, {"game": "blokus", "status": "MATCH_STATUS_FINISHED"}),
    ]
    for caller, filters in lists:
        request = {**filters, "pageSize": 500}
        found = server.call(caller, "MatchService/ListMatches", request)["matches"]
        kept = ("matchId", "variant", "outcome")
        found = [{key: match[key] for key in kept if key in match} for match in found]
        yield exchange(caller, "MatchService/ListMatches", request, {"matches": found})

    request = {"playerIds": ["ann", "bo"]}
    names = server.call("bo", "PlayerService/GetPlayers", request)
    yield exchange("bo", "PlayerService/GetPlayers", request, names)


def store_log(server: Server, out: Path) -> None:
    server.call("ann", "PlayerService/SetDisplayName", {"displayName": "Ann 杏"})
    for scene in (scenes.private_match, scenes.four_players, scenes.bots, scenes.deadlines):
        scene(server)
    for scene in (competition.removals, competition.terms, competition.secrets):
        scene(server)
    run_jobs(server, out)
    for scene in (scenes.shogi_endings, scenes.other_games, scenes.variants, scenes.imports):
        scene(server)
    next_calls = scenes.unfinished(server)

    events = server.feed()
    save(out / "writes.jsonl", server.writes)
    save(out / "reads.jsonl", reads(server, events))
    for event in events:
        # A kit's text is long, and verification shows that it is whole.
        event.get("matchCreated", {}).get("setup", {}).pop("content", None)
    save(out / "events.jsonl", events)
    save(out / "stats.jsonl", [server.command("replay", "stats")])

    flags = ["--no-owner", "--no-privileges", "--rows-per-insert=1000"]
    dump = subprocess.check_output(["pg_dump", *flags, server.database_url], text=True)
    lines = [line for line in dump.splitlines() if line and not line.startswith(NOT_PORTABLE)]
    (out / "log.sql").write_text("\n".join(lines) + "\n")

    next_writes = []
    for caller, method, request in next_calls:
        answer = server.call(caller, f"MatchService/{method}", request)
        status = {"status": answer["events"][-1]["status"]}
        next_writes.append(exchange(caller, f"MatchService/{method}", request, status))
    save(out / "next.jsonl", next_writes)


def store_kits(server: Server, out: Path) -> None:
    """A copy of each built-in kit stands for a user's own, which uses today's libraries."""
    (out / "kits").mkdir()
    shutil.copy(KITS / "LICENSE.simaple.txt", out / "kits")
    runs = []
    for source in sorted(KITS.glob("*.kit")):
        kit = Path(shutil.copy(source, out / "kits"))
        plan = kit.with_suffix(".plan")
        server.command("skills", "run", kit, "--fight-ms=20000", "--out", plan)
        damage = server.command("skills", "run", kit, plan)["total_damage"]
        runs.append({"kit": kit.stem, "total_damage": damage})
    save(out / "kits.jsonl", runs)


def free_address() -> str:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return f"127.0.0.1:{listener.getsockname()[1]}"


def main(programs: Path, out: Path) -> None:
    out.mkdir()
    with ExitStack() as stack:
        data_dir = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        addresses = [free_address(), free_address()]
        raffle = Path(__file__).with_name("raffle.py")
        commands = [[str(programs / "nim"), "--listen"], [sys.executable, str(raffle)]]
        for command, address in zip(commands, addresses, strict=True):
            rules = stack.enter_context(subprocess.Popen([*command, address], env=SDK_PATH))
            stack.callback(rules.terminate)
        server = Server(programs, data_dir, [f"http://{address}" for address in addresses])
        stack.enter_context(server.process)
        stack.callback(server.process.terminate)
        wait_until(
            lambda: {"nim", "raffle"} < {game["id"] for game in server.command("games")["games"]}
        )

        store_log(server, out)
        store_kits(server, out)
        for name in FOLDER_FILES:
            (out / "folder" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(data_dir / name, out / "folder" / name)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
