//! Ending a job before memory does. Rust aborts when an allocation fails, and the system kills a
//! process that takes too much; either would end the user's whole session.
//!
//! The figures are those of Linux. Where they cannot be read, nothing is refused.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::failure::{Exception, Failure, Result};

/// How often a [`Watch`] looks.
const INTERVAL: Duration = Duration::from_millis(25);

/// The bytes that must stay free: more than a job takes between two looks.
const MARGIN: u64 = 64 << 20;

/// [`spend`] looks each time that so many bytes are spent.
const STEP: usize = 4 << 20;

/// Follows one job. It leaves free a quarter of what it has taken, as a list needs room to grow.
#[pyclass(module = "bimagic._core")]
pub struct Watch {
    last_look: Instant,
    /// The process's memory at the first look, which a quick job never reaches.
    start: Option<u64>,
}

#[pymethods]
impl Watch {
    #[new]
    pub fn new() -> Self {
        Self { last_look: Instant::now(), start: None }
    }

    pub fn check(&mut self) -> Result<()> {
        if self.last_look.elapsed() < INTERVAL {
            return Ok(());
        }
        self.last_look = Instant::now();
        let Some(used) = figure("/proc/self/status", "VmRSS:") else { return Ok(()) };
        let taken = used.saturating_sub(*self.start.get_or_insert(used));
        // A job that takes little is not to blame for a full machine.
        if taken > MARGIN / 4 { leave(MARGIN + taken / 4) } else { Ok(()) }
    }
}

/// Notes that an object of about this size is made for Python, which may keep it.
pub fn spend(bytes: usize) -> Result<()> {
    static SPENT: AtomicUsize = AtomicUsize::new(0);
    let before = SPENT.fetch_add(bytes, Relaxed);
    if before % STEP + bytes >= STEP { leave(MARGIN / 2 + bytes as u64) } else { Ok(()) }
}

/// Makes room in a list that may grow very long. Doubling it could take more than a [`Watch`] leaves.
pub fn reserve<T>(list: &mut Vec<T>, more: usize) {
    if list.capacity() - list.len() < more {
        list.reserve_exact(more + list.len() / 8);
    }
}

fn leave(bytes: u64) -> Result<()> {
    if free().is_none_or(|free| free >= bytes) {
        return Ok(());
    }
    let why = "this would take more memory than is free; take the grids a few at a time. A search \
               keeps none in a loop, in `.count()` or in `.report()`, and `limit` bounds it";
    Err(Failure(Exception::OutOfReach, why.into()))
}

/// The bytes that the process may still take, by the tightest of its limits.
fn free() -> Option<u64> {
    let under = |limit: Option<u64>, used: Option<u64>| Some(limit?.saturating_sub(used?));
    let mut rooms = vec![figure("/proc/meminfo", "MemAvailable:")];
    for (limit, used) in [("Max address space", "VmSize:"), ("Max data size", "VmData:")] {
        rooms.push(under(figure("/proc/self/limits", limit), figure("/proc/self/status", used)));
    }
    // Containers and Slurm set their limits on a control group, or on one that holds it.
    for line in fs::read_to_string("/proc/self/cgroup").unwrap_or_default().lines() {
        let (root, group, limit, used) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("/sys/fs/cgroup", group, "memory.max", "anon "),
            [_, "memory", group] => {
                ("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes", "total_rss ")
            }
            _ => continue,
        };
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            let folder = Path::new(root).join(group);
            if let Some(limit) = figure(folder.join(limit), "") {
                rooms.push(under(Some(limit), figure(folder.join("memory.stat"), used)));
            }
        }
    }
    rooms.into_iter().flatten().min()
}

/// The bytes that follow `label` at the start of a line, unless a word such as `unlimited` does.
fn figure(file: impl AsRef<Path>, label: &str) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    let mut words = text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace();
    let number: u64 = words.next()?.parse().ok()?;
    Some(if words.next() == Some("kB") { number << 10 } else { number })
}
