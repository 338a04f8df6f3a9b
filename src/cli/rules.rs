//! The `rules` command.

use super::console::Console;
use super::status::Status;
use crate::error::Result;
use crate::files::export::statement;
use crate::oracle::cases::families::Bounds;
use crate::run::plan::samples;

pub(super) fn rules(console: Console) -> Result<Status> {
    console.write(statement::markdown(&Bounds::FULL, samples()).get(console.lang))?;
    Ok(Status::AllIsWell)
}
