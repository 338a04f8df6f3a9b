//! Chooses between the Linux calls and the portable fallback.
//!
//! Setting `SNAKE_ORACLE_PORTABLE` forces the fallback, which is how it is tested.

use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

#[cfg(target_os = "linux")]
use super::linux;
use super::unix::{self, Pid, Usage};
use crate::phrase::{Phrase, phrase};

/// Evaluates to `$linux` where Linux calls are in use, and to `$portable` elsewhere.
macro_rules! on_linux {
    ($linux:expr, else $portable:expr) => {{
        #[cfg(target_os = "linux")]
        if !*IS_FORCED_PORTABLE {
            return $linux;
        }
        $portable
    }};
}

#[cfg(target_os = "linux")]
static IS_FORCED_PORTABLE: std::sync::LazyLock<bool> =
    std::sync::LazyLock::new(|| std::env::var_os("SNAKE_ORACLE_PORTABLE").is_some());

pub(super) fn prepare() {
    unix::set_inherited_limits();
    on_linux!(linux::become_subreaper(), else {});
}

pub(super) fn confine_thread(_folder: &Path) -> io::Result<()> {
    on_linux!(linux::confine_thread(_folder).map_err(io::Error::other), else Ok(()))
}

/// What this system cannot keep a solution from doing, if anything.
pub(crate) fn confinement_gap() -> Option<Phrase> {
    match confinement_support() {
        (true, true) => None,
        (true, false) => Some(phrase!(
            "this kernel's Landlock cannot block TCP, so solutions can use the network",
            "이 커널의 Landlock은 TCP를 막지 못해서 풀이가 네트워크를 쓸 수 있습니다"
        )),
        (false, _) => Some(phrase!(
            "confinement is unavailable without Landlock, so solutions can write anywhere that you can",
            "Landlock이 없어 격리할 수 없습니다. 풀이가 사용자 권한으로 어디에나 쓸 수 있습니다"
        )),
    }
}

fn confinement_support() -> (bool, bool) {
    on_linux!(linux::landlock_support(), else (false, false))
}

pub(super) fn adopted_children() -> Vec<(Pid, Pid)> {
    on_linux!(linux::adopted_children(), else Vec::new())
}

pub(super) fn exit_notifier(_pid: Pid) -> Option<OwnedFd> {
    on_linux!(linux::exit_notifier(_pid), else None)
}

pub(super) fn set_backstops(_pid: Pid, _cpu: Option<Duration>) {
    on_linux!(linux::set_backstops(_pid, _cpu), else {});
}

/// How often a running program is measured.
pub(super) fn sampling_interval() -> Duration {
    on_linux!(Duration::from_millis(10), else Duration::from_millis(100))
}

/// What the process group of `leader` has used so far.
pub(super) fn usage(leader: Pid) -> Usage {
    on_linux!(linux::usage(leader), else {
        let listing = Command::new("ps").args(["-A", "-o", "pgid=", "-o", "rss=", "-o", "time="]).output();
        listing.map_or_else(|_| Usage::default(), |listing| usage_in(&String::from_utf8_lossy(&listing.stdout), leader))
    })
}

fn usage_in(listing: &str, group: Pid) -> Usage {
    let mut total = Usage::default();
    for line in listing.lines() {
        if let [pgid, kilobytes, time] = line.split_whitespace().collect::<Vec<_>>()[..]
            && pgid.parse() == Ok(group)
        {
            let seconds =
                time.split(':').fold(0.0, |sum, part| sum * 60.0 + part.parse().unwrap_or(0.0));
            total.cpu += Duration::try_from_secs_f64(seconds).unwrap_or_default();
            total.memory += kilobytes.parse().unwrap_or(0) * 1024;
        }
    }
    total
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ps_listings_of_linux_and_macos_are_summed_by_group() {
        let usage = usage_in("  7  100 00:01:02\n  8  999 00:00:09\n  7   24   0:00.50\n", 7);
        assert_eq!((usage.cpu, usage.memory), (Duration::from_millis(62_500), 124 * 1024));
    }
}
