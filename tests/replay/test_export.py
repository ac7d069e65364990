"""The export is what docs/export.md says. These tests alone play shogi, and export only that."""

import json
import re
from collections import Counter
from datetime import datetime
from pathlib import Path

import duckdb
import pytest

PAGE = (Path(__file__).parents[2] / "docs/export.md").read_text()
QUERIES = re.findall(r"```sql\n(.*?)```", PAGE, re.DOTALL)
TYPES = {
    "text": "VARCHAR",
    "int64": "BIGINT",
    "double": "DOUBLE",
    "boolean": "BOOLEAN",
    "timestamp": "TIMESTAMP WITH TIME ZONE",
}


@pytest.fixture
def export(teban, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda out, *flags: teban("replay", "export", "--game=shogi", "--out", out, *flags)


def documented_columns(table):
    section = PAGE.split(f"\n### {table}\n")[1].split("\n#")[0]
    return re.findall(r"^\| `(\w+)` \| (\w+) \|", section, re.MULTILINE)


def test_the_documented_query_gives_win_rates_by_opening(export, play, teban):
    query = QUERIES[1]

    def import_game(moves):
        Path("game.csa").write_text("\n".join(["PI", "+", *moves.split(), ""]))
        teban("match", "import", "game.csa")

    import_game("+7776FU -3334FU +2726FU %TORYO")
    import_game("+7776FU -3334FU %TORYO")
    import_game("+7776FU -3334FU")
    play("shogi", "7g7f 3c3d")
    drawn_later = play("shogi", "2g2f 1c1d")
    take_back(teban, drawn_later, 1)
    teban("match", "act", drawn_later, "8c8d")
    export("export")
    assert duckdb.sql(query).fetchall() == [("shogi", "even", "7g7f 3c3d", 2, 0.5)]

    for action in ["5i5h", "5a5b", "5h5i", "5b5a"] * 3:
        teban("match", "act", drawn_later, action)
    import_game("+7776FU -3334FU +6766FU %TORYO")
    import_game("+7776FU -3334FU +1716FU %TORYO")
    export("export")
    assert duckdb.sql(query).fetchall() == [
        ("shogi", "even", "7g7f 3c3d", 4, 0.75),
        ("shogi", "even", "2g2f 8c8d", 1, 0.0),
    ]


def take_back(teban, match_id, seat):
    teban("match", "takeback", match_id, f"--seat={seat}")
    teban("match", "accept", match_id, f"--seat={1 - seat}")


def test_the_documented_count_leaves_out_moves_taken_back_or_copied(export, play, teban):
    def count():
        export("export")
        return duckdb.sql(QUERIES[0]).fetchall()[0][1]

    match_id = play("shogi", "7g7f 3c3d 2g2f")
    before = count()
    take_back(teban, match_id, 1)
    teban("match", "fork", match_id, "--player=ann", "--player=bo")
    assert count() == before - 2


@pytest.mark.parametrize("table", ["events", "taken_back", "matches", "seats"])
def test_both_formats_hold_the_same_rows_in_the_documented_columns(export, play, teban, table):
    play("shogi", "G*5b", "--position=4k4/9/4P4/9/9/9/9/9/4K4 b G 1")
    take_back(teban, play("shogi", "5g5f", "--clock=1h+5s"), 0)
    export("parquet")
    export("jsonl", "--format=jsonl", "--partition=0/2")
    export("jsonl", "--format=jsonl", "--partition=1/2")
    columns = documented_columns(table)

    parquet = duckdb.read_parquet(f"parquet/{table}/*.parquet")
    found = list(zip(parquet.columns, map(str, parquet.types), strict=True))
    assert found == [(name, TYPES[kind]) for name, kind in columns]

    files = Path("jsonl", table).glob("*.jsonl")
    lines = [json.loads(line) for file in files for line in file.read_text().splitlines()]
    assert {frozenset(line) for line in lines} == {frozenset(name for name, _ in columns)}

    def cell(value, kind):
        return datetime.fromisoformat(value) if value and kind == "timestamp" else value

    rows = [tuple(cell(line[name], kind) for name, kind in columns) for line in lines]
    assert Counter(rows) == Counter(parquet.fetchall())


@pytest.mark.parametrize("table", ["kept_results", "removed", "erased"])
def test_a_table_with_no_rows_yet_has_its_documented_columns(export, table):
    export("export")
    parquet = duckdb.read_parquet(f"export/{table}/*.parquet")
    found = list(zip(parquet.columns, map(str, parquet.types), strict=True))
    assert found == [(name, TYPES[kind]) for name, kind in documented_columns(table)]
