//! What a player's stream costs the database, in blocks read.

use sqlx::{Connection, Executor, PgConnection};

use crate::stack::*;

/// 20,000 matches of other players, of three events each.
const GROW: &str = "
    INSERT INTO events (position, tag, match_id, version, kind, game, body)
    SELECT 100 + n, 1, md5((n / 3)::text)::uuid, n % 3 + 1, 'action_accepted', 'toy', ''
    FROM generate_series(0, 59999) n;
    INSERT INTO match_players (position, player_id, seats)
    SELECT 100 + 3 * n, chr(111 + n % 3) || 'x' || n, '{0}' FROM generate_series(0, 19999) n";

const READS: [&str; 3] = [
    "EXPLAIN (ANALYZE, BUFFERS) SELECT * FROM player_page('p0', 1, NULL, 512, 1000000)",
    "EXPLAIN (ANALYZE, BUFFERS) SELECT * FROM player_page('p0', 70000, 0, 512, 1000000)",
    "EXPLAIN (ANALYZE, BUFFERS) SELECT * FROM match_seating(ARRAY[md5('7')::uuid])",
];

async fn blocks(connection: &mut PgConnection, read: &'static str) -> u32 {
    let plan: Vec<String> = sqlx::query_scalar(read).fetch_all(connection).await.unwrap();
    let line = plan.iter().find(|line| line.contains("Buffers:")).unwrap();
    line.split([' ', '=', ',']).filter_map(|word| word.parse::<u32>().ok()).sum()
}

#[tokio::test]
async fn reads_planned_on_a_tiny_log_do_not_walk_a_large_one() {
    let stack = Stack::start().await;
    for _ in 0..2 {
        stack.host(0).classic().await;
    }
    let mut connection = PgConnection::connect(&stack.database.url()).await.unwrap();
    connection.execute("ANALYZE").await.unwrap();
    for read in READS {
        blocks(&mut connection, read).await;
    }
    connection.execute(GROW).await.unwrap();
    for statistics in ["old", "new"] {
        for read in READS {
            blocks(&mut connection, read).await;
            let blocks = blocks(&mut connection, read).await;
            assert!(blocks < 60, "{blocks} blocks with {statistics} statistics: {read}");
        }
        connection.execute("ANALYZE").await.unwrap();
    }
}
