//! The commands that carry on from a report, ready to be pasted.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::{DEFAULT_OUT, Session};
use crate::input::submission::subject::Subject;
use crate::judge::judgement::Judgement;
use crate::run::process::shell::Shell;

pub(super) struct Commands<'a> {
    pub judgement: &'a Judgement,
    pub session: &'a Session<'a>,
    /// The file to name in place of the subject.
    pub copy: Option<PathBuf>,
}

impl Commands<'_> {
    /// Runs the solution on the case at `input` alone.
    pub fn replay(&self, input: &Path) -> String {
        self.verify(&["--cases".into(), "0".into(), "--tests".into(), word(input)])
    }

    /// `verify` on the same solution under the same conditions, with `flags`.
    pub fn verify(&self, flags: &[OsString]) -> String {
        let Self { judgement, session, copy } = self;
        // This program as it was called, which works again even if it is not on `PATH`.
        let program = std::env::args_os().next().unwrap_or("snake-oracle".into());
        let mut words = vec![program, "verify".into()];
        match &judgement.subject {
            Subject::File { file, .. } => words.push(word(copy.as_ref().unwrap_or(&file.shown))),
            other => words.extend(["--cmd".into(), other.name().into()]),
        }
        words.extend_from_slice(flags);

        let settings = &session.settings;
        let values = [
            ("--program", judgement.program.map(|number| number.to_string().into())),
            ("--language", settings.language.map(|language| language.profile().name.into())),
            ("--compiler", settings.compiler.as_deref().map(word)),
            (
                "--time-limit",
                settings.time_limit.map(|limit| limit.as_secs_f64().to_string().into()),
            ),
            ("--memory-limit", settings.memory_limit.map(|limit| limit.to_string().into())),
            ("--out", (session.out != Path::new(DEFAULT_OUT)).then(|| word(&session.out))),
        ];
        for (flag, value) in values {
            if let Some(value) = value {
                words.extend([flag.into(), value]);
            }
        }
        if settings.is_strict {
            words.push("--strict".into());
        }
        if !settings.is_confined {
            words.push("--no-confine".into());
        }
        Shell::of_user().join(&words)
    }
}

/// A leading dash would read as a flag.
fn word(path: &Path) -> OsString {
    if path.as_os_str().as_encoded_bytes().starts_with(b"-") {
        Path::new(".").join(path).into()
    } else {
        path.into()
    }
}
