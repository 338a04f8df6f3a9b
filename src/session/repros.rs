//! Where a solution's counterexamples are kept.

use std::fs;
use std::path::{Path, PathBuf};

use anstream::adapter::strip_str;

use super::{Session, command};
use crate::error::{Error, Result};
use crate::files::read::read_file;
use crate::files::write::{portable_name, write};
use crate::fix::FixSearch;
use crate::game::case::Case;
use crate::game::engine::solve;
use crate::game::size::rank;
use crate::report::kind::ReportKind;
use crate::report::pages;
use crate::report::solution::{self, REPLAY_FILE};
use crate::report::{Report, Saved};
use crate::run::verdict::Verdict;
use crate::store::digest::digest;
use crate::store::repro::{INPUT_FILE, Repro};
use crate::submission::subject::Subject;
use crate::text::read_canonical;

/// The name of a solution's folder of repros. The hash keeps apart files of the same name.
pub(crate) fn folder_name(subject: &Subject) -> String {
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

/// Saves the report's counterexample and its fix, if it has them, and notes in it where.
pub(super) fn save(report: &mut Report, session: &Session<'_>) -> Result<()> {
    let judgement = &report.judgement;
    let Some(found) = judgement.counterexample() else {
        if judgement.verdict() == Verdict::CompileError {
            report.saved.replay_command = Some(command::verify(judgement, &[], session));
        }
        return Ok(());
    };
    let verdict = judgement.verdict().code().to_lowercase();
    let label = [vec![verdict.as_str()], judgement.misreading_names()].concat().join("-");
    let case = &found.failure.case;
    let repro = Repro {
        label: &label,
        minimal: case,
        answer: solve(case).second,
        original: &found.original,
    };
    let parent = session.out.join(folder_name(&judgement.subject));
    let folder = repro
        .save(&parent, |input| documents(report, input, session))
        .map_err(|cause| Error::writing(&parent, cause))?;

    let mut saved = Saved {
        replay_command: Some(command::replay(judgement, &folder.join(INPUT_FILE), session)),
        ..Saved::default()
    };
    match &report.fix {
        FixSearch::Found(fix) => {
            saved.mended = Some(save_mended(&folder, &judgement.subject.name(), &fix.change.file)?)
        }
        FixSearch::Available => {
            saved.fix_command = Some(command::verify(judgement, &["--fix".into()], session))
        }
        _ => {}
    }
    report.saved = Saved { repro: Some(folder), ..saved };
    Ok(())
}

/// The report as text and as a page, for a repro whose case is at `input`.
fn documents(report: &Report, input: &Path, session: &Session<'_>) -> Vec<(&'static str, String)> {
    let (judgement, lang) = (&report.judgement, session.lang);
    let saved = Saved {
        replay_command: Some(command::replay(judgement, input, session)),
        ..Saved::default()
    };
    let text = solution::text_with(report, &saved, lang);
    let page = pages::page(
        ReportKind::Replay,
        &judgement.subject.name(),
        &pages::report(report, lang),
        lang,
    );
    vec![("report.txt", format!("{}\n", strip_str(&text))), (REPLAY_FILE, page)]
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
