use std::fs;

use teban_postgres::{Cluster, TestDatabase};
use tempfile::TempDir;
use tokio::runtime::Runtime;

use crate::probe::*;

fn create_on_a_runtime_of_its_own() -> TestDatabase {
    Runtime::new().expect("a runtime").block_on(TestDatabase::create()).expect("a database")
}

#[test]
fn databases_from_different_runtimes_are_separate_and_share_a_server() {
    let dir = TempDir::new().unwrap();
    let bin_dir =
        Runtime::new().unwrap().block_on(Cluster::start(dir.path())).unwrap().bin_dir().to_owned();
    let answers =
        [create_on_a_runtime_of_its_own(), create_on_a_runtime_of_its_own()].map(|database| {
            let statement = "create table t (n int); \
            select current_setting('max_connections')::int > 300, pg_postmaster_start_time()";
            String::from_utf8(psql(&bin_dir, &database.url(), statement).stdout).unwrap()
        });
    assert!(answers[0].starts_with("t|"), "{answers:?}");
    assert_eq!(answers[0], answers[1]);
}

#[test]
fn the_shared_cluster_and_its_folder_go_when_the_process_ends() {
    if is_owner() {
        create_on_a_runtime_of_its_own();
        return announce_and_wait();
    }
    let temp = TempDir::new().unwrap();
    let mut owner = spawn_owner(temp.path());
    await_announcement(&mut owner);
    let dir = fs::read_dir(&temp).unwrap().next().unwrap().unwrap().path();
    let group = server_group(&dir);
    assert!(owner.wait().unwrap().success());
    eventually("the server ends and its folder goes", || !group_is_alive(group) && !dir.exists());
}
