//! `verify` and `oj test` on the same folder of short games.

use std::fs;
use std::time::SystemTime;

use snake_oracle::{generate, solve};

use crate::bench::Bench;
use crate::slips::Half;
use crate::support::race;
use crate::{programs, save};

const CASES: usize = 2_000;

/// `others` holds the half's programs in C, C++, Java and JavaScript.
pub fn compare(bench: &Bench, styles: &Half, others: &Half) {
    keep_oj_offline(bench);
    write_short_games(bench);
    let mut files = Vec::from_iter(programs(styles).map(|file| (styles, file)));
    files.extend(programs(others).map(|file| (others, file)));
    for (half, file) in files {
        save(bench, file, &half.right_program(file));
        let verify = format!("ORACLE verify {file} --tests short --cases 0 --jobs 2");
        // `oj` is given a built program, so ours is built first too.
        let oj = format!("oj test -j 2 -d short -c '{}'", built(bench, file));
        bench.run(&verify, 0);
        let [oj] = race(1, [&mut || bench.run(&oj, 0)]);
        let [ours] = race(3, [&mut || bench.run(&verify, 0)]);
        let [oj, ours] = [oj, ours].map(|seconds| seconds * 1e3 / CASES as f64);
        println!("{file}: oj {oj:.2} ms a case, verify {ours:.2}: {:.1}x", oj / ours);
    }
}

/// Builds `file`, and returns the command that runs it.
fn built(bench: &Bench, file: &str) -> String {
    let (compiler, command) = match file.rsplit_once('.').unwrap().1 {
        "c" => ("gcc -O2 -static -o built", "./built"),
        "cpp" => ("g++ -O2 -static -std=gnu++17 -o built", "./built"),
        "java" => ("javac -d .", "java -XX:+UseSerialGC Main"),
        "js" => return format!("node {file}"),
        _ => return format!("python3 {file}"),
    };
    bench.run(&format!("{compiler} {file}"), 0);
    command.to_owned()
}

fn write_short_games(bench: &Bench) {
    let short = (0..).map(|index| generate(0, index)).filter(|case| solve(case).second <= 40);
    for (index, case) in short.take(CASES).enumerate() {
        save(bench, &format!("short/{index}.in"), &case.to_string());
        save(bench, &format!("short/{index}.out"), &format!("{}\n", solve(&case).second));
    }
}

/// `oj` looks for updates unless it has looked lately.
fn keep_oj_offline(bench: &Bench) {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
    let entry = format!(r#"{{"time": {now}, "version": "0.0.1"}}"#);
    let cache = bench.folder.join("online-judge-tools");
    fs::create_dir_all(&cache).unwrap();
    let known = format!(r#"{{"online-judge-tools": {entry}, "online-judge-api-client": {entry}}}"#);
    fs::write(cache.join("pypi.json"), known).unwrap();
}
