//! How near `shrink` gets to the smallest known case, for faults that need a large game.
//!
//! `smallest.txt` holds that case for each fault. A smaller one that turns up here is printed, to
//! take its place. Arguments choose sections: `tuned`, `unseen`, and `passes`, which switches each
//! pass off in turn.
//!
//! Each fault starts from up to ten failing cases, half generated and half from random fuzzer bytes.

mod faults;
#[path = "../support/faulty.rs"]
mod faulty;

use std::collections::BTreeMap;

use faults::{TUNED, UNSEEN};
use faulty::Fault;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use snake_oracle::fuzz::{PassStats, decode_case, shrink_without};
use snake_oracle::{Case, answer, generate};

/// How many failing cases are taken from each source.
const STARTS: usize = 5;
/// How many cases of each source are searched for them.
const SEARCHED: u64 = 200_000;
const TOLERANCE: f64 = 1.15;

fn size(case: &Case) -> usize {
    usize::from(case.side()) + case.apples().len() + case.turns().len() + answer(case) as usize
}

/// A fault, and the failing cases from which it is shrunk.
struct Task {
    fault: &'static Fault,
    starts: Vec<Case>,
    smallest_size: usize,
}

/// The starts are what the generators give, and what a fuzzer's random bytes do.
fn tasks(faults: &'static [Fault]) -> Vec<Task> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let generated = Vec::from_iter((0..SEARCHED).map(|index| generate(1, index)));
    let decoded = Vec::from_iter((0..SEARCHED).map(|_| decode_case(&random.random::<[u8; 32]>())));
    let task = |fault: &'static Fault| {
        let mut starts = Vec::new();
        for source in [&generated, &decoded] {
            starts.extend(source.iter().filter(|case| fault.shows_on(case)).take(STARTS).cloned());
        }
        assert!(!starts.is_empty(), "no case shows {}", fault.name);
        Task { fault, starts, smallest_size: size(&smallest_known(fault)) }
    };
    faults.iter().map(task).collect()
}

fn smallest_known(fault: &Fault) -> Case {
    let mut lines = include_str!("smallest.txt").lines().filter_map(|line| line.split_once(' '));
    let (_, text) = lines.find(|(name, _)| *name == fault.name).expect("every fault is listed");
    let case = text.parse().unwrap();
    assert!(fault.shows_on(&case), "{} passes its smallest case", fault.name);
    case
}

#[derive(Default)]
struct Measurement {
    /// Of each repro's size to the smallest known.
    ratios: Vec<f64>,
    stats: BTreeMap<&'static str, PassStats>,
}

impl Measurement {
    /// Shrinks each start of `task`, and returns the repros, smallest first.
    fn add(&mut self, task: &Task, off: &[&'static str]) -> Vec<Case> {
        let mut repros = Vec::new();
        for start in &task.starts {
            let (repro, stats) = shrink_without(off, start, |case| task.fault.shows_on(case));
            for (pass, PassStats { calls, gains }) in stats {
                let total = self.stats.entry(pass).or_default();
                total.calls += calls;
                total.gains += gains;
            }
            repros.push(repro);
        }
        repros.sort_by_key(size);
        let smallest = task.smallest_size.min(size(&repros[0]));
        self.ratios.extend(repros.iter().map(|repro| size(repro) as f64 / smallest as f64));
        repros
    }

    fn summary(&self) -> String {
        let count = self.ratios.len();
        let within = |limit| self.ratios.iter().filter(|&&ratio| ratio <= limit).count();
        let (near, over_twice) = (within(TOLERANCE), count - within(2.0));
        let worst = self.ratios.iter().copied().fold(1.0, f64::max);
        let runs = self.stats.values().map(|stats| stats.calls).sum::<usize>() / count;
        format!(
            "{near} of {count} within 15%, {over_twice} over twice, worst {worst:.2}; {runs} runs each"
        )
    }
}

fn print_each_fault(half: &str, tasks: &[Task]) {
    let mut measurement = Measurement::default();
    for task in tasks {
        let repros = measurement.add(task, &[]);
        let (name, sizes) = (task.fault.name, Vec::from_iter(repros.iter().map(size)));
        println!("  {name:36} {:5} {sizes:?}", task.smallest_size);
        if sizes[0] < task.smallest_size {
            println!("a smaller case: {name} {:?}", repros[0]);
        }
    }
    println!("{half}: {}", measurement.summary());
}

fn print_each_pass(tasks: &[Task]) {
    let without = |off: &[&'static str]| {
        let mut measurement = Measurement::default();
        tasks.iter().for_each(|task| drop(measurement.add(task, off)));
        measurement
    };
    let whole = without(&[]);
    println!("with every pass: {}", whole.summary());
    for (&pass, PassStats { calls, gains }) in &whole.stats {
        let summary = without(&[pass]).summary();
        println!("{pass:16} {calls:8} calls {gains:6} gains; without it {summary}");
    }
}

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let is_named = |section| wanted.iter().any(|name| name == section);
    for (half, faults) in [("tuned", TUNED), ("unseen", UNSEEN)] {
        if wanted.is_empty() || is_named(half) {
            print_each_fault(half, &tasks(faults));
        }
    }
    if is_named("passes") {
        print_each_pass(&tasks(TUNED));
    }
}
