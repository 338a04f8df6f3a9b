//! One solution's or one student's line in the tables.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::numbered_step;
use crate::input::submission::subject::Student;
use crate::judge::explain::Explanation;
use crate::judge::judgement::{Conclusion, Counterexample, Judgement};
use crate::judge::mark::mark;
use crate::judge::messages::telling_line;
use crate::judge::score::Score;
use crate::oracle::cases::ladder::STEPS;
use crate::oracle::diagnose::Diagnosis;
use crate::oracle::game::misreading::Misreading;
use crate::oracle::phrase::{Phrase, phrase};
use crate::oracle::verdict::Verdict;
use crate::report::lang::Lang;
use crate::report::{Report, cause, coverage, words};

/// What the tables need of a report, in one language. Its text is not yet escaped.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Row {
    pub solution: String,
    /// Its file's name, as the student gave it.
    pub file: String,
    pub student: Option<Student>,
    pub verdict: Verdict,
    pub faults: Vec<Fault>,
    /// The line of the error or the crash that says most.
    pub detail: String,
    pub input: String,
    /// Which attempt or program it is, and whether it is late.
    pub note: String,
    /// The codes of those that its report shows.
    pub warnings: Vec<String>,
    pub repro: Option<PathBuf>,
    pub score: Option<Score>,
    pub first_failing_step: Option<usize>,
    pub steps_climbed: Option<usize>,
    pub has_several_programs: bool,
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
    pub(super) fn in_words(words: &Phrase, lang: Lang) -> Self {
        Self { name: words.get(lang).to_owned(), words: words.get(lang).to_owned() }
    }
}

fn as_if(misreading: Misreading) -> Phrase {
    phrase!("as if {belief}", "{belief}", belief = misreading.belief())
}

fn faults(found: &Counterexample, names: &[&str], lang: Lang) -> Vec<Fault> {
    let mut faults = Vec::new();
    for name in names {
        let Some(misreading) = Misreading::ALL.iter().find(|known| known.name() == *name) else {
            continue;
        };
        let words = as_if(*misreading);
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
    if let Some(error) = words::error(judgement) {
        return error.get(lang).to_owned();
    }
    match &judgement.conclusion {
        Conclusion::Rejected(Some(messages)) => telling_line(messages.get(lang)),
        Conclusion::Failed(found) if judgement.verdict() == Verdict::RuntimeError => {
            telling_line(&found.failure.stderr)
        }
        _ => String::new(),
    }
}

fn note(judgement: &Judgement) -> Phrase {
    let is_late =
        judgement.student.as_ref().is_some_and(|student| student.person.is_late == Some(true));
    let late = is_late.then(|| phrase!("Handed in late.", "늦게 냈습니다."));
    let notes = [late, words::notes(judgement), coverage::in_the_time(judgement)];
    Phrase::join(notes.into_iter().flatten(), " ")
}

impl Row {
    pub fn new(report: &Report, lang: Lang) -> Self {
        let judgement = &report.judgement;
        let warnings = words::warnings(judgement);
        let mut row = Self {
            solution: judgement.subject.name(),
            file: judgement.subject.own_name(),
            student: judgement.student.clone(),
            verdict: judgement.verdict(),
            faults: Vec::new(),
            detail: detail(judgement, lang),
            input: String::new(),
            note: note(judgement).get(lang).to_owned(),
            warnings: warnings.iter().map(|warning| warning.code.to_owned()).collect(),
            repro: report.saved.repro.clone(),
            score: judgement.score.clone(),
            first_failing_step: judgement.first_failing_step(),
            steps_climbed: judgement.steps_climbed(),
            has_several_programs: !judgement.programs.is_empty(),
            fix_line: report.fix.fix().and_then(|fix| fix.change.lines.first().copied()),
        };
        if let Some(found) = judgement.counterexample() {
            row.faults = faults(found, &judgement.misreading_names(), lang);
            row.input = format!("{:?}", found.failure.case);
        }
        row
    }

    /// Out of 100. `None` where a teacher must decide.
    pub fn mark(&self) -> Option<String> {
        self.steps_climbed.map(|climbed| mark(climbed, 100.0).to_string())
    }

    pub fn steps_of_all(&self) -> Option<String> {
        self.steps_climbed.map(|climbed| format!("{climbed}/{}", STEPS.len()))
    }

    pub fn tests_of_all(&self) -> Option<String> {
        self.score.as_ref().map(|score| format!("{}/{}", score.passed, score.of))
    }

    pub fn name(&self) -> &str {
        self.student.as_ref().map_or(&self.solution, Student::name)
    }

    pub fn id(&self) -> Option<&str> {
        self.student.as_ref()?.person.id.as_deref()
    }

    /// In words that need no manual.
    pub fn causes(&self) -> Vec<String> {
        let mut causes: Vec<_> = self.faults.iter().map(|fault| fault.words.clone()).collect();
        if !self.detail.is_empty() {
            causes.push(self.detail.clone());
        }
        causes
    }

    /// For the student, in a gradebook. It quotes nothing of theirs, which Moodle would show as markup.
    pub fn feedback_line(&self) -> Phrase {
        let (climbed, all) = (self.steps_climbed.unwrap_or(0), STEPS.len());
        let steps = phrase!("{climbed} of {all} steps", "{all}단계 중 {climbed}단계 통과");
        let mut parts = vec![steps, words::verdict(self.verdict)];
        if let Some(step) = self.first_failing_step.map(numbered_step) {
            parts.push(phrase!("first to fail: {step}", "처음 막힌 곳: {step}", step = step));
        }
        let is_named =
            |known: &&Misreading| self.faults.iter().any(|fault| fault.name == known.name());
        parts.extend(Misreading::ALL.iter().filter(is_named).map(|known| as_if(*known)));
        Phrase::join(parts, "; ")
    }

    /// As short as it can be said.
    pub(super) fn diagnosis(&self) -> String {
        let mut parts: Vec<_> = self.faults.iter().map(|fault| fault.name.as_str()).collect();
        if !self.detail.is_empty() {
            parts.push(&self.detail);
        }
        parts.join(" + ")
    }
}
