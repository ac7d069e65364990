"""The statements of docs/export.md take an erased id out of an export."""

import json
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

    def erase(player: str) -> str:
        receipt = server.teban("player", "erase", player)
        with Path("receipts.jsonl").open("a") as file:
            file.write(f"{json.dumps(receipt)}\n" * 2)
        return receipt["pseudonym"]

    [statements], [script] = (
        re.findall(rf"```{kind}\n(.*?)```", SECTION, re.DOTALL) for kind in ["sql", "python"]
    )

    # The export knows kim only by a kept result, and gus only by a match that leaves nothing.
    server.play("kim", "bo", labels={"old": "1"})
    server.expire("old=1")
    server.play("ann", "bo", labels={"coach": "ann"})
    server.play("gus", "bo", labels={"old": "1", "by": "gus"}, rated=False)
    server.play("di", "bo", labels={"fan of long-name": "1"})
    server.play("blitz", "long-name")
    annex = server.play("bo", "ann", labels={"hall": "annex"})
    stranger = server.play("di", "bo", labels={"pool": "blitz"})
    kept = {annex: '{"hall":"annex"}', stranger: '{"pool":"blitz"}'}
    # A host seats hal, who never moves, and whose seat changes hands after the erasure.
    table = server.host.create_match(game="shogi", seats=[{}, {}]).match.match_id
    server.host.join_match(match_id=table, player_id="hal")
    export()
    server.expire("old=1")
    players = ["ann", "kim", "gus", "hal", "blitz", "long-name"]
    pseudonyms = {player: erase(player) for player in players}
    server.host.join_match(match_id=table, player_id="cy")
    returned = server.play("ann", "bo", labels={"ann": "long-name"})
    kept[returned] = '{"ann":"long-name"}'
    with duckdb.connect() as early, pytest.raises(duckdb.Error, match="has not reached"):
        early.sql(statements)
    export()

    duckdb.sql(statements)
    assert sorted(rows("SELECT id, pseudonym FROM renamed")) == sorted(pseudonyms.items())
    exec(script, {})  # noqa: S102

    for name in ["events", "matches", "seats", "kept_results"]:
        named = f"""SELECT DISTINCT match_id FROM parts('{name}') AS t
            WHERE regexp_matches(t::TEXT, '\\b({"|".join(players)})\\b')"""
        assert set(rows(named)) <= {(returned,), (stranger,)}, name
    for name in ["events", "matches"]:
        labels = f"SELECT match_id, labels FROM parts('{name}') WHERE labels IS NOT NULL"
        assert dict(rows(labels)) == kept, name
    taken = "SELECT player_id FROM parts('events') WHERE kind = 'seat_taken' ORDER BY feed_position"
    assert rows(taken) == [(pseudonyms["hal"],), ("cy",)]
    seats = dict(rows("SELECT player_id, count(*) FROM parts('seats') GROUP BY ALL"))
    assert seats == {
        "bo": 6,
        "di": 2,
        "ann": 1,
        "cy": 1,
        None: 1,
        pseudonyms["ann"]: 2,
        **{pseudonyms[player]: 1 for player in ["gus", "blitz", "long-name"]},
    }
    assert rows("SELECT player_id FROM parts('kept_results') WHERE seat = 0") == [
        (pseudonyms["kim"],)
    ]
    # The export goes on, and still counts as whole.
    export()
    expired = server.teban("match", "expire", "--finished-before=0s", "--exported-to=export")
    assert expired["matches"] == 6
