use std::collections::HashSet;
use std::sync::LazyLock;

use super::*;
use crate::oracle::cases::curated;
use crate::oracle::cases::enumerate::games_of_size;
use crate::oracle::cases::enumerate::tests::brute_force;
use crate::oracle::cases::mix::generate;
use crate::oracle::game::case::Cell;
use crate::oracle::game::engine::solve;
use crate::oracle::game::misreading::Misreading;
use crate::oracle::game::outcome::Cause;
use crate::oracle::game::replay::Replay;

/// Local edits only, so that listing games cannot hide a weak pass.
const LOCAL: Budget = Budget { in_all: 5_000, curated_games: 0, smallest_games: 0, drawn_games: 0 };

fn minimise(case: &Case, budget: Budget, fails: impl FnMut(&Case) -> bool) -> Shrinker {
    Shrinker::new(case, budget).run_to_the_end(fails)
}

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
    let mut costs = Vec::new();
    for &misreading in Misreading::ALL {
        let fails = exposes(misreading);
        for start in failing(fails, 20) {
            let mut runs = 0;
            minimise(&start, LOCAL, |case| {
                runs += 1;
                fails(case)
            });
            costs.push(runs);
        }
    }
    costs.sort_unstable();
    let percentile = |percent: usize| costs[(costs.len() - 1) * percent / 100];
    let percentiles = [95, 98, 100].map(percentile);
    assert!(
        percentiles[0] < 110 && percentiles[1] < 200 && percentiles[2] < 600,
        "{percentiles:?}"
    );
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
#[ignore = "slow"]
fn a_small_budget_strips_faults_that_need_a_large_case() {
    type Fault = fn(&Case) -> bool;
    let faults: [(Fault, usize); 11] = [
        (|case| case.side() == 100, 103),
        (|case| solve(case).second == 10_000, 10_200),
        (|case| solve(case).second > 1_000, 1_066),
        (|case| case.last_turn_second() == 10_000, 5),
        (|case| case.turns().len() == 100, 104),
        (|case| case.apples().len() == 100, 114),
        (|case| case.apples().len() == 100 && solve(case).cause == Cause::Tail, 118),
        (|case| case.apples().contains(&Cell::new(100, 100)), 104),
        (
            |case| {
                solve(case).cause == Cause::Tail
                    && GameFacts::new(case)
                        .some_apple_decides(|apple| apple.row.min(apple.column) >= 10)
            },
            37,
        ),
        (|case| case.side() >= 40 && solve(case).cause == Cause::Tail, 50),
        (|case| solve(case).cause == Cause::Tail && solve(case).body.len() >= 20, 48),
    ];
    for (index, (fails, smallest)) in faults.into_iter().enumerate() {
        for start in failing(fails, 6) {
            let shrunk = minimise(&start, Budget::SLOW_TRIALS, fails).best().clone();
            assert!(
                fails(&shrunk) && size(&shrunk) <= smallest + smallest / 20,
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

/// Shrinks the first of `failing` when only those cases fail.
fn among(failing: &[&str], smallest_games: usize) -> Shrinker {
    let failing: Vec<Case> = failing.iter().map(|text| text.parse().unwrap()).collect();
    minimise(&failing[0], Budget { smallest_games, ..LOCAL }, |case| failing.contains(case))
}

#[test]
fn smallest_is_claimed_only_as_far_as_was_searched() {
    let start = ["9/1/1 9/2/8 D/16 D"];
    let through_size_7 = (0..=7).flat_map(games_of_size).count();
    assert_eq!(among(&start, through_size_7).searched_below(), 8);
    assert_eq!(among(&start, through_size_7 / 2).searched_below(), 7);
    let is_smallest = |shrunk: Shrinker| shrunk.searched_below() >= size(shrunk.best());
    assert!(!is_smallest(among(&start, 1_000)));
    assert!(is_smallest(among(&["2/3/1 2/2 2/2 1/3/1 D/2 D/3 D"], 1_000)));
}

#[test]
fn a_listed_game_is_edited_further() {
    let failing = ["9/0/2/1 D/2 D", "3/1/1 3/1/3 D", "3/1/1 3/1/1 L"];
    assert_eq!(Ok(among(&failing, 100).best().clone()), failing[2].parse());
}

#[test]
fn a_stopped_search_keeps_the_best_so_far() {
    let start = curated::named("sample-2").unwrap();
    let mut asked = Vec::new();
    let mut shrinker = Shrinker::new(start, LOCAL);
    let stopped = shrinker.run(|case| {
        asked.push(case.clone());
        if asked.len() < 3 { Ok(Trial::FailsAlike) } else { Err("out of time") }
    });
    assert_eq!((stopped, asked.len(), shrinker.best()), (Err("out of time"), 3, &asked[1]));
}

#[test]
fn a_failure_of_another_kind_is_not_a_pass() {
    let [square, crash] =
        ["2/3/1 2/2 2/2 1/3/1 D/2 D/3 D", "4/0/1/1 L"].map(|text| text.parse().unwrap());
    let mut shrinker = Shrinker::new(&square, Budget::IN_PROCESS);
    let Ok(()) = shrinker.run(|case| {
        Ok::<_, Infallible>(if *case == crash { Trial::FailsOtherwise } else { Trial::Passes })
    });
    assert_eq!(shrinker.searched_below(), 7);
    assert!(size(shrinker.best()) > 7);
}

#[test]
fn each_misreading_that_has_a_curated_case_first_fails_on_its_smallest() {
    for &misreading in
        Misreading::ALL.iter().filter(|&&misreading| misreading <= Misreading::ApplesShifted)
    {
        let fails = exposes(misreading);
        let first = curated::short_list().into_iter().find(|case| fails(case)).unwrap();
        assert_eq!(shrink(first, fails).as_ref(), Some(first), "{misreading:?}");
    }
}

#[test]
fn a_smaller_game_of_another_kind_is_found_by_drawing() {
    let start: Case = "50/0/2/49 D/98 D".parse().unwrap();
    let fails = |case: &Case| *case == start || (9_000..9_900).contains(&case.turns()[0].second);
    let (shrunk, stats) = shrink_without(&[], &start, fails);
    assert_eq!((size(&shrunk), stats["drawn"].gains), (5, 1));

    let (stuck, stats) = shrink_without(&["drawn", "cut"], &start, fails);
    assert_eq!((stuck, stats.get("cut")), (start, None));
    assert!(stats["side"].calls > 0 && stats["side"].gains == 0);
}
