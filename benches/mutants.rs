//! The share of wrong programs that a default run catches, with faults that nobody picked.
//!
//! Each solution in `styles/` is mutated in every way that the tables here allow. A mutant is wrong
//! if it fails a default run or a search that owes nothing to the generators. Needs `node`.

use std::fs;
use std::process::Command;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};
use regex_lite::Regex;
use serde_json::{Value, json};
use snake_oracle::{Case, Engine, Rotation, check, fuzz, solve};

const BENCHES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches");
const DEFAULT_RUN: usize = 1_000;
const HEAVY_SEARCH: usize = 20_000;

/// Each token may become any other of its group.
const GROUPS: [&[&str]; 11] = [
    &["<", "<=", ">", ">="],
    &["===", "!=="],
    &["+", "-"],
    &["+=", "-=", "="],
    &["&&", "||"],
    &["r", "c"],
    &["dr", "dc"],
    &["rows", "cols"],
    &["head", "tail"],
    &["shift", "pop"],
    &["push", "unshift"],
];

fn mutants(source: &str) -> Vec<String> {
    let with = |span: std::ops::Range<usize>, text: &str| {
        format!("{}{text}{}", &source[..span.start], &source[span.end..])
    };
    let mut mutants = Vec::new();
    for token in Regex::new(r"//.*|\w+|[-+<>=!&|]+").unwrap().find_iter(source) {
        let text = token.as_str();
        let group = GROUPS.into_iter().filter(|group| text != "=" && group.contains(&text));
        let others = group.flatten().filter(|&&other| other != text).map(|&other| other.to_owned());
        let neighbours =
            text.parse::<i32>().into_iter().flat_map(|number| [number - 1, number + 1]);
        let replacements = others.chain(neighbours.map(|number| format!("({number})")));
        mutants.extend(replacements.map(|other| with(token.range(), &other)));
    }
    let statements = Regex::new(r"(?m)^.*;$").unwrap();
    let statements = statements.find_iter(source).filter(|line| !line.as_str().contains("const "));
    mutants.extend(statements.map(|line| with(line.range(), "")));
    mutants
}

/// The cases of a default `verify`, which are the first of `check`.
fn default_run() -> Vec<Case> {
    let mut cases = Vec::new();
    check(|case| {
        cases.push(case.clone());
        solve(case).second
    })
    .unwrap();
    cases.truncate(DEFAULT_RUN);
    cases
}

fn heavy_search() -> impl Iterator<Item = Case> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    (0..HEAVY_SEARCH).map(move |_| {
        let mut bytes = vec![0; random.random_range(4..80)];
        random.fill_bytes(&mut bytes);
        fuzz::decode_case(&bytes)
    })
}

fn as_json(case: Case) -> Value {
    let apples: Value =
        case.apples().iter().map(|apple| json!([apple.row, apple.column])).collect();
    let letter = |rotation| if rotation == Rotation::Right { "D" } else { "L" };
    let turns: Value =
        case.turns().iter().map(|turn| json!([turn.second, letter(turn.rotation)])).collect();
    json!([case.side(), apples, turns, Engine::Stride.play(&case).second])
}

fn first_failures(cases: &Value, programs: &[String]) -> Vec<Option<usize>> {
    let job = tempfile::NamedTempFile::new().unwrap();
    let contents = json!({"cases": cases, "programs": programs, "quickCases": DEFAULT_RUN});
    fs::write(&job, contents.to_string()).unwrap();
    let driver = format!("{BENCHES}/support/first_failure.cjs");
    let output = Command::new("node")
        .args(["--max-old-space-size=2048", &driver])
        .arg(job.path())
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().lines().map(|line| line.parse().ok()).collect()
}

fn main() {
    let count_files = |name| fs::read_dir(format!("{BENCHES}/../corpus/{name}")).unwrap().flatten();
    let named =
        count_files("cases").filter(|file| file.path().extension() == Some("in".as_ref())).count();
    let cases: Value = default_run().into_iter().chain(heavy_search()).map(as_json).collect();
    let mut failures = Vec::new();
    for file in fs::read_dir(format!("{BENCHES}/styles")).unwrap().map(Result::unwrap) {
        let source = fs::read_to_string(file.path()).unwrap();
        let programs = [vec![source.clone()], mutants(&source)].concat();
        let found = first_failures(&cases, &programs);
        assert_eq!((found.len(), found[0]), (programs.len(), None), "the original must be right");
        for (mutant, _) in programs.iter().zip(&found).filter(|(_, at)| **at >= Some(DEFAULT_RUN)) {
            let changed =
                source.lines().zip(mutant.lines()).enumerate().find(|(_, (old, new))| old != new);
            println!("  missed: {changed:?}");
        }
        let wrong = found.iter().flatten().count();
        println!(
            "{}: {wrong} of {} mutants are wrong",
            file.file_name().display(),
            programs.len() - 1
        );
        failures.extend(found.into_iter().flatten());
    }
    for (name, cases) in
        [("the named cases", named), ("the first 200 cases", 200), ("a default run", DEFAULT_RUN)]
    {
        let caught = failures.iter().filter(|&&index| index < cases).count();
        let share = 100.0 * caught as f64 / failures.len() as f64;
        println!("{name}: {caught} of {} caught, {share:.2}%", failures.len());
    }
}
