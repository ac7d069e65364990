//! Runs `teban` with a data directory and a temporary directory of its own.

use std::fs;
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::TempDir;

pub const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/blokus.blksgf");
pub const SHOGI_SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/shogi.kifu");
/// Two legal moves of Blokus Duo.
pub const SHORT_GAME: &str = "(;GM[Blokus Duo]PB[Ann]PW[Bo]\n;B[e10]\n;W[j5]\n)";
/// Its third line plays a move on a taken cell.
pub const ILLEGAL_GAME: &str = "(;GM[Blokus Duo]\n;B[e10]\n;W[e10]\n;B[f11,f12])";

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        fs::create_dir(sandbox.path("tmp")).unwrap();
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_teban"));
        let names = std::env::vars_os().filter_map(|(name, _)| name.into_string().ok());
        // Those that find Postgres's programs describe the machine, not a deployment.
        for name in
            names.filter(|name| name.starts_with("TEBAN_") && !name.starts_with("TEBAN_POSTGRES_"))
        {
            command.env_remove(name);
        }
        for name in ["DATABASE_URL", "CLICOLOR_FORCE", "NO_COLOR"] {
            command.env_remove(name);
        }
        command.env("TEBAN_DATA_DIR", self.path("data")).env("TMPDIR", self.path("tmp"));
        command.args(arguments).current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    /// Standard output and standard error of a command that must end with `status`.
    #[track_caller]
    pub fn text(&self, status: i32, arguments: &[&str]) -> (String, String) {
        let output = self.command(arguments).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{arguments:?}\n{out}\n{err}");
        (out, err)
    }

    /// The one line that the command must print with `--json`.
    #[track_caller]
    pub fn json(&self, status: i32, arguments: &[&str]) -> Value {
        let (out, _) = self.text(status, &[arguments, &["--json"]].concat());
        assert_eq!(out.lines().count(), 1, "{out}");
        serde_json::from_str(&out).unwrap()
    }

    #[track_caller]
    pub fn refusal(&self, arguments: &[&str]) -> String {
        string(&self.json(1, arguments)["error"]["reason"])
    }

    pub fn spawn(&self, arguments: &[&str]) -> Process {
        Process::spawn(&mut self.command(arguments))
    }

    /// A `teban up` that serves, and what it printed.
    pub fn up(&self) -> (Process, Value) {
        self.up_with(&[])
    }

    pub fn up_with(&self, variables: &[(&str, &str)]) -> (Process, Value) {
        let mut command = self.command(&["up", "--listen", "127.0.0.1:0", "--json"]);
        let mut process = Process::spawn(command.envs(variables.iter().copied()));
        let announcement = process.next_json();
        assert!(announcement["url"].is_string(), "{announcement}");
        (process, announcement)
    }

    /// A cluster removes its pid file as the last step of a clean stop.
    pub fn has_a_cluster_running(&self) -> bool {
        self.path("data/postgres/data/postmaster.pid").exists()
    }
}

pub struct Process {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    pub fn next_line(&mut self) -> String {
        self.lines.next().expect("another line").unwrap()
    }

    /// The next line that has these words.
    #[track_caller]
    pub fn read_until(&mut self, words: &str) -> String {
        let mut lines = self.lines.by_ref().map(Result::unwrap).inspect(|line| println!("{line}"));
        lines.find(|line| line.contains(words)).expect(words)
    }

    pub fn type_in(&mut self, lines: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{lines}").unwrap();
    }

    pub fn end_input(&mut self) {
        self.child.stdin = None;
    }

    pub fn next_json(&mut self) -> Value {
        serde_json::from_str(&self.next_line()).unwrap()
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    pub fn wait(&mut self) -> Option<i32> {
        self.child.wait().unwrap().code()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.child.try_wait().unwrap().is_none() {
            self.signal(Signal::TERM);
            self.wait();
        }
    }
}

#[track_caller]
pub fn string(value: &Value) -> String {
    value.as_str().expect("a string").to_owned()
}

pub fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}
