//! One solution's or one student's line in the tables.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::judge::judgement::{Conclusion, Judgement};
use crate::judge::mark::Mark;
use crate::judge::mark::habit::Habit;
use crate::oracle::cases::ladder::STEPS;
use crate::oracle::finding::cause::{Cause, ExtraOutput};
use crate::oracle::game::misreading::Misreading;
use crate::oracle::phrase::{Phrase, phrase};
use crate::oracle::verdict::Verdict;
use crate::report::lang::Lang;
use crate::report::{Report, coverage, fix, words};
use crate::submission::subject::Student;

/// What the tables need of a report, in one language. Its text is not yet escaped.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Row {
    pub solution: String,
    /// Its file's name, as the student gave it.
    pub file: String,
    pub student: Option<Student>,
    pub verdict: Verdict,
    pub faults: Vec<Fault>,
    /// What there is to say where there is no counterexample: an error, or undefined behaviour.
    pub detail: String,
    pub input: String,
    /// Which attempt or program it is, and whether it is late.
    pub note: String,
    /// The codes of those that its report shows.
    pub warnings: Vec<String>,
    /// Why a judge would reject it before any test.
    pub as_handed_in: Option<String>,
    pub repro: Option<PathBuf>,
    /// `None` where a teacher must decide.
    pub mark: Option<Mark>,
    pub habits: Vec<Habit>,
    pub score: Option<ShownScore>,
    pub step_to_mend: Option<usize>,
    pub steps_climbed: Option<usize>,
    pub has_several_programs: bool,
    /// Where its proven fix is.
    pub fix: Option<String>,
}

/// The columns that `--score` adds.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct ShownScore {
    pub passed: usize,
    pub of: usize,
    /// Only the user's own tests are named.
    pub failed: Vec<String>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Fault {
    /// What programs with the same fault share: a misreading's name, or a few words.
    pub name: String,
    pub words: String,
}

impl Fault {
    pub(super) fn is_a_misreading(&self) -> bool {
        Misreading::ALL.iter().any(|known| known.name() == self.name)
    }

    /// As short as it can be said, and still tell one program's fault.
    fn in_brief(&self) -> &str {
        if self.is_a_misreading() { &self.name } else { &self.words }
    }

    /// Without what is one program's own, such as the line of a crash.
    pub(super) fn in_general(&self) -> Self {
        let words = if self.is_a_misreading() { &self.words } else { &self.name };
        Self { name: self.name.clone(), words: words.clone() }
    }

    pub(super) fn in_words(words: &Phrase, lang: Lang) -> Self {
        Self { name: words.get(lang).to_owned(), words: words.get(lang).to_owned() }
    }
}

/// The causes of the counterexample, and then the faults that were found elsewhere.
fn faults(judgement: &Judgement, lang: Lang) -> Vec<Fault> {
    let in_words = |cause: &Cause| {
        let (name, words) = (label(cause)?, cause.fault().summary()?);
        Some(Fault { name: name.get(lang).to_owned(), words: words.get(lang).to_owned() })
    };
    judgement.causes().iter().filter_map(in_words).collect()
}

/// A few words that programs with the same fault share, by which a class is counted.
fn label(cause: &Cause) -> Option<Phrase> {
    match cause.fault() {
        Cause::Crash(_) => Some(phrase!("it crashes", "런타임 에러가 납니다")),
        Cause::UndefinedBehaviour { .. } | Cause::OtherBuild(_) => {
            Some(phrase!("undefined behaviour", "정의되지 않은 동작"))
        }
        Cause::Misreading(misreading) => Some(Phrase::verbatim(misreading.name())),
        Cause::ExtraOutput(ExtraOutput { prompt: Some(_), .. }) => {
            Some(phrase!("a prompt", "입력 안내 문구"))
        }
        other => other.summary(),
    }
}

fn detail(judgement: &Judgement, lang: Lang) -> String {
    if let Some(error) = words::error(judgement) {
        return error.get(lang).to_owned();
    }
    match &judgement.conclusion {
        Conclusion::Rejected(Some(rejection)) => {
            words::rejection_in_a_line(rejection).get(lang).to_owned()
        }
        Conclusion::Accepted(_) => {
            words::undefined_behaviour(judgement).unwrap_or_default().get(lang).to_owned()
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
        let input = judgement.finding().map(|finding| format!("{:?}", finding.counterexample.case));
        Self {
            solution: judgement.subject.name(),
            file: judgement.subject.own_name(),
            student: judgement.student.clone(),
            verdict: judgement.verdict(),
            faults: faults(judgement, lang),
            detail: detail(judgement, lang),
            input: input.unwrap_or_default(),
            note: note(judgement).get(lang).to_owned(),
            warnings: judgement.warnings.iter().map(|warning| warning.code.to_owned()).collect(),
            as_handed_in: words::as_handed_in(judgement).map(|words| words.get(lang).to_owned()),
            repro: report.saved.repro.clone(),
            mark: judgement.mark(),
            habits: judgement.habits().collect(),
            score: judgement.shown_score().map(|score| ShownScore {
                passed: score.passed(),
                of: score.of,
                failed: score.failed_own_tests().to_vec(),
            }),
            step_to_mend: judgement.step_to_mend(),
            steps_climbed: judgement.steps_climbed(),
            has_several_programs: !judgement.programs.is_empty(),
            fix: report.fix.fix().map(|mended| fix::mention(mended).get(lang).to_owned()),
        }
    }

    pub fn percent(&self) -> Option<String> {
        self.mark.map(|mark| mark.percent().to_string())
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

    /// As short as it can be said.
    pub(super) fn diagnosis(&self) -> String {
        let mut parts: Vec<_> = self.faults.iter().map(Fault::in_brief).collect();
        if !self.detail.is_empty() {
            parts.push(&self.detail);
        }
        parts.join(" + ")
    }
}
