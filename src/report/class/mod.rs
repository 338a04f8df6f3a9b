//! The results for many solutions: a row for each, and their sums.

pub(crate) mod spreadsheet;
pub(crate) mod terminal;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::lang::Lang;
use super::{Report, cause, steps, words};
use crate::input::submission::layout::{Layout, Naming};
use crate::input::submission::subject::Student;
use crate::judge::explain::Explanation;
use crate::judge::judgement::{Conclusion, Counterexample, Judgement};
use crate::judge::mark::ProgramResult;
use crate::judge::messages::telling_line;
use crate::judge::score::Score;
use crate::oracle::cases::ladder::STEPS;
use crate::oracle::diagnose::Diagnosis;
use crate::oracle::game::engine::solve;
use crate::oracle::game::misreading::Misreading;
use crate::oracle::phrase::{Phrase, phrase};
use crate::run::verdict::Verdict;

/// What the tables need of a report, in one language. Its text is not yet made inert.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Row {
    pub solution: String,
    pub student: Option<Student>,
    pub verdict: Verdict,
    pub faults: Vec<Fault>,
    /// The line of the error or the crash that says most.
    pub detail: String,
    pub input: String,
    pub expected: String,
    pub actual: String,
    pub warnings: Vec<String>,
    pub repro: Option<PathBuf>,
    pub score: Option<Score>,
    /// Whether each step of the ladder passed. It is empty if nothing ran.
    pub steps: Vec<bool>,
    pub steps_climbed: Option<usize>,
    /// The first line of a proven fix.
    pub fix_line: Option<usize>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Fault {
    /// Short enough for a table.
    pub name: String,
    pub words: String,
}

impl Fault {
    fn in_words(words: &Phrase, lang: Lang) -> Self {
        Self { name: words.get(lang).to_owned(), words: words.get(lang).to_owned() }
    }
}

fn faults(found: &Counterexample, names: &[&str], lang: Lang) -> Vec<Fault> {
    let mut faults = Vec::new();
    for name in names {
        let Some(misreading) = Misreading::ALL.iter().find(|known| known.name() == *name) else {
            continue;
        };
        let words = phrase!("as if {belief}", "{belief}", belief = misreading.belief());
        faults.push(Fault { name: (*name).to_owned(), words: words.get(lang).to_owned() });
    }
    let other = match &found.explanation {
        Explanation::Diagnosed(Diagnosis::Pattern(pattern)) => Some(pattern.summary()),
        Explanation::Unstable => Some(phrase!("varies between runs", "실행할 때마다 다름")),
        Explanation::OtherTemplate { .. } => {
            Some(phrase!("another exam's template", "다른 시험의 입출력 양식"))
        }
        _ if faults.is_empty() => cause::plain(found),
        _ => None,
    };
    faults.extend(other.map(|words| Fault::in_words(&words, lang)));
    if found.has_debug_output {
        faults.push(Fault::in_words(&phrase!("debug output", "디버그 출력"), lang));
    }
    faults
}

fn detail(judgement: &Judgement, lang: Lang) -> String {
    if let Some(error) = &judgement.error {
        return error.message().get(lang).to_owned();
    }
    match &judgement.conclusion {
        Conclusion::Rejected(Some(messages)) => telling_line(messages.get(lang)),
        Conclusion::Failed(found) if judgement.verdict() == Verdict::RuntimeError => {
            telling_line(&found.failure.stderr)
        }
        _ => String::new(),
    }
}

impl Row {
    pub fn new(report: &Report, lang: Lang) -> Self {
        let judgement = &report.judgement;
        let warnings = words::coded_warnings(judgement);
        let mut row = Self {
            solution: judgement.subject.name(),
            student: judgement.student.clone(),
            verdict: judgement.verdict(),
            faults: Vec::new(),
            detail: detail(judgement, lang),
            input: String::new(),
            expected: String::new(),
            actual: String::new(),
            warnings: warnings.iter().map(|warning| warning.code.to_owned()).collect(),
            repro: report.saved.repro.clone(),
            score: judgement.score.clone(),
            steps: steps::passes(judgement),
            steps_climbed: judgement.steps_climbed(),
            fix_line: report.fix.fix().and_then(|fix| fix.change.lines.first().copied()),
        };
        if let Some(found) = judgement.counterexample() {
            row.faults = faults(found, &judgement.misreading_names(), lang);
            row.input = format!("{:?}", found.failure.case);
            row.expected = solve(&found.failure.case).second.to_string();
            row.actual = words::conduct(&found.failure).get(lang).to_owned();
        }
        row
    }

