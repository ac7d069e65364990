//! Processor time, as Linux reports it.

use std::fs;

use crate::Result;

/// The unit of /proc, whatever the kernel's own tick.
const TICKS_PER_SECOND: f64 = 100.0;

/// The seconds used by a process and its children, both those that run and those that have ended.
pub fn tree_seconds(root: u32) -> Result<f64> {
    let processes = fs::read_dir("/proc")?;
    let ids = processes.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    let children = ids.filter_map(|id| stat(id).ok()).filter(|&(parent, _)| parent == root);
    let children: u64 = children.map(|(_, ticks)| ticks).sum();
    Ok((stat(root)?.1 + children) as f64 / TICKS_PER_SECOND)
}

/// The parent, and the sum of utime, stime, cutime and cstime.
fn stat(process: u32) -> Result<(u32, u64)> {
    let text = fs::read_to_string(format!("/proc/{process}/stat"))?;
    let fields: Vec<_> = text.rsplit(')').next().unwrap_or("").split_whitespace().collect();
    let times = fields.get(11..15).ok_or("a process's stat is cut short")?;
    let ticks = times.iter().map(|time| Ok(time.parse::<u64>()?)).sum::<Result<_>>()?;
    Ok((fields[1].parse()?, ticks))
}
