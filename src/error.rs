//! Why a command could not finish. A fault in a solution is a result, not an error.

use std::io;
use std::path::Path;

use crate::oracle::phrase::{Phrase, phrase};
use crate::oracle::text::ParseError;

#[derive(Clone, Debug)]
pub(crate) enum Error {
    /// The request or an input is at fault.
    Usage(Phrase),
    Parse {
        source: String,
        error: ParseError,
    },
    /// The machine is at fault: a missing compiler, a full disk.
    Unable(Phrase),
    Interrupted,
    /// Whoever was reading standard output has gone.
    OutputClosed,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub fn reading(path: &Path, cause: impl std::fmt::Display) -> Self {
        let path = path.display();
        Self::Usage(phrase!("cannot read {path}: {cause}", "{path}: 읽을 수 없습니다: {cause}"))
    }

    /// A file that the user named cannot be used.
    pub fn refusing(path: &Path, reason: Phrase) -> Self {
        Self::Usage(Phrase::join([Phrase::verbatim(path.display().to_string()), reason], ": "))
    }

    pub fn writing(path: &Path, cause: impl std::fmt::Display) -> Self {
        let path = path.display();
        Self::Unable(phrase!("cannot write {path}: {cause}", "{path}: 쓸 수 없습니다: {cause}"))
    }

    /// A failure of the scratch folder, a pipe or the like.
    pub fn system(cause: io::Error) -> Self {
        Self::Unable(phrase!(
            "cannot run the solution: {cause}",
            "풀이를 실행할 수 없습니다: {cause}"
        ))
    }

    pub fn message(&self) -> Phrase {
        match self {
            Self::Usage(message) | Self::Unable(message) => message.clone(),
            Self::Parse { source, error } => {
                let (line, column) = (error.line(), error.column());
                phrase!(
                    "{source}: line {line}, column {column}: {cause}",
                    "{source}: {line}행 {column}열: {cause}",
                    cause = error.details.cause
                )
            }
            Self::Interrupted => phrase!("interrupted", "중단되었습니다"),
            Self::OutputClosed => phrase!("standard output was closed", "표준 출력이 닫혔습니다"),
        }
    }
}
