//! What a running process group uses, read from `/proc`.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::Duration;

use super::Pid;
use crate::process::run::{Usage, most_processes};

// Fields of `/proc/PID/stat`, counted from 1 as its manual counts them.
const FIRST_FIELD_AFTER_NAME: usize = 3;
const CPU_TICK_FIELDS: std::ops::RangeInclusive<usize> = 14..=17;
const THREADS_FIELD: usize = 20;
const RESIDENT_PAGES_FIELD: usize = 24;

/// The unit of a file's `blocks`.
const BLOCK: u64 = 512;

struct Stat {
    fields: Vec<u64>,
    is_runnable: bool,
}

impl Stat {
    /// `None` if the process is gone.
    fn of(pid: Pid) -> Option<Self> {
        let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        // The name, field 2, may hold anything, so fields are counted from its end.
        let (_, fields) = stat.rsplit_once(')')?;
        Some(Self {
            // The first of them is the state. A program in state D waits for the disk.
            is_runnable: fields.trim_start().starts_with(['R', 'D']),
            fields: fields.split_whitespace().map(|text| text.parse().unwrap_or(0)).collect(),
        })
    }

    fn field(&self, number: usize) -> u64 {
        self.fields.get(number - FIRST_FIELD_AFTER_NAME).copied().unwrap_or(0)
    }

    fn cpu(&self) -> Duration {
        let ticks: u64 = CPU_TICK_FIELDS.map(|number| self.field(number)).sum();
        Duration::from_millis(ticks * 1_000 / rustix::param::clock_ticks_per_second())
    }

    fn resident_bytes(&self) -> u64 {
        self.field(RESIDENT_PAGES_FIELD) * rustix::param::page_size() as u64
    }
}

/// The process group of `pid`, or 0 if that lies outside this PID namespace.
pub(super) fn group_of(pid: Pid) -> Option<Pid> {
    // SAFETY: the call takes a number and touches no memory. `rustix` has no room for a 0.
    Some(unsafe { libc::getpgid(pid) }).filter(|&group| group >= 0)
}

/// The total for `leader`, its descendants, and those of its group that this process has adopted.
pub(crate) fn usage(leader: Pid) -> Usage {
    let pids = members(leader, most_processes());
    if pids.len() > most_processes() {
        return Usage { processes: pids.len(), ..Usage::default() };
    }
    let members = Vec::from_iter(pids.into_iter().filter_map(|pid| Some((pid, Stat::of(pid)?))));
    let mut total = Usage { processes: members.len(), ..Usage::default() };
    let mut nameless_files = BTreeMap::new();
    for (pid, stat) in &members {
        *total.cpu.get_or_insert_default() += stat.cpu();
        total.is_runnable |= stat.is_runnable;
        total.threads += stat.field(THREADS_FIELD) as usize;
        // Forked workers share most of their pages, which must not count once for each.
        let share = if members.len() > 1 { share_of_memory(*pid) } else { None };
        total.memory += share.unwrap_or(stat.resident_bytes());
        nameless_files.extend(nameless_files_of(*pid));
    }
    Usage { nameless_files: nameless_files.values().sum(), ..total }
}

/// Whether there are more of those processes than a runner or a compiler has. It is quick to tell.
pub(crate) fn is_a_crowd(leader: Pid) -> bool {
    const FEW: usize = 5;
    const FEW_CHILDREN: usize = 2;
    // Direct children are checked first, because that takes one read. A fork bomb may leave this
    // thread no time for more.
    let children = pids_in(Path::new(&format!("/proc/{leader}/task/{leader}/children")));
    children.len() > FEW_CHILDREN || members(leader, FEW).len() > FEW
}

/// It stops once it has found more than `most`.
fn members(leader: Pid, most: usize) -> Vec<Pid> {
    let children = children_of(std::process::id() as Pid).into_iter();
    let adopted = children.filter(|&pid| pid != leader && group_of(pid) == Some(leader));
    let mut members = Vec::from_iter(adopted.take(most).chain([leader]));
    let mut searched = 0;
    while searched < members.len() && members.len() <= most {
        members.extend(children_of(members[searched]));
        searched += 1;
    }
    members
}

fn children_of(pid: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    threads.flat_map(|thread| pids_in(&thread.path().join("children"))).collect()
}

/// Resident bytes, with each shared page divided among those that share it.
fn share_of_memory(pid: Pid) -> Option<u64> {
    let totals = fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
    let line = totals.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    let kilobytes: u64 = line.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes << 10)
}

/// The identity and the size of each open file that is in no folder: a `memfd`, or one that was removed.
fn nameless_files_of(pid: Pid) -> impl Iterator<Item = ((u64, u64), u64)> {
    let descriptors = fs::read_dir(format!("/proc/{pid}/fd")).into_iter().flatten().flatten();
    descriptors
        .flat_map(|descriptor| descriptor.path().metadata())
        .filter(|file| file.is_file() && file.nlink() == 0)
        .map(|file| ((file.dev(), file.ino()), file.blocks() * BLOCK))
}

pub(super) fn pids_in(file: &Path) -> Vec<Pid> {
    fs::read_to_string(file)
        .unwrap_or_default()
        .split_whitespace()
        .filter_map(|pid| pid.parse().ok())
        .collect()
}
