"""The statements of docs/export.md take an erased id out of an export."""

import re
from pathlib import Path

import duckdb
import pytest
from own_server import Server

PAGE = (Path(__file__).parents[2] / "docs/export.md").read_text()
SECTION = PAGE.split("## Applying an erasure")[1]


def rows(query: str) -> list[tuple[object, ...]]:
    return duckdb.sql(query).fetchall()


def test_the_documented_statements_erase_a_player_from_every_part(
    server: Server, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)

    def export() -> None:
        for index in range(2):
            server.teban("replay", "export", "--out=export", f"--partition={index}/2")

    # The export knows kim only by a kept result, and gus only by a match that leaves nothing.
    server.play("kim", "bo", labels={"old": "1"})
    server.expire("old=1")
    server.play("ann", "bo", labels={"coach": "ann"})
    server.play("bo", "ann", labels={"hall": "annex"})
    server.play("gus", "bo", labels={"old": "1"}, rated=False)
    export()
    server.expire("old=1")
    pseudonyms = {player: server.erase(player) for player in ["ann", "kim", "gus"]}
    returned = server.play("ann", "bo")
    export()

    [statements], [script] = (
        re.findall(rf"```{kind}\n(.*?)```", SECTION, re.DOTALL) for kind in ["sql", "python"]
    )
    duckdb.sql(statements)
    assert sorted(rows("SELECT id, pseudonym FROM renamed")) == [
        (p, pseudonyms[p]) for p in ["ann", "kim"]
    ]
    [by_hand] = re.findall(r"`(INSERT .*?)`", SECTION)
    duckdb.sql(by_hand.replace("'ID'", "'gus'").replace("PSEUDONYM", pseudonyms["gus"]))
    exec(script, {})  # noqa: S102

    for table in ["events", "matches", "seats", "kept_results"]:
        named = f"""SELECT DISTINCT match_id FROM parts('{table}') AS t
            WHERE regexp_matches(t::TEXT, '\\b(ann|kim|gus)\\b')"""
        assert set(rows(named)) <= {(returned,)}, table
    seats = dict(rows("SELECT player_id, count(*) FROM parts('seats') GROUP BY ALL"))
    assert seats == {"bo": 4, "ann": 1, pseudonyms["ann"]: 2, pseudonyms["gus"]: 1}
    assert rows("SELECT player_id FROM parts('kept_results') WHERE seat = 0") == [
        (pseudonyms["kim"],)
    ]
    assert ('{"hall":"annex"}',) in rows("SELECT labels FROM parts('matches')")
    # The export goes on, and still counts as whole.
    export()
    assert (
        server.teban("match", "expire", "--finished-before=0s", "--exported-to=export")["matches"]
        == 3
    )
