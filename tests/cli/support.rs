use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use snake_oracle::{Case, solve};
use tempfile::TempDir;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const SQUARE: &str = "2\n3\n1 2\n2 2\n2 1\n3\n1 D\n2 D\n3 D\n";

/// Flags for a dozen small cases and no ladder. Where each case starts a process, the ladder would
/// take most of a test's time.
pub const FEW_CASES: &str = concat!(
    "--no-sanitize --cases 0 --tests '",
    env!("CARGO_MANIFEST_DIR"),
    "/tests/fixtures/few-cases.txt'"
);

pub const COMMANDS: [&str; 11] = [
    "verify",
    "rules",
    "solve",
    "trace",
    "shrink",
    "gen",
    "export",
    "coverage",
    "crosscheck",
    "validate",
    "doctor",
];

/// Returns from the test if a tool is missing, and says so. In CI that is a failure.
macro_rules! need {
    ($($tool:expr),+) => {
        if ![$($tool),+].into_iter().all(crate::support::has) {
            return;
        }
    };
}
pub(crate) use need;

/// Says why a test checks less than it could. In CI that is a failure.
pub fn skip(reason: &str) {
    assert!(std::env::var_os("CI").is_none(), "{reason}, and CI may skip nothing");
    // Not `eprintln!`, which the harness would hide.
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    writeln!(std::io::stderr().lock(), "skipped in {test}: {reason}").unwrap();
}

pub fn has(tool: &str) -> bool {
    let is_there = which::which(tool).is_ok();
    if !is_there {
        skip(&format!("{tool} is not installed"));
    }
    is_there
}

/// Waits for something that takes milliseconds on an idle machine.
pub fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    (0..6_000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        holds()
    })
}

/// The tool that a file's extension calls for.
pub fn tool_for(file: &str) -> &'static str {
    match file.rsplit('.').next().unwrap().to_lowercase().as_str() {
        "c" => "gcc",
        "cpp" => "g++",
        "py" => "python3",
        "java" => "javac",
        "kt" => "kotlinc",
        "js" | "mjs" => "node",
        "rs" => "rustc",
        "go" => "go",
        "cs" => "dotnet",
        other => panic!("no tool for {other}"),
    }
}

/// A hundred turns round the rim of the largest board, which last 10,000 seconds.
pub fn longest_game() -> String {
    format!("100 0 100 {}", String::from_iter((1..=100).map(|turn| format!("{} D ", 99 * turn))))
}

pub fn example(name: &str) -> String {
    fs::read_to_string(format!("{ROOT}/corpus/solutions/{name}")).unwrap()
}

pub fn fixture(name: &str) -> Vec<u8> {
    fs::read(format!("{ROOT}/tests/fixtures/{name}")).unwrap()
}

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, contents) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(contents).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A right example with each first text replaced by its second.
pub fn edited(name: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(example(&format!("right/{name}")), |source, (old, new)| {
        assert!(source.contains(old), "{name} has no {old:?}");
        source.replace(old, new)
    })
}

pub fn size(text: &str) -> usize {
    let case: Case = text.parse().unwrap();
    usize::from(case.side())
        + case.apples().len()
        + case.turns().len()
        + solve(&case).second as usize
}

/// The cells of a CSV table below one heading.
pub fn column(table: &str, heading: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let place = reader.headers().unwrap().iter().position(|cell| cell == heading).unwrap();
    reader.records().map(|row| row.unwrap()[place].to_owned()).collect()
}

pub fn warning_codes(report: &Value) -> Vec<&str> {
    let codes = report["warnings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|warning| warning["code"].as_str().unwrap());
    // These depend on the machine.
    codes.filter(|code| !["unconfined", "sanitizer-unavailable"].contains(code)).collect()
}

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        drop(child.stdin.take().unwrap().write_all(input));
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!stderr.contains("panicked"), "{stderr}");
        Self { status: output.status.code().unwrap(), stdout, stderr }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in\n{}", self.stdout);
        self
    }

    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in\n{}", self.stderr);
        self
    }

    pub fn reports(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// A user's folder, with a temporary folder of its own that must end up empty.
pub struct UserFolder {
    folder: TempDir,
    pub temporary: TempDir,
}

impl UserFolder {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), temporary: TempDir::new().unwrap() }
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Any program, run in this folder with `snake-oracle` on `PATH`.
    pub fn tool(&self, line: &str) -> Command {
        let binary = Path::new(env!("CARGO_BIN_EXE_snake-oracle"));
        let path =
            format!("{}:{}", binary.parent().unwrap().display(), std::env::var("PATH").unwrap());
        let words = shlex::split(line).unwrap();
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .current_dir(&self.folder)
            .env("PATH", path)
            .env("TMPDIR", self.temporary.path());
        command.env("SNAKE_ORACLE_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
        command.env("LC_ALL", "C.UTF-8").env_remove("LANGUAGE").env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        self.tool(&format!("snake-oracle {arguments}"))
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        let ran = Ran::of(&mut self.command(arguments), input.as_ref());
        self.assert_no_scratch();
        ran
    }

    /// Builds a library of `fixtures/machines`, to be preloaded.
    pub fn library(&self, name: &str) -> PathBuf {
        self.write("library.c", fixture(&format!("machines/{name}.c")));
        Ran::of(&mut self.tool(&format!("gcc -shared -fPIC library.c -o {name}.so -ldl")), b"")
            .exits(0);
        self.path(format!("{name}.so"))
    }

    /// `name` is as `kill` takes it, such as `INT`.
    pub fn signal(&self, child: &Child, name: &str) {
        Ran::of(&mut self.tool(&format!("sh -c 'kill -{name} {}'", child.id())), b"").exits(0);
    }

    /// The processes that were started from this user's scratch folders.
    pub fn survivors(&self) -> Vec<String> {
        let listing = Ran::of(&mut self.tool("ps -A -ww -o args="), b"").stdout;
        let scratch = self.temporary.path().to_str().unwrap();
        listing.lines().filter(|line| line.contains(scratch)).map(String::from).collect()
    }

    pub fn assert_no_scratch(&self) {
        let left: Vec<_> = fs::read_dir(&self.temporary).unwrap().collect();
        assert!(left.is_empty(), "{left:?}");
    }

    /// Saves `source` as `name`, judges it, and checks that the file is unchanged.
    pub fn judge(&self, name: &str, source: impl AsRef<[u8]>, flags: &str) -> Value {
        self.write(name, &source);
        let ran =
            self.run(&format!("verify --json {flags} -- {}", shlex::try_quote(name).unwrap()));
        assert_eq!(fs::read(self.path(name)).unwrap(), source.as_ref());
        let report = ran.reports().pop().unwrap_or_else(|| panic!("{ran:?}"));
        ran.exits(i32::from(report["verdict"] != "AC"));
        report
    }
}

/// [`UserFolder::judge`] in a new folder.
pub fn judge(name: &str, source: impl AsRef<[u8]>, flags: &str) -> Value {
    UserFolder::new().judge(name, source, flags)
}
