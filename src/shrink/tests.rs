use std::sync::LazyLock;

use super::*;
use crate::case::Cell;
use crate::enumerate::tests::brute_force;
use crate::generate::generate;
use crate::misreading::Misreading;
use crate::outcome::Cause;
use crate::replay::Replay;

/// Local edits only, so that listing games cannot hide a weak pass.
const LOCAL: Budget = Budget { in_all: 5_000, smallest_games: 0, similar_games: 0 };

fn exposes(misreading: Misreading) -> impl Fn(&Case) -> bool + Copy {
    move |case| Replay::new(case, misreading.into()).outcome.second != solve(case).second
}

fn failing(fails: impl Fn(&Case) -> bool, count: usize) -> Vec<Case> {
    static POOL: LazyLock<Vec<Case>> =
        LazyLock::new(|| (0..2_000).map(|index| generate(5, index)).collect());
    let starts: Vec<_> = POOL.iter().filter(|case| fails(case)).take(count).cloned().collect();
    assert_eq!(starts.len(), count);
    starts
}

#[test]
fn a_typical_fault_costs_few_runs() {
    for &misreading in Misreading::ALL {
        let fails = exposes(misreading);
        for start in failing(fails, 5) {
            let mut runs = 0;
            minimise(&start, &LOCAL, &[], |case| {
                runs += 1;
                Some(fails(case))
            });
            assert!(runs < 100, "{misreading:?} took {runs} runs from\n{start}");
        }
    }
}

#[test]
fn rank_is_the_size_then_the_sum_of_the_numbers() {
    assert_eq!(rank(&"2/3/1 2/2 2/2 1/3/1 D/2 D/3 D".parse().unwrap()), (12, 24));
}

#[test]
fn every_misreading_shrinks_to_its_true_minimum() {
    // Brute force adds the cases with uneaten apples and unused turns, which listing leaves out.
    let mut all: Vec<_> = (0..=17).flat_map(games_of_size).collect();
    all.extend((2..=3).flat_map(|side| brute_force(side, 6)).filter(|case| size(case) <= 17));
    all.sort_by_cached_key(rank);
    for &misreading in Misreading::ALL {
        let fails = exposes(misreading);
        let minimum = rank(all.iter().find(|case| fails(case)).unwrap());
        for start in failing(fails, 12) {
            let shrunk = shrink(&start, fails).unwrap();
            assert!(fails(&shrunk));
            assert_eq!(rank(&shrunk), minimum, "{misreading:?} from\n{start}to\n{shrunk}");
        }
    }
}

#[test]
fn local_edits_strip_faults_that_need_a_large_case() {
    type Fault = fn(&Case) -> bool;
    let faults: [(Fault, usize); 10] = [
        (|case| case.side() == 100, 103),
        (|case| solve(case).second == 10_000, 10_200),
        (|case| solve(case).second > 1_000, 1_066),
        (|case| case.last_turn_second() == 10_000, 5),
        (|case| case.turns().len() == 100, 104),
        (|case| case.apples().len() == 100, 114),
        (|case| case.apples().contains(&Cell::new(100, 100)), 104),
        (
            |case| {
                solve(case).cause == Cause::Tail
                    && Story::new(case)
                        .some_apple_decides(|apple| apple.row.min(apple.column) >= 10)
            },
            37,
        ),
        (|case| case.side() >= 40 && solve(case).cause == Cause::Tail, 50),
        (|case| solve(case).cause == Cause::Tail && solve(case).body.len() >= 20, 48),
    ];
    for (index, (fails, at_most)) in faults.into_iter().enumerate() {
        for start in failing(fails, 6) {
            let shrunk = minimise(&start, &LOCAL, &[], |case| Some(fails(case))).case;
            assert!(
                fails(&shrunk) && size(&shrunk) <= at_most,
                "fault {index}: {} from\n{start}to\n{shrunk}",
                size(&shrunk)
            );
        }
    }
}

#[test]
fn spare_numbers_are_lowered() {
    let fails = |case: &Case| {
        case.side() == 50 && case.apples().len() == 2 && case.last_turn_second() >= 77
    };
    let shrunk = shrink(&"50/2/40 41/7 9/2/1 L/9000 D".parse().unwrap(), fails).unwrap();
    assert_eq!(rank(&shrunk), rank(&"50/2/2 1/2 2/2/1 L/77 D".parse().unwrap()));
}

#[test]
fn no_case_is_asked_about_twice() {
    let fails = exposes(Misreading::AppleStays);
    let mut asked = HashSet::new();
    shrink(&failing(fails, 1)[0], |case| {
        assert!(asked.insert(case.clone()));
        fails(case)
    });
}

#[test]
fn a_case_that_passes_is_not_shrunk() {
    assert_eq!(shrink(&generate(0, 0), |_| false), None);
}

#[test]
fn smallest_is_claimed_only_as_far_as_was_searched() {
    let start: Case = "2/3/1 2/2 2/2 1/3/1 D/2 D/3 D".parse().unwrap();
    let search = |smallest_games| {
        minimise(&start, &Budget { smallest_games, ..LOCAL }, &[], |case| Some(*case == start))
    };
    assert!(search(1_000).is_smallest());
    assert!((6..10).contains(&search(10).searched_below));
    assert!(!search(10).is_smallest());
}

#[test]
fn a_stopped_search_keeps_the_best_so_far() {
    let start = generate(0, 0);
    let mut asked = Vec::new();
    let shrunk = minimise(&start, &LOCAL, &[], |case| {
        asked.push(case.clone());
        (asked.len() < 3).then_some(true)
    });
    assert_eq!((asked.len(), &shrunk.case), (3, &asked[1]));
}
