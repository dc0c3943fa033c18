//! Refuses work that cannot fit in memory, before the system kills the process.
//!
//! The figures come from Linux's `/proc` and control groups. Elsewhere nothing is refused.

use super::error::{Error, ErrorKind, Result, refuse};
use std::fs::read_to_string;
use std::time::{Duration, Instant};

const MIB: u64 = 1 << 20;

/// Fails if `bytes` more cannot be had. `what` needs them, and `advice` names the flag that helps.
pub fn reserve(bytes: u64, what: &str, advice: &str) -> Result<()> {
    if bytes > 32 * MIB
        && let Some(free) = headroom()
        && bytes > free - free / 8
    {
        refuse!("{what} needs about {} MiB of memory and {} MiB are free; {advice}", bytes / MIB, free / MIB);
    }
    Ok(())
}

/// Watches over work whose memory grows by amounts that are not known beforehand.
pub struct Watch {
    last_look: Instant,
}

impl Watch {
    pub fn new() -> Self {
        Self { last_look: Instant::now() }
    }

    /// Fails if memory is nearly gone. Cheap enough to call every few microseconds.
    pub fn check(&mut self, advice: &str) -> Result<()> {
        if self.last_look.elapsed() < Duration::from_millis(20) {
            return Ok(());
        }
        self.last_look = Instant::now();
        let used = kibibytes("/proc/self/status", "VmRSS:").unwrap_or(0);
        // The margin covers what is allocated between two looks, and a table that grows at once.
        match headroom() {
            Some(free) if free < (used / 2).min(128 * MIB + used / 4) => Err(Error::new(
                ErrorKind::Memory,
                format!("memory is running out ({} MiB used, {} MiB left); {advice}", used / MIB, free / MIB),
            )),
            _ => Ok(()),
        }
    }
}

/// Appends to a list that may grow huge. Doubling would ask for far more than [`Watch`] keeps free.
pub fn push_frugally<T>(list: &mut Vec<T>, item: T) {
    if list.len() == list.capacity() {
        list.reserve_exact(list.len() / 8 + 16);
    }
    list.push(item);
}

/// The bytes that this process can still allocate.
fn headroom() -> Option<u64> {
    let machine = kibibytes("/proc/meminfo", "MemAvailable:");
    let address_space = under_limit("Max address space", "VmSize:");
    let data = under_limit("Max data size", "VmData:");
    [machine, address_space, data, control_group()].into_iter().flatten().min()
}

fn under_limit(limit: &str, usage: &str) -> Option<u64> {
    let limit = field("/proc/self/limits", limit)?;
    Some(limit.saturating_sub(kibibytes("/proc/self/status", usage)?))
}

/// The least room in this process's control group and those above it. Cached files give way.
fn control_group() -> Option<u64> {
    let groups = read_to_string("/proc/self/cgroup").ok()?;
    let room = |folder: &str, limit: &str, usage: &str| {
        let limit = field(&format!("{folder}/{limit}"), "")?;
        Some(limit.saturating_sub(field(&format!("{folder}/memory.stat"), usage)?))
    };
    let own = groups.lines().find_map(|line| line.strip_prefix("0::")).unwrap_or("/");
    std::path::Path::new(own)
        .ancestors()
        .filter_map(|group| room(&format!("/sys/fs/cgroup{}", group.display()), "memory.max", "anon "))
        .chain(room("/sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss "))
        .min()
}

fn kibibytes(path: &str, name: &str) -> Option<u64> {
    Some(field(path, name)? * 1024)
}

/// The number that follows `name` at the start of a line.
fn field(path: &str, name: &str) -> Option<u64> {
    let text = read_to_string(path).ok()?;
    text.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
}
