use std::fs::{self, Permissions};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use teban_postgres::{Cluster, Error};
use tempfile::TempDir;

use crate::probe::{group_is_alive, psql, server_group, sql};

fn mode(path: &Path) -> u32 {
    fs::metadata(path).expect("a file").permissions().mode() & 0o777
}

#[tokio::test]
async fn a_cluster_is_durable_private_and_used_by_one_owner() {
    let dir = TempDir::new().unwrap();
    let cluster = Cluster::start(dir.path()).await.unwrap();
    let settings = "select current_database(), current_setting('fsync'), current_setting('server_encoding'), \
        current_setting('listen_addresses'), current_setting('unix_socket_directories')";
    assert_eq!(sql(&cluster, settings), "teban|on|UTF8|127.0.0.1|");
    assert_eq!(mode(&dir.path().join("password")), 0o600);

    let guess = psql(cluster.bin_dir(), &cluster.url().replace('@', "x@"), "select 1");
    assert!(!guess.status.success());

    assert!(matches!(Cluster::start(dir.path()).await, Err(Error::InUse(_))));
    assert_eq!(sql(&cluster, "select 1"), "1");

    let group = server_group(dir.path());
    drop(cluster);
    assert!(!group_is_alive(group));
}

#[tokio::test]
async fn data_and_address_survive_a_crash_a_restart_and_a_stop() {
    let dir = TempDir::new().unwrap();
    let mut cluster = Cluster::start(dir.path()).await.unwrap();
    let url = cluster.url();
    sql(
        &cluster,
        "create table kept as select 7 as n; create unlogged table lost as select 7 as n",
    );

    cluster.restart().await.unwrap();
    assert_eq!(sql(&cluster, "select count(*) from lost"), "1", "a clean stop keeps unlogged rows");

    cluster.crash().await.unwrap();
    assert!(!psql(cluster.bin_dir(), &url, "select 1").status.success());
    cluster.restart().await.unwrap();
    assert_eq!(sql(&cluster, "select count(*) from lost"), "0", "recovery empties unlogged tables");

    cluster.stop().await.unwrap();
    let cluster = Cluster::start(dir.path()).await.unwrap();
    assert_eq!(cluster.url(), url);
    assert_eq!(sql(&cluster, "select n from kept"), "7");
}

#[tokio::test]
async fn a_taken_port_fails_a_restart_and_moves_a_start() {
    let dir = TempDir::new().unwrap();
    let mut cluster = Cluster::start(dir.path()).await.unwrap();
    let url = cluster.url();
    cluster.crash().await.unwrap();
    let _listener =
        TcpListener::bind(url.split_once('@').unwrap().1.trim_end_matches("/teban")).unwrap();
    assert!(cluster.restart().await.unwrap_err().to_string().contains("has taken port"));

    drop(cluster);
    let cluster = Cluster::start(dir.path()).await.unwrap();
    assert_ne!(cluster.url(), url);
    assert_eq!(sql(&cluster, "select 1"), "1");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_long_odd_path_under_a_closed_folder_works_and_stays_closed() {
    let parent = TempDir::new().unwrap();
    fs::set_permissions(&parent, Permissions::from_mode(0o700)).unwrap();
    let dir = parent
        .path()
        .join("it's a \"$(dir)\" 将棋")
        .join(format!("{}/", "long".repeat(50)).repeat(8));
    let cluster = Cluster::start(&dir).await.unwrap();
    let table = sql(&cluster, "create table t (n int); select pg_relation_filepath('t')");
    assert!(dir.join("data").join(table).is_file());
    assert_eq!(mode(parent.path()), 0o700);
}

#[tokio::test]
async fn data_of_another_major_version_is_refused_and_left_alone() {
    let dir = TempDir::new().unwrap();
    let version = dir.path().join("data/PG_VERSION");
    fs::create_dir(dir.path().join("data")).unwrap();
    fs::write(&version, "9.6\n").unwrap();
    let message = Cluster::start(dir.path()).await.unwrap_err().to_string();
    assert!(message.contains("Postgres 9"), "{message}");
    assert_eq!(fs::read_to_string(version).unwrap(), "9.6\n");
}

#[tokio::test]
async fn a_server_that_cannot_start_is_quoted() {
    let dir = TempDir::new().unwrap();
    Cluster::start(dir.path()).await.unwrap().stop().await.unwrap();
    fs::write(dir.path().join("data/postgresql.conf"), "no_such_setting = 1\n").unwrap();
    let message = Cluster::start(dir.path()).await.unwrap_err().to_string();
    assert!(message.contains("no_such_setting"), "{message}");
}
