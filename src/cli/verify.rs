//! The `verify` command.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::class::{Record, Results, judge_class};
use super::console::Console;
use super::session::Session;
use super::status::Status;
use super::{args, inputs};
use crate::error::{Error, Result};
use crate::files::container::CONTAINER_EXTENSIONS;
use crate::files::listing::{ListedFile, Lister, needs_listing};
use crate::files::read::extension;
use crate::files::write::{ReportKind, portable_name};
use crate::language::by_extension;
use crate::phrase::{Phrase, phrase};
use crate::process::{Scratch, interrupt};
use crate::report::{class, pages};
use crate::run::plan::Plan;
use crate::run::settings::Settings;
use crate::run::verdict::Verdict;
use crate::submission::roster::{Roster, may_hold_code};
use crate::submission::subject::{Subject, Submission};

pub(super) fn verify(args: &args::Verify, console: Console) -> Result<Status> {
    let options = &args.judging;
    check_outputs(args)?;
    let tests = inputs::load_tests(&args.tests, args.cases, console)?;
    let scratch = Scratch::new()?;
    let unwanted = phrase!("it is not a source file", "소스 파일이 아닙니다");
    let output = options.out.canonicalize().ok();
    let mut lister = Lister {
        is_wanted: &may_hold_code,
        unwanted,
        output,
        scratch: scratch.path(),
        unpacked: Vec::new(),
    };
    let mut roster = gather(args, &mut lister, console)?;
    let feedback = args
        .feedback
        .as_deref()
        .map(|folder| feedback_pages(folder, &roster.submissions))
        .unwrap_or_default();
    feedback.iter().try_for_each(|page| ReportKind::Feedback.check_replaceable(page))?;

    let extras = Settings {
        sanitizes: !args.no_sanitize,
        scores: args.score,
        fixes: args.fix,
        ..Settings::default()
    };
    let plan = Plan { earlier: &[], tests: &tests, built_in: args.cases, seed: args.seed };
    let session = Session::start(options, extras, plan, console)?;
    let is_class = roster.submissions.len() > 1
        || args.by_student
        || args.paths.iter().any(|path| path.is_dir());
    let results = if is_class {
        judge_class(&session, &roster.submissions, !args.fresh)?
    } else {
        judge_one(&session, &roster)?
    };
    roster.passed_over.extend(unchosen(&roster.submissions, &results));
    if is_class {
        summarise(&session, &results, &roster)?;
    }

    let mut seen = HashSet::new();
    let ends = results.rows.iter().zip(&results.errors);
    let distinct = ends
        .filter(|(_, error)| error.as_ref().is_none_or(|error| seen.insert(error.message().en)));
    let status = distinct
        .map(|(row, error)| session.conclude(row.verdict, error.as_ref()))
        .max()
        .unwrap_or(Status::Unable);
    // Part of a table must not take the place of a whole one.
    interrupt::check()?;
    write_reports(args, &results, &roster, &feedback, console).map(|()| status)
}

fn check_outputs(args: &args::Verify) -> Result<()> {
    if let Some(path) = args.csv.as_ref().filter(|_| args.csv == args.html) {
        let path = path.display();
        return Err(Error::Usage(phrase!(
            "--csv and --html both name {path}",
            "--csv와 --html이 같은 파일({path})입니다"
        )));
    }
    args.csv.iter().try_for_each(|path| ReportKind::Spreadsheet.check_replaceable(path))?;
    args.html.iter().try_for_each(|path| ReportKind::ClassPage.check_replaceable(path))
}

fn gather(args: &args::Verify, lister: &mut Lister<'_>, console: Console) -> Result<Roster> {
    let only = args.judging.language;
    let alone = |subject| Roster {
        submissions: vec![Submission { student: None, subjects: vec![subject] }],
        passed_over: Vec::new(),
    };
    let file = |file| alone(Subject::File { file, has_own_folder: true });
    let mut roster = args.judging.cmd.clone().map(Subject::Command).map(alone).unwrap_or_default();
    for path in &args.paths {
        let shown = path.display();
        let listing = needs_listing(path).then(|| lister.list(path)).transpose()?;
        let found = match listing {
            Some(listing) if listing.files.len() == 1 && listing.files[0].shown == *path => {
                file(listing.files[0].clone())
            }
            Some(listing) if args.by_student => Roster::by_student(path, listing, only),
            Some(listing) => Roster::by_file(listing, only),
            None if args.by_student => {
                return Err(Error::Usage(phrase!(
                    "--by-student takes a folder or a zip, which {shown} is not",
                    "--by-student에는 폴더나 zip이 필요합니다: {shown}"
                )));
            }
            None => file(ListedFile::at(path)),
        };
        if found.submissions.is_empty() {
            note_passed_over(&found, console);
            return Err(Error::Usage(phrase!(
                "{shown} holds no solution",
                "{shown}: 풀이 파일이 없습니다"
            )));
        }
        if let [Submission { student: Some(student), subjects }] = &found.submissions[..]
            && subjects.len() > 1
        {
            let inner = path.join(student);
            let inner = inner.display();
            console.warn(&phrase!(
                "{shown} has one entry, which counts as one student; if the class is inside it, give {inner}",
                "{shown}의 맨 위 항목이 하나뿐이라 학생 한 명으로 봅니다. 그 안에 학생들이 있다면 이 경로를 주세요: {inner}"
            ));
        }
        roster.extend(found);
    }
    Ok(roster)
}

