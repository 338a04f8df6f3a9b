//! The `solve` command.

use super::args;
use super::console::Console;
use super::inputs::load_file_or_stdin;
use super::status::Status;
use crate::error::Result;
use crate::oracle::game::engine::Simulator;

pub(super) fn solve(args: &args::Solve, console: Console) -> Result<Status> {
    let mut simulator = Simulator::new(args.engine);
    let cases = load_file_or_stdin(args.file.as_deref(), console)?;
    console.write(
        &cases.iter().map(|case| format!("{}\n", simulator.play(case).second)).collect::<String>(),
    )?;
    Ok(Status::AllIsWell)
}
