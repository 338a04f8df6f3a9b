//! A child that leads a process group of its own.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::process::Command;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError, RwLock};
use std::thread;
use std::time::Duration;

use rustix::process::Signal;
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::calls::{self, Pid};
use super::channel::Channel;
use super::kernel::{self, Jail};
use super::spawn::{self, Started};
use super::watchdog::Watchdog;
use crate::process::capture::Output;
use crate::process::run::{End, Limits, Usage, Wake, most_processes};

/// How often to look for the end of a process, where nothing signals it.
const POLLING_INTERVAL: Duration = Duration::from_millis(1);

/// The children, and their groups, that are accounted for. Any other child of this process is a stray.
struct Family {
    running: BTreeSet<Pid>,
    /// Those that a shell handed down, as in `> >(tee log)`, and the watchdog.
    spared: BTreeSet<Pid>,
    /// Without one, the backstops still end whatever spins.
    watchdog: Option<Watchdog>,
}

/// Shared while a child exists but is not yet in the family; exclusive while strays are killed
/// or the family is stopped.
static SPAWNING: RwLock<()> = RwLock::new(());

fn family() -> MutexGuard<'static, Family> {
    static FAMILY: LazyLock<Mutex<Family>> = LazyLock::new(|| {
        calls::set_inherited_limits();
        kernel::adopt_orphans();
        // Without that thread, Ctrl-Z still stops this process.
        drop(thread::Builder::new().spawn(pass_on_suspensions));
        let watchdog = Watchdog::start().ok();
        let handed_down =
            kernel::adopted_children().into_iter().flat_map(|(pid, group)| [pid, group]);
        let spared = handed_down.chain(watchdog.as_ref().map(Watchdog::pid)).collect();
        Mutex::new(Family { running: BTreeSet::new(), spared, watchdog })
    });
    FAMILY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ctrl-Z reaches only the terminal's own process group, and nothing would watch the others meanwhile.
fn pass_on_suspensions() -> io::Result<()> {
    if calls::is_ignored(libc::SIGTSTP) {
        return Ok(());
    }
    for signal in Signals::new([libc::SIGTSTP])?.forever() {
        let _exclusive = SPAWNING.write().unwrap_or_else(PoisonError::into_inner);
        let running = family().running.clone();
        running.iter().for_each(|&group| calls::signal_group(group, Signal::STOP));
        // This returns once the user lets this process go on.
        drop(emulate_default_handler(signal));
        running.iter().for_each(|&group| calls::signal_group(group, Signal::CONT));
    }
    Ok(())
}

impl Family {
    fn set_running(&mut self, pid: Pid, is_running: bool) {
        _ = if is_running { self.running.insert(pid) } else { self.running.remove(&pid) };
        self.watchdog.iter().for_each(|watchdog| drop(watchdog.watch(&self.running)));
    }
}

/// Dropping it kills the group.
pub(crate) struct Process {
    pid: Pid,
    is_reaped: bool,
    /// Whether it has had more than a few processes at once.
    is_a_crowd: bool,
    exit_notifier: Option<OwnedFd>,
    /// Standard output and error, each until it is closed.
    pipes: [Option<File>; 2],
}

impl Process {
    pub fn start(
        command: Command,
        input: Option<File>,
        jail: Option<&mut Jail>,
    ) -> io::Result<Self> {
        drop(family());
        kernel::favour_this_thread();
        let _spawning = SPAWNING.read().unwrap_or_else(PoisonError::into_inner);
        let Started { pid, pipes } = match jail {
            Some(jail) => jail.spawn(command, input)?,
            None => spawn::plainly(command, input)?,
        };
        family().set_running(pid, true);
        Ok(Self {
            pid,
            is_reaped: false,
            is_a_crowd: false,
            exit_notifier: kernel::exit_notifier(pid),
            pipes,
        })
    }

    pub fn set_backstops(&self, limits: Option<Limits>) {
        kernel::set_backstops(self.pid, limits.map(|limits| limits.cpu));
    }

