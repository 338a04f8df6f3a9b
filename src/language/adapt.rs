//! What each language needs before its first build. The logic is never touched.

use std::ops::Range;

use super::source::{Source, pattern};
use crate::phrase::phrase;

/// The name in a `# coding: euc-kr` line.
pub(super) fn coding_declaration(text: &str) -> Option<Range<usize>> {
    let declaration = pattern(r"\A(?:.*\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)");
    Some(declaration.captures(text)?.get(1)?.range())
}

pub(super) fn python(source: &mut Source) {
    // The copy is UTF-8, whatever the original was.
    if let Some(name) = coding_declaration(&source.text) {
        source.edit(vec![(name, "utf-8".to_owned())]);
    }
}

pub(super) fn javascript(source: &mut Source) {
    if pattern(r"(?m)^\s*(import|export)[\s{*]").is_match(&source.code()) {
        source.file_name = "main.mjs".to_owned();
    }
}

pub(super) fn go(source: &mut Source) {
    let code = source.code();
    let package = pattern(r"\bpackage\s+([^\s;]+)").captures(&code).and_then(|found| found.get(1));
    if let Some(package) = package.filter(|package| package.as_str() != "main") {
        let name = package.as_str();
        let message = phrase!(
            "the package is {name}; a judge needs main",
            "패키지가 {name}입니다. 채점 서버에서는 main이어야 합니다"
        );
        source.warn("package", message);
        source.edit(vec![(package.range(), "main".to_owned())]);
    }
}

/// Names the file after its public class, and finds the class that has `main`.
pub(super) fn java(source: &mut Source) {
    let code = source.code();
    let landmarks = pattern(concat!(
        r"(?P<public>\bpublic\s+(?:(?:final|abstract|strictfp|sealed)\s+)*)?",
        r"\b(?:class|interface|enum|record)\s+(?P<class>[^\s{}<>();,=./]+)",
        r"|(?P<main>\bvoid\s+main\s*\()|[{};]",
    ));
    // One entry for each open brace: the class that it opens, if any.
    let mut scopes: Vec<Option<&str>> = Vec::new();
    let mut declared = None;
    let mut public = None;
    let mut mains = Vec::new();
    for found in landmarks.captures_iter(&code) {
        if let Some(class) = found.name("class") {
            declared = Some(class.as_str());
            public =
                public.or(declared.filter(|_| scopes.is_empty() && found.name("public").is_some()));
        } else if found.name("main").is_some() {
            mains.push(scopes.iter().flatten().copied().collect::<Vec<_>>().join("$"));
        } else {
            match (&found[0], declared.take()) {
                ("{", class) => scopes.push(class),
                ("}", _) => drop(scopes.pop()),
                _ => {}
            }
        }
    }

    let file_stem = public.unwrap_or("Main");
    let preferred =
        ["Main", file_stem].into_iter().find(|name| mains.iter().any(|main| main == name));
    let class = preferred
        .or(mains.first().map(String::as_str))
        .filter(|name| !name.is_empty())
        .unwrap_or(file_stem);
    source.file_name = format!("{file_stem}.java");
    source.entry = class.to_owned();
    if let Some(name) = [class, file_stem].into_iter().find(|&name| name != "Main") {
        let message = phrase!(
            "the class is named {name}; a judge needs Main",
            "클래스 이름이 {name}입니다. 채점 서버에서는 Main이어야 합니다"
        );
        source.warn("class-name", message);
    }
    if let Some(package) = jvm_package(source) {
        source.entry = format!("{package}.{class}");
    }
}

/// The jar names its own main class, so a package needs only the warning.
pub(super) fn kotlin(source: &mut Source) {
    jvm_package(source);
}

fn jvm_package(source: &mut Source) -> Option<String> {
    let code = source.code();
    let package: String =
        pattern(r"(?m)^\s*package\s+([^;\n]+)").captures(&code)?[1].split_whitespace().collect();
    let message = phrase!(
        "the file is in package {package}; a judge needs that line removed",
        "package {package} 선언이 있습니다. 채점 서버에 낼 때는 그 줄을 지워야 합니다"
    );
    source.warn("package", message);
    Some(package)
}

#[cfg(test)]
mod tests {
    use super::super::table::JAVA;
    use super::*;

    #[test]
    fn the_main_class_is_found_wherever_it_is() {
        let main = "public static void main(String[] a) { char c = '}'; }";
        for (text, file_name, entry, warnings) in [
            (format!("public class Main {{ {main} }}"), "Main.java", "Main", 0),
            (
                format!("class P {{}} /* public class X {{ */ class Main {{ {main} }}"),
                "Main.java",
                "Main",
                0,
            ),
            (
                format!("public final class 뱀_3190{{ public class P {{}} {main} }}"),
                "뱀_3190.java",
                "뱀_3190",
                1,
            ),
            (format!("// c\npackage a . b;\nclass S<T> {{ {main} }}"), "Main.java", "a.b.S", 2),
            (format!("public class A {{ static class B {{ {main} }} }}"), "A.java", "A$B", 1),
            (format!("class T {{ {main} }} public class S {{ {main} }}"), "S.java", "S", 1),
        ] {
            let source = Source::new(text.as_bytes(), &JAVA);
            assert_eq!(
                (&*source.file_name, &*source.entry, source.warnings.len()),
                (file_name, entry, warnings)
            );
        }
    }
}
