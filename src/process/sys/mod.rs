//! The seam between this program and the operating system. Each implementation has these items:
//!
//! | item | job |
//! |---|---|
//! | `Jail`, `system_grants` | confine a process to the paths that it is granted, where the system can |
//! | `Canaries`, `try_canaries` | the two sides of the probe of that |
//! | `Process` | starts one, waits for it, takes its output, measures it, and ends it with all that it started |
//! | `Channel` | a byte each way, between this process and a resident runner |
//! | `link`, `make_private`, `make_executable`, `is_own_folder` | the scratch folder |
//! | `interrupts`, `crash_name`, `may_be_a_stack_overflow`, `is_killed_outright`, `detach` | signals and their kin |
//! | `tight_limits`, `cores`, `stack_size`, `locale`, the variables | facts about this machine |

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
mod no_jail;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub(crate) use unix::*;
#[cfg(windows)]
pub(crate) use windows::*;

/// For choosing flags and advice. Every other Unix counts as Linux.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum System {
    Linux,
    MacOs,
    Windows,
}

pub(crate) const SYSTEM: System = if cfg!(windows) {
    System::Windows
} else if cfg!(target_os = "macos") {
    System::MacOs
} else {
    System::Linux
};
