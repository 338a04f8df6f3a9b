//! JavaScript, under node.

use std::path::PathBuf;

use super::dialects;
use crate::error::Result;
use crate::files::decode::Encoding;
use crate::language::adapt::local_files::{OpenedFile, Opener, opened_by};
use crate::language::adapt::source::Source;
use crate::language::build::Recipe;
use crate::language::build::toolchain::{Question, Toolchain, Tools};
use crate::language::definition::{Built, Executable, Language, Profile, Repair};
use crate::language::syntax::dialect::Dialect;
use crate::language::syntax::{Node, Syntax};
use crate::oracle::pattern::pattern;
use crate::oracle::phrase::phrase;
use crate::process::{Launch, SYSTEM, System, stack_size};

const MODULE_FILE: &str = "main.mjs";
const JUDGE_STACK_KB: u64 = 65_536;

/// Code whose effects would outlive its case, or differ, in another context.
const NOT_RESIDENT: &[&str] =
    &["import", "export", "eval", "__proto__", "getPrototypeOf", "closeSync", "setInterval"];
/// What came after the judge's node 16.
const TOO_NEW: &[&str] = &[
    "findLast",
    "findLastIndex",
    "toSorted",
    "toReversed",
    "toSpliced",
    "structuredClone",
    "groupBy",
    "fromAsync",
    "withResolvers",
];

pub(super) struct JavaScript;

fn node(toolchain: &Toolchain) -> Launch {
    // Past the real stack, node would crash instead of throwing.
    let kilobytes = JUDGE_STACK_KB.min((stack_size() >> 10) * 15 / 16);
    toolchain.launch().then([format!("--stack-size={kilobytes}")])
}

fn as_module(source: &Source) -> Source {
    Source { file_name: MODULE_FILE.to_owned(), ..source.clone() }.warned("es-module", phrase!(
        "the file uses import or a top-level await, which the judge's node rejects in a .js file; use require",
        "import나 최상위 await를 씁니다. 채점 서버의 node에서는 .js 파일에 쓸 수 없으니 require를 쓰세요"
    ))
}

/// Makes questions about the system get the judge's answers.
fn as_on_linux(source: &Source) -> Source {
    let answer = |node: Node<'_>| match node.text() {
        "process.platform" => Some((node.span(), "'linux'".to_owned())),
        text if text.ends_with(".EOL") => Some((node.span(), r"'\n'".to_owned())),
        _ => None,
    };
    source.edited(source.syntax.of_kind(&["member_expression"]).filter_map(answer).collect())
}

impl Language for JavaScript {
    fn profile(&self) -> &Profile {
        &Profile {
            name: "javascript",
            extensions: &["cjs", "js", "mjs"],
            aliases: &["node", "nodejs"],
            tools: Tools {
                names: &["node", "nodejs"],
                install: [
                    "apt install nodejs",
                    "brew install node",
                    "winget install OpenJS.NodeJS.LTS",
                ],
                version_flag: "--version",
                locate: Some((const { Question::plain(&["-p", "process.execPath"]) }, "")),
                other_files: |_| Ok(Vec::new()),
            },
            grammar: || tree_sitter_javascript::LANGUAGE.into(),
            seconds: 5,
            megabytes: 256,
            trivial_program: "console.log(2);\n",
        }
    }

    fn takes(&self, encoding: Encoding, _source: &Source) -> bool {
        encoding != Encoding::Utf16
    }

    fn takes_any_space(&self) -> bool {
        true
    }

    fn adapt(&self, source: Source, extension: &str) -> Source {
        let mut source = if SYSTEM == System::Linux { source } else { as_on_linux(&source) };
        if extension == "mjs" {
            source.file_name = MODULE_FILE.to_owned();
        }
        let is_own =
            |name| source.syntax.words().any(|word| word.text() == name && word.field() == "name");
        let newer = source
            .syntax
            .calls()
            .find(|call| TOO_NEW.contains(&call.name()) && !is_own(call.name()));
        match newer.map(|call| (call.name().to_owned(), call.node.line())) {
            Some((name, line)) => source.warned(
                "newer-node",
                phrase!(
                    "line {line} calls {name}, which the judge's node 16 does not have",
                    "{line}행의 {name} 함수는 채점 서버의 node 16에 없습니다"
                ),
            ),
            None => source,
        }
    }

