//! Where a solution's counterexamples are kept.

use std::fs;
use std::path::{Path, PathBuf};

use anstream::adapter::strip_str;

use super::Session;
use super::command::Commands;
use crate::error::{Error, Result};
use crate::files::online_text::is_online_text;
use crate::files::read::read_file;
use crate::files::write::{is_stream, portable_name, write};
use crate::judge::judgement::Judgement;
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::solve;
use crate::oracle::game::size::rank;
use crate::oracle::store::digest::digest;
use crate::oracle::store::repro::{INPUT_FILE, Repro};
use crate::oracle::text::read_canonical;
use crate::oracle::verdict::Verdict;
use crate::repair::fix::{Ending, FixSearch, Mended};
use crate::report::lang::Lang;
use crate::report::pages;
use crate::report::solution::{self, REPLAY_FILE};
use crate::report::{Report, Saved};
use crate::submission::subject::Subject;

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
    let parent = session.out.join(folder_name(&judgement.subject));
    let Some(finding) = judgement.finding() else {
        if judgement.verdict() == Verdict::CompileError {
            let copy = copy_of_a_stream(judgement, &parent)?;
            report.saved.replay_command = Some(Commands { judgement, session, copy }.verify(&[]));
        }
        return Ok(());
    };
    let commands = Commands { judgement, session, copy: copy_of_a_stream(judgement, &parent)? };
    let more_effort = (4 * session.settings.fix_effort).to_string();
    report.saved.fix_command = match report.fix {
        FixSearch::Available | FixSearch::NotFound { ending: Ending::Stopped(_), .. } => {
            Some(commands.fix(&[]))
        }
        FixSearch::NotFound { ending: Ending::OutOfBudget, .. } => {
            Some(commands.fix(&["--fix-effort".into(), more_effort.into()]))
        }
        _ => None,
    };

    let mut label = judgement.verdict().code().to_lowercase();
    for misreading in finding.shown_misreadings() {
        label += &format!("-{}", misreading.name());
    }
    let case = &finding.counterexample.case;
    let repro = Repro {
        label: &label,
        games: std::slice::from_ref(case),
        answers: &[solve(case).second],
        original: &finding.original,
    };
    let folder = repro
        .save(&parent, |input| documents(report, commands.replay(input), session.lang))
        .map_err(|cause| Error::writing(&parent, cause))?;

    report.saved.replay_command = Some(commands.replay(&folder.join(INPUT_FILE)));
    if let Some(Mended { change, .. }) = report.fix.mended() {
        let mut name =
            commands.copy.map_or(judgement.subject.name(), |copy| copy.display().to_string());
        // The mended copy of pasted code is the code alone, and no web page.
        if let Some(solution) = &judgement.solution
            && is_online_text(&name)
        {
            name = format!("{name}.{}", solution.language.profile().extensions[0]);
        }
        report.saved.mended = Some(save_mended(&folder, &name, &change.file)?);
    }
    report.saved.repro = Some(folder);
    Ok(())
}

/// A solution from standard input or a pipe cannot be read again, so commands name a copy of it.
fn copy_of_a_stream(judgement: &Judgement, folder: &Path) -> Result<Option<PathBuf>> {
    let (Subject::File { file, .. }, Some(solution)) = (&judgement.subject, &judgement.solution)
    else {
        return Ok(None);
    };
    if file.real.is_file() && !is_stream(&file.real) {
        return Ok(None);
    }
    let bytes = &solution.excerpt.container.bytes;
    let extension = solution.language.profile().extensions[0];
    let path = folder.join(format!("piped-{}.{extension}", &digest([&bytes[..]])[..8]));
    write(&path, bytes)?;
    Ok(Some(path))
}

/// The report as text and as a page.
fn documents(report: &Report, replay_command: String, lang: Lang) -> Vec<(&'static str, String)> {
    let saved = Saved { replay_command: Some(replay_command), ..Saved::default() };
    let text = solution::text_with(report, &saved, lang);
    let name = report.judgement.subject.name();
    let page = pages::page(&name, &pages::report(report, lang), lang);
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
