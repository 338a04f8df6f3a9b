//! How long a program that never ends keeps its author waiting, in time limits.

use std::io::{self, BufRead, BufReader};
use std::time::Instant;

use crate::bench::{Bench, SOLUTIONS};
use crate::save;

/// A file's name, an example's text, what takes its place, and the language's limit in seconds.
type Runaway = (&'static str, &'static str, &'static str, f64);

const TUNED: &[Runaway] = &[
    ("snake.py", "n = int(input())", "while True: pass", 5.0),
    ("snake.py", "n = int(input())", "import os\nwhile True: os.fork()", 5.0),
    ("snake.py", "n = int(input())", "import sys\nwhile True: sys.stderr.write('x' * 80)", 5.0),
    ("snake.py", "n = int(input())", "while True: print('here')", 5.0),
    (
        "snake.py",
        "if head in covered:\n        break",
        "if head in covered:\n        continue",
        5.0,
    ),
    ("snake.py", "if not (1 <= head[0] <= n and 1 <= head[1] <= n):", "if False:", 5.0),
    ("snake.cpp", "> n) break;", "> n) while (*(volatile int *)&n);", 1.0),
];
const UNSEEN: &[Runaway] = &[
    (
        "snake.py",
        "    body.append(head)",
        "    while second > 300: pass\n    body.append(head)",
        5.0,
    ),
    ("snake.py", "second = 0", "second = 0\nwhile apples: body.append([0] * 9)", 5.0),
    ("snake.py", "apples.remove(head)", "while head in apples: print(head)", 5.0),
    ("snake.py", "print(second)", "import time\nwhile True: time.sleep(1)", 5.0),
    ("snake.js", "return second;", "for (;;);", 5.0),
    ("Main.java", "System.out.println(second);", "while (second > 0) System.err.println();", 3.0),
    ("snake.c", "    return 0;", "    for (;;) fork();", 1.0),
];

pub fn wait_for(bench: &Bench, half: &str) {
    for &(file, right, wrong, limit) in if half == "tuned" { TUNED } else { UNSEEN } {
        let source = std::fs::read_to_string(format!("{SOLUTIONS}/right/{file}")).unwrap();
        assert!(source.contains(right), "{file} has no {right:?}");
        save(bench, file, &source.replace(right, wrong));
        // The first run fills the cache of builds.
        let [_, (first_line, whole)] = [(); 2].map(|()| seconds_to_wait(bench, file));
        let [first_line, whole] = [first_line / limit, whole / limit];
        println!("{file} {wrong:?}: first line after {first_line:.2} limits, all after {whole:.2}");
    }
}

/// Until the first line of either stream, and until the end.
fn seconds_to_wait(bench: &Bench, file: &str) -> (f64, f64) {
    let (output, writer) = io::pipe().unwrap();
    let mut command = bench.command(&format!("ORACLE verify {file} --out repros"));
    let started = Instant::now();
    let mut child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
    drop(command);
    let times = Vec::from_iter(BufReader::new(output).lines().map(|_| started.elapsed()));
    assert_eq!(child.wait().unwrap().code(), Some(1), "{file}");
    let whole = started.elapsed();
    std::fs::remove_dir_all(bench.folder.join("repros")).unwrap();
    (times[0].as_secs_f64(), whole.as_secs_f64())
}
