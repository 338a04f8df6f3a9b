//! Where a solution's counterexamples are kept, and the command that replays one.

use std::fs;
use std::path::{Path, PathBuf};

use anstream::adapter::strip_str;

use super::args::{DEFAULT_OUT, Judging};
use crate::case::Case;
use crate::engine::solve;
use crate::error::{Error, Result};
use crate::files;
use crate::phrase::Lang;
use crate::report::{html, solution};
use crate::repro::{INPUT_FILE, Repro, digest};
use crate::shrink::rank;
use crate::text::read_canonical;
use crate::verify::{Report, Subject, Verdict};

/// One folder for each solution. The hash keeps apart files of the same name.
fn folder(subject: &Subject, out: &Path) -> PathBuf {
    let (name, identity) = match subject {
        Subject::File(path) => {
            let real = path.canonicalize().unwrap_or_else(|_| path.clone());
            (
                path.file_name().unwrap_or_default().to_string_lossy(),
                real.into_os_string().into_encoded_bytes(),
            )
        }
        Subject::Command(line) => ("cmd".into(), line.clone().into_bytes()),
    };
    let name: String =
        name.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
    out.join(format!("{name}-{}", &digest([&identity[..]])[..8]))
}

/// The counterexamples saved for `subject` before, smallest first. One that was edited into nonsense is passed over.
pub(super) fn earlier(subject: &Subject, out: &Path) -> Vec<Case> {
    let repros = fs::read_dir(folder(subject, out)).into_iter().flatten().flatten();
    let mut cases: Vec<_> = repros
        .filter_map(|repro| read_canonical(&files::read(&repro.path().join(INPUT_FILE)).ok()?).ok())
        .collect();
    cases.sort_by_cached_key(|case| (rank(case), case.to_string()));
    cases.dedup();
    cases
}

/// Saves the report's counterexample, if it has one, and returns the repro's folder.
pub(super) fn save(report: &Report, options: &Judging, lang: Lang) -> Result<Option<PathBuf>> {
    let Some(found) = &report.counterexample else {
        return Ok(None);
    };
    let case = &found.shrunk.case;
    let label = [vec![&*report.verdict.code().to_lowercase()], solution::misreading_names(report)]
        .concat()
        .join("-");
    let repro = Repro {
        label: &label,
        minimal: case,
        answer: solve(case).second,
        original: &found.original,
    };
    let parent = folder(&report.subject, &options.out);
    let saved = repro.save(&parent, |input| {
        let text = solution::text(report, &command(&report.subject, Some(input), options), lang);
        vec![
            ("report.txt", format!("{}\n", strip_str(&text))),
            (html::REPLAY_FILE, html::replay(case, Some(found), lang)),
        ]
    });
    saved.map(Some).map_err(|cause| Error::writing(&parent, cause))
}

/// Empty unless the solution failed.
pub(super) fn replay_command(report: &Report, options: &Judging) -> String {
    let input = report.repro.as_ref().map(|folder| folder.join(INPUT_FILE));
    let is_replayable = input.is_some() || report.verdict == Verdict::CompileError;
    if is_replayable { command(&report.subject, input.as_deref(), options) } else { String::new() }
}

fn command(subject: &Subject, input: Option<&Path>, options: &Judging) -> String {
    // A leading dash would read as a flag.
    let word = |path: &Path| match path.to_string_lossy() {
        text if text.starts_with('-') => format!("./{text}"),
        text => text.into_owned(),
    };
    let mut words = vec![own_name(), "verify".to_owned()];
    match subject {
        Subject::File(path) => words.push(word(path)),
        Subject::Command(line) => words.extend(["--cmd".to_owned(), line.clone()]),
    }
    let values = [
        ("--cases", input.map(|_| "0".to_owned())),
        ("--tests", input.map(word)),
        ("--language", options.language.map(|language| language.name.to_owned())),
        ("--compiler", options.compiler.as_deref().map(word)),
        ("--time-limit", options.time_limit.map(|limit| limit.as_secs_f64().to_string())),
        ("--memory-limit", options.memory_limit.map(|limit| limit.to_string())),
        ("--out", (options.out != Path::new(DEFAULT_OUT)).then(|| word(&options.out))),
    ];
    words.extend(
        values.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten(),
    );
    let switches = [("--strict", options.strict), ("--no-confine", options.no_confine)];
    words.extend(switches.into_iter().filter(|(_, is_on)| *is_on).map(|(flag, _)| flag.to_owned()));
    shlex::try_join(words.iter().map(String::as_str)).expect("arguments hold no NUL")
}

/// This program as it was called, which works again even if it is not on `PATH`.
fn own_name() -> String {
    std::env::args_os()
        .next()
        .map_or_else(|| "snake-oracle".to_owned(), |name| name.to_string_lossy().into_owned())
}
