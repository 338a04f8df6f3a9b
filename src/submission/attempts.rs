//! Which of a student's files may count.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::role::Standing;
use super::subject::Subject;
use crate::oracle::phrase::{Phrase, phrase};

/// How many programs a student handed in, and whether it is recorded which came last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Attempts {
    pub count: usize,
    pub is_ordered: bool,
}

pub(super) struct Attempt {
    pub subject: Subject,
    pub standing: Standing,
    /// The course system's number or time for it.
    pub order: Vec<u64>,
}

/// Those that may be the student's program. The others go to `passed_over`. `has_source` says that
/// the student handed in a source file or a notebook, even one that cannot be judged.
pub(super) fn those_that_count(
    mut attempts: Vec<Attempt>,
    has_source: bool,
    passed_over: &mut Vec<(PathBuf, Phrase)>,
) -> (Vec<Subject>, Attempts) {
    let mut keep = |attempts: &mut Vec<Attempt>, stays: &dyn Fn(&Attempt) -> bool, why: Phrase| {
        let out = attempts.extract_if(.., |attempt| !stays(attempt));
        passed_over.extend(out.map(|it| (it.subject.name().into(), why.clone())));
    };
    // A report may quote anybody's program, and a starter's README has the teacher's code.
    keep(
        &mut attempts,
        &|attempt| attempt.standing != Standing::Post || !has_source,
        phrase!(
            "a post counts only where there is no source file",
            "소스 파일이 있으면 글은 채점하지 않습니다"
        ),
    );
    let programs = attempts.iter().filter(|it| it.standing != Standing::Fragment).count();

    let last = attempts.iter().map(|attempt| attempt.order.clone()).max().unwrap_or_default();
    keep(
        &mut attempts,
        &|attempt| attempt.order == last,
        phrase!("it is an earlier attempt", "이전에 낸 것입니다"),
    );

    let best = attempts.iter().map(|attempt| attempt.standing).max();
    keep(&mut attempts, &|attempt| Some(attempt.standing) == best, another_file_counts());

    let counted = Attempts { count: programs.max(attempts.len()), is_ordered: attempts.len() <= 1 };
    (attempts.into_iter().map(|attempt| attempt.subject).collect(), counted)
}

pub(super) fn another_file_counts() -> Phrase {
    phrase!("another file is the student's program", "이 학생의 풀이는 다른 파일입니다")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The files that are left, joined by spaces. One named `part` is no whole program.
    fn left_of(files: &[(&str, u64)]) -> String {
        let attempt = |&(name, order): &(&str, u64)| Attempt {
            subject: Subject::Command(name.to_owned()),
            standing: match name {
                "part" => Standing::Fragment,
                "post" => Standing::Post,
                _ => Standing::Program,
            },
            order: vec![order],
        };
        let (mut passed_over, has_source) = (Vec::new(), files.iter().any(|it| it.0 != "post"));
        let (left, attempts) =
            those_that_count(files.iter().map(attempt).collect(), has_source, &mut passed_over);
        assert_eq!(left.len() + passed_over.len(), files.len());
        assert_eq!(attempts.is_ordered, left.len() == 1);
        Vec::from_iter(left.iter().map(Subject::name)).join(" ")
    }

    #[test]
    fn only_a_recorded_order_leaves_a_program_out() {
        assert_eq!(left_of(&[("b.py", 10), ("a (2).py", 9)]), "b.py");
        let names = ["old/snake.c", "snake.c", "snake (2).c", "boj(3190).c", "boj(14503).c"];
        assert_eq!(left_of(&names.map(|name| (name, 0))), names.join(" "));
    }

    #[test]
    fn a_fragment_counts_only_for_want_of_a_program_in_its_attempt() {
        assert_eq!(left_of(&[("a.py", 0), ("part", 0)]), "a.py");
        assert_eq!(left_of(&[("a.py", 0), ("part", 1)]), "part");
    }

    #[test]
    fn a_post_counts_only_for_want_of_any_source() {
        assert_eq!(left_of(&[("part", 0), ("post", 1)]), "part");
        assert_eq!(left_of(&[("post", 0)]), "post");
    }
}
