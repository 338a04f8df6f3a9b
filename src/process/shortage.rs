//! What this machine cannot give that the judge would, and whether that is why something failed.
//!
//! | the machine has | and the run |
//! |---|---|
//! | a stack below 512 MB | overflows it, or ends with SIGSEGV |
//! | any `ulimit -v` or `-d` | is refused memory or a thread, ends with SIGSEGV, or sleeps out its time |
//! | `ulimit -u` below 1,024 | is refused a process or a thread, or sleeps out its time |
//! | `ulimit -n` below 256, or `-f` below 64 MB | meets that limit |
//! | a temporary folder that is `noexec`, or has a colon in its name | does not start |
//! | anything | is refused a process, a thread or disk space, or is killed from outside |
//!
//! A wrong number, an exception and an endless loop count against the program under any limit.

use std::io;

use super::run::{End, Run};
use super::scratch::temporary_folder;
use super::sys;
use crate::error::Error;
use crate::oracle::phrase::{Phrase, phrase};

/// A JVM complains on standard output, before the program prints anything.
const OUTPUT_READ: usize = 4 << 10;

// What systems and runtimes say when they lack something, in lower case.
const NO_STACK: &[&str] = &["stack overflow", "stack-overflow", "maximum call stack size"];
const NO_MEMORY: &[&str] = &[
    "out of memory",
    "memoryerror",
    "bad_alloc",
    "cannot allocate",
    "could not allocate",
    "could not reserve",
    "failed to reserve",
    "memory allocation",
    "memory exhausted",
    "failed to map segment",
];
const NO_PROCESS: &[&str] = &[
    "resource temporarily unavailable",
    "pthread_create failed",
    "uv_thread_create",
    "native thread",
    "start new thread",
    "new os thread",
    "cannot fork",
];
const NO_ROOM: &[&str] = &["no space left", "enospc", "quota exceeded", "not enough space"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(windows, expect(dead_code, reason = "Windows has few such limits"))]
pub(crate) enum Resource {
    Stack,
    Memory,
    Processes,
    OpenFiles,
    FileSize,
    /// Free space in the temporary folder.
    Room,
    /// The right to run a program from the temporary folder.
    Execution,
    /// A temporary folder whose name fits into a search path.
    SearchPath,
}

/// Each resource of which a machine has too little, and the setting that is to blame.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shortages(pub Vec<(Resource, Phrase)>);

/// What could be seen of a failure.
struct Signs {
    /// In lower case.
    said: String,
    end: Option<End>,
    slept_out_its_time: bool,
}

impl Signs {
    fn of_words(said: &str) -> Self {
        Self { said: said.to_ascii_lowercase(), end: None, slept_out_its_time: false }
    }

    fn of_run(run: &Run) -> Self {
        const ASLEEP: u32 = 4;
        let said = [&run.stdout[..run.stdout.len().min(OUTPUT_READ)], &run.stderr].concat();
        let slept = run.cpu.is_some_and(|cpu| cpu * ASLEEP < run.wall);
        Self {
            end: Some(run.end),
            slept_out_its_time: run.end == End::OutOfTime && slept,
            ..Self::of_words(&String::from_utf8_lossy(&said))
        }
    }

    fn says(&self, any_of: &[&str]) -> bool {
        any_of.iter().any(|words| self.said.contains(words))
    }

    fn point_to(&self, resource: Resource) -> bool {
        let touched_no_memory =
            matches!(self.end, Some(End::Crashed(code)) if sys::may_be_a_stack_overflow(code));
        // A runtime may wait for ever for a thread that did not start.
        let lacked_a_thread = self.says(NO_PROCESS) || self.slept_out_its_time;
        match resource {
            Resource::Stack => touched_no_memory || self.says(NO_STACK),
            // Each thread reserves memory for its stack.
            Resource::Memory => touched_no_memory || self.says(NO_MEMORY) || lacked_a_thread,
            Resource::Processes => lacked_a_thread,
            Resource::OpenFiles => self.says(&["too many open files"]),
            Resource::FileSize => {
                self.end == Some(End::TooMuchInFiles)
                    || self.says(&["file size limit", "file too large"])
            }
            // On a full disk, a linker that maps its output file dies with only this message.
            Resource::Room => self.says(&["bus error"]),
            // Only a program that failed to start shows this. One that ran may have been denied
            // something else.
            Resource::Execution => self.end.is_none() && self.says(&["permission denied"]),
            Resource::SearchPath => self.says(&["could not find or load main class"]),
        }
    }

    /// The judge never does these things, so they need no known limit to be the machine's doing.
    fn refusal(&self) -> Option<Phrase> {
        if self.says(NO_ROOM) {
            let (folder, variable) = (temporary_folder(), sys::TEMPORARY_FOLDER_VARIABLES[0]);
            let folder = folder.display();
            Some(phrase!(
                "the temporary folder {folder} is full; make room there, or set {variable} to another",
                "임시 폴더({folder})가 가득 찼습니다. 공간을 비우거나 {variable}에 다른 폴더를 지정하세요"
            ))
        } else if self.says(NO_PROCESS) {
            Some(phrase!(
                "the system refused a process or a thread, as it does at a container's limit",
                "시스템이 프로세스나 스레드 생성을 거부했습니다. 컨테이너의 제한 때문일 수 있습니다"
            ))
        } else if matches!(self.end, Some(End::Crashed(code)) if sys::is_killed_outright(code)) {
            Some(phrase!(
                "it was killed from outside, as happens when a machine or a container runs out of memory",
                "외부에서 강제 종료되었습니다. 컴퓨터나 컨테이너의 메모리가 모자라면 이렇게 됩니다"
            ))
        } else {
            None
        }
    }
}

