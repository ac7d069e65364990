//! Keeps the load's generator and the system on different cores.

use tokio::process::Command;

use crate::Result;

pub struct Cores {
    pub system: Vec<u32>,
    pub generator: Vec<u32>,
}

impl Cores {
    /// Shares out the cores that this process may use, as Linux reports them.
    pub fn halves() -> Result<Self> {
        let status = std::fs::read_to_string("/proc/self/status")?;
        let list = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:"));
        let mut system = Vec::new();
        for range in list.ok_or("the kernel does not list the cores")?.trim().split(',') {
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            system.extend(first.parse::<u32>()?..=last.parse()?);
        }
        if system.len() < 2 {
            return Err("this trial needs two cores".into());
        }
        Ok(Self { generator: system.split_off(system.len() / 2), system })
    }
}

/// Moves this process to some cores. The programs that it starts there stay there.
pub async fn move_to(cores: &[u32]) -> Result {
    let list = cores.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    let mut taskset = Command::new("taskset");
    taskset.args(["--all-tasks", "--cpu-list", "--pid", &list, &std::process::id().to_string()]);
    let output = taskset.output().await.map_err(|error| format!("cannot run taskset: {error}"))?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(())
}
