//! Windows: job objects and named pipes. Nothing is confined.

mod channel;
mod job;
mod machine;
mod process;

pub(crate) use channel::Channel;
pub(crate) use machine::*;
pub(crate) use process::{Process, Spawner};
