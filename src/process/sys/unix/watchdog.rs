//! A shell that ends the running solutions if this process is killed outright.

use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use super::calls::Pid;

/// Its input ends when this process does. Its output is a file whose first line lists the groups.
const SCRIPT: &str =
    "read _; read groups <&1; for group in $groups; do kill -s KILL -- -$group; done";

pub(super) struct Watchdog {
    shell: Child,
    list: File,
}

impl Watchdog {
    pub fn start() -> io::Result<Self> {
        let list = tempfile::tempfile()?;
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", SCRIPT]).current_dir("/").process_group(0);
        shell.stdin(Stdio::piped()).stdout(list.try_clone()?).stderr(Stdio::null());
        Ok(Self { shell: shell.spawn()?, list })
    }

    pub fn pid(&self) -> Pid {
        self.shell.id() as Pid
    }

    pub fn watch(&self, groups: &BTreeSet<Pid>) -> io::Result<()> {
        let line: String =
            groups.iter().map(|group| format!("{group} ")).chain(["\n".to_owned()]).collect();
        self.list.write_all_at(line.as_bytes(), 0)
    }
}
