//! What a running process uses, read from `/proc`.

use std::fs;
use std::path::Path;
use std::time::Duration;

use super::Pid;
use crate::run::process::run::Usage;

// Fields of `/proc/PID/stat`, counted from 1 as its manual counts them.
const FIRST_FIELD_AFTER_NAME: usize = 3;
const CPU_TICK_FIELDS: std::ops::RangeInclusive<usize> = 14..=17;
const RESIDENT_PAGES_FIELD: usize = 24;

/// The total for `root` and its descendants.
pub(crate) fn usage(root: Pid) -> Usage {
    let (ticks_a_second, page) =
        (rustix::param::clock_ticks_per_second(), rustix::param::page_size() as u64);
    let mut total = Usage::default();
    let mut pending = vec![root];
    while let Some(pid) = pending.pop() {
        let stat = fs::read(format!("/proc/{pid}/stat")).unwrap_or_default();
        let stat = String::from_utf8_lossy(&stat);
        // The name, field 2, may hold anything, so fields are counted from its end.
        let fields: Vec<_> =
            stat.rsplit(')').next().unwrap_or_default().split_whitespace().collect();
        let field = |number: usize| {
            fields
                .get(number - FIRST_FIELD_AFTER_NAME)
                .and_then(|text| text.parse::<u64>().ok())
                .unwrap_or(0)
        };
        let cpu =
            Duration::from_millis(CPU_TICK_FIELDS.map(field).sum::<u64>() * 1_000 / ticks_a_second);
        if !fields.is_empty() {
            *total.cpu.get_or_insert_default() += cpu;
        }
        total.memory += field(RESIDENT_PAGES_FIELD) * page;
        for task in fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten() {
            pending.extend(pids_in(&task.path().join("children")));
        }
    }
    total
}

pub(super) fn pids_in(file: &Path) -> Vec<Pid> {
    fs::read_to_string(file)
        .unwrap_or_default()
        .split_whitespace()
        .filter_map(|pid| pid.parse().ok())
        .collect()
}
