//! Looks at a cluster from outside.

use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use rustix::process::{Pid, getpgid, test_kill_process_group};
use teban_postgres::Cluster;

pub fn psql(bin_dir: &Path, url: &str, statement: &str) -> Output {
    Command::new(bin_dir.join("psql"))
        .args(["-XAtqw", "-c", statement, url])
        .output()
        .expect("psql runs")
}

pub fn sql(cluster: &Cluster, statement: &str) -> String {
    let output = psql(cluster.bin_dir(), &cluster.url(), statement);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

/// The process group of the server under `dir` and of its watchdog.
pub fn server_group(dir: &Path) -> Pid {
    let text = fs::read_to_string(dir.join("data/postmaster.pid")).expect("a pid file");
    let pid =
        text.lines().next().and_then(|line| Pid::from_raw(line.parse().ok()?)).expect("a pid");
    getpgid(Some(pid)).expect("a live server")
}

/// Zombies do not count: a container may never reap its orphans.
pub fn group_is_alive(group: Pid) -> bool {
    let Ok(processes) = fs::read_dir("/proc") else {
        return test_kill_process_group(group).is_ok();
    };
    processes.flatten().filter_map(|process| fs::read_to_string(process.path().join("stat")).ok()).any(|stat| {
        let fields: Vec<_> = stat.rsplit(") ").next().unwrap_or_default().split(' ').collect();
        matches!(fields[..], [state, _, id, ..] if state != "Z" && id == group.as_raw_pid().to_string())
    })
}

pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !holds() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

const OWNER: &str = "TEBAN_TEST_OWNER";

/// Runs the current test again in a child process that works in `dir`, where [`is_owner`] is true.
pub fn spawn_owner(dir: &Path) -> Child {
    Command::new(env::current_exe().expect("the test program"))
        .args(["--exact", thread::current().name().expect("the test's name"), "--nocapture"])
        .env(OWNER, "1")
        .env("TMPDIR", dir)
        .env("PGPORT", "not a port")
        .current_dir(dir)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .process_group(0)
        .spawn()
        .expect("the test program runs")
}

pub fn is_owner() -> bool {
    env::var_os(OWNER).is_some()
}

/// In the owner: tells the test that the cluster is up, and waits until the test closes stdin.
pub fn announce_and_wait() {
    println!("cluster is up");
    std::io::stdin().lines().for_each(drop);
}

pub fn await_announcement(owner: &mut Child) {
    let mut lines =
        BufReader::new(owner.stdout.as_mut().expect("a pipe")).lines().map_while(Result::ok);
    assert!(lines.any(|line| line.ends_with("cluster is up")), "the owner failed");
}