fn note_passed_over(roster: &Roster, console: Console) {
    if !roster.passed_over.is_empty() {
        console.note(class::passed_over(&roster.passed_over, console.lang));
    }
}

fn judge_one(session: &Session<'_>, roster: &Roster) -> Result<Results> {
    note_passed_over(roster, session.console);
    let (report, saved) = session.judge_alone(&roster.submissions[0]);
    if session.options.json || report.verdict() != Verdict::Error {
        session.console.print(session.describe(&report, &saved))?;
    }
    let mut results = Results::new()?;
    results
        .push(Record::new(&report, &saved, session.console.lang), report.judgement.error)
        .map(|()| results)
}

/// The programs of students who handed in several, but for the one that was judged.
fn unchosen(submissions: &[Submission], results: &Results) -> Vec<(PathBuf, Phrase)> {
    let mut unchosen = Vec::new();
    for (submission, row) in submissions.iter().zip(&results.rows) {
        let (names, chosen) = (submission.subjects.iter().map(Subject::name), &row.solution);
        let reason = phrase!("{chosen} was judged instead", "대신 {chosen} 파일을 채점했습니다");
        unchosen
            .extend(names.filter(|name| name != chosen).map(|name| (name.into(), reason.clone())));
    }
    unchosen
}

fn summarise(session: &Session<'_>, results: &Results, roster: &Roster) -> Result<()> {
    let (console, lang) = (session.console, session.console.lang);
    let (reused, judged, out) =
        (results.reused, results.rows.len() - results.reused, session.options.out.display());
    let rerun = (reused > 0).then(|| phrase!(
        "Judged {judged}; {reused} are unchanged and keep their results. --fresh judges all again.",
        "{judged}개를 채점했고, 그대로인 {reused}개는 지난 결과를 썼습니다(모두 다시 채점: --fresh)."
    ));
    if session.options.json {
        note_passed_over(roster, console);
        rerun.iter().for_each(|news| console.note(news.get(lang)));
        return Ok(());
    }
    if !roster.passed_over.is_empty() {
        console.print(format!("{}\n", class::passed_over(&roster.passed_over, lang)))?;
    }
    console.print(format!("{}\n", class::text(&results.rows, lang)))?;
    let has_repro = results.rows.iter().any(|row| row.repro.is_some());
    let repros = has_repro.then(|| {
        phrase!("Each repro has a full report: {out}", "반례마다 자세한 보고서가 있습니다: {out}")
    });
    rerun.iter().chain(&repros).try_for_each(|news| console.say(news))
}

/// A page for each submission, named after its student or its file. No two get one name on any system.
fn feedback_pages(folder: &Path, submissions: &[Submission]) -> Vec<PathBuf> {
    let mut taken = HashSet::new();
    let page = |submission: &Submission| {
        let name = submission.student.clone().unwrap_or_else(|| submission.subjects[0].name());
        let ending = extension(Path::new(&name));
        let is_file = ending == "zip"
            || CONTAINER_EXTENSIONS.contains(&ending.as_str())
            || by_extension(&ending).is_some();
        let stem = name.rsplit_once('.').filter(|_| is_file).map_or(&*name, |(stem, _)| stem);
        let numbered = (2..).map(|copy| format!("{name}-{copy}"));
        let mut names = [stem.to_owned(), name.clone()]
            .into_iter()
            .chain(numbered)
            .map(|name| portable_name(name.trim_start_matches(['.', '/'])));
        folder.join(format!(
            "{}.html",
            names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
        ))
    };
    submissions.iter().map(page).collect()
}

fn write_reports(
    args: &args::Verify,
    results: &Results,
    roster: &Roster,
    feedback: &[PathBuf],
    console: Console,
) -> Result<()> {
    let (rows, lang) = (&results.rows, console.lang);
    if let Some(path) = &args.csv {
        ReportKind::Spreadsheet.write(path, |file| class::csv(rows, lang, file))?;
    }
    if let Some(path) = &args.html {
        let [head, foot] =
            pages::frame(ReportKind::ClassPage, &pages::class_title(rows, lang), lang);
        ReportKind::ClassPage.write(path, |file| {
            write!(file, "{head}{}", pages::class_tables(rows, &roster.passed_over, lang))?;
            for (index, row) in rows.iter().enumerate() {
                file.write_all(
                    pages::class_section(index + 1, row, &results.page(index)?, lang).as_bytes(),
                )?;
            }
            file.write_all(foot.as_bytes())
        })?;
    }
    feedback.iter().zip(rows).enumerate().try_for_each(|(index, (path, row))| {
        let kind = ReportKind::Feedback;
        kind.write(path, |file| {
            file.write_all(pages::page(kind, row.name(), &results.page(index)?, lang).as_bytes())
        })
    })
}
