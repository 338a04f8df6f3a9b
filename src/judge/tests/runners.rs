//! Real Python programs, played by a resident runner and by fresh processes.

use walkdir::WalkDir;

use super::*;
use crate::language::LANGUAGES;
use crate::process::Confinement;

/// Plays a game of each step both ways. Returns whether the runner was in use to the end.
fn plays_alike(name: &str, text: &str) -> bool {
    let python = LANGUAGES.iter().find(|it| it.profile().name == "python").unwrap();
    let solution = Solution::of_text(name, text, *python, &Confinement::Off).unwrap();
    let Ok(program) = solution.build().unwrap() else { return false };
    let settings = Settings { jobs: 1, ..Settings::default() };
    let mut executor = Executor::new(Some(&solution), &program, &settings, &|_| {}).unwrap();
    for game in GAMES[..GAMES.len() - 1].iter().map(|games| &games[0]) {
        let fresh = executor.run_fresh(game).unwrap().run;
        if fresh.was_stopped() {
            return false;
        }
        let seen = executor.run(game, executor.limits).unwrap().run;
        assert_eq!((seen.end, seen.stdout), (fresh.end, fresh.stdout), "{name}, {game:?}\n{text}");
    }
    executor.launcher.is_resident()
}

#[test]
#[ignore = "slow"]
fn every_sample_solution_plays_alike() {
    let folders = ["corpus/solutions", "benches/slips", "benches/styles", "tests/fixtures/faults"];
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut in_a_runner = 0;
    for file in folders.into_iter().flat_map(|folder| WalkDir::new(root.join(folder))) {
        let path = file.unwrap().into_path();
        let name = path.file_name().unwrap().to_str().unwrap();
        // That one differs from one fresh process to the next.
        if name.ends_with(".py") && name != "hash_order.py" {
            let text = String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned();
            in_a_runner += usize::from(plays_alike(name, &text));
        }
    }
    assert!(in_a_runner >= 60, "{in_a_runner}");
}

#[test]
fn no_case_sees_what_an_earlier_one_left_in_a_module() {
    if which::which("python3").is_err() {
        return assert!(std::env::var_os("CI").is_none(), "CI may skip nothing");
    }
    for (imports, state, change) in [
        ("import math", "hasattr(math, 'seen')", "math.seen = 1"),
        ("import builtins", "hasattr(builtins, 'seen')", "builtins.seen = 1"),
        ("import sys", "len(sys.argv)", "sys.argv.append('seen')"),
        ("import sys", "sys.getrecursionlimit()", "sys.setrecursionlimit(9999)"),
        ("import sys", "sys.stderr.closed", "sys.stderr.close()"),
        ("from collections import *", "hasattr(Counter, 'seen')", "c = Counter; c.seen = 1"),
        ("import heapq", "hasattr(heapq.merge, 'seen')", "setattr(heapq.merge, 'seen', 1)"),
        ("import queue", "hasattr(queue.Queue, 'seen')", "type(queue.Queue()).seen = 1"),
        ("import decimal", "decimal.getcontext().prec", "decimal.getcontext().prec = 5"),
        ("import os", "os.environ.get('SEEN')", "os.environ['SEEN'] = '1'"),
        ("", "hasattr(exit, 'seen')", "exit.seen = 1"),
    ] {
        // No probe has a board of this size, so only the runner's own care can pass this test.
        let text = format!("{imports}\nprint({state})\nif input() == '3': {change}\n");
        assert!(plays_alike("a.py", &text), "{text}");
    }
}

#[test]
fn a_library_that_prints_as_it_loads_prints_in_every_case() {
    if which::which("python3").is_ok() {
        assert!(!plays_alike("a.py", "import this"));
    }
}
