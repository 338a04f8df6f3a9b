//! Second tries for a build that failed, guided by the compiler's messages.

use std::collections::BTreeSet;

use super::source::{Source, pattern};
use crate::phrase::phrase;

/// Renames the globals that clash with a name from the C or C++ library.
pub(super) fn rename_clashes(source: &Source, messages: &str) -> Option<Source> {
    let clash = pattern(concat!(
        r"(\w+)(?:\([^']*\)| ?\[[^']*\])?' redeclared as different kind",
        r"|(?:reference to|redefinition of|conflicting types for|multiple definition of) [`'](\w+)'",
        r"|conflicting declaration '[^'(\[]*?(\w+) ?[\['(]",
    ));
    let messages = messages.replace(['‘', '’'], "'");
    let names: BTreeSet<_> = clash
        .captures_iter(&messages)
        .filter_map(|found| found.iter().skip(1).flatten().next())
        .map(|name| name.as_str())
        .collect();

    let code = source.code();
    let mut edits = Vec::new();
    for word in
        pattern(r"#\s*include.*|\w+").find_iter(&code).filter(|word| names.contains(word.as_str()))
    {
        let (before, after) = (code[..word.start()].trim_end(), code[word.end()..].trim_start());
        let is_method_call =
            (before.ends_with('.') || before.ends_with("->")) && after.starts_with('(');
        if !is_method_call && !before.ends_with("std::") {
            edits.push((word.range(), format!("{}_mine", word.as_str())));
        }
    }
    let names = Vec::from_iter(names).join(", ");
    source.adapted(edits, "name-clash", |line| phrase!(
        "the global name {names} (line {line}) clashes with the standard library; a judge with this compiler gives a compile error",
        "{line}행의 전역 이름({names})이 표준 라이브러리와 겹칩니다. 같은 컴파일러를 쓰는 채점 서버에서는 컴파일 에러입니다"
    ))
}

/// Blanks the imports that `javac` cannot resolve, which IDEs add from the rest of a project.
/// If one was needed, the build fails again and the first error stands.
pub(super) fn drop_failed_imports(source: &Source, messages: &str) -> Option<Source> {
    let failed: BTreeSet<usize> = pattern(r"\.java:(\d+): error")
        .captures_iter(messages)
        .filter_map(|found| found[1].parse().ok())
        .collect();
    let code = source.code();
    let imports = pattern(r"(?m)^[ \t]*import[ \t][^;\n]+;");
    let edits: Vec<_> = imports
        .find_iter(&code)
        .filter(|import| failed.contains(&source.line_of(import.start())))
        .map(|import| (import.range(), String::new()))
        .collect();
    source.adapted(edits, "unused-import", |line| phrase!(
        "line {line} imports something that is not there and is not used; a judge gives a compile error",
        "{line}행에서 있지도 않고 쓰지도 않는 것을 import합니다. 채점 서버에서는 컴파일 에러입니다"
    ))
}
