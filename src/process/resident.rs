//! A resident runner: one process that plays many cases.
//!
//! It has the sandbox's input file and real output pipes, so the solution's I/O is native. Its last
//! two arguments name a channel: one byte asks for a case, and one byte replies with the exit status.

use super::child::{Child, Event};
use super::launch::Launch;
use super::run::{End, Limits, Run};
use super::sandbox::Sandbox;
use super::shortage::system_error;
use super::sys::Channel;
use crate::error::Result;

/// The reply of a runner that cannot vouch for the case.
const DECLINED: u8 = 255;

pub(crate) struct Resident {
    child: Child,
    channel: Channel,
}

impl Resident {
    pub fn start(sandbox: &mut Sandbox, launch: &Launch) -> Result<Self> {
        let channel = Channel::open(sandbox.root()).map_err(system_error)?;
        let child = sandbox.start(launch, channel.paths())?;
        child.set_backstops(None);
        Ok(Self { child, channel })
    }

    /// `None` if the runner died or declined. After that, or a broken limit, it must not be used again.
    pub fn run(
        &mut self,
        sandbox: &mut Sandbox,
        launch: &Launch,
        input: &str,
        limits: Limits,
    ) -> Result<Option<Run>> {
        sandbox.reset(launch, input)?;
        self.channel.request().map_err(system_error)?;
        match self.child.watch(limits, Some(&self.channel))? {
            Event::Replied(status) if status != DECLINED => {
                let run = self.child.collect(End::Exited(status.into()))?;
                Ok(Some(sandbox.with_answer_file(launch, run)))
            }
            Event::Broke(end) => self.child.collect(end).map(Some),
            _ => Ok(None),
        }
    }
}