    /// Takes output, for at most `timeout`.
    pub fn wait(
        &mut self,
        output: &mut Output,
        channel: Option<&Channel>,
        timeout: Duration,
    ) -> io::Result<Wake> {
        let notifier = self.exit_notifier.as_ref().map(AsFd::as_fd);
        let is_polling = notifier.is_none();
        let [stdout, stderr] = self.pipes.each_ref().map(|pipe| pipe.as_ref().map(AsFd::as_fd));
        let timeout = if is_polling { POLLING_INTERVAL } else { timeout };
        let [out, err, ended, replied] =
            calls::poll([stdout, stderr, notifier, channel.map(Channel::fd)], timeout)?;
        self.read([out, err], output)?;
        Ok(match channel {
            Some(channel) if replied => Wake::Replied(channel.read_reply()?),
            _ if ended || is_polling && calls::has_ended(self.pid) => Wake::Ended,
            _ => Wake::Running,
        })
    }

    /// Takes what is in the pipes now.
    pub fn drain(&mut self, output: &mut Output) -> io::Result<()> {
        // More than a pipe can hold. The bound is for a stray that keeps writing.
        const MOST_READS: usize = 256;
        kill_strays();
        for _ in 0..MOST_READS {
            match calls::poll(
                self.pipes.each_ref().map(|pipe| pipe.as_ref().map(AsFd::as_fd)),
                Duration::ZERO,
            )? {
                [false, false] => break,
                ready => self.read(ready, output)?,
            }
        }
        Ok(())
    }

    fn read(&mut self, ready: [bool; 2], output: &mut Output) -> io::Result<()> {
        for ((pipe, capture), _) in
            self.pipes.iter_mut().zip(output).zip(ready).filter(|(_, is_ready)| *is_ready)
        {
            let mut chunk = [0; 16 << 10];
            match pipe.as_mut().map_or(Ok(0), |pipe| pipe.read(&mut chunk))? {
                0 => *pipe = None,
                count => capture.push(&chunk[..count]),
            }
        }
        Ok(())
    }

    /// What it and its descendants have used so far.
    pub fn usage(&mut self) -> Usage {
        self.is_a_crowd = self.is_a_crowd || kernel::is_a_crowd(self.pid);
        if !self.is_a_crowd {
            return kernel::usage(self.pid);
        }
        // A fork bomb starves this thread, and would grow faster than it can be counted. So the
        // processes are stopped for the count, and get a lower priority afterwards. The lock keeps
        // their restart from undoing the user's Ctrl-Z.
        let _spawning = SPAWNING.read().unwrap_or_else(PoisonError::into_inner);
        calls::signal_group(self.pid, Signal::STOP);
        let usage = kernel::usage(self.pid);
        if usage.processes <= most_processes() {
            calls::give_lowest_priority(self.pid);
            calls::signal_group(self.pid, Signal::CONT);
        }
        // Whether it would be running cannot be seen while it is stopped.
        Usage { is_runnable: true, ..usage }
    }

    /// Kills whatever is left of it, and says how it ended.
    pub fn end(&mut self) -> io::Result<(End, Usage)> {
        self.is_reaped = true;
        calls::kill(self.pid);
        // The system may reuse the id as soon as the process is reaped. The lock keeps the search
        // for strays from running until both steps are done.
        let _spawning = SPAWNING.read().unwrap_or_else(PoisonError::into_inner);
        family().set_running(self.pid, false);
        let (end, usage) = calls::reap(self.pid)?;
        Ok((end, Usage { processes: 1 + calls::reap_group(self.pid), ..usage }))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.is_reaped {
            drop(self.end());
            kill_strays();
        }
    }
}

/// Kills the descendants that outlived their run, such as those that called `setsid`.
fn kill_strays() {
    let strays = || -> Vec<Pid> {
        let children = kernel::adopted_children();
        let family = family();
        let is_known = |pid| family.running.contains(&pid) || family.spared.contains(&pid);
        children
            .into_iter()
            .filter(|&(pid, group)| !is_known(pid) && !is_known(group))
            .map(|(pid, _)| pid)
            .collect()
    };
    // Killing one generation hands the next to this process.
    while !strays().is_empty() {
        let _exclusive = SPAWNING.write().unwrap_or_else(PoisonError::into_inner);
        let strays = strays();
        strays.iter().copied().for_each(calls::kill);
        strays.into_iter().for_each(|pid| drop(calls::reap(pid)));
    }
}
