//! Java, as the judge's Java 11 takes it.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use super::dialects;
use super::jvm;
use crate::error::Result;
use crate::files::decode::Encoding;
use crate::language::adapt::local_files::OpenedFile;
use crate::language::adapt::source::Source;
use crate::language::build::Recipe;
use crate::language::build::toolchain::Toolchain;
use crate::language::definition::{Built, Check, Executable, Language, Profile, Repair, words};
use crate::language::syntax::dialect::Dialect;
use crate::language::syntax::{Node, Syntax};
use crate::oracle::pattern::pattern;
use crate::oracle::phrase::phrase;
use crate::process::Launch;

const JUDGES_RELEASE: &str = "--release=11";
const TYPES: &[&str] =
    &["class_declaration", "interface_declaration", "enum_declaration", "record_declaration"];

pub(super) struct Java;

fn mains(syntax: &Syntax) -> impl Iterator<Item = Node<'_>> {
    syntax
        .of_kind(&["method_declaration"])
        .filter(|method| method.child("name").is_some_and(|name| name.text() == "main"))
}

/// Names the file after its public class, and finds the class that has `main`.
fn named(mut source: Source, public: Option<&str>) -> Source {
    let classes_with_main: Vec<String> = mains(&source.syntax)
        .map(|main| {
            let mut types: Vec<_> = main
                .ancestors()
                .filter(|node| TYPES.contains(&node.kind()))
                .filter_map(|node| Some(node.child("name")?.text()))
                .collect();
            types.reverse();
            types.join("$")
        })
        .collect();
    let file_stem = public.unwrap_or("Main");
    let preferred = ["Main", file_stem]
        .into_iter()
        .find(|name| classes_with_main.iter().any(|class| class == name));
    let class = preferred
        .or(classes_with_main.first().map(String::as_str))
        .filter(|name| !name.is_empty())
        .unwrap_or(file_stem);
    (source.file_name, source.entry) = (format!("{file_stem}.java"), class.to_owned());
    match [class, file_stem].into_iter().find(|&name| name != "Main") {
        Some(name) => source.warned(
            "class-name",
            phrase!(
                "the class is named {name}; a judge needs Main",
                "클래스 이름이 {name}입니다. 채점 서버에서는 Main이어야 합니다"
            ),
        ),
        None => source,
    }
}

/// The class to start. The parser may have missed it, so the class files have the last word.
fn entry(built: &Built<'_>) -> Option<String> {
    let classes =
        WalkDir::new(built.folder).sort_by_file_name().into_iter().flatten().filter_map(|file| {
            let name =
                file.path().strip_prefix(built.folder).ok()?.to_str()?.strip_suffix(".class")?;
            // The constant pool holds the name after its length.
            let has_main =
                fs::read(file.path()).ok()?.windows(6).any(|bytes| bytes == b"\0\x04main");
            has_main.then(|| name.replace(['/', '\\'], "."))
        });
    classes.min_by_key(|class| *class != built.source.entry)
}

/// Blanks the imports that `javac` cannot resolve, which IDEs add from the rest of a project.
/// If one was needed, the build fails again and the first error stands.
fn without_failed_imports(source: &Source, messages: &str) -> Option<Source> {
    let has_failed = |import: &Node<'_>| {
        messages.contains(&format!("{}:{}: error", source.file_name, import.line()))
    };
    let edits = source
        .syntax
        .of_kind(&["import_declaration"])
        .filter(has_failed)
        .map(|import| (import.span(), String::new()));
    source.adapted(edits.collect(), "unused-import", |line| phrase!(
        "line {line} imports something that is not there and is not used; a judge gives a compile error",
        "{line}행에서 존재하지 않는 클래스를 import합니다(쓰이지는 않습니다). 채점 서버에서는 컴파일 에러입니다"
    ))
}

/// The parser may have missed the public class, which `javac` then names.
fn named_as_told(source: &Source, messages: &str) -> Option<Source> {
    let found = pattern(r"class (\S+) is public, should be declared").captures(messages)?;
    (source.file_name == "Main.java").then(|| named(source.clone(), Some(&found[1])))
}

fn with_newer_java(source: &Source, messages: &str) -> Option<Source> {
    let may_be_newer = pattern(concat!(
        r"-source|[Pp]review|\b(record|sealed)\b|symbol: +method|invalid method reference",
        r"|static declaration|only allowed in constant|must not be local|interface not allowed",
    ));
    if !source.flags.contains(&JUDGES_RELEASE) || !may_be_newer.is_match(messages) {
        return None;
    }
    let message = phrase!(
        "the program needs a newer Java; Java 11, the judge's usual one, rejects it",
        "더 높은 버전의 Java가 필요한 프로그램입니다. 채점 서버의 Java 11에서는 컴파일 에러입니다"
    );
    Some(Source { flags: Vec::new(), ..source.clone() }.warned("newer-java", message))
}

