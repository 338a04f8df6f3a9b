//! The share of wrong programs that a set of tests catches, with faults that nobody picked.
//!
//! `coverage --against` makes them from a right solution in each of five languages. The `unseen` half
//! played no part in how the sets are chosen. Name it or `tuned` for one half.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

const HALVES: [(&str, &str, [&str; 5]); 2] = [
    (
        "tuned",
        "corpus/solutions/right",
        ["snake.py", "snake.c", "snake.cpp", "Main.java", "snake.js"],
    ),
    (
        "unseen",
        "benches/slips/unseen",
        ["board.py", "ring.c", "queues.cpp", "Main.java", "grid.js"],
    ),
];
const SETS: [&str; 2] = ["10", "30"];

fn oracle(folder: &Path, arguments: &[&str]) -> Vec<u8> {
    let output = Command::new(env!("CARGO_BIN_EXE_snake-oracle"))
        .args(arguments)
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn main() {
    let work = tempfile::tempdir().unwrap();
    for set in SETS {
        oracle(work.path(), &["export", "--format", "pairs", "--at-most", set, set]);
    }
    let is_named = |half: &str| std::env::args().any(|argument| argument == half);
    for (half, folder, programs) in HALVES {
        if !is_named(half) && HALVES.iter().any(|(other, ..)| is_named(other)) {
            continue;
        }
        for set in SETS {
            let (mut wrong, mut caught) = (0, 0);
            for program in programs {
                let right = format!("{}/{folder}/{program}", env!("CARGO_MANIFEST_DIR"));
                let printed = oracle(
                    work.path(),
                    &["coverage", "--json", "--tests", set, "--against", &right],
                );
                let mutants = &serde_json::from_slice::<Value>(&printed).unwrap()["mutants"];
                println!("  {program}: {mutants}");
                wrong += mutants["wrong"].as_u64().unwrap();
                caught += mutants["caught"].as_u64().unwrap();
            }
            println!(
                "{half}: {set} cases catch {caught} of {wrong}, {:.1}%",
                100.0 * caught as f64 / wrong as f64
            );
        }
    }
}
