//! Whole commands: the edit loop, memory, and scaling.
//!
//! Needs gcc, g++, python3, java and kotlinc on `PATH`.
//! Arguments choose sections: `edit`, `gen`, `memory`, `crosscheck`, `class`, `gradebook`.

#[path = "support/bench.rs"]
mod bench;
mod support;

use std::fs;
use std::path::Path;
use std::time::Duration;

use bench::{Bench, SOLUTIONS};
use support::race;

impl Bench {
    /// An edit and a `verify`, against one plain compile.
    fn edit_loop(&self) {
        let example = |name| fs::read_to_string(format!("{SOLUTIONS}/right/{name}")).unwrap();
        let everything = format!("#include <bits/stdc++.h>\n{}", example("snake.cpp"));
        let plain_cpp = "g++ -O2 -static -std=gnu++17 -o plain";
        for (name, source, compile, rounds) in [
            ("everything.cpp", everything, plain_cpp, 5),
            ("ordinary.cpp", example("snake.cpp"), plain_cpp, 5),
            ("snake.kt", example("snake.kt"), "kotlinc -include-runtime -d plain.jar", 2),
        ] {
            let mut edits = 0;
            let mut verify = || {
                edits += 1;
                fs::write(self.folder.join(name), format!("{source}// edit {edits}\n")).unwrap();
                self.run(&format!("ORACLE verify {name}"), 0);
            };
            verify();
            // Headers are precompiled in the background after a first run, while a person reads.
            std::thread::sleep(Duration::from_secs(10));
            let [ours, plain] =
                race(rounds, [&mut verify, &mut || self.run(&format!("{compile} {name}"), 0)]);
            println!("{name}: {ours:.2} s, {:.2}x one plain compile", ours / plain);
        }
        let unchanged = |path| move || self.run(&format!("ORACLE verify {path}"), 0);
        let [kotlin, java] =
            race(4, [&mut unchanged("snake.kt"), &mut unchanged("SOLUTIONS/right/Main.java")]);
        println!("unchanged Kotlin: {:.2}x unchanged Java", kotlin / java);
    }

    /// `BASELINE` names another build of the program to compare with.
    fn generation(&self) {
        let baseline = std::env::var("BASELINE").unwrap_or("ORACLE".to_owned());
        let with = |program| move || self.run(&format!("'{program}' gen --count 50000"), 0);
        let [ours, theirs] = race(3, [&mut with("ORACLE"), &mut with(&baseline)]);
        println!(
            "gen: {:.0} µs a case, {:.2}x as fast as the baseline",
            ours * 20.0,
            theirs / ours
        );
    }

    fn memory(&self) {
        for command in ["verify SOLUTIONS/right/snake.c --jobs 2 --cases", "gen --count"] {
            let [few, many] = [1_000, 100_000]
                .map(|count| self.peak_megabytes(&format!("ORACLE {command} {count}"), 0));
            println!("{command}: {few:.1} MB at 1,000 cases and {many:.1} MB at 100,000");
        }
    }

    /// The process's own peak, without its children's. Linux only.
    fn peak_megabytes(&self, line: &str, exit: i32) -> f64 {
        let mut child = self.command(line).spawn().unwrap();
        let mut peak = 0.0;
        while child.try_wait().unwrap().is_none() {
            let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            let field = status.lines().find_map(|line| {
                line.strip_prefix("VmHWM:")?.strip_suffix("kB")?.trim().parse().ok()
            });
            peak = field.unwrap_or(peak);
            std::thread::sleep(Duration::from_millis(5));
        }
        assert!(child.wait().unwrap().code() == Some(exit) && peak > 0.0);
        peak / 1024.0
    }

    fn crosscheck_scaling(&self) {
        for mode in ["--cases 10000", "--exhaustive"] {
            let with_jobs =
                |jobs| move || self.run(&format!("ORACLE crosscheck {mode} --jobs {jobs}"), 0);
            let [one, two] = race(7, [&mut with_jobs(1), &mut with_jobs(2)]);
            println!("crosscheck {mode}: {two:.1} s on two cores, {:.2}x", one / two);
        }
    }

    /// Distinct copies of the Python and C examples, one in six of them wrong.
    fn class_scaling(&self) {
        let right = "right/snake.py";
        let examples = [right, right, "right/snake.c", right, right, "wrong/tail_leaves_first.py"];
        for size in [50, 200, 500] {
            for (student, example) in examples.iter().cycle().take(size).enumerate() {
                let path = self.folder.join(format!("class{size}/{student}/{example}"));
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                let source = fs::read_to_string(Path::new(SOLUTIONS).join(example)).unwrap();
                fs::write(path, source + &"\n".repeat(size + student)).unwrap();
            }
            // Few cases make the first run quick, which is the harder test of the rerun.
            let line = format!(
                "ORACLE verify class{size} --by-student --cases 20 --no-sanitize --html {size}.html"
            );
            let mut peak = 0.0;
            let [first] = race(1, [&mut || peak = self.peak_megabytes(&line, 1)]);
            let [rerun] = race(2, [&mut || self.run(&line, 1)]);
            println!(
                "class of {size}: {first:.0} s and {peak:.0} MB; a rerun takes 1/{:.0} of that",
                first / rerun
            );
        }
    }

    /// Nobody hands in a program, so that judging does not hide the cost of the class itself.
    fn gradebook_scaling(&self) {
        let [small, large] = [1000, 4000].map(|size| {
            let mut worksheet = String::from("Identifier,Full name,Grade,Maximum Grade\n");
            for id in 0..size + size / 4 {
                worksheet += &format!("Participant {id},Student {id},,100\n");
            }
            fs::write(self.folder.join(format!("{size}.csv")), worksheet).unwrap();
            for id in 0..size {
                let folder = format!("download{size}/Student {id}_{id}_assignsubmission_file");
                fs::create_dir_all(self.folder.join(&folder)).unwrap();
                fs::write(self.folder.join(folder).join("report.pdf"), "").unwrap();
            }
            format!(
                "ORACLE verify download{size} --gradebook {size}.csv --import up{size}.csv --fresh"
            )
        });
        let [short, long] = race(3, [&mut || self.run(&small, 2), &mut || self.run(&large, 2)]);
        println!(
            "4,000 students against 5,000 rows: {long:.1} s and {:.0} MB; {:.1} times a quarter as many",
            self.peak_megabytes(&large, 2),
            long / short
        );
    }
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let bench = Bench { folder: folder.path().to_owned() };
    let wanted: Vec<_> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, section) in [
        ("edit", Bench::edit_loop as fn(&Bench)),
        ("gen", Bench::generation),
        ("memory", Bench::memory),
        ("crosscheck", Bench::crosscheck_scaling),
        ("class", Bench::class_scaling),
        ("gradebook", Bench::gradebook_scaling),
    ] {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            section(&bench);
        }
    }
}
