//! Which of a student's programs counts: the last attempt.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::subject::Subject;
use crate::input::files::read::extension;
use crate::oracle::phrase::{Phrase, phrase};
use crate::pattern::pattern;

/// How many programs a student handed in, and whether their names tell which came last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Attempts {
    pub count: usize,
    pub is_ordered: bool,
}

pub(super) struct Attempt {
    pub subject: Subject,
    pub is_whole_program: bool,
    /// The course system's number or time for it.
    pub order: Vec<u64>,
}

impl Attempts {
    pub fn note(self) -> Option<Phrase> {
        let count = self.count;
        match self {
            Self { count: ..=1, .. } => None,
            Self { is_ordered: true, .. } => Some(phrase!(
                "The last of {count} attempts was judged.",
                "제출물 {count}개 중 마지막 것을 채점했습니다."
            )),
            Self { is_ordered: false, .. } => Some(phrase!(
                "One of {count} programs was judged. Their order cannot be told, so it is the best on the samples.",
                "프로그램 {count}개 중 하나를 채점했습니다. 순서를 알 수 없어 예제를 가장 잘 맞힌 것을 골랐습니다."
            )),
        }
    }
}

/// A path without its copy numbers, as in `main (2).py`, and those numbers. An original's is 0.
fn as_a_copy(path: &str) -> (String, Vec<u64>) {
    let copy = pattern(r" ?\((\d+)\)(\.|$)");
    let parts = path.split(['/', '\\']);
    let numbers = parts
        .clone()
        .map(|part| copy.captures(part).and_then(|found| found[1].parse().ok()).unwrap_or(0));
    (parts.map(|part| copy.replace(part, "$2")).collect::<Vec<_>>().join("/"), numbers.collect())
}

/// Those that may be the last attempt, the likeliest first. The others go to `passed_over`.
pub(super) fn latest(
    attempts: Vec<Attempt>,
    passed_over: &mut Vec<(PathBuf, Phrase)>,
) -> (Vec<Subject>, Attempts) {
    // A post counts only for want of a source file, and a fragment for want of a program.
    let standing = |attempt: &Attempt| {
        let is_post =
            ["md", "markdown"].contains(&extension(Path::new(&attempt.subject.name())).as_str());
        (attempt.is_whole_program, !is_post)
    };
    let best = attempts.iter().map(standing).max();
    let (programs, lesser): (Vec<_>, Vec<_>) =
        attempts.into_iter().partition(|attempt| Some(standing(attempt)) == best);
    let other_is_judged =
        phrase!("another file is the student's program", "이 학생의 풀이는 다른 파일입니다");
    passed_over.extend(
        lesser.iter().map(|attempt| (attempt.subject.name().into(), other_is_judged.clone())),
    );

    let copies: Vec<_> =
        programs.iter().map(|attempt| as_a_copy(&attempt.subject.name())).collect();
    let last_order = programs.iter().map(|attempt| attempt.order.clone()).max();
    let (count, mut last) = (programs.len(), Vec::new());
    for (attempt, (original, numbers)) in programs.into_iter().zip(&copies) {
        let has_later_copy =
            copies.iter().any(|(other, later)| other == original && later > numbers);
        if has_later_copy || Some(&attempt.order) < last_order.as_ref() {
            passed_over.push((
                attempt.subject.name().into(),
                phrase!("it is an earlier attempt", "이전에 낸 것입니다"),
            ));
        } else {
            last.push(attempt.subject);
        }
    }
    last.sort_by_key(|subject| !names_the_problem(Path::new(&subject.name())));
    let is_ordered = last.len() <= 1;
    (last, Attempts { count, is_ordered })
}

fn names_the_problem(path: &Path) -> bool {
    pattern("(?i)3190|snake|뱀|main|sol")
        .is_match(&path.file_name().unwrap_or_default().to_string_lossy())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(files: &[(&str, u64)]) -> (Vec<String>, bool) {
        let attempt = |&(name, order): &(&str, u64)| Attempt {
            subject: Subject::Command(name.to_owned()),
            is_whole_program: true,
            order: vec![order],
        };
        let mut passed_over = Vec::new();
        let (last, attempts) = latest(files.iter().map(attempt).collect(), &mut passed_over);
        assert_eq!(last.len() + passed_over.len(), files.len());
        (last.iter().map(Subject::name).collect(), attempts.is_ordered)
    }

    #[test]
    fn the_last_counts_by_the_systems_number_or_the_copys() {
        assert_eq!(chosen(&[("b.py", 10), ("a.py", 9)]), (vec!["b.py".into()], true));
        assert_eq!(
            chosen(&[("a (10).py", 0), ("a (9).py", 0), ("a.py", 0)]),
            (vec!["a (10).py".into()], true)
        );
        assert_eq!(
            chosen(&[("h(1).zip/a.py", 0), ("h.zip/a.py", 0), ("notes.md", 0)]),
            (vec!["h(1).zip/a.py".into()], true)
        );
    }

    #[test]
    fn names_that_tell_no_order_all_stay() {
        assert_eq!(
            chosen(&[("a.py", 0), ("snake.py", 0)]),
            (vec!["snake.py".into(), "a.py".into()], false)
        );
    }
}
