//! What becomes of a command whose private Postgres is killed.

use std::fs::{self, File};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use sqlx::{Connection, PgConnection};

use crate::sandbox::{Process, Sandbox, string};

const UP: [&str; 4] = ["up", "--listen", "127.0.0.1:0", "--json"];

fn spawn_with_stderr_kept(sandbox: &Sandbox, arguments: &[&str]) -> Process {
    Process::spawn(sandbox.command(arguments).stderr(File::create(sandbox.path("stderr")).unwrap()))
}

fn stderr(sandbox: &Sandbox) -> String {
    fs::read_to_string(sandbox.path("stderr")).unwrap()
}

fn kill_postmaster(sandbox: &Sandbox) {
    let text = fs::read_to_string(sandbox.path("data/postgres/data/postmaster.pid")).unwrap();
    let id = text.lines().next().unwrap().parse().unwrap();
    kill_process(Pid::from_raw(id).unwrap(), Signal::KILL).unwrap();
}

fn await_restarts(sandbox: &Sandbox, count: usize) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while stderr(sandbox).matches("Postgres is running again.").count() < count {
        assert!(Instant::now() < deadline, "{}", stderr(sandbox));
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn up_restarts_a_killed_postgres_and_play_goes_on() {
    let sandbox = Sandbox::new();
    let mut up = spawn_with_stderr_kept(&sandbox, &UP);
    up.next_json();
    let id = string(&sandbox.json(0, &["match", "create", "blokus"])["match_id"]);
    sandbox.json(0, &["match", "act", &id, "a20"]);

    kill_postmaster(&sandbox);
    await_restarts(&sandbox, 1);
    assert!(stderr(&sandbox).contains("Postgres has died (signal: 9"), "{}", stderr(&sandbox));
    assert_eq!(sandbox.json(0, &["match", "act", &id, "t20"])["version"], 3);

    up.signal(Signal::INT);
    assert_eq!(up.wait(), Some(0));
    assert!(!sandbox.has_a_cluster_running());
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_backend_that_outlives_its_postmaster_does_not_hold_up_the_restart() {
    let sandbox = Sandbox::new();
    let mut up = spawn_with_stderr_kept(&sandbox, &UP);
    let url = string(&up.next_json()["database_url"]);
    let mut connection = PgConnection::connect(&url).await.unwrap();
    let backend = sqlx::query_scalar("SELECT pg_backend_pid()").fetch_one(&mut connection).await;
    // A stopped backend ignores its postmaster's death, like one in a long query.
    kill_process(Pid::from_raw(backend.unwrap()).unwrap(), Signal::STOP).unwrap();

    kill_postmaster(&sandbox);
    await_restarts(&sandbox, 1);
    assert!(connection.ping().await.is_err());
    sandbox.json(0, &["match", "create", "blokus"]);
}

#[test]
fn up_exits_with_the_error_from_postgres_when_it_cannot_restart_it() {
    let sandbox = Sandbox::new();
    let mut up = sandbox.up().0;
    sandbox.write("data/postgres/data/postgresql.conf", "no_such_setting = 1\n");
    kill_postmaster(&sandbox);

    let error = &up.next_json()["error"];
    assert_eq!(error["reason"], "POSTGRES_FAILED");
    assert!(string(&error["message"]).contains("no_such_setting"), "{error}");
    assert_eq!(up.wait(), Some(1));
    assert_eq!(sandbox.refusal(&["match", "list"]), "NOT_RUNNING");
}

#[test]
fn up_exits_when_its_postgres_keeps_dying_at_once() {
    let sandbox = Sandbox::new();
    let mut up = spawn_with_stderr_kept(&sandbox, &UP);
    up.next_json();
    // On a busy machine a life may not count as short, so the number of kills is not fixed.
    let deadline = Instant::now() + Duration::from_secs(120);
    let mut kills = 0;
    while !stderr(&sandbox).contains("POSTGRES_FAILED") {
        assert!(Instant::now() < deadline, "{}", stderr(&sandbox));
        if stderr(&sandbox).matches("Postgres is running again.").count() == kills {
            kill_postmaster(&sandbox);
            kills += 1;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    assert!(
        kills >= 5 && stderr(&sandbox).contains("died 5 times in a row"),
        "{}",
        stderr(&sandbox)
    );
    assert_eq!(up.wait(), Some(1));
}

#[test]
fn a_game_that_serves_itself_outlives_its_postgres() {
    let sandbox = Sandbox::new();
    let mut game = spawn_with_stderr_kept(&sandbox, &["play", "shogi"]);
    game.type_in("7g7f");
    game.read_until("black: ");
    kill_postmaster(&sandbox);
    await_restarts(&sandbox, 1);
    game.type_in("3c3d");
    game.read_until("white: ");
}
