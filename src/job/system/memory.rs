//! Refuses work that cannot fit in memory, before the system kills the process.

use crate::base::error::{Error, ErrorKind, Result, refuse};
use std::time::{Duration, Instant};
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

const MIB: u64 = 1 << 20;

/// The size in bytes up to which an allocation is assumed to fit, without asking the system.
const SMALL_NEED: u64 = 32 * MIB;

/// The least time between two checks of free memory. A check takes up to a millisecond, and little can be allocated in
/// this interval.
const WATCH_INTERVAL: Duration = Duration::from_millis(40);

/// Fails if `bytes` is more than 7/8 of the free memory. It passes if `bytes` is at most `SMALL_NEED`, or if the free
/// memory is unknown. The error says that `what` needs the memory, and ends with `advice`, which names a flag that
/// would help.
pub fn ensure_available(bytes: u64, what: &str, advice: &str) -> Result<()> {
    if bytes > SMALL_NEED
        && let Some(Usage { free, .. }) = Usage::now()
        && bytes > free - free / 8
    {
        refuse!("{what} needs about {} MiB of memory and {} MiB are free; {advice}", bytes / MIB, free / MIB);
    }
    Ok(())
}

/// Monitors free memory during work whose needs are not known beforehand.
pub struct Watch {
    last_check: Instant,
}

impl Watch {
    pub fn new() -> Self {
        Self { last_check: Instant::now() }
    }

    /// Fails if memory is nearly exhausted, with `advice` in the error. It measures at most once in each
    /// `WATCH_INTERVAL`, so it is cheap enough to call every few microseconds.
    pub fn check(&mut self, advice: &str) -> Result<()> {
        if self.last_check.elapsed() < WATCH_INTERVAL {
            return Ok(());
        }
        self.last_check = Instant::now();
        let Some(Usage { used, free }) = Usage::now() else { return Ok(()) };
        // The margin covers what is allocated between two checks, and a table that grows in one go.
        let margin = (used / 2).min(128 * MIB + used / 4);
        if free < margin {
            let message = format!("memory is running out ({} MiB used, {} MiB left); {advice}", used / MIB, free / MIB);
            return Err(Error::new(ErrorKind::Memory, message));
        }
        Ok(())
    }
}

/// The memory that this process uses and has left, in bytes.
struct Usage {
    used: u64,
    /// An estimate of the bytes that this process can still allocate.
    free: u64,
}

impl Usage {
    fn now() -> Option<Self> {
        let id = sysinfo::get_current_pid().ok()?;
        let mut system = System::new().ok()?;
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        let memory_only = ProcessRefreshKind::nothing().without_tasks().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, memory_only);
        let process = system.process(id)?;

        let limits = ResourceLimits::now();
        // The kernel can evict cached files, so only a control group's anonymous memory counts against its limit.
        let in_group = process.cgroup_limits().map(|group| group.total_memory.saturating_sub(group.rss));
        let in_address_space = limits.address_space.map(|limit| limit.saturating_sub(process.virtual_memory()));
        let in_data = limits.data.map(|limit| limit.saturating_sub(process.memory() + process.memory() / 4));
        let on_machine = if cfg!(target_os = "linux") { Some(system.available_memory()) } else { None };
        let free = [on_machine, in_group, in_address_space, in_data].into_iter().flatten().min()?;
        Some(Self { used: process.memory(), free })
    }
}

/// The limits set by `ulimit -v` and `ulimit -d`, in bytes.
#[derive(Default)]
struct ResourceLimits {
    address_space: Option<u64>,
    data: Option<u64>,
}

impl ResourceLimits {
    #[cfg(target_os = "linux")]
    fn now() -> Self {
        use rustix::process::{Resource, getrlimit};
        Self { address_space: getrlimit(Resource::As).current, data: getrlimit(Resource::Data).current }
    }

    #[cfg(not(target_os = "linux"))]
    fn now() -> Self {
        Self::default()
    }
}
