//! Keeps the thread that watches a solution ahead of it.
//!
//! Linux runs a new process before a thread that has just woken. So a fork bomb would make thousands
//! of processes before its watcher could count them.

use std::cell::Cell;
use std::mem::zeroed;

/// The shortest that the kernel takes. A thread with a shorter slice runs sooner, but no more.
const SHORT_SLICE_NANOSECONDS: u64 = 100_000;
/// Less than this does not keep a watcher ahead, and more would slow solutions on a busy machine.
const NICENESS: i32 = 5;

/// How the calling thread is scheduled, if it has a slice that can be set. That came in Linux 6.12.
fn attributes_with_a_slice() -> Option<libc::sched_attr> {
    // SAFETY: all zeros is a valid `sched_attr`, and the call writes at most its size.
    let own = unsafe {
        let mut own: libc::sched_attr = zeroed();
        libc::syscall(libc::SYS_sched_getattr, 0, &raw mut own, size_of_val(&own), 0);
        own
    };
    (own.sched_policy == libc::SCHED_OTHER as u32 && own.sched_runtime > 0).then_some(own)
}

/// Makes the calling thread, but not what it starts, run as soon as it wakes.
pub(crate) fn favour_this_thread() {
    thread_local!(static IS_FAVOURED: Cell<bool> = const { Cell::new(false) });
    if IS_FAVOURED.replace(true) {
        return;
    }
    if let Some(mut own) = attributes_with_a_slice() {
        own.sched_runtime = SHORT_SLICE_NANOSECONDS;
        own.sched_flags = libc::SCHED_FLAG_RESET_ON_FORK as u64;
        // SAFETY: `own` is valid for the size that it states.
        unsafe { libc::syscall(libc::SYS_sched_setattr, 0, &own, 0) };
    }
}

/// Where no thread can be favoured, lowers the priority of this one, and so of all that it starts.
pub(super) fn yield_to_watchers() {
    if attributes_with_a_slice().is_none() {
        _ = rustix::process::nice(NICENESS);
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    #[test]
    fn a_watcher_ends_up_ahead_of_the_thread_that_starts_solutions() {
        let standing = || {
            let slice = attributes_with_a_slice().map(|own| own.sched_runtime);
            (rustix::process::nice(0).unwrap(), slice)
        };
        let watch = move || {
            favour_this_thread();
            let start = move || {
                yield_to_watchers();
                standing()
            };
            (standing(), thread::spawn(start).join().unwrap())
        };
        let (watcher, starter) = thread::spawn(watch).join().unwrap();
        let is_already_last = watcher == (19, None);
        assert!(watcher < starter || is_already_last, "{watcher:?} {starter:?}");
    }
}
