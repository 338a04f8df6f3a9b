//! What `verify` and `shrink` show while they judge, and how they end.

use std::path::PathBuf;
use std::sync::Once;

use super::args::Judging;
use super::console::Console;
use super::progress::ProgressLine;
use super::status::Status;
use crate::error::{Error, Result};
use crate::language::build::cache;
use crate::oracle::phrase::phrase;
use crate::oracle::verdict::Verdict;
use crate::process::probe::Probe;
use crate::process::{Confinement, interrupt};
use crate::repair::fix::{OnGain, PartWay};
use crate::report::lang::Lang;
use crate::report::table::folded;
use crate::report::{Report, brief, coverage, json, solution};
use crate::run::plan::Plan;
use crate::run::settings::{Settings, Stage};
use crate::session::Session;
use crate::submission::subject::Subject;

/// `private` has the paths that the user named as solutions, tests or reports.
pub(super) fn start<'a>(
    options: &Judging,
    mut settings: Settings,
    plan: Plan<'a>,
    mut private: Vec<PathBuf>,
    lang: Lang,
) -> Result<Session<'a>> {
    interrupt::install()?;
    let probe = if options.no_confine { None } else { Some(Probe::run()?) };
    private.push(options.out.clone());
    private.extend(cache::root());
    settings.confinement = match &probe {
        Some(probe) => probe.confinement(private),
        None => Confinement::Off,
    };
    Ok(Session { probe, ..Session::new(settings, plan, options.out.clone(), lang) })
}

/// Judges with every job, and shows each stage.
pub(super) fn find_verdict(session: &Session<'_>, subject: &Subject) -> Report {
    let line = ProgressLine::new(session.lang);
    line.show(|| phrase!("building", "빌드 중"), None);
    let notice = Once::new();
    session.find_verdict(subject, session.settings.jobs, &|stage| {
        if let Stage::Waiting(limit) = stage {
            let seconds = limit.as_secs_f64();
            let words = phrase!(
                "The program is slow to end on one game. Waiting up to {seconds} s for it.",
                "프로그램이 끝나지 않는 입력이 있어 제한 시간({seconds}초)까지 기다려 봅니다."
            );
            line.clear();
            notice.call_once(|| Console::new(session.lang).note(words.get(session.lang)));
        }
        show(&line, stage)
    })
}

/// Judges, searches for a fix if that is asked for, and prints. The counterexample is shown first,
/// and then each gain as it is proven.
pub(super) fn judge_and_print(
    session: &Session<'_>,
    subject: &Subject,
    options: &Judging,
    console: Console,
) -> Result<Report> {
    let mut report = find_verdict(session, subject);
    let prints_early = session.will_search(&report) && !options.prints_lines();
    if prints_early {
        console.print(format!("{}\n", solution::findings(&report, console.lang)))?;
    }
    let show_gain = |gain: &PartWay| {
        let words = solution::gain(gain, console.lang);
        if options.prints_lines() {
            console.note(words);
            return Ok(());
        }
        console.print(words)
    };
    search_for_fix(session, &mut report, &show_gain);
    if prints_early {
        console.print(solution::ending(&report, &report.saved, console.lang))?;
    } else if options.prints_lines() || report.judgement.verdict() != Verdict::Error {
        console.print(describe(&report, options, console))?;
    } else if let Some(covered) = coverage::in_the_time(&report.judgement) {
        console.print(folded(covered.get(console.lang), ""))?;
    }
    Ok(report)
}

/// Does nothing unless that is asked for. It uses every job, and shows each stage.
pub(super) fn search_for_fix(session: &Session<'_>, report: &mut Report, on_gain: OnGain<'_>) {
    let line = ProgressLine::new(session.lang);
    let on_gain = |gain: &PartWay| {
        line.clear();
        on_gain(gain)
    };
    session.search_for_fix(report, session.settings.jobs, &|stage| show(&line, stage), &on_gain);
}

fn show(line: &ProgressLine, stage: Stage) {
    match stage {
        Stage::Judging { done, of } => {
            line.show(|| phrase!("judging", "채점 중"), Some((done, of)))
        }
        Stage::Covering { done, of } => {
            line.show(|| phrase!("covering games", "전 범위 게임"), Some((done, of)))
        }
        Stage::Fresh { games, done, of } => {
            line.show(|| phrase!("{games} fresh games", "새 게임 {games}개"), Some((done, of)))
        }
        Stage::Waiting(_) => line.show(|| phrase!("waiting", "기다리는 중"), None),
        Stage::Shrinking => line.show(|| phrase!("shrinking", "반례 줄이는 중"), None),
        Stage::Diagnosing => line.show(|| phrase!("diagnosing", "진단 중"), None),
        Stage::Sanitizing => line.show(
            || phrase!("looking for undefined behaviour", "정의되지 않은 동작 검사 중"),
            None,
        ),
        Stage::Scoring => line.show(|| phrase!("scoring", "점수 매기는 중"), None),
        Stage::Fixing { done, of } => {
            line.show(|| phrase!("trying edits", "수정안 찾는 중"), Some((done, of)))
        }
        Stage::Proving => line.show(|| phrase!("proving a fix", "수정안 검증 중"), None),
    }
}

pub(super) fn describe(report: &Report, options: &Judging, console: Console) -> String {
    if options.json {
        json::line(&json::object(report))
    } else if options.brief {
        brief::line(report, console.lang)
    } else {
        solution::text(report, console.lang)
    }
}

/// Prints an error, but for an interrupt, which is said once at the very end.
pub(super) fn conclude(verdict: Verdict, error: Option<&Error>, console: Console) -> Status {
    match error {
        Some(Error::Interrupted) => Status::Interrupted,
        Some(error) => {
            console.complain(error);
            error.into()
        }
        None if verdict == Verdict::Accepted => Status::AllIsWell,
        None => Status::FaultFound,
    }
}
