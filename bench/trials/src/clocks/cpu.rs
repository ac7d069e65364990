//! Processor time, as Linux reports it.

use std::fs;

use crate::Result;

/// The unit of /proc, whatever the kernel's own tick.
const TICKS_PER_SECOND: f64 = 100.0;

pub fn parent_of(process: u32) -> Result<u32> {
    Ok(stat(process)?.0)
}

/// The seconds used by a process and its children, both those that run and those that have ended.
pub fn seconds_of_family(head: u32) -> Result<f64> {
    let processes = fs::read_dir("/proc")?;
    let others = processes.filter_map(|it| stat(it.ok()?.file_name().to_str()?.parse().ok()?).ok());
    let children: u64 = others.filter(|&(parent, _)| parent == head).map(|it| it.1).sum();
    Ok((stat(head)?.1 + children) as f64 / TICKS_PER_SECOND)
}

/// The parent, and the sum of utime, stime, cutime and cstime.
fn stat(process: u32) -> Result<(u32, u64)> {
    let text = fs::read_to_string(format!("/proc/{process}/stat"))?;
    let fields: Vec<_> = text.rsplit(')').next().unwrap_or("").split_whitespace().collect();
    let times = fields.get(11..15).ok_or("a process's stat is cut short")?;
    let ticks = times.iter().map(|it| Ok(it.parse::<u64>()?)).sum::<Result<_>>()?;
    Ok((fields[1].parse()?, ticks))
}
