//! The commands that carry on from a report, ready to be pasted.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::{DEFAULT_OUT, Session};
use crate::judge::judgement::Judgement;
use crate::process::shell::{Shell, path_word, this_program};
use crate::submission::subject::Subject;

pub(super) struct Commands<'a> {
    pub judgement: &'a Judgement,
    pub session: &'a Session<'a>,
    /// The file to name in place of the subject.
    pub copy: Option<PathBuf>,
}

impl Commands<'_> {
    /// Runs the solution on the case at `input` alone.
    pub fn replay(&self, input: &Path) -> String {
        self.verify(&["--cases".into(), "0".into(), "--tests".into(), path_word(input)])
    }

    /// Searches for a fix. With `--for` still there, the fix is proven on the covering set too.
    pub fn fix(&self, flags: &[OsString]) -> String {
        let mut flags = [&["--fix".into()], flags].concat();
        if let Some(duration) = self.session.settings.duration {
            flags.extend(["--for".into(), humantime::format_duration(duration).to_string().into()]);
        }
        self.verify(&flags)
    }

    /// `verify` on the same solution under the same conditions, with `flags`.
    pub fn verify(&self, flags: &[OsString]) -> String {
        let Self { judgement, session, copy } = self;
        let mut words = vec![this_program(), "verify".into()];
        match &judgement.subject {
            Subject::File { file, .. } => {
                words.push(path_word(copy.as_ref().unwrap_or(&file.shown)))
            }
            other => words.extend(["--cmd".into(), other.name().into()]),
        }
        words.extend_from_slice(flags);

        let settings = &session.settings;
        let values = [
            ("--program", judgement.program.map(|number| number.to_string().into())),
            ("--language", settings.language.map(|language| language.profile().name.into())),
            ("--compiler", settings.compiler.as_deref().map(path_word)),
            (
                "--time-limit",
                settings.time_limit.map(|limit| limit.as_secs_f64().to_string().into()),
            ),
            ("--memory-limit", settings.memory_limit.map(|limit| limit.to_string().into())),
            ("--out", (session.out != Path::new(DEFAULT_OUT)).then(|| path_word(&session.out))),
        ];
        for (flag, value) in values {
            if let Some(value) = value {
                words.extend([flag.into(), value]);
            }
        }
        if settings.is_strict {
            words.push("--strict".into());
        }
        if !settings.confinement.is_on() {
            words.push("--no-confine".into());
        }
        words.extend(session.lang.flags());
        Shell::of_user().join(&words)
    }
}
