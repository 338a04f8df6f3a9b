//! A child in a job of its own.

use std::fs::File;
use std::io::{self, Read};
use std::os::windows::io::{AsRawHandle, OwnedHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::ptr::null_mut;
use std::time::Duration;

use windows_sys::Win32::Foundation::WAIT_TIMEOUT;
use windows_sys::Win32::System::Pipes::PeekNamedPipe;
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, WaitForSingleObject,
};

use super::Jail;
use super::channel::Channel;
use super::job::{Job, memory, succeeded};
use crate::process::capture::Output;
use crate::process::run::{End, Limits, Usage, Wake};

/// The exit codes with which the system ends a process, as opposed to a `return -1`.
const EXCEPTIONS: std::ops::Range<u32> = 0xC000_0000..0xD000_0000;

#[link(name = "ntdll")]
unsafe extern "system" {
    // The standard library keeps the main thread's handle to itself.
    fn NtResumeProcess(process: RawHandle) -> i32;
}

/// Dropping it ends the job.
pub(crate) struct Process {
    child: Child,
    job: Job,
    pipes: [Option<File>; 2],
    is_ended: bool,
}

fn ends_within(process: &impl AsRawHandle, timeout: Duration) -> bool {
    // SAFETY: the handle is open.
    unsafe {
        WaitForSingleObject(process.as_raw_handle(), timeout.as_millis() as u32) != WAIT_TIMEOUT
    }
}

impl Process {
    pub fn start(
        mut command: Command,
        input: Option<File>,
        _: Option<&mut Jail>,
    ) -> io::Result<Self> {
        let job = Job::new()?;
        command.stdin(input.map_or(Stdio::null(), Stdio::from));
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        // Suspended, so that it starts nothing outside the job. In its own group, so that Ctrl-C is no crash of its.
        let mut child =
            command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        let pipes = [
            child.stdout.take().map(OwnedHandle::from),
            child.stderr.take().map(OwnedHandle::from),
        ];
        let process =
            Self { child, job, pipes: pipes.map(|pipe| pipe.map(File::from)), is_ended: false };
        process.job.assign(&process.child)?;
        // SAFETY: the handle is open.
        succeeded((unsafe { NtResumeProcess(process.child.as_raw_handle()) } >= 0).into())?;
        Ok(process)
    }

    pub fn set_backstops(&self, limits: Option<Limits>) {
        drop(self.job.limit(limits));
    }

    /// Takes output, for at most `timeout`.
    pub fn wait(
        &mut self,
        output: &mut Output,
        channel: Option<&Channel>,
        timeout: Duration,
    ) -> io::Result<Wake> {
        // Pipes cannot be waited on, so one that has just had output is looked at again soon.
        let timeout = if self.read(output)? { Duration::ZERO } else { timeout };
        Ok(match channel.map(|channel| channel.reply_within(timeout)) {
            Some(Some(status)) => Wake::Replied(status),
            Some(None) if ends_within(&self.child, Duration::ZERO) => Wake::Ended,
            None if ends_within(&self.child, timeout) => Wake::Ended,
            _ => Wake::Running,
        })
    }

    /// Takes what is in the pipes now.
    pub fn drain(&mut self, output: &mut Output) -> io::Result<()> {
        self.read(output).map(drop)
    }

    /// Says whether there was anything to read.
    fn read(&mut self, output: &mut Output) -> io::Result<bool> {
        let mut has_read = false;
        for (pipe, capture) in self.pipes.iter_mut().zip(output) {
            let Some(pipe) = pipe else { continue };
            let mut waiting = 0;
            // SAFETY: only the count is asked for, and it is valid for writes. A closed pipe leaves it 0.
            unsafe {
                PeekNamedPipe(
                    pipe.as_raw_handle(),
                    null_mut(),
                    0,
                    null_mut(),
                    &mut waiting,
                    null_mut(),
                )
            };
            let mut chunk = vec![0; waiting as usize];
            pipe.read_exact(&mut chunk)?;
            capture.push(&chunk);
            has_read |= waiting > 0;
        }
        Ok(has_read)
    }

    /// What it and its descendants have used so far.
    pub fn usage(&self) -> Usage {
        let members = self.job.members();
        let all: usize = members.iter().map(|member| memory(member).WorkingSetSize).sum();
        let memory = all.max(memory(&self.child).WorkingSetSize) as u64;
        Usage { cpu: self.job.cpu(), memory, processes: members.len(), ..Usage::default() }
    }

    /// Kills whatever is left of it, and says how it ended.
    pub fn end(&mut self) -> io::Result<(End, Usage)> {
        self.is_ended = true;
        let members = self.job.members();
        self.job.terminate().and(self.child.kill())?;
        let code = self.child.wait()?.code().unwrap_or(1);
        // Their files cannot be removed until they are gone.
        members.iter().for_each(|member| _ = ends_within(member, Duration::from_secs(5)));
        let end = if EXCEPTIONS.contains(&(code as u32)) {
            End::Crashed(code)
        } else {
            End::Exited(code)
        };
        let (cpu, memory) = (self.job.cpu(), memory(&self.child).PeakWorkingSetSize as u64);
        Ok((end, Usage { cpu, memory, processes: members.len(), ..Usage::default() }))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.is_ended {
            drop(self.end());
        }
    }
}
