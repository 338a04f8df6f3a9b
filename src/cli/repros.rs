//! Where a solution's counterexamples are kept, and the commands that carry on from one.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anstream::adapter::strip_str;

use super::args::{DEFAULT_OUT, Judging};
use crate::error::{Error, Result};
use crate::files::read::read_file;
use crate::files::write::{ReportKind, portable_name, write};
use crate::game::case::Case;
use crate::game::engine::solve;
use crate::game::size::rank;
use crate::judge::fix::FixSearch;
use crate::judge::report::Report;
use crate::process::shell::Shell;
use crate::report::lang::Lang;
use crate::report::pages;
use crate::report::solution::{self, REPLAY_FILE, Saved};
use crate::run::verdict::Verdict;
use crate::store::digest::digest;
use crate::store::repro::{INPUT_FILE, Repro};
use crate::submission::subject::Subject;
use crate::text::read_canonical;

/// The name of a solution's folder of repros. The hash keeps apart files of the same name.
pub(super) fn folder_name(subject: &Subject) -> String {
    const LONGEST: usize = 40;
    let (name, identity) = match subject {
        Subject::File { file, .. } => {
            (file.shown.file_name().unwrap_or_default(), file.identity.as_os_str())
        }
        Subject::Command(line) => ("cmd".as_ref(), line.as_ref()),
        Subject::Nothing(path, _) => ("nothing".as_ref(), path.as_os_str()),
    };
    let name: String = name
        .to_string_lossy()
        .chars()
        .take(LONGEST)
        .map(|c| if c.is_alphanumeric() { c } else { '_' })
        .collect();
    format!("{name}-{}", &digest([identity.as_encoded_bytes()])[..8])
}

/// The counterexamples saved for `subject` before, smallest first. One that was edited into nonsense is passed over.
pub(super) fn earlier(subject: &Subject, out: &Path) -> Vec<Case> {
    let repros = fs::read_dir(out.join(folder_name(subject))).into_iter().flatten().flatten();
    let mut cases: Vec<_> = repros
        .filter_map(|repro| read_canonical(&read_file(&repro.path().join(INPUT_FILE)).ok()?).ok())
        .collect();
    cases.sort_by_cached_key(|case| (rank(case), case.to_string()));
    cases.dedup();
    cases
}

/// Saves the report's counterexample and its fix, if it has them.
pub(super) fn save(report: &Report, options: &Judging, lang: Lang) -> Result<Saved> {
    let Some(found) = report.counterexample() else {
        let is_replayable = report.verdict() == Verdict::CompileError;
        return Ok(Saved {
            replay_command: is_replayable.then(|| command(report, &[], options)),
            ..Saved::default()
        });
    };
    let case = &found.failure.case;
    let label = [vec![&*report.verdict().code().to_lowercase()], report.misreading_names()]
        .concat()
        .join("-");
    let replay_command = |input: &Path| {
        Some(command(
            report,
            &["--cases".into(), "0".into(), "--tests".into(), word(input)],
            options,
        ))
    };
    let parent = options.out.join(folder_name(&report.subject));
    let repro = Repro {
        label: &label,
        minimal: case,
        answer: solve(case).second,
        original: &found.original,
    };
    let folder = repro.save(&parent, |input| {
        let text = solution::text(
            report,
            &Saved { replay_command: replay_command(input), ..Saved::default() },
            lang,
        );
        let page = pages::page(
            ReportKind::Replay,
            &report.subject.name(),
            &pages::report(report, lang),
            lang,
        );
        vec![("report.txt", format!("{}\n", strip_str(&text))), (REPLAY_FILE, page)]
    });
    let folder = folder.map_err(|cause| Error::writing(&parent, cause))?;
    Ok(Saved {
        mended: match &report.judgement.fix {
            FixSearch::Found(fix) => Some(save_mended(&folder, &report.subject.name(), &fix.file)?),
            _ => None,
        },
        replay_command: replay_command(&folder.join(INPUT_FILE)),
        fix_command: matches!(report.judgement.fix, FixSearch::Available)
            .then(|| command(report, &["--fix".into()], options)),
        repro: Some(folder),
    })
}

/// An earlier copy may have been worked on since, so one that differs is never replaced.
fn save_mended(repro: &Path, name: &str, contents: &[u8]) -> Result<PathBuf> {
    let name = portable_name(&Path::new(name).file_name().unwrap_or_default().to_string_lossy());
    let mut path = repro.join(&name);
    let is_reserved = [INPUT_FILE, "repro.out", "original.in", "report.txt", REPLAY_FILE]
        .contains(&name.as_str());
    for copy in 1.. {
        let is_free = !path.exists() || fs::read(&path).is_ok_and(|held| held == contents);
        if is_free && (copy > 1 || !is_reserved) {
            break;
        }
        path = repro.join(format!("mended-{copy}")).join(&name);
    }
    write(&path, contents).map(|()| path)
}

/// A leading dash would read as a flag.
fn word(path: &Path) -> OsString {
    if path.as_os_str().as_encoded_bytes().starts_with(b"-") {
        Path::new(".").join(path).into()
    } else {
        path.into()
    }
}

/// `verify` on the same solution under the same conditions, with `flags`.
fn command(report: &Report, flags: &[OsString], options: &Judging) -> String {
    // This program as it was called, which works again even if it is not on `PATH`.
    let mut words =
        vec![std::env::args_os().next().unwrap_or("snake-oracle".into()), "verify".into()];
    match &report.subject {
        Subject::File { file, .. } => words.push(word(&file.shown)),
        other => words.extend(["--cmd".into(), other.name().into()]),
    }
    words.extend_from_slice(flags);
    let values = [
        ("--program", report.program.map(|number| number.to_string().into())),
        ("--language", options.language.map(|language| language.profile().name.into())),
        ("--compiler", options.compiler.as_deref().map(word)),
        ("--time-limit", options.time_limit.map(|limit| limit.as_secs_f64().to_string().into())),
        ("--memory-limit", options.memory_limit.map(|limit| limit.to_string().into())),
        ("--out", (options.out != Path::new(DEFAULT_OUT)).then(|| word(&options.out))),
    ];
    words.extend(
        values.into_iter().filter_map(|(flag, value)| Some([flag.into(), value?])).flatten(),
    );
    let switches = [("--strict", options.strict), ("--no-confine", options.no_confine)];
    words.extend(switches.into_iter().filter(|(_, is_on)| *is_on).map(|(flag, _)| flag.into()));
    Shell::of_user().join(&words)
}
