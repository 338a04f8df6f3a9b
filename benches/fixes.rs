//! How often `verify --fix` finds a fix, and what it costs in default runs of the mended program.
//!
//! With no argument, the slips of `slips.txt`: an example, its right text, and the slip.
//! Otherwise the wrong solutions that the arguments name.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use serde_json::Value;

/// The report, and the seconds taken. `folder` starts with no build of the program.
fn verify(folder: &Path, file: &Path, flags: &[&str]) -> (Value, f64) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_snake-oracle"));
    command.args(["verify", "--json"]).args(flags).arg(file).current_dir(folder);
    let started = Instant::now();
    let output = command.env("SNAKE_ORACLE_CACHE", folder.join("cache")).output().unwrap();
    (serde_json::from_slice(&output.stdout).unwrap(), started.elapsed().as_secs_f64())
}

fn slips(folder: &Path) -> Vec<(String, PathBuf)> {
    let write = |(index, line): (usize, &str)| {
        let [name, right, slip] = line.split(" ¦ ").collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let example = format!("{}/corpus/solutions/right/{name}", env!("CARGO_MANIFEST_DIR"));
        let source = fs::read_to_string(example).unwrap();
        assert!(source.contains(right), "{line}");
        let path = folder.join(index.to_string()).join(name);
        fs::create_dir(path.parent().unwrap()).unwrap();
        fs::write(&path, source.replacen(right, slip, 1)).unwrap();
        (line.to_owned(), path)
    };
    include_str!("slips.txt").lines().enumerate().map(write).collect()
}

fn main() {
    let sources = tempfile::tempdir().unwrap();
    let named = std::env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let named: Vec<_> = named.map(|name| (name.clone(), fs::canonicalize(name).unwrap())).collect();
    let programs = if named.is_empty() { slips(sources.path()) } else { named };

    let (mut wrong, mut costs) = (0, Vec::new());
    for (name, path) in &programs {
        let [first, second] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let (report, search) = verify(first.path(), path, &["--fix"]);
        if report["counterexample"].is_null() {
            println!("{name}: {}, not counted", report["verdict"]);
            continue;
        }
        wrong += 1;
        let Some(mended) = report["fix"]["path"].as_str() else {
            println!("{name}: no fix in {search:.1} s");
            continue;
        };
        let (again, default_run) =
            verify(second.path(), &first.path().join(mended), &["--seed", "7"]);
        assert_eq!(again["verdict"], "AC", "a false fix for {name}");
        costs.push(search / default_run);
        println!(
            "{name}: lines {} in {search:.1} s, {:.1} runs",
            report["fix"]["lines"],
            search / default_run
        );
    }
    costs.sort_by(f64::total_cmp);
    let median = costs.get(costs.len() / 2).unwrap_or(&f64::NAN);
    println!("{} of {wrong} mended, at a median cost of {median:.1} default runs", costs.len());
}
