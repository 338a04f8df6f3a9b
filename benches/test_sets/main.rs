//! The share of faults that `export --at-most` catches, of those that the three samples miss.
//!
//! The faults are every effect under every condition. One counts if some generated case shows it.
//! Name `tuned` or `unseen` for one half.

mod conditions;
#[path = "../support/faulty.rs"]
mod faulty;

use std::fs;
use std::process::Command;

use conditions::{TUNED, UNSEEN};
use faulty::Effect::{self, *};
use faulty::fault;
use snake_oracle::Case;

const EFFECTS: [Effect; 12] = [
    LosesApple,
    LeavesApple,
    KeepsTail,
    LeavesTailMarked,
    ForgetsToMarkHead,
    SkipsTurn,
    SkipsLeftTurn,
    ReversesTurn,
    MissesBody,
    MissesTail,
    MissesWall,
    Stops,
];

/// The exported cases whose labels start with `prefix`.
fn export(flags: &[&str], prefix: &str) -> Vec<Case> {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_snake-oracle"));
    let output =
        command.args(["export", "--format", "pairs"]).args(flags).arg(folder.path()).output();
    assert!(output.unwrap().status.success());
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let mut cases = Vec::new();
    for (number, label) in read("README").lines().filter_map(|line| line.split_once(": ")) {
        if label.starts_with(prefix) {
            cases.push(read(&format!("{number}.in")).parse().unwrap());
        }
    }
    cases
}

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let samples = export(&["--count", "0"], "sample-");
    let many = export(&["--count", "10000", "--seed", "1"], "");
    let sets = ["10", "30"].map(|count| export(&["--at-most", count], ""));

    for (half, conditions) in [("tuned", TUNED), ("unseen", UNSEEN)] {
        if !wanted.is_empty() && !wanted.iter().any(|name| name == half) {
            continue;
        }
        let (mut faults, mut caught) = (0, [0; 2]);
        for (&(name, condition), effect) in
            conditions.iter().flat_map(|condition| EFFECTS.map(|effect| (condition, effect)))
        {
            let fault = fault(name, effect, condition);
            let is_caught_by = |cases: &[Case]| cases.iter().any(|case| fault.shows_on(case));
            if is_caught_by(&samples) || !is_caught_by(&many) {
                continue;
            }
            faults += 1;
            for (set, caught) in sets.iter().zip(&mut caught) {
                *caught += usize::from(is_caught_by(set));
            }
            if !is_caught_by(&sets[1]) {
                println!("  missed: {effect:?} when {name}");
            }
        }
        for (set, caught) in sets.iter().zip(caught) {
            let (cases, share) = (set.len(), 100.0 * caught as f64 / f64::from(faults));
            println!("{half}: {cases} cases catch {caught} of {faults}, {share:.1}%");
        }
    }
}
