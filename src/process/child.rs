//! One child process, watched until it ends or breaks a limit.

use std::fs::File;
use std::io;
use std::process::Command;
use std::time::Duration;

use super::capture::{Capture, Output};
use super::footprint::Footprint;
use super::interrupt;
use super::run::{End, Limits, Run, Usage, Wake};
use super::shortage::{Shortages, system_error};
use super::stopwatch::Stopwatch;
use super::sys::{Channel, Jail, Process};
use crate::error::Result;
use crate::oracle::phrase::phrase;

/// The most that a program may write to standard output.
pub(super) const OUTPUT_LIMIT: usize = 1 << 20;
const HALF_A_PIPE: usize = 32 << 10;
const SOLUTION_STDERR: usize = 32 << 10;
const TOOL_STDERR: usize = 8 << 20;
const SAMPLING_INTERVAL: Duration = Duration::from_millis(10);

/// Dropping it kills the process and all that it started.
pub(super) struct Child {
    process: Process,
    output: Output,
    /// It runs from the start of the latest watch.
    stopwatch: Stopwatch,
    pub footprint: Footprint,
}

/// Why watching stopped.
pub(super) enum Event {
    Ended,
    Replied(u8),
    Broke(End),
}

/// Runs a tool on nothing of a solution's, under limits but not confined.
pub(crate) fn run_tool(command: Command, limits: Limits) -> Result<Run> {
    Child::start(command, None, None)?.finish_as_tool(limits)
}

impl Child {
    pub fn start(command: Command, input: Option<File>, jail: Option<&mut Jail>) -> Result<Self> {
        interrupt::check()?;
        let program = command.get_program().to_owned();
        let process = Process::start(command, input, jail).map_err(|cause: io::Error| {
            let program = program.display();
            let failure = phrase!("cannot start {program}", "{program}: 실행할 수 없습니다");
            Shortages::of_this_machine().explain(failure, &cause.to_string())
        })?;
        let output = [OUTPUT_LIMIT, SOLUTION_STDERR].map(Capture::new);
        Ok(Self { process, output, stopwatch: Stopwatch::start(), footprint: Footprint::default() })
    }

    /// Has the system enforce looser limits too, in case watching is too slow.
    pub fn set_backstops(&self, limits: Option<Limits>) {
        self.process.set_backstops(limits);
    }

    /// As [`Self::finish`], but it keeps all that a compiler may have to say.
    pub fn finish_as_tool(mut self, limits: Limits) -> Result<Run> {
        self.output[1] = Capture::new(TOOL_STDERR);
        self.finish(limits)
    }

    pub fn finish(mut self, limits: Limits) -> Result<Run> {
        let event = self.watch(limits, None)?;
        let (end, usage) = self.process.end().map_err(system_error)?;
        let end = match event {
            Event::Broke(end) => end,
            _ => self.breach(limits, usage, Duration::ZERO).unwrap_or(end),
        };
        Ok(Run { cpu: usage.cpu, ..self.collect(end)? })
    }

    /// The limit that `usage`, or what is in its folders, breaks.
    fn breach(&self, limits: Limits, usage: Usage, elapsed: Duration) -> Option<End> {
        limits.broken_by(Usage { files: self.footprint.measure(limits.files), ..usage }, elapsed)
    }

    /// Takes output until the process ends, breaks a limit, or replies on `channel`.
    /// It waits for the process and not for the end of output, which a grandchild can hold open.
    pub fn watch(&mut self, limits: Limits, channel: Option<&Channel>) -> Result<Event> {
        self.stopwatch = Stopwatch::start();
        let mut next_sample = SAMPLING_INTERVAL;
        // A process that replies has served earlier cases, whose time does not count.
        let mut earlier_cpu = channel.is_none().then_some(Duration::ZERO);
        loop {
            match self
                .process
                .wait(&mut self.output, channel, SAMPLING_INTERVAL)
                .map_err(system_error)?
            {
                _ if self.output[0].has_overflowed() => {
                    return Ok(Event::Broke(End::TooMuchOutput));
                }
                Wake::Replied(status) => {
                    let breach = self.breach(limits, Usage::default(), Duration::ZERO);
                    return Ok(breach.map_or(Event::Replied(status), Event::Broke));
                }
                Wake::Ended => return Ok(Event::Ended),
                Wake::Running if self.stopwatch.elapsed() < next_sample => continue,
                Wake::Running => interrupt::check()?,
            }
            let mut usage = self.process.usage();
            usage.cpu = usage.cpu.map(|cpu| cpu.saturating_sub(*earlier_cpu.get_or_insert(cpu)));
            let elapsed = self.stopwatch.elapsed();
            if let Some(end) = self.breach(limits, usage, elapsed) {
                return Ok(Event::Broke(end));
            }
            next_sample = self.stopwatch.elapsed() + SAMPLING_INTERVAL;
        }
    }

    /// Takes the output so far, including what is still in the pipes.
    pub fn collect(&mut self, end: End) -> Result<Run> {
        self.process.drain(&mut self.output).map_err(system_error)?;
        let [stdout, stderr] = self.output.each_mut().map(Capture::take);
        // Once the pipe has been full, a runtime may queue a flood in memory, and break another limit first.
        let limit = if matches!(end, End::OutOfTime | End::OutOfMemory) {
            HALF_A_PIPE
        } else {
            OUTPUT_LIMIT
        };
        let end = if stdout.len() > limit { End::TooMuchOutput } else { end };
        Ok(Run {
            end,
            stdout,
            stderr,
            wall: self.stopwatch.elapsed(),
            cpu: None,
            left_input_unread: false,
        })
    }
}
