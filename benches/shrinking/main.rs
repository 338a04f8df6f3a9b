//! How near `shrink` gets to the smallest known case, for faults that need a large game.
//!
//! `smallest.txt` holds that case for each fault. A smaller one that turns up here is printed, to
//! take its place.

mod faults;
#[path = "../support/faulty.rs"]
mod faulty;

use faults::{TUNED, UNSEEN};
use faulty::Fault;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use snake_oracle::{Case, answer, fuzz, generate, shrink};

/// How many failing cases are taken from each source.
const STARTS: usize = 5;
/// How many cases of each source are searched for them.
const SEARCHED: u64 = 200_000;
const TOLERANCE: f64 = 1.15;

fn size(case: &Case) -> usize {
    usize::from(case.side()) + case.apples().len() + case.turns().len() + answer(case) as usize
}

fn smallest_known(fault: &Fault) -> Case {
    let mut lines = include_str!("smallest.txt").lines().filter_map(|line| line.split_once(' '));
    let (_, text) = lines.find(|(name, _)| *name == fault.name).expect("every fault is listed");
    let case = text.parse().unwrap();
    assert!(fault.shows_on(&case), "{} passes its smallest case", fault.name);
    case
}

/// The cases that the generators give, and those that a fuzzer's random bytes do.
fn sources() -> [Vec<Case>; 2] {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let generated = (0..SEARCHED).map(|index| generate(1, index)).collect();
    let decoded = (0..SEARCHED).map(|_| fuzz::decode_case(&random.random::<[u8; 32]>())).collect();
    [generated, decoded]
}

/// Prints a row, and returns the ratio of each repro's size to the smallest known.
fn measure(fault: &Fault, sources: &[Vec<Case>]) -> Vec<f64> {
    let starts = sources
        .iter()
        .flat_map(|cases| cases.iter().filter(|case| fault.shows_on(case)).take(STARTS));
    let mut runs = 0;
    let mut repros = Vec::new();
    for start in starts {
        let fails = |case: &Case| {
            runs += 1;
            fault.shows_on(case)
        };
        repros.push(shrink(start, fails).expect("the start fails"));
    }
    repros.sort_by_key(size);
    let best = repros.first().expect("some case shows the fault");

    let mut smallest = size(&smallest_known(fault));
    if size(best) < smallest {
        println!("a smaller case: {} {best:?}", fault.name);
        smallest = size(best);
    }
    let sizes: Vec<usize> = repros.iter().map(size).collect();
    let runs = runs / repros.len();
    println!("  {:32} {smallest:5} {runs:6} runs each  {sizes:?}", fault.name);
    for repro in repros.iter().filter(|repro| size(repro) as f64 > TOLERANCE * smallest as f64) {
        println!("    too large: {repro:?}");
    }
    sizes.iter().map(|&size| size as f64 / smallest as f64).collect()
}

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let sources = sources();
    for (half, faults) in [("tuned", TUNED), ("unseen", UNSEEN)] {
        if !wanted.is_empty() && !wanted.iter().any(|name| name == half) {
            continue;
        }
        let mut ratios: Vec<f64> =
            faults.iter().flat_map(|fault| measure(fault, &sources)).collect();
        ratios.sort_by(f64::total_cmp);
        let near = ratios.iter().filter(|&&ratio| ratio <= TOLERANCE).count();
        let (count, median, worst) =
            (ratios.len(), ratios[ratios.len() / 2], ratios[ratios.len() - 1]);
        println!("{half}: {near} of {count} within 15%; median {median:.2}, worst {worst:.2}");
    }
}
