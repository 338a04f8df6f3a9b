//! Running other people's programs under limits, and leaving nothing behind.
//!
//! All that differs between operating systems, and all `unsafe` code, is below `sys`.
//!
//! Memory is watched, and not limited by the kernel, since a limit on address space breaks the JVM,
//! node and ASan.

mod capture;
mod child;
mod confinement;
mod footprint;
pub(crate) mod interrupt;
mod launch;
pub(crate) mod probe;
mod resident;
mod run;
mod sandbox;
mod scratch;
pub(crate) mod shell;
pub(crate) mod shortage;
pub(crate) mod starter;
mod stopwatch;
#[allow(unsafe_code)]
mod sys;

pub(crate) use child::run_tool;
pub(crate) use confinement::{Access, Confinement};
pub(crate) use launch::{Launch, StartupModule};
pub(crate) use resident::Resident;
pub(crate) use run::{End, Limits, MOST_IN_FILES, MOST_THREADS, Run, most_processes};
pub(crate) use sandbox::Sandbox;
pub(crate) use scratch::Scratch;
pub(crate) use shortage::Shortages;
pub(crate) use sys::{SYSTEM, System, crash_name, detach, locale, make_executable, stack_size};
