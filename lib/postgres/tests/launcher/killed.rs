//! Each test runs itself a second time, as the process that owns the cluster and is killed.

use std::fs;
use std::path::Path;
use std::process::Child;

use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use teban_postgres::{Cluster, Error};
use tempfile::TempDir;

use crate::probe::*;

const RELATIVE: &str = "my data";

async fn own_a_cluster() {
    let cluster = Cluster::start(Path::new(RELATIVE)).await.expect("a cluster");
    sql(&cluster, "create table kept as select 7 as n");
    announce_and_wait();
}

/// The owner, once its cluster is up, and the process group of the server and its watchdog.
fn running_owner(parent: &Path) -> (Child, Pid) {
    let mut owner = spawn_owner(parent);
    await_announcement(&mut owner);
    (owner, server_group(&parent.join(RELATIVE)))
}

fn kill(mut owner: Child) {
    kill_process_group(Pid::from_child(&owner), Signal::KILL).expect("a live owner");
    owner.wait().expect("the owner ends");
}

async fn assert_reopens(parent: &Path) {
    let cluster = Cluster::start(&parent.join(RELATIVE)).await.expect("a cluster");
    assert_eq!(sql(&cluster, "select n from kept"), "7");
}

#[tokio::test]
async fn a_killed_owner_leaves_no_process() {
    if is_owner() {
        return own_a_cluster().await;
    }
    let parent = TempDir::new().unwrap();
    let (owner, group) = running_owner(parent.path());
    assert_ne!(group, Pid::from_child(&owner), "Ctrl-C must not reach Postgres");
    assert!(matches!(Cluster::start(&parent.path().join(RELATIVE)).await, Err(Error::InUse(_))));
    assert!(group_is_alive(group));
    kill(owner);
    eventually("the server and its watchdog end", || !group_is_alive(group));
    assert_reopens(parent.path()).await;
}

#[tokio::test]
async fn a_start_works_at_once_after_postgres_was_killed_with_its_owner() {
    if is_owner() {
        return own_a_cluster().await;
    }
    let parent = TempDir::new().unwrap();
    let (owner, group) = running_owner(parent.path());
    kill_process_group(group, Signal::KILL).unwrap();
    kill(owner);
    assert_reopens(parent.path()).await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_start_stops_a_server_that_outlived_owner_and_watchdog() {
    if is_owner() {
        return own_a_cluster().await;
    }
    let parent = TempDir::new().unwrap();
    let (owner, group) = running_owner(parent.path());
    kill_process(group, Signal::KILL).unwrap();
    kill(owner);
    assert_reopens(parent.path()).await;
    assert!(!group_is_alive(group));
}

#[tokio::test]
async fn a_start_works_at_once_after_a_kill_during_initdb() {
    if is_owner() {
        return own_a_cluster().await;
    }
    let parent = TempDir::new().unwrap();
    let dir = parent.path().join(RELATIVE);
    let owner = spawn_owner(parent.path());
    eventually("initdb is at work", || {
        dir.join("initdb.tmp/data/global/pg_control").exists() || dir.join("data").exists()
    });
    kill(owner);
    assert_eq!(sql(&Cluster::start(&dir).await.unwrap(), "select 1"), "1");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn another_process_with_the_stale_pid_neither_blocks_a_start_nor_is_signalled() {
    let (dir, other_dir) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    Cluster::start(dir.path()).await.unwrap().stop().await.unwrap();
    let other = Cluster::start(other_dir.path()).await.unwrap();
    fs::copy(other_dir.path().join("data/postmaster.pid"), dir.path().join("data/postmaster.pid"))
        .unwrap();
    assert_eq!(sql(&Cluster::start(dir.path()).await.unwrap(), "select 1"), "1");
    assert_eq!(sql(&other, "select 1"), "1");
}
