//! Windows: job objects and named pipes. Nothing is confined.

mod canaries;
mod channel;
mod job;
mod machine;
mod process;

pub(crate) use canaries::{Canaries, try_canaries};
pub(crate) use channel::Channel;
pub(crate) use machine::*;
pub(crate) use process::Process;

pub(crate) use super::no_jail::{Jail, system_grants};
