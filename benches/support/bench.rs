//! Runs command lines in a folder of its own, which holds their caches too.

use std::path::PathBuf;
use std::process::{Command, Stdio};

pub const SOLUTIONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/solutions");

pub struct Bench {
    pub folder: PathBuf,
}

impl Bench {
    /// `ORACLE` stands for this crate's binary, unless a variable of that name gives another build.
    /// `SOLUTIONS` stands for the example solutions.
    pub fn command(&self, line: &str) -> Command {
        let oracle =
            std::env::var("ORACLE").unwrap_or(env!("CARGO_BIN_EXE_snake-oracle").to_owned());
        let words = shlex::split(line).unwrap().into_iter();
        let mut words =
            words.map(|word| word.replace("ORACLE", &oracle).replace("SOLUTIONS", SOLUTIONS));
        let mut command = Command::new(words.next().unwrap());
        command.args(words).current_dir(&self.folder).stdout(Stdio::null()).stderr(Stdio::null());
        command.env("XDG_CACHE_HOME", &self.folder).env_remove("NODE_EXTRA_CA_CERTS");
        command
    }

    pub fn run(&self, line: &str, status: i32) {
        let ended = self.command(line).status().unwrap_or_else(|error| panic!("{line}: {error}"));
        assert_eq!(ended.code(), Some(status), "{line}");
    }
}
