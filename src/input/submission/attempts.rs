//! Which of a student's programs may count. One is left out only if a later one is certain.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::subject::Subject;
use crate::oracle::pattern::pattern;
use crate::oracle::phrase::{Phrase, phrase};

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

/// A path without its copy numbers, as in `main (2).py`, and those numbers. An original's is 0.
fn as_a_copy(path: &str) -> (String, Vec<u64>) {
    let copy = pattern(r" ?\((\d+)\)(\.|$)");
    let parts = path.split(['/', '\\']);
    let numbers = parts
        .clone()
        .map(|part| copy.captures(part).and_then(|found| found[1].parse().ok()).unwrap_or(0));
    (parts.map(|part| copy.replace(part, "$2")).collect::<Vec<_>>().join("/"), numbers.collect())
}

/// Those that may be the last attempt. The others go to `passed_over`.
pub(super) fn latest(
    mut attempts: Vec<Attempt>,
    passed_over: &mut Vec<(PathBuf, Phrase)>,
) -> (Vec<Subject>, Attempts) {
    let mut pass_over =
        |attempts: &mut Vec<Attempt>, is_out: &dyn Fn(&Attempt) -> bool, why: &Phrase| {
            let out = attempts.extract_if(.., |attempt| is_out(attempt));
            passed_over.extend(out.map(|attempt| (attempt.subject.name().into(), why.clone())));
        };
    let whole_programs = attempts.iter().filter(|attempt| attempt.is_whole_program).count();
    let is_earlier = phrase!("it is an earlier attempt", "이전에 낸 것입니다");
    let is_a_fragment =
        phrase!("another file is the student's program", "이 학생의 풀이는 다른 파일입니다");

    let last_order = attempts.iter().map(|attempt| attempt.order.clone()).max();
    pass_over(&mut attempts, &|attempt| Some(&attempt.order) < last_order.as_ref(), &is_earlier);

    let copies = Vec::from_iter(attempts.iter().map(|attempt| as_a_copy(&attempt.subject.name())));
    let has_later_copy = |attempt: &Attempt| {
        let (original, numbers) = as_a_copy(&attempt.subject.name());
        copies.iter().any(|(other, later)| *other == original && *later > numbers)
    };
    pass_over(&mut attempts, &has_later_copy, &is_earlier);

    if attempts.iter().any(|attempt| attempt.is_whole_program) {
        pass_over(&mut attempts, &|attempt| !attempt.is_whole_program, &is_a_fragment);
    }
    let counted =
        Attempts { count: whole_programs.max(attempts.len()), is_ordered: attempts.len() <= 1 };
    (attempts.into_iter().map(|attempt| attempt.subject).collect(), counted)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The files that are left, joined by spaces. One named `part` is no whole program.
    fn left_of(files: &[(&str, u64)]) -> String {
        let attempt = |&(name, order): &(&str, u64)| Attempt {
            subject: Subject::Command(name.to_owned()),
            is_whole_program: name != "part",
            order: vec![order],
        };
        let mut passed_over = Vec::new();
        let (last, attempts) = latest(files.iter().map(attempt).collect(), &mut passed_over);
        assert_eq!(last.len() + passed_over.len(), files.len());
        assert_eq!(attempts.is_ordered, last.len() == 1);
        Vec::from_iter(last.iter().map(Subject::name)).join(" ")
    }

    #[test]
    fn the_last_counts_by_the_systems_time_and_then_by_the_copys_number() {
        assert_eq!(left_of(&[("b.py", 10), ("a.py", 9)]), "b.py");
        assert_eq!(left_of(&[("a (10).py", 0), ("a (9).py", 0), ("a.py", 0)]), "a (10).py");
        assert_eq!(left_of(&[("h(1).zip/a.py", 0), ("h.zip/a.py", 0)]), "h(1).zip/a.py");
        assert_eq!(left_of(&[("a (2).py", 1), ("a.py", 2)]), "a.py");
    }

    #[test]
    fn names_that_tell_no_order_all_stay() {
        let names = ["old/snake.c", "snake.c", "snake_v2.c", "snake_final.md"];
        assert_eq!(left_of(&names.map(|name| (name, 0))), names.join(" "));
    }

    #[test]
    fn a_fragment_counts_only_for_want_of_a_program_in_its_attempt() {
        assert_eq!(left_of(&[("a.py", 0), ("part", 0)]), "a.py");
        assert_eq!(left_of(&[("a.py", 0), ("part", 1)]), "part");
    }
}
