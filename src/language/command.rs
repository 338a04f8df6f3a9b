//! A solution given as a command line.

use std::ffi::OsString;
use std::path::{Path, absolute};

use crate::error::{Error, Result};
use crate::phrase::phrase;
use crate::process::Launch;

/// Splits `line` as a shell would, without running one. The command runs in a
/// scratch folder, so the files that it names are made reachable from there.
pub(super) fn launch(line: &str) -> Result<Launch> {
    let words = shlex::split(line).filter(|words| !words.is_empty()).ok_or_else(|| {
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

    let here = std::env::current_dir().map_err(Error::system)?;
    let mut launch = Launch { command: vec![program.into()], ..Launch::default() };
    launch.environment.push(("CLASSPATH", here.clone().into()));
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
    Ok(launch)
}
