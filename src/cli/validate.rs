//! The `validate` command.

use super::args;
use super::console::Console;
use super::inputs::with_scratch;
use super::status::Status;
use crate::error::{Error, Result};
use crate::files::read::{display_name, read};
use crate::files::test_set::{TestFile, for_each_file};
use crate::oracle::phrase::phrase;
use crate::oracle::text::read_canonical;

pub(super) fn validate(args: &args::Validate, console: Console) -> Result<Status> {
    let mut worst = Status::AllIsWell;
    let mut complain = |error: Error, status: Status| {
        console.complain(&error);
        worst = worst.max(status);
    };
    for paths in args.files.chunks(1) {
        let check = |file: TestFile| {
            let source = display_name(&file.input.shown);
            match read(&file.input.real).map(|bytes| read_canonical(&bytes)) {
                Ok(Ok(case)) => {
                    console.say(&phrase!("{source}: valid", "{source}: 올바른 입력입니다"))?;
                    // A wrong answer beside a valid input is a warning, as it is everywhere.
                    let warning =
                        file.wrong_answers([&case]).unwrap_or_else(|error| Some(error.message()));
                    warning.inspect(|warning| console.warn(warning));
                }
                Ok(Err(error)) => complain(Error::Parse { source, error }, Status::FaultFound),
                Err(error) => complain(error, Status::BadUsage),
            }
            Ok(())
        };
        match with_scratch(paths, |scratch| for_each_file(paths, scratch, check)) {
            Ok(left_out) => {
                left_out.not_tests.iter().for_each(|reason| console.warn(reason));
                for reason in left_out.unreadable {
                    complain(Error::Usage(reason), Status::BadUsage);
                }
            }
            Err(error @ Error::Usage(_)) => complain(error, Status::BadUsage),
            Err(error) => return Err(error),
        }
    }
    Ok(worst)
}
