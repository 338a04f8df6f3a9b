//! How long a verdict takes, for programs in the styles that people publish.
//!
//! Name `tuned` or `unseen` for one half, and any of `verify`, `watch`, `class`, `runaway` and `oj`.
//! It needs Linux, `numpy`, `oj` (online-judge-tools), gcc, g++, java and node.
//!
//! "Cold" is the CPU time to start Python on a plain program for each of 1,000 cases. `oj` and
//! `verify` get the same games and a cached build. With `ORACLE` set, it times that binary.

mod against_oj;
#[path = "../support/bench.rs"]
mod bench;
mod runaways;
#[allow(dead_code)]
#[path = "../support/slips.rs"]
mod slips;
#[path = "../support/mod.rs"]
mod support;

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Instant;

use bench::Bench;
use slips::{Half, chosen_halves, cpu_time_of_children};
use snake_oracle::generate;

/// One slip for each program.
const STYLES: [Half; 2] = [
    Half { name: "tuned", folder: "benches/styles/tuned", list: include_str!("tuned.txt") },
    Half { name: "unseen", folder: "benches/styles/unseen", list: include_str!("unseen.txt") },
];
const SECTIONS: [&str; 5] = ["verify", "watch", "class", "runaway", "oj"];
const DEFAULT_CASES: f64 = 1_000.0;

fn programs(half: &Half) -> impl Iterator<Item = &'static str> {
    let mut files = Vec::from_iter(half.drafts(1, 0, 0).iter().map(|draft| draft.slips[0].file));
    files.dedup();
    files.into_iter()
}

fn save(bench: &Bench, name: &str, text: &str) {
    let path = bench.folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

/// Seconds on the clock, and seconds of CPU.
fn timed(work: impl FnOnce()) -> (f64, f64) {
    let (started, cpu_before) = (Instant::now(), cpu_time_of_children());
    work();
    (started.elapsed().as_secs_f64(), cpu_time_of_children() - cpu_before)
}

/// The CPU time to start the interpreter on a plain program for each case of a default run.
fn cold_cpu(bench: &Bench) -> f64 {
    const STARTS: u64 = 100;
    let (_, cpu) = timed(|| {
        for index in 0..STARTS {
            save(bench, "game.in", &generate(0, index).to_string());
            let input = File::open(bench.folder.join("game.in")).unwrap();
            let mut python = bench.command("python3 SOLUTIONS/right/snake.py");
            assert!(python.stdin(input).status().unwrap().success());
        }
    });
    cpu * DEFAULT_CASES / STARTS as f64
}

fn verify(bench: &Bench, half: &Half) {
    for draft in half.drafts(1, 0, 0) {
        let (file, cold) = (draft.slips[0].file, cold_cpu(bench));
        for (kind, source, status) in
            [("right", half.right_program(file), 0), ("wrong", draft.source, 1)]
        {
            let name = format!("{}/{kind}/{file}", half.name);
            save(bench, &name, &source);
            let (wall, cpu) = timed(|| bench.run(&format!("ORACLE verify {name}"), status));
            println!("{name}: {wall:.2} s; {cpu:.2} s of CPU, or {:.2} of cold", cpu / cold);
        }
    }
}

/// From each save until the report on it is whole.
fn watch(bench: &Bench, half: &Half) {
    save(bench, "watched.py", "");
    let mut command = bench.command("ORACLE verify watched.py --watch --lang en");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut read_a_report = || assert!(lines.any(|line| line.contains("next save")));
    read_a_report();
    for draft in half.drafts(1, 0, 0) {
        let file = draft.slips[0].file;
        let [wrong, right] = [draft.source, half.right_program(file)].map(|source| {
            save(bench, "watched.py", &source);
            timed(&mut read_a_report).0
        });
        println!("--watch {file}: {wrong:.2} s when wrong, {right:.2} s when right");
    }
    child.kill().unwrap();
    child.wait().unwrap();
}

/// Each program is handed in by one student who has it right, and one who has not.
fn class(bench: &Bench, half: &Half) {
    let drafts = half.drafts(1, 0, 0);
    for (number, draft) in drafts.iter().enumerate() {
        let right = half.right_program(draft.slips[0].file);
        save(bench, &format!("class/right{number}/snake.py"), &right);
        save(bench, &format!("class/wrong{number}/snake.py"), &draft.source);
    }
    let (students, cold) = (2 * drafts.len(), cold_cpu(bench));
    let (wall, cpu) = timed(|| bench.run("ORACLE verify class --by-student --fresh", 1));
    let share = cpu / cold / students as f64;
    println!("a class of {students}: {wall:.1} s; for each student {share:.2} of cold in CPU");
}

fn main() {
    let is_named = |section: &str| std::env::args().any(|argument| argument == section);
    for others in chosen_halves() {
        let styles = STYLES.iter().find(|half| half.name == others.name).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let bench = &Bench { folder: folder.path().to_owned() };
        for section in SECTIONS {
            if !is_named(section) && SECTIONS.into_iter().any(is_named) {
                continue;
            }
            match section {
                "verify" => verify(bench, styles),
                "watch" => watch(bench, styles),
                "class" => class(bench, styles),
                "runaway" => runaways::wait_for(bench, styles.name),
                _ => against_oj::compare(bench, styles, others),
            }
        }
    }
}
