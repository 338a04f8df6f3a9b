//! How the program ends.

use crate::error::Error;

/// The exit status. Where several apply, the highest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    AllIsWell = 0,
    FaultFound = 1,
    BadUsage = 2,
    Unable = 3,
    Interrupted = 130,
}

impl From<&Error> for Status {
    fn from(error: &Error) -> Self {
        match error {
            Error::Usage(_) | Error::Parse { .. } => Self::BadUsage,
            Error::Unable(_) | Error::OutputClosed => Self::Unable,
            Error::Interrupted => Self::Interrupted,
        }
    }
}
