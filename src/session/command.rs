//! The commands that carry on from a report, ready to be pasted.

use std::ffi::OsString;
use std::path::Path;

use super::{DEFAULT_OUT, Session};
use crate::judge::judgement::Judgement;
use crate::process::shell::Shell;
use crate::submission::subject::Subject;

/// Runs the solution on the case at `input` alone.
pub(super) fn replay(judgement: &Judgement, input: &Path, session: &Session<'_>) -> String {
    verify(judgement, &["--cases".into(), "0".into(), "--tests".into(), word(input)], session)
}

/// `verify` on the same solution under the same conditions, with `flags`.
pub(super) fn verify(judgement: &Judgement, flags: &[OsString], session: &Session<'_>) -> String {
    // This program as it was called, which works again even if it is not on `PATH`.
    let program = std::env::args_os().next().unwrap_or("snake-oracle".into());
    let mut words = vec![program, "verify".into()];
    match &judgement.subject {
        Subject::File { file, .. } => words.push(word(&file.shown)),
        other => words.extend(["--cmd".into(), other.name().into()]),
    }
    words.extend_from_slice(flags);

    let settings = &session.settings;
    let values = [
        ("--program", judgement.program.map(|number| number.to_string().into())),
        ("--language", settings.language.map(|language| language.profile().name.into())),
        ("--compiler", settings.compiler.as_deref().map(word)),
        ("--time-limit", settings.time_limit.map(|limit| limit.as_secs_f64().to_string().into())),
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

/// A leading dash would read as a flag.
fn word(path: &Path) -> OsString {
    if path.as_os_str().as_encoded_bytes().starts_with(b"-") {
        Path::new(".").join(path).into()
    } else {
        path.into()
    }
}
