//! Whole commands: `verify` against `oj test`, memory, and scaling.
//!
//! Needs `oj` (online-judge-tools), gcc, g++, python3, java, kotlinc and node on `PATH`.
//! Arguments choose sections: `oj`, `edit`, `diagnosis`, `gen`, `memory`, `crosscheck`, `class`, `gradebook`.

mod support;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};

use snake_oracle::{generate, solve};
use support::race;

const SOLUTIONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/solutions");

struct Bench {
    folder: PathBuf,
}

impl Bench {
    /// `ORACLE` stands for this crate's binary, and `SOLUTIONS` for the example solutions.
    fn command(&self, line: &str) -> Command {
        let words = shlex::split(line).unwrap().into_iter();
        let mut words = words.map(|word| {
            word.replace("ORACLE", env!("CARGO_BIN_EXE_snake-oracle"))
                .replace("SOLUTIONS", SOLUTIONS)
        });
        let mut command = Command::new(words.next().unwrap());
        command.args(words).current_dir(&self.folder).stdout(Stdio::null()).stderr(Stdio::null());
        command.env("XDG_CACHE_HOME", &self.folder).env_remove("NODE_EXTRA_CA_CERTS");
        command
    }

    fn run(&self, line: &str, status: i32) {
        let ended = self.command(line).status().unwrap_or_else(|error| panic!("{line}: {error}"));
        assert_eq!(ended.code(), Some(status), "{line}");
    }

    fn against_oj(&self) {
        const CASES: usize = 2_000;
        self.keep_oj_offline();
        fs::create_dir(self.folder.join("short")).unwrap();
        let short = (0..).map(|index| generate(0, index)).filter(|case| solve(case).second <= 40);
        for (index, case) in short.take(CASES).enumerate() {
            fs::write(self.folder.join(format!("short/{index}.in")), case.to_string()).unwrap();
            fs::write(
                self.folder.join(format!("short/{index}.out")),
                format!("{}\n", solve(&case).second),
            )
            .unwrap();
        }
        self.run("gcc -O2 -static -o c SOLUTIONS/right/snake.c", 0);
        self.run("g++ -O2 -static -std=gnu++17 -o cpp SOLUTIONS/right/snake.cpp", 0);
        self.run("javac -d . SOLUTIONS/right/Main.java", 0);
        for (file, command) in [
            ("snake.c", "./c"),
            ("snake.cpp", "./cpp"),
            ("snake.py", "python3 SOLUTIONS/right/snake.py"),
            ("Main.java", "java -XX:+UseSerialGC Main"),
            ("snake.js", "node SOLUTIONS/right/snake.js"),
        ] {
            let verify =
                format!("ORACLE verify SOLUTIONS/right/{file} --tests short --cases 0 --jobs 2");
            let oj = format!("oj test -j 2 -d short -c '{command}'");
            // `oj` is given a built program, so ours is built first too.
            self.run(&verify, 0);
            let times = race(3, [&mut || self.run(&oj, 0), &mut || self.run(&verify, 0)]);
            let [oj, ours] = times.map(|seconds| seconds * 1e3 / CASES as f64);
            println!("{file}: oj {oj:.2} ms a case, verify {ours:.2}: {:.1}x", oj / ours);
        }
    }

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

    /// `oj` looks for updates unless it has looked lately.
    fn keep_oj_offline(&self) {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
        let entry = format!(r#"{{"time": {now}, "version": "0.0.1"}}"#);
        let cache = self.folder.join("online-judge-tools");
        fs::create_dir(&cache).unwrap();
        let known =
            format!(r#"{{"online-judge-tools": {entry}, "online-judge-api-client": {entry}}}"#);
        fs::write(cache.join("pypi.json"), known).unwrap();
    }

    /// `WRONG_SOLUTION` names another Python program to time.
    fn time_to_diagnosis(&self) {
        let program = std::env::var("WRONG_SOLUTION")
            .unwrap_or("SOLUTIONS/wrong/tail_leaves_first.py".to_owned());
        let sample = Path::new(SOLUTIONS).with_file_name("cases/sample-1.in");
        let mut fresh = || {
            let mut python = self.command(&format!("python3 '{program}'"));
            (0..60).for_each(|_| {
                assert!(python.stdin(File::open(&sample).unwrap()).status().unwrap().success())
            });
        };
        let mut verify = || {
            self.run(&format!("ORACLE verify '{program}' --jobs 2 --out first"), 1);
            fs::remove_dir_all(self.folder.join("first")).unwrap();
        };
        let [sixty, ours] = race(5, [&mut fresh, &mut verify]);
        println!(
            "diagnosed counterexample in {ours:.2} s, or {:.0} fresh runs",
            60.0 * ours / sixty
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
        ("oj", Bench::against_oj as fn(&Bench)),
        ("edit", Bench::edit_loop),
        ("diagnosis", Bench::time_to_diagnosis),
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
