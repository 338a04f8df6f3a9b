//! Linux, macOS and other Unix systems: process groups, pipes and FIFOs.

mod calls;
mod channel;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(not(any(target_os = "linux", target_os = "macos")), path = "other.rs")]
mod kernel;
mod machine;
#[cfg(not(target_os = "linux"))]
mod portable;
mod process;
mod spawner;
mod watchdog;

pub(crate) use channel::Channel;
pub(crate) use machine::*;
pub(crate) use process::Process;
pub(crate) use spawner::Spawner;
