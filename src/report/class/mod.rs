//! The results for many solutions: a row for each, and their sums.

pub(crate) mod comment;
mod row;
pub(crate) mod spreadsheet;
pub(crate) mod terminal;

use std::cmp::Reverse;
use std::collections::BTreeMap;

pub(crate) use row::{Fault, Row};

use super::lang::Lang;
use super::{mark, words};
use crate::judge::mark::ProgramResult;
use crate::oracle::cases::ladder::STEPS;
use crate::oracle::phrase::{Phrase, phrase};
use crate::oracle::verdict::Verdict;
use crate::process::shell::Shell;
use crate::submission::file_glob::globs_that_tell_apart;
use crate::submission::layout::{Layout, Naming};
use crate::submission::subject::Submission;

/// The rows with their places in the class. Those that need a look come first.
pub(crate) fn in_order(rows: &[Row]) -> Vec<(usize, &Row)> {
    let mut rows: Vec<_> = rows.iter().enumerate().collect();
    rows.sort_by_key(|(_, row)| row.mark.is_some());
    rows
}

fn numbered_step(step: usize) -> Phrase {
    let number = step + 1;
    phrase!("{number}. {skill}", "{number}. {skill}", skill = (STEPS[step].skill)())
}

/// A list that is about the class as a whole, such as who handed in nothing.
pub(crate) struct Notice {
    pub title: Phrase,
    pub items: Vec<Phrase>,
}

/// How many solutions have one verdict and one fault.
pub(super) struct Count {
    pub solutions: usize,
    pub verdict: Verdict,
    pub fault: Fault,
}

/// The commonest first. Each solution that is not accepted counts once: under its first fault, or else its verdict.
pub(super) fn counts(rows: &[Row], lang: Lang) -> Vec<Count> {
    let mut tally = BTreeMap::new();
    for row in rows.iter().filter(|row| row.verdict != Verdict::Accepted) {
        let fault = match row.faults.first() {
            Some(fault) => fault.in_general(),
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
        results = mark::program_results(programs)
    )
}

/// The flags that would give that student a mark.
pub(crate) fn how_to_choose(submission: &Submission) -> Phrase {
    if submission.subjects.len() == 1 {
        return phrase!(
            "To take the best, add --best",
            "가장 높은 점수를 주려면 --best를 붙이세요"
        );
    }
    let globs = globs_that_tell_apart(&submission.subjects);
    let flags = globs.iter().map(|glob| Shell::of_user().join(&["--file", glob]));
    let flags = Vec::from_iter(flags);
    let (en, ko) = (flags.join(" or "), flags.join(" 또는 "));
    phrase!(
        "To choose, add {flags} or --best",
        "고르려면 {flags} 또는 --best 옵션을 붙이세요",
        flags = Phrase { en, ko }
    )
}

/// The flag that would give each of a section's students a row.
pub(crate) fn how_to_split(submission: &Submission) -> Option<Phrase> {
    let flag = Shell::of_user().join(&["--student-pattern", submission.section_pattern.as_ref()?]);
    Some(phrase!(
        "If they are several students', add {flag}",
        "여러 학생의 것이라면 {flag} 옵션을 붙이세요"
    ))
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

/// How many rows need a look, if any do.
pub(super) fn unmarked(rows: &[Row]) -> Option<Phrase> {
    let count = rows.iter().filter(|row| row.mark.is_none()).count();
    let mut sentences = vec![phrase!(
        "Needing a look, with no mark, and listed first: {count}.",
        "확인이 필요해 점수를 주지 않고 맨 위에 둔 것: {count}개."
    )];
    if rows.iter().any(|row| row.mark.is_none() && row.has_several_programs) {
        sentences.push(phrase!(
            "--best and --file hold for every student; give --file once for each name that counts.",
            "--best와 --file은 모든 학생에게 적용됩니다. 채점할 이름마다 --file을 한 번씩 쓰세요."
        ));
    }
    (count > 0).then(|| Phrase::join(sentences, " "))
}

pub(super) fn total(rows: &[Row]) -> Phrase {
    let (all, accepted) =
        (rows.len(), rows.iter().filter(|row| row.verdict == Verdict::Accepted).count());
    phrase!("{accepted} of {all} accepted", "{all}개 중 {accepted}개가 맞았습니다")
}
