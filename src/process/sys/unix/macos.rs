//! What macOS offers: `sandbox-exec`, `libproc`, and a system language.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::mem::zeroed;
use std::path::PathBuf;
use std::process::Command;
use std::ptr::null_mut;
use std::sync::LazyLock;
use std::time::Duration;

use super::calls::Pid;
pub(super) use super::portable::*;
use super::seatbelt;
use super::spawn::{self, Started};
use crate::process::confinement::{Access, Grant};
use crate::process::run::Usage;

const SANDBOX_EXEC: &str = "/usr/bin/sandbox-exec";

pub(crate) struct Jail {
    arguments: Vec<OsString>,
}

impl Jail {
    /// An error if `sandbox-exec` is missing, refuses the profile, or is itself in a sandbox.
    pub fn new() -> io::Result<Self> {
        static TRIAL: LazyLock<Result<(), String>> = LazyLock::new(|| {
            let grants = [Access::List, Access::Read, Access::Edit, Access::Write]
                .map(|access| access.to("/private/var/empty"));
            let mut command = Command::new(SANDBOX_EXEC);
            command.args(seatbelt::arguments(&grants, &[])).arg("/usr/bin/true").current_dir("/");
            let tried = command.output().map_err(|cause| cause.to_string())?;
            let complaint = String::from_utf8_lossy(&tried.stderr).trim().to_owned();
            if tried.status.success() { Ok(()) } else { Err(complaint) }
        });
        TRIAL.clone().map_err(|cause| io::Error::other(format!("{SANDBOX_EXEC}: {cause}")))?;
        Ok(Self { arguments: seatbelt::arguments(&[], &[]) })
    }

    pub fn allow(&mut self, grants: &[Grant], private: &[PathBuf]) {
        self.arguments = seatbelt::arguments(grants, private);
    }

    /// The process gets the variables that are set on `command`, and no others.
    pub(super) fn spawn(&self, command: Command, input: Option<File>) -> io::Result<Started> {
        let mut confined = Command::new(SANDBOX_EXEC);
        confined.args(&self.arguments).arg(command.get_program()).args(command.get_args());
        confined.env_clear();
        confined.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
        if let Some(folder) = command.get_current_dir() {
            confined.current_dir(folder);
        }
        spawn::plainly(confined, input)
    }
}

/// The profile leaves the system open, so none of it needs a grant.
pub(crate) fn system_grants() -> Vec<Grant> {
    Vec::new()
}

#[repr(C)]
#[derive(Default)]
struct Timebase {
    numerator: u32,
    denominator: u32,
}

unsafe extern "C" {
    safe fn mach_timebase_info(info: &mut Timebase) -> i32;
}

/// The nanoseconds in a tick of CPU time.
fn timebase() -> Timebase {
    // Rosetta reports an Intel chip's timebase, though the kernel still counts in Apple's.
    const APPLE_SILICON: Timebase = Timebase { numerator: 125, denominator: 3 };
    if is_under_rosetta() {
        return APPLE_SILICON;
    }
    let mut timebase = Timebase::default();
    mach_timebase_info(&mut timebase);
    timebase
}

fn is_under_rosetta() -> bool {
    let (mut answer, mut size) = (0_i32, size_of::<i32>());
    let name = c"sysctl.proc_translated".as_ptr();
    // SAFETY: `answer` is valid for `size` bytes. An Intel Mac lacks the name, and leaves it 0.
    unsafe { libc::sysctlbyname(name, (&raw mut answer).cast(), &mut size, null_mut(), 0) };
    answer == 1
}

/// What the process group of `leader` has used so far.
pub(super) fn usage(leader: Pid) -> Usage {
    let mut members: [Pid; 1_024] = [0; _];
    // SAFETY: the buffer is valid for the size that is passed.
    unsafe {
        libc::proc_listpgrppids(leader, members.as_mut_ptr().cast(), size_of_val(&members) as i32)
    };
    let timebase = timebase();

    let mut total = Usage::default();
    for pid in members.into_iter().filter(|&pid| pid > 0) {
        // SAFETY: all zeros is a valid `rusage_info_v2`, which is what this flavour writes.
        let info = unsafe {
            let mut info: libc::rusage_info_v2 = zeroed();
            (libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V2, (&raw mut info).cast()) == 0)
                .then_some(info)
        };
        if let Some(info) = info {
            let ticks = info.ri_user_time
                + info.ri_system_time
                + info.ri_child_user_time
                + info.ri_child_system_time;
            let nanoseconds =
                ticks * u64::from(timebase.numerator) / u64::from(timebase.denominator.max(1));
            *total.cpu.get_or_insert_default() += Duration::from_nanos(nanoseconds);
            total.processes += 1;
            total.memory += info.ri_resident_size;
        }
    }
    total
}

/// The first language in System Settings. Editors' terminals set `LANG` to English whatever it is.
pub(super) fn system_language() -> Option<String> {
    if std::env::var("LANG").is_ok_and(|lang| lang.starts_with("ko")) {
        return None;
    }
    let listed =
        Command::new("/usr/bin/defaults").args(["read", "-g", "AppleLanguages"]).output().ok()?;
    let list = String::from_utf8_lossy(&listed.stdout);
    list.split(|c: char| !c.is_ascii_alphabetic()).find(|word| !word.is_empty()).map(str::to_owned)
}
