//! Confinement on Linux: Landlock for files and other processes, and seccomp for the rest.
//!
//! Installing a seccomp filter costs more than a whole run of a C program. So one thread installs
//! it once, and starts every process, which inherits it. Landlock is cheap, and each process enters
//! it by itself, so that it shares its domain with neither that thread nor another solution.
//!
//! No namespace is used, since many systems forbid them. Landlock and seccomp need no privilege.
//!
//! | a solution | can | cannot |
//! |---|---|---|
//! | reads | its build folder and toolchain; the system's programs, libraries and `share` folders; its own entry in `/proc` | anything else, `/etc`, `/dev/shm` and other processes' entries included |
//! | writes | in its scratch folder, which is emptied between cases | anywhere else; a symbolic link |
//! | changes | | any file's mode, owner, times or attributes, even its own |
//! | connects | its own processes, by pipes and pairs of sockets; from Linux 7.1, by Unix sockets in its scratch folder | to anything else; System V objects, message queues and keyrings |
//! | signals | its own processes | others, from Linux 6.12 |
//! | sees | `PATH`, `LANG`, a made-up `USER`, and a `HOME` and `TMPDIR` in the scratch folder | your other variables and open files |
//!
//! Only the first process of a run can read its entry in `/proc`. .NET and sanitizers need that, so
//! a script must `exec` them.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::os::fd::OwnedFd;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::{io, thread};

use rustix::thread::{CapabilitySet, capabilities, set_capabilities};

use super::files::{self, FileRules};
use super::{IS_PORTABLE, priority, syscalls, vfork};
use crate::process::confinement::Grant;
use crate::process::sys::unix::spawn::{Started, when_free};

struct Request {
    command: Command,
    input: File,
    ruleset: Option<Arc<OwnedFd>>,
}

pub(crate) struct Jail {
    requests: Sender<Request>,
    replies: Receiver<io::Result<Started>>,
    rules: FileRules,
}

impl Jail {
    pub fn new() -> io::Result<Self> {
        if *IS_PORTABLE {
            return Err(io::Error::other("SNAKE_ORACLE_PORTABLE is set"));
        }
        let (requests, asked) = channel::<Request>();
        let (reply, replies) = channel();
        let (report, readiness) = channel();
        thread::Builder::new().spawn(move || {
            priority::yield_to_watchers();
            // A watcher starts only once this thread has replied.
            priority::favour_this_thread();
            let group_key = RandomState::new().hash_one(());
            let confined = drop_privileges()
                .and_then(|()| syscalls::filter_this_thread(group_key, files::covers_sockets()));
            drop(report.send(confined));
            for Request { command, input, ruleset } in asked {
                let start = || vfork::start(&command, &input, ruleset.as_deref(), group_key);
                drop(reply.send(when_free(start)));
            }
        })?;
        readiness.recv().map_err(io::Error::other)??;
        Ok(Self { requests, replies, rules: FileRules::default() })
    }

    /// Sets all that later processes may reach. Everything else is out of reach, private or not.
    pub fn allow(&mut self, grants: &[Grant], _private: &[PathBuf]) {
        self.rules = FileRules::new(grants);
    }

    /// The process gets the variables that are set on `command`, and no others.
    pub(in super::super) fn spawn(
        &mut self,
        command: Command,
        input: Option<File>,
    ) -> io::Result<Started> {
        let input = input.map_or_else(|| File::open("/dev/null"), Ok)?;
        let request = Request { command, input, ruleset: self.rules.next_ruleset()? };
        self.requests.send(request).map_err(|_| io::ErrorKind::BrokenPipe)?;
        self.replies.recv().map_err(io::Error::other)?
    }
}

/// Drops every capability but the one that lets root ignore file permissions. Root's compiler may
/// be installed in another user's home.
fn drop_privileges() -> io::Result<()> {
    let mut sets = capabilities(None)?;
    for set in [&mut sets.effective, &mut sets.permitted, &mut sets.inheritable] {
        *set &= CapabilitySet::DAC_OVERRIDE;
    }
    Ok(set_capabilities(None, sets)?)
}
