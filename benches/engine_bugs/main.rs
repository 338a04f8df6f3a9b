//! What `crosscheck` and the fuzzer make of bugs in the real engines.
//!
//! A copy of the project gets every bug, each behind a switch, and is built once. Arguments choose
//! the tools (`crosscheck`, `fuzz`) or the bugs. It needs `cargo fuzz`.
//!
//! A bug counts if the right engine is blamed, the repro is within 15% of the smallest known size,
//! and it fails with the bug and passes without it.

mod bugs;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use bugs::{BUGS, Bug};
use snake_oracle::{Case, answer};
use walkdir::WalkDir;

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");
const COPY: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/engine-bugs");
const COPIED: [&str; 12] = [
    "Cargo.toml",
    "Cargo.lock",
    "benches",
    "corpus",
    "src",
    "tests",
    "fuzz/Cargo.toml",
    "fuzz/Cargo.lock",
    "fuzz/fuzz_targets",
    "fuzz/seeds",
    "fuzz/src",
    "README.md",
];
/// Holds the number of the bug that is switched on.
const SWITCH: &str = "ENGINE_BUG";
const TIME_LIMIT: Duration = Duration::from_secs(60);
const TOLERANCE: f64 = 1.15;

struct Tool {
    name: &'static str,
    build: &'static str,
    search: &'static str,
}

const TOOLS: [Tool; 2] = [
    Tool {
        name: "crosscheck",
        build: "cargo build --quiet --release",
        search: "cargo run --quiet --release -- crosscheck",
    },
    Tool {
        name: "fuzz",
        build: "cargo fuzz build -s none differential",
        search: "cargo fuzz run -s none differential -- -max_total_time=60",
    },
];

fn plant_every_bug() {
    for entry in COPIED.iter().flat_map(|part| WalkDir::new(Path::new(PROJECT).join(part))) {
        let original = entry.unwrap().into_path();
        let copy = Path::new(COPY).join(original.strip_prefix(PROJECT).unwrap());
        if original.is_file() {
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::copy(original, copy).unwrap();
        }
    }
    for (number, bug) in BUGS.iter().enumerate() {
        let (right, wrong) = (bug.right, bug.wrong.replace('$', &format!("({})", bug.right)));
        // The right expression comes first, where the next bug in the same place will find it.
        let switched = format!("(if !crate::bugs()[{number}] {{ {right} }} else {{ {wrong} }})");
        rewrite(&bug.file(), |code| code.replacen(right, &switched, 1));
    }
    // Looking a switch up is no comparison, which would give the fuzzer a hint and slow it down.
    let switches = format!(
        "fn bugs() -> &'static [bool; {count}] {{
            static BUGS: std::sync::OnceLock<[bool; {count}]> = std::sync::OnceLock::new();
            let is_on = |number: usize| std::env::var({SWITCH:?}) == Ok(number.to_string());
            BUGS.get_or_init(|| std::array::from_fn(is_on))
        }}",
        count = BUGS.len()
    );
    rewrite("src/lib.rs", |code| format!("#![allow(warnings)]\n{code}{switches}"));
}

fn rewrite(file: &str, change: impl FnOnce(&str) -> String) {
    let path = Path::new(COPY).join(file);
    fs::write(&path, change(&fs::read_to_string(&path).unwrap())).unwrap();
}

/// Runs a command line in the copy. Returns whether it succeeded, and all that it printed.
fn run(line: &str, bug: Option<usize>) -> (bool, String) {
    let words = shlex::split(line).expect("a command line");
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).current_dir(COPY).env_remove("CARGO_TARGET_DIR");
    command.env(SWITCH, bug.map_or(String::new(), |number| number.to_string()));
    let output = command.env("LC_ALL", "C").output().unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    (output.status.success(), printed)
}

fn line_after<'a>(printed: &'a str, start: &str) -> Option<&'a str> {
    printed.lines().find_map(|line| line.strip_prefix(start)).map(str::trim)
}

fn blamed_in(printed: &str) -> Option<&str> {
    printed.lines().find_map(|line| Some(line.split_once(" disagrees with ")?.0))
}

/// The size of each game of a repro.
fn sizes(repro: PathBuf) -> Vec<usize> {
    let text = fs::read_to_string(repro).unwrap();
    let mut lines = text.lines();
    let mut sizes = Vec::new();
    while let Some(side) = lines.next() {
        // The apples and the turns each follow their count.
        let mut game = vec![side];
        for _ in 0..2 {
            let count = lines.next().unwrap();
            game.push(count);
            game.extend(lines.by_ref().take(count.parse().unwrap()));
        }
        let case: Case = game.join("\n").parse().unwrap();
        let input = usize::from(case.side()) + case.apples().len() + case.turns().len();
        sizes.push(input + answer(&case) as usize);
    }
    sizes
}

/// Prints a row, and returns whether all in it is as it should be.
fn measure(tool: &Tool, number: usize, bug: &Bug) -> bool {
    drop(fs::remove_dir_all(Path::new(COPY).join("fuzz/corpus")));
    let started = Instant::now();
    let (_, printed) = run(tool.search, Some(number));
    let time = started.elapsed();
    print!("{:36} {:7}", bug.name, bug.engine);
    let (Some(repro), Some(replay)) =
        (line_after(&printed, "Saved:"), line_after(&printed, "Replay:"))
    else {
        println!(" NOT FOUND");
        return false;
    };

    let blamed = blamed_in(&printed).unwrap_or("none");
    let sizes = sizes(Path::new(COPY).join(repro));
    let (size, games): (usize, _) = (sizes.iter().sum(), sizes.len());
    let (passes_with_the_bug, replayed) = run(replay, Some(number));
    let (passes_without, _) = run(replay, None);
    let replays = !passes_with_the_bug && blamed_in(&replayed) == Some(blamed) && passes_without;

    let is_small = size as f64 <= TOLERANCE * bug.smallest as f64;
    let is_good = time <= TIME_LIMIT && blamed == bug.engine && is_small && replays;
    println!(
        " {:5.1} s  {blamed:7} {games:5} {size:6} {:8}  {:8} {}",
        time.as_secs_f64(),
        bug.smallest,
        if replays { "yes" } else { "no" },
        if is_good { "" } else { "MISSES THE TARGET" },
    );
    is_good
}

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let is_named = |name: &str| words.iter().any(|word| word == name);
    let names_a_tool = TOOLS.iter().any(|tool| is_named(tool.name));
    let names_a_bug = BUGS.iter().any(|bug| is_named(bug.name));

    plant_every_bug();
    let mut all_are_good = true;
    for tool in TOOLS.iter().filter(|tool| !names_a_tool || is_named(tool.name)) {
        let (is_built, printed) = run(tool.build, None);
        assert!(is_built, "{printed}");
        println!("{:36} engine    found  blamed  games   size smallest  replayed", tool.name);
        let chosen = BUGS.iter().enumerate().filter(|(_, bug)| !names_a_bug || is_named(bug.name));
        let rows = Vec::from_iter(chosen.map(|(number, bug)| measure(tool, number, bug)));
        let good = rows.iter().filter(|&&is_good| is_good).count();
        println!("{}: {good} of {} meet the target\n", tool.name, rows.len());
        all_are_good &= good == rows.len();
    }
    ExitCode::from(u8::from(!all_are_good))
}