impl Language for Java {
    fn profile(&self) -> &Profile {
        &Profile {
            name: "java",
            extensions: &["java"],
            aliases: &[],
            tools: jvm::JAVAC,
            grammar: || tree_sitter_java::LANGUAGE.into(),
            seconds: 3,
            megabytes: 272,
            trivial_program: "public class Main { public static void main(String[] a) { System.out.println(2); } }\n",
        }
    }

    fn takes(&self, _encoding: Encoding, _source: &Source) -> bool {
        false
    }

    fn adapt(&self, source: Source, _extension: &str) -> Source {
        let is_public = |node: &Node<'_>| {
            node.children().any(|part| {
                part.kind() == "modifiers" && part.children().any(|word| word.text() == "public")
            })
        };
        let outermost = source.syntax.of_kind(TYPES).filter(|node| node.parent_kind() == "program");
        let public = outermost
            .filter(is_public)
            .find_map(|node| Some(node.child("name")?.text().to_owned()));
        let (mut source, package) = jvm::package(named(source, public.as_deref()));
        source.entry = package.into_iter().chain([source.entry]).collect::<Vec<_>>().join(".");
        source.flags.push(JUDGES_RELEASE);
        source
    }

    fn recipe(&self, source: &Source, toolchain: &Toolchain) -> Result<Recipe> {
        // Inline concatenation means the same, and spares each run a slow bootstrap.
        let flags = "-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-XX:-UsePerfData -J-Duser.language=en -encoding UTF-8 -proc:none \
            -Xlint:empty,fallthrough,divzero -Xmaxerrs 9999 -XDstringConcat=inline -cp . -d .";
        let launch = toolchain
            .launch()
            .then(words(flags))
            .then(&source.flags)
            .then(source.file_names(&["java"]));
        Ok(Recipe {
            optional: &[(JUDGES_RELEASE, "invalid flag|release version 11 not supported")],
            ..launch.into()
        })
    }

    /// A second build would be slow, so the judge's has the warnings on.
    fn checked_recipe(
        &self,
        source: &Source,
        toolchain: &Toolchain,
        check: Check,
    ) -> Option<Recipe> {
        if check == Check::Warnings { self.recipe(source, toolchain).ok() } else { None }
    }

    fn repair_for(&self, source: &Source, messages: &str) -> Option<Repair> {
        let repaired = named_as_told(source, messages)
            .or_else(|| without_failed_imports(source, messages))
            .or_else(|| with_newer_java(source, messages));
        repaired.map(Repair::from)
    }

    fn launch(&self, built: &Built<'_>) -> Result<Option<Launch>> {
        let java = jvm::java(built, &[])?.then([Path::new("-cp"), built.folder]);
        Ok(entry(built).map(|entry| java.then([entry])))
    }

    fn can_be_resident(&self, source: &Source) -> bool {
        jvm::can_be_resident(&source.syntax)
    }

    fn varies_by_process(&self, syntax: &Syntax) -> bool {
        jvm::varies_by_process(syntax)
    }

    fn resident(&self, built: &Built<'_>) -> Result<Option<Executable>> {
        entry(built).map_or(Ok(None), |entry| jvm::resident(built, &[], built.folder, &entry))
    }

    fn opened_files<'a>(&self, syntax: &'a Syntax) -> Vec<OpenedFile<'a>> {
        jvm::opened_files(syntax)
    }

    fn is_program(&self, syntax: &Syntax) -> bool {
        mains(syntax).next().is_some()
    }

    fn out_of_memory_message(&self) -> Option<&'static str> {
        Some(jvm::OUT_OF_MEMORY)
    }

    fn dialect(&self) -> Option<&'static Dialect> {
        Some(&dialects::JAVA)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newer_java_is_tried_only_for_what_it_may_have() {
        let source = Java.adapt(Source::new(Java.profile().grammar, "main.java", ""), "java");
        let is_retried = |messages| Java.repair_for(&source, messages).is_some();
        assert!(is_retried("Main.java:3: error: records are not supported in -source 11"));
        assert!(is_retried("Main.java:3: error: cannot find symbol\n  symbol:   method toList()"));
        assert!(!is_retried("Main.java:3: error: cannot find symbol\n  symbol:   variable tme"));
        assert!(!is_retried("Main.java:3: error: ';' expected"));
    }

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
            let source =
                Java.adapt(Source::new(Java.profile().grammar, "main.java", &text), "java");
            assert_eq!(
                (&*source.file_name, &*source.entry, source.warnings.len()),
                (file_name, entry, warnings)
            );
        }
    }
}
