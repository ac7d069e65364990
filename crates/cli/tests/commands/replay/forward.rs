//! tests/replay/test_webhooks.py has the signatures, the retries and the outages.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;

use super::*;

const SECRET: &str = "--secret=whsec_AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA";

/// Runs the job once, gives each request the next status, and returns their ids and bodies.
fn receive(sandbox: &Sandbox, statuses: &[u16], flags: &[&str], exit: i32) -> Vec<(String, Value)> {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let to = format!("--to=http://{}", listener.local_addr().unwrap());
    let mut command = sandbox.command(&["replay", "forward", "--once", SECRET, &to]);
    let mut job = crate::sandbox::Process::spawn(command.args(flags).env("NO_PROXY", "127.0.0.1"));
    let answer = |status| {
        let mut stream = BufReader::new(listener.accept().unwrap().0);
        let lines = stream.by_ref().lines().map(Result::unwrap);
        let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        let header = |name| head.iter().find_map(|line| line.strip_prefix(name)).unwrap();
        let mut body = vec![0; header("content-length: ").parse().unwrap()];
        stream.read_exact(&mut body).unwrap();
        write!(stream.get_mut(), "HTTP/1.1 {status} X\r\nconnection: close\r\n\r\n").unwrap();
        (header("webhook-id: ").to_owned(), serde_json::from_slice(&body).unwrap())
    };
    let messages = statuses.iter().map(answer).collect();
    assert_eq!(job.wait(), Some(exit));
    messages
}

#[test]
fn a_run_from_the_start_resumes_within_its_first_page_and_ignores_from_now() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    create(&sandbox, &FOOLS_MATE[..2]);
    let first = receive(&sandbox, &[200, 500, 410], &["--checkpoint=saved"], 1);
    let second = receive(&sandbox, &[200, 200], &["--checkpoint=saved", "--from-now"], 0);
    assert!(first[1] == first[2] && first[2] == second[0]);
    let outline = |(_, body): &(String, Value)| json!([body["type"], body["turn_begins_for"]]);
    assert_eq!(
        Value::from_iter([&first[0], &second[0], &second[1]].map(outline)),
        json!([
            ["event.match_created", ["ann"]],
            ["event.action_accepted", ["bo"]],
            ["event.action_accepted", ["ann"]]
        ])
    );
}

#[test]
fn each_partition_sends_a_notice_under_an_id_of_its_own_whatever_the_kinds() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    sandbox.json(0, &["player", "erase", "nobody"]);
    let [first, second] = ["0/2", "1/2"].map(|partition| {
        let flags =
            ["--kind=match_ended", "--partition", partition, "--checkpoint", &partition[..1]];
        receive(&sandbox, &[200], &flags, 0).remove(0)
    });
    assert!(first.0 != second.0 && first.1 == second.1);
    assert_eq!(first.1["type"], "notice.player_erased");
}

#[test]
fn a_wrong_secret_or_url_is_refused_and_not_shown() {
    let sandbox = Sandbox::new();
    let to = "--to=http://127.0.0.1:1";
    for flags in [
        [to, "--secret=hush"],
        [to, "--secret=whsec_hush"],
        [to, "--secret= "],
        ["--to=ftp://user:hush@127.0.0.1", SECRET],
        ["--to=user:hush@127.0.0.1", SECRET],
    ] {
        let command = [&["replay", "forward", "--checkpoint=saved"], &flags[..]].concat();
        let (_, error) = sandbox.text(1, &command);
        assert!(error.contains("INVALID_WEBHOOK") && !error.contains("hush"), "{error}");
    }
}
