//! A child process that reads and writes lines of text.

use std::io;
use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::task::JoinHandle;
use tokio::time::timeout;

use crate::fault::{Fault, excerpt};

const MAX_LINE_BYTES: usize = 64 << 10;
const MAX_ANSWER_BYTES: usize = 16 << 20;
const STDERR_TAIL_BYTES: usize = 1024;
/// How long to wait for a process that should be exiting.
const EXIT_TIMEOUT: Duration = Duration::from_millis(500);

pub struct Process {
    child: Child,
    group: Option<Pid>,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    last_error: JoinHandle<String>,
    /// Kept here so that a cancelled read loses nothing.
    line: Vec<u8>,
    read_since_sending: usize,
}

impl Process {
    pub fn start(argv: &[String]) -> Result<Self, Fault> {
        let (program, arguments) =
            argv.split_first().ok_or_else(|| Fault::Unusable("its command is empty".into()))?;
        let mut command = Command::new(program);
        command.args(arguments).process_group(0).kill_on_drop(true);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // These hold tokens and secrets.
        let names = std::env::vars_os().map(|(name, _)| name);
        for name in names.filter(|name| name.as_encoded_bytes().starts_with(b"TEBAN_")) {
            command.env_remove(name);
        }
        command.env_remove("DATABASE_URL");
        #[cfg(target_os = "linux")]
        die_with_this_thread(&mut command);
        let unusable = |cause| Fault::Unusable(format!("cannot run {program}: {cause}"));
        let mut child = command.spawn().map_err(unusable)?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(input), Some(output), Some(errors)) = pipes else {
            return Err(unusable(io::ErrorKind::BrokenPipe.into()));
        };
        Ok(Self {
            group: child.id().and_then(|id| Pid::from_raw(id.try_into().ok()?)),
            child,
            input,
            output: BufReader::new(output),
            last_error: tokio::spawn(last_line(errors)),
            line: Vec::new(),
            read_since_sending: 0,
        })
    }

    pub async fn send(&mut self, line: &str) -> Result<(), Fault> {
        self.read_since_sending = 0;
        match self.input.write_all(format!("{line}\n").as_bytes()).await {
            Ok(()) => Ok(()),
            Err(_) => Err(self.crash().await),
        }
    }

    /// The next line, trimmed.
    pub async fn receive(&mut self) -> Result<String, Fault> {
        // Reading buffered lines never yields, which would keep a timeout from firing.
        tokio::task::consume_budget().await;
        let room = MAX_LINE_BYTES.saturating_sub(self.line.len()) as u64;
        let read = (&mut self.output).take(room).read_until(b'\n', &mut self.line).await;
        let line = std::mem::take(&mut self.line);
        self.read_since_sending += line.len();
        if line.len() >= MAX_LINE_BYTES || self.read_since_sending > MAX_ANSWER_BYTES {
            return Err(Fault::Flooded);
        }
        if read.is_err() || line.is_empty() {
            return Err(self.crash().await);
        }
        Ok(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned())
    }

    /// Both protocols have the `quit` command. The process is killed even if it ignores it.
    pub async fn quit(mut self) {
        let leave = async {
            self.send("quit").await?;
            self.child.wait().await.map_err(|error| Fault::Crashed(error.to_string()))
        };
        let _ = timeout(EXIT_TIMEOUT, leave).await;
    }

    async fn crash(&mut self) -> Fault {
        let mut message = match timeout(EXIT_TIMEOUT, self.child.wait()).await {
            Ok(Ok(status)) => status.to_string(),
            _ => "a pipe was closed".to_owned(),
        };
        let last_error = std::mem::replace(&mut self.last_error, tokio::spawn(async { "".into() }));
        if let Ok(Ok(line)) = timeout(EXIT_TIMEOUT, last_error).await
            && !line.is_empty()
        {
            message += &format!(", after \"{line}\"");
        }
        Fault::Crashed(message)
    }
}

impl Drop for Process {
    /// An engine is often a script, whose own children must go too.
    fn drop(&mut self) {
        if let Some(group) = self.group {
            // This fails only if they have all exited.
            let _ = kill_process_group(group, Signal::KILL);
        }
        self.last_error.abort();
    }
}

/// Standard error must be drained, or a talkative engine would block on it.
async fn last_line(mut errors: ChildStderr) -> String {
    let (mut tail, mut chunk) = (Vec::new(), [0; 8192]);
    while let Ok(count @ 1..) = errors.read(&mut chunk).await {
        tail.extend_from_slice(&chunk[..count]);
        tail.drain(..tail.len().saturating_sub(STDERR_TAIL_BYTES));
    }
    excerpt(String::from_utf8_lossy(&tail).trim().lines().last().unwrap_or_default())
}

/// Covers the case where this process is killed, and so runs no destructors.
#[cfg(target_os = "linux")]
#[expect(unsafe_code)]
fn die_with_this_thread(command: &mut Command) {
    let ask = || Ok(rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?);
    // SAFETY: between fork and exec, `ask` makes one system call. It neither allocates nor locks.
    unsafe { command.pre_exec(ask) };
}