impl Shortages {
    pub fn of_this_machine() -> Self {
        Self(sys::tight_limits())
    }

    /// Whether a runtime may wait for ever here, for a thread that it cannot start.
    pub fn may_starve_threads(&self) -> bool {
        self.0
            .iter()
            .any(|(resource, _)| matches!(resource, Resource::Memory | Resource::Processes))
    }

    /// What a run that failed may have lacked. `None` if the machine had no part in it.
    pub fn behind(&self, run: &Run) -> Option<Phrase> {
        // The tool stops such a program wherever it runs.
        if run.end == End::TooManyProcesses {
            return None;
        }
        self.shown_by(&Signs::of_run(run))
    }

    fn shown_by(&self, signs: &Signs) -> Option<Phrase> {
        self.limits(|resource| signs.point_to(resource)).or_else(|| signs.refusal())
    }

    fn limits(&self, is_wanted: impl Fn(Resource) -> bool) -> Option<Phrase> {
        let wanted = self.0.iter().filter(|(resource, _)| is_wanted(*resource));
        let limits = Vec::from_iter(wanted.map(|(_, limit)| limit.clone()));
        (!limits.is_empty()).then(|| Phrase::join(limits, "; "))
    }

    /// The error for a `failure` that is certainly not the solution's, with what the failing tool
    /// `said`. It names the shortage that shows in that, or else any that could stop a tool.
    pub fn explain(&self, failure: Phrase, said: &str) -> Error {
        let stops_tools = |resource| ![Resource::Stack, Resource::Execution].contains(&resource);
        let cause = self.shown_by(&Signs::of_words(said)).or_else(|| self.limits(stops_tools));
        let mut parts = vec![failure];
        parts.extend(cause);
        if !said.trim().is_empty() {
            parts.push(Phrase::verbatim(said.trim()));
        }
        Error::Unable(Phrase::join(parts, ": "))
    }
}

/// For a failure of the scratch folder, a pipe, a thread or the like.
pub(super) fn system_error(cause: io::Error) -> Error {
    let failure = phrase!("cannot run the solution", "풀이를 실행할 수 없습니다");
    Shortages::of_this_machine().explain(failure, &cause.to_string())
}

#[cfg(all(test, unix))]
mod tests {
    use std::time::Duration;

    use super::*;

    const SEGMENTATION_FAULT: End = End::Crashed(libc::SIGSEGV);

    fn short_of(resources: &[Resource]) -> Shortages {
        let named = |&resource: &Resource| (resource, Phrase::verbatim(format!("{resource:?}")));
        Shortages(resources.iter().map(named).collect())
    }

    fn run(end: End, stderr: &str) -> Run {
        let wall = Duration::from_secs(1);
        Run {
            end,
            stdout: Vec::new(),
            stderr: stderr.into(),
            wall,
            cpu: Some(wall),
            left_input_unread: false,
        }
    }

    fn blamed(resources: &[Resource], run: &Run) -> String {
        short_of(resources).behind(run).unwrap_or_default().en
    }

    #[test]
    fn a_limit_explains_only_the_failures_that_it_can_cause() {
        use Resource::*;
        let all = &[Stack, Memory, Processes, OpenFiles, FileSize, Execution, SearchPath];
        let failed = End::Exited(1);
        for (run, expected) in [
            (run(SEGMENTATION_FAULT, ""), "Stack; Memory"),
            (run(failed, "RangeError: Maximum call stack size exceeded"), "Stack"),
            (run(failed, "MemoryError"), "Memory"),
            (run(failed, "RuntimeError: can't start new thread"), "Memory; Processes"),
            (Run { cpu: Some(Duration::ZERO), ..run(End::OutOfTime, "") }, "Memory; Processes"),
            (run(End::TooMuchInFiles, ""), "FileSize"),
            (run(End::OutOfTime, ""), ""),
            (run(End::Crashed(libc::SIGABRT), "std::out_of_range"), ""),
            (run(failed, "IndexError: list index out of range"), ""),
            (run(failed, "RecursionError: maximum recursion depth exceeded"), ""),
            (run(End::TooManyProcesses, "fork: Resource temporarily unavailable"), ""),
        ] {
            assert_eq!(blamed(all, &run), expected, "{run:?}");
        }
    }

    #[test]
    fn with_no_known_limit_only_what_the_judge_never_does_is_the_machines() {
        let warned = Run { stdout: b"pthread_create failed\n9".into(), ..run(End::Exited(0), "") };
        assert!(blamed(&[], &warned).contains("refused a process"));
        assert!(blamed(&[], &run(End::Exited(1), "No space left on device")).contains("is full"));
        assert!(blamed(&[], &run(End::Crashed(libc::SIGKILL), "")).contains("from outside"));
        assert_eq!(blamed(&[], &run(SEGMENTATION_FAULT, "MemoryError")), "");
    }

    #[test]
    fn a_tools_failure_names_the_limit_that_shows_or_else_those_that_stop_tools() {
        let machine = short_of(&[Resource::Stack, Resource::Memory, Resource::Execution]);
        let told = |said| machine.explain(Phrase::verbatim("no"), said).message().en;
        assert_eq!(told("Permission denied\n"), "no: Execution: Permission denied");
        assert_eq!(told(""), "no: Memory");
    }
}