    pub fn first_failing_step(&self) -> Option<usize> {
        self.steps.iter().position(|passes| !passes)
    }

    pub fn steps_marks(&self) -> Option<String> {
        self.steps_climbed.map(|climbed| format!("{climbed}/{}", STEPS.len()))
    }

    /// Which of how many attempts it is, and whether it is late, in a few words.
    pub fn hand_in(&self, lang: Lang) -> String {
        let Some(student) = &self.student else { return String::new() };
        let (mut words, count) = (Vec::new(), student.attempts.count);
        if count > 1 && student.attempts.is_ordered {
            words.push(phrase!("last of {count}", "{count}개 중 마지막"));
        } else if count > 1 {
            words.push(phrase!("one of {count}, order unknown", "{count}개 중 하나, 순서 모름"));
        }
        if student.person.is_late == Some(true) {
            words.push(phrase!("late", "늦게 냄"));
        }
        Phrase::join(words, "; ").get(lang).to_owned()
    }

    pub fn marks(&self) -> Option<String> {
        self.score.as_ref().map(|score| format!("{}/{}", score.passed, score.of))
    }

    pub fn name(&self) -> &str {
        self.student.as_ref().map_or(&self.solution, |student| &student.label)
    }

    fn diagnosis(&self) -> String {
        let mut parts: Vec<_> = self.faults.iter().map(|fault| fault.name.as_str()).collect();
        if !self.detail.is_empty() {
            parts.push(&self.detail);
        }
        parts.join(" + ")
    }
}

/// How many solutions have one verdict and one fault.
pub(super) struct Count {
    pub solutions: usize,
    pub verdict: Verdict,
    pub fault: Fault,
}

/// The commonest first. Each solution counts once: under its first fault, or else its verdict.
pub(super) fn counts(rows: &[Row], lang: Lang) -> Vec<Count> {
    let mut tally = BTreeMap::new();
    for row in rows {
        let fault = match row.faults.first() {
            Some(fault) => fault.clone(),
            None => Fault::in_words(&words::verdict(row.verdict), lang),
        };
        *tally.entry((row.verdict, fault)).or_insert(0) += 1;
    }
    let count = |((verdict, fault), solutions)| Count { solutions, verdict, fault };
    let mut counts: Vec<_> = tally.into_iter().map(count).collect();
    counts.sort_by_key(|count| Reverse(count.solutions));
    counts
}

/// Why a student with these programs has no mark.
pub(crate) fn programs_differ(programs: &[ProgramResult]) -> Phrase {
    phrase!(
        "it is not certain which program counts: {results}",
        "어느 프로그램을 채점할지 확실하지 않습니다: {results}",
        results = words::program_results(programs)
    )
}

/// Which layout was read, and how many students it has.
pub(crate) fn layout(layout: &Layout) -> Phrase {
    let how = match layout.naming {
        Naming::Of(system) => {
            let system = system.name();
            phrase!("a download from {system}", "{system} 다운로드")
        }
        Naming::Pattern => phrase!("named by --student-pattern", "--student-pattern으로 구분"),
        Naming::Plain => phrase!("one for each file or folder", "파일이나 폴더마다 한 명"),
    };
    let (root, count) = (layout.root.display(), layout.students);
    let students = if count == 1 { "student" } else { "students" };
    phrase!("{count} {students} in {root}: {how}", "학생 {count}명, {root}: {how}", how = how)
}

pub(super) fn total(rows: &[Row]) -> Phrase {
    let (all, accepted) =
        (rows.len(), rows.iter().filter(|row| row.verdict == Verdict::Accepted).count());
    phrase!("{accepted} of {all} accepted", "{all}개 중 {accepted}개가 맞았습니다")
}
