//! One child process, watched until it ends or breaks a limit.

use std::collections::BTreeSet;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::{Mutex, MutexGuard, Once, PoisonError, RwLock};
use std::time::{Duration, Instant};

use super::capture::Capture;
use super::unix::{self, Pid, Usage};
use super::{End, Limits, OUTPUT_LIMIT, Run, interrupt, platform};
use crate::error::{Error, Result};
use crate::phrase::phrase;

const HALF_A_PIPE: usize = 32 << 10;
const STDERR_HEAD: usize = 32 << 10;

/// The children, and their groups, that are accounted for. Any other child of this process is a stray.
static OWNED: Mutex<BTreeSet<Pid>> = Mutex::new(BTreeSet::new());
/// Shared while a child exists but is not yet in `OWNED`; exclusive while strays are killed.
static SPAWNING: RwLock<()> = RwLock::new(());

fn owned() -> MutexGuard<'static, BTreeSet<Pid>> {
    OWNED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The leader of its own process group. Dropping it kills the group.
pub(super) struct Child {
    pid: Pid,
    is_reaped: bool,
    exit_notifier: Option<OwnedFd>,
    stdout: Capture,
    stderr: Capture,
}

/// Why watching stopped.
pub(super) enum Event {
    Ended,
    Replied,
    Broke(End),
}

impl Child {
    pub fn start(
        mut command: Command,
        spawn: impl FnOnce(Command) -> io::Result<std::process::Child>,
    ) -> Result<Self> {
        static PREPARED: Once = Once::new();
        PREPARED.call_once(|| {
            platform::prepare();
            // A shell can hand down children of its own, as in `> >(tee log)`.
            owned().extend(
                platform::adopted_children().into_iter().flat_map(|(pid, group)| [pid, group]),
            );
        });
        interrupt::check()?;

        let program = command.get_program().to_owned();
        command.process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped());
        let _spawning = SPAWNING.read().unwrap_or_else(PoisonError::into_inner);
        let child = spawn(command).map_err(|cause| {
            let program = program.display();
            Error::Unable(phrase!(
                "cannot start {program}: {cause}",
                "{program}: 실행할 수 없습니다: {cause}"
            ))
        })?;
        let pid = child.id() as Pid;
        owned().insert(pid);
        Ok(Self {
            pid,
            is_reaped: false,
            exit_notifier: platform::exit_notifier(pid),
            stdout: Capture::new(child.stdout, OUTPUT_LIMIT),
            stderr: Capture::new(child.stderr, STDERR_HEAD),
        })
    }

    pub fn set_backstops(&self, cpu: Option<Duration>) {
        platform::set_backstops(self.pid, cpu);
    }

    pub fn finish(mut self, limits: Limits) -> Result<Run> {
        let started = Instant::now();
        let event = self.watch(limits, None)?;
        let (end, usage) = self.kill_and_reap().map_err(Error::system)?;
        let end = match event {
            Event::Broke(end) => end,
            _ => broken_limit(usage, Duration::ZERO, limits).unwrap_or(end),
        };
        self.collect(end, started)
    }

    /// Drains the pipes until the process ends, breaks a limit, or makes `reply` readable.
    /// It waits for the process and not for the end of output, which a grandchild can hold open.
    pub fn watch(&mut self, limits: Limits, reply: Option<BorrowedFd<'_>>) -> Result<Event> {
        let started = Instant::now();
        let interval = platform::sampling_interval();
        let mut next_sample = interval;
        // A process that replies has served earlier cases, whose time does not count.
        let mut earlier_cpu = reply.is_none().then_some(Duration::ZERO);
        loop {
            let notifier = self.exit_notifier.as_ref().map(AsFd::as_fd);
            let is_polling = notifier.is_none();
            let timeout = if is_polling { Duration::from_millis(1) } else { interval };
            let [out, err, ended, replied] =
                unix::poll([self.stdout.fd(), self.stderr.fd(), notifier, reply], timeout)
                    .map_err(Error::system)?;
            self.read([out, err])?;
            if self.stdout.has_overflowed() {
                return Ok(Event::Broke(End::TooMuchOutput));
            } else if replied {
                return Ok(Event::Replied);
            } else if ended || is_polling && unix::has_ended(self.pid) {
                return Ok(Event::Ended);
            } else if started.elapsed() >= next_sample {
                interrupt::check()?;
                let mut usage = platform::usage(self.pid);
                usage.cpu = usage.cpu.saturating_sub(*earlier_cpu.get_or_insert(usage.cpu));
                if let Some(end) = broken_limit(usage, started.elapsed(), limits) {
                    return Ok(Event::Broke(end));
                }
                next_sample = started.elapsed() + interval;
            }
        }
    }

    /// Takes the output so far, including what is still in the pipes.
    pub fn collect(&mut self, end: End, started: Instant) -> Result<Run> {
        // More than a pipe can hold. The bound is for a stray that keeps writing.
        const MOST_READS: usize = 256;
        kill_strays();
        for _ in 0..MOST_READS {
            match unix::poll([self.stdout.fd(), self.stderr.fd()], Duration::ZERO)
                .map_err(Error::system)?
            {
                [false, false] => break,
                ready => self.read(ready)?,
            }
        }
        let stdout = self.stdout.take();
        // Once the pipe has been full, node queues a flood in memory, and breaks another limit first.
        let limit = if matches!(end, End::OutOfTime | End::OutOfMemory) {
            HALF_A_PIPE
        } else {
            OUTPUT_LIMIT
        };
        let end = if stdout.len() > limit { End::TooMuchOutput } else { end };
        Ok(Run { end, stdout, stderr: self.stderr.take(), wall: started.elapsed() })
    }

    fn read(&mut self, ready: [bool; 2]) -> Result<()> {
        let pipes = [&mut self.stdout, &mut self.stderr].into_iter().zip(ready);
        pipes
            .filter(|(_, is_ready)| *is_ready)
            .try_for_each(|(pipe, _)| pipe.read())
            .map_err(Error::system)
    }

    fn kill_and_reap(&mut self) -> io::Result<(End, Usage)> {
        self.is_reaped = true;
        unix::kill(self.pid);
        let reaped = unix::reap(self.pid);
        owned().remove(&self.pid);
        reaped
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if !self.is_reaped {
            drop(self.kill_and_reap());
            kill_strays();
        }
    }
}

fn broken_limit(usage: Usage, elapsed: Duration, limits: Limits) -> Option<End> {
    // On a busy machine a program that is still computing gets longer than one that waits.
    let patience = if usage.cpu * 20 > elapsed { 4 } else { 1 };
    if usage.memory > limits.memory {
        Some(End::OutOfMemory)
    } else if usage.cpu > limits.cpu || elapsed > limits.wall * patience {
        Some(End::OutOfTime)
    } else {
        None
    }
}

/// Kills the descendants that outlived their run, such as those that called `setsid`.
fn kill_strays() {
    let strays = || -> Vec<Pid> {
        let children = platform::adopted_children();
        let owned = owned();
        let is_stray = |(pid, group): &(Pid, Pid)| !owned.contains(pid) && !owned.contains(group);
        children.into_iter().filter(is_stray).map(|(pid, _)| pid).collect()
    };
    // Killing one generation hands the next to this process.
    while !strays().is_empty() {
        let _exclusive = SPAWNING.write().unwrap_or_else(PoisonError::into_inner);
        let strays = strays();
        strays.iter().copied().for_each(unix::kill);
        strays.into_iter().for_each(|pid| drop(unix::reap(pid)));
    }
}
