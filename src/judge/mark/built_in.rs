//! The tests that set a mark where the teacher gives none.
//!
//! The curated cases are made to catch a fault, so many of them test the same one. These are made
//! to weigh it. Over half end on the body, the rest on the four walls in turn, and no answer comes
//! more than twice. Whatever the samples do not show, such as a visit to the last row or a turn
//! while eating, is in under a quarter of them.

use std::sync::LazyLock;

use crate::files::test_set::Test;
use crate::oracle::cases::curated;

/// Each line is a case with `/` for its line breaks, or the name of a curated one.
const LIST: &str = include_str!("../../../corpus/marking.txt");

pub(crate) static BUILT_IN_TESTS: LazyLock<Vec<Test>> = LazyLock::new(|| {
    let test = |(index, line): (usize, &str)| Test {
        name: format!("marking-{:02}", index + 1),
        case: curated::named_or_written(line),
    };
    LIST.lines().enumerate().map(test).collect()
});

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::oracle::game::case::Case;
    use crate::oracle::game::engine::{answer, solve};
    use crate::oracle::game::misreading::Misreading;
    use crate::oracle::game::outcome::Cause;
    use crate::oracle::game::replay::Replay;
    use crate::run::plan::samples;

    fn percent(holds: impl Fn(&Case) -> bool) -> usize {
        100 * BUILT_IN_TESTS.iter().filter(|test| holds(&test.case)).count() / BUILT_IN_TESTS.len()
    }

    fn passes(case: &Case, misreading: Misreading) -> bool {
        Replay::new(case, misreading.into()).outcome.second == answer(case)
    }

    #[test]
    fn no_test_comes_twice() {
        let cases = HashSet::<_>::from_iter(BUILT_IN_TESTS.iter().map(|test| &test.case));
        assert_eq!((cases.len(), BUILT_IN_TESTS.len()), (50, 50));
    }

    #[test]
    fn a_program_that_does_not_play_the_game_earns_little() {
        for test in BUILT_IN_TESTS.iter() {
            assert!(percent(|case| answer(case) == answer(&test.case)) <= 5, "{}", test.name);
        }
        assert!(percent(|case| answer(case) == u32::from(case.side())) <= 5);
        assert!(percent(|case| passes(case, Misreading::BodyNeverHit)) <= 50);
    }

    #[test]
    fn one_wrong_wall_costs_something_but_at_most_a_quarter() {
        for wall in [Cause::TopWall, Cause::BottomWall, Cause::LeftWall, Cause::RightWall] {
            assert!((5..=25).contains(&percent(|case| solve(case).cause == wall)), "{wall:?}");
        }
        // A wall that is one cell too near ends each game that comes beside it.
        let comes_to = |is_beside: fn(u8, u8, u8) -> bool| {
            percent(|case| {
                let frames = Replay::right(case).frames;
                let mut heads = frames[1..].iter().map(|frame| frame.head);
                heads.any(|head| is_beside(head.row, head.column, case.side()))
            })
        };
        assert!(comes_to(|row, _, side| row == side) <= 25);
        assert!(comes_to(|_, column, side| column == side) <= 25);
        assert!(comes_to(|_, column, _| column == 1) <= 25);
    }

    #[test]
    fn each_misreading_costs_something_and_one_that_the_samples_miss_at_most_a_quarter() {
        for &misreading in Misreading::ALL {
            let is_rare = samples().iter().all(|sample| passes(sample, misreading));
            let least = if is_rare { 75 } else { 0 };
            let mark = percent(|case| passes(case, misreading));
            assert!((least..100).contains(&mark), "{misreading:?} earns {mark}");
        }
    }
}
