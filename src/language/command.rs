//! A solution given as a command line.

use std::env;
use std::ffi::OsString;
use std::path::{Path, absolute};

use super::definition::Executable;
use super::named_files::with_named_files;
use crate::error::{Error, Result};
use crate::oracle::phrase::{Phrase, phrase};
use crate::process::shell::{self, Shell};
use crate::process::{Confinement, Launch, SYSTEM};

/// Splits `line` as a shell would, without running one. The command runs in a
/// scratch folder, so the files that it names are made reachable from there.
pub(crate) fn program(line: &str, confinement: &Confinement) -> Result<Executable> {
    let words = shell::split(line, SYSTEM).filter(|words| !words.is_empty()).ok_or_else(|| {
        Error::Usage(phrase!(
            "--cmd is empty or has an unclosed quote",
            "--cmd가 비었거나 따옴표가 닫히지 않았습니다"
        ))
    })?;
    let name = &words[0];
    let program =
        which::which(name).ok().and_then(|program| absolute(program).ok()).ok_or_else(|| {
            Error::Unable(phrase!(
                "{name} was not found, or is not executable",
                "{name} 명령을 찾을 수 없거나 실행 권한이 없습니다"
            ))
        })?;

    let here = env::current_dir().map_err(Error::system)?;
    let mut launch = Launch::of([program]);
    launch.environment.push(("CLASSPATH".into(), here.clone().into()));
    for word in &words[1..] {
        let is_path = !word.is_empty()
            && (Path::new(word).is_file() || word.contains(['.', '/']) && Path::new(word).exists());
        launch.command.push(if is_path { here.join(word).into() } else { word.into() });
        // A script such as `sh -c "ruby a.rb"` names its files inside one word.
        for inner in word.split_whitespace().filter(|inner| inner != word) {
            let top = inner
                .trim_matches(['\'', '"', ';'])
                .trim_start_matches("./")
                .split('/')
                .next()
                .unwrap_or_default();
            let is_new = launch.links.iter().all(|(name, _)| name != top);
            if is_new && !["", ".", ".."].contains(&top) && here.join(top).exists() {
                launch.links.push((OsString::from(top), here.join(top)));
            }
        }
    }
    if confinement.is_enforced() {
        launch = with_named_files(launch, &words, &here);
    }
    Ok(Executable { launch, folder: None })
}

/// How to run the languages that have no module here, by extension.
const OTHER_LANGUAGES: &[(&str, &str, &[&str])] = &[
    ("swift", "Swift", &["swift"]),
    ("rb", "Ruby", &["ruby"]),
    ("php", "PHP", &["php"]),
    ("pl", "Perl", &["perl"]),
    ("lua", "Lua", &["lua"]),
    ("ts", "TypeScript", &["node", "--experimental-strip-types"]),
    ("dart", "Dart", &["dart"]),
    ("scala", "Scala", &["scala"]),
    ("hs", "Haskell", &["runghc"]),
    ("ml", "OCaml", &["ocaml"]),
    ("r", "R", &["Rscript"]),
    ("jl", "Julia", &["julia"]),
];

/// Says how to judge a file in one of the other languages, given its extension, name or tool.
pub(crate) fn advice(word: &str, path: &Path) -> Option<Phrase> {
    let is_named = |(extension, name, tool): &&(&str, &str, &[&str])| {
        [*extension, name, tool[0]].iter().any(|known| known.eq_ignore_ascii_case(word))
    };
    let (_, name, tool) = OTHER_LANGUAGES.iter().find(is_named)?;
    let path = path.to_string_lossy();
    let line = shlex::try_join(tool.iter().copied().chain([&*path])).ok()?;
    let flag = Shell::of_user().join(&["--cmd", &line]);
    Some(phrase!(
        "{name} is not built in; judge it with: snake-oracle verify {flag}",
        "{name} 언어는 내장되어 있지 않습니다. 이렇게 채점하세요: snake-oracle verify {flag}"
    ))
}
