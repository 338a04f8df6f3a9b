//! Linux, macOS and other Unix systems: process groups, pipes and FIFOs.

mod calls;
mod canaries;
mod channel;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(not(any(target_os = "linux", target_os = "macos")), path = "other.rs")]
mod kernel;
mod machine;
#[cfg(not(target_os = "linux"))]
mod portable;
mod process;
#[cfg(any(target_os = "macos", test))]
mod seatbelt;
mod spawn;
mod watchdog;

pub(crate) use calls::stack_size;
pub(crate) use canaries::{Canaries, try_canaries};
pub(crate) use channel::Channel;
pub(crate) use kernel::{Jail, system_grants};
pub(crate) use machine::*;
pub(crate) use process::Process;