    fn recipe(&self, source: &Source, toolchain: &Toolchain) -> Result<Recipe> {
        let mut launch = toolchain.launch().then(["--check", &source.file_name]);
        // It tells node what kind of file the companions are.
        let kind = if source.file_name == MODULE_FILE { "module" } else { "commonjs" };
        launch.files.push(("package.json".into(), format!(r#"{{"type": "{kind}"}}"#)));
        Ok(launch.into())
    }

    fn repair_for(&self, source: &Source, messages: &str) -> Option<Repair> {
        // Node quotes the line that it stops at.
        let may_be_module = source.file_name != MODULE_FILE
            && pattern(r"\b(import|export|await)\b").is_match(messages);
        let is_certain = source.syntax.of_kind(&["import_statement"]).next().is_some();
        may_be_module.then(|| Repair { is_certain, ..as_module(source).into() })
    }

    fn launch(&self, built: &Built<'_>) -> Result<Option<Launch>> {
        Ok(Some(node(built.toolchain).then([built.folder.join(&built.source.file_name)])))
    }

    fn can_be_resident(&self, source: &Source) -> bool {
        let syntax = &source.syntax;
        let is_shared = |node: Node<'_>| {
            let is_buffers = node.child("object").is_some_and(|object| object.text() == "Buffer");
            node.text().ends_with(".constructor")
                || is_buffers && (node.field() == "left" || node.text().ends_with("prototype"))
        };
        let is_process_event = |node: Node<'_>| {
            node.plain_string()
                .is_some_and(|name| ["beforeExit", "uncaughtException"].contains(&name))
        };
        !syntax.mentions(NOT_RESIDENT)
            && !syntax.of_kind(&["member_expression"]).any(is_shared)
            && !syntax.strings().any(is_process_event)
    }

    /// The runner forgets a case's globals, but not what it does to the built-in objects.
    fn has_a_shortcut(&self, source: &Source) -> bool {
        !source.syntax.mentions(&["global", "globalThis", "prototype", "__proto__"])
    }

    fn resident(&self, built: &Built<'_>) -> Result<Option<Executable>> {
        if built.source.file_name == MODULE_FILE || !built.source.companions.is_empty() {
            return Ok(None);
        }
        Executable::from_script("runner.cjs", include_str!("runners/runner.cjs"), |script| {
            node(built.toolchain).then([script, built.folder.join(&built.source.file_name)])
        })
    }

    fn opened_files<'a>(&self, syntax: &'a Syntax) -> Vec<OpenedFile<'a>> {
        use Opener::{ByMode, Reads, Writes};
        opened_by(
            syntax,
            &[
                ("readFileSync", Reads),
                ("readFile", Reads),
                ("createReadStream", Reads),
                ("openSync", ByMode),
                ("writeFileSync", Writes),
                ("writeFile", Writes),
                ("appendFileSync", Writes),
                ("createWriteStream", Writes),
            ],
        )
    }

    fn is_program(&self, syntax: &Syntax) -> bool {
        syntax.mentions(&["stdin", "readFileSync", "readFile", "createInterface"])
    }

    fn runs_by_itself(&self, syntax: &Syntax) -> bool {
        self.is_program(syntax) && syntax.top_level_calls().any(|call| !call.is("require"))
    }

    fn imports(&self, syntax: &Syntax) -> Option<Vec<PathBuf>> {
        let required = syntax
            .calls()
            .filter(|call| call.is("require"))
            .filter_map(|call| call.arguments.first().copied());
        let paths = required
            .chain(syntax.strings().filter(|node| node.field() == "source"))
            .filter_map(Node::plain_string);
        let local = paths.filter(|path| path.starts_with('.'));
        Some(
            local
                .flat_map(|path| {
                    ["", ".js", ".json", "/index.js"].map(|ending| format!("{path}{ending}").into())
                })
                .collect(),
        )
    }

    fn out_of_memory_message(&self) -> Option<&'static str> {
        Some("heap out of memory")
    }

    fn dialect(&self) -> Option<&'static Dialect> {
        Some(&dialects::JAVASCRIPT)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_system_is_the_judges_in_code_but_not_in_strings() {
        let code =
            "f(process.platform === 'linux', require('os').EOL, 'process.platform', /os.EOL/)";
        let source = Source::new(JavaScript.profile().grammar, "main.cjs", code);
        assert_eq!(
            as_on_linux(&source).text(),
            r"f('linux' === 'linux', '\n', 'process.platform', /os.EOL/)"
        );
    }
}
