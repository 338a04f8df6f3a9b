//! `_getch`, with which a C or C++ program from Windows keeps its window open.

use crate::language::adapt::source::Source;
use crate::language::adapt::warning::WAITS_FOR_KEY;
use crate::oracle::phrase::phrase;

/// No key will come, so the program ends there with an error, as one in Python does at `input()`.
/// What it has printed by then can still earn a mark, and it is never accepted.
pub(super) fn ending_at_key_waits(source: Source) -> Source {
    let syntax = &source.syntax;
    let is_own = |name: &str| {
        let defines = |kind: &str| kind == "function_declarator" || kind.ends_with("_def");
        syntax.words().any(|word| word.text() == name && defines(word.parent_kind()))
    };
    let waits = syntax.calls().filter(|call| {
        let is_conditional = call.node.ancestors().any(|it| it.kind().starts_with("preproc_if"));
        ["_getch", "getch", "_getche", "getche"].contains(&call.name())
            && !is_conditional
            && !is_own(call.name())
    });
    let edits = waits.map(|call| (call.node.span(), "(exit(1), 0)".to_owned())).collect();
    let adapted = source.adapted(edits, WAITS_FOR_KEY, |line| phrase!(
        "line {line} waits for a key with getch, which a judge does not have; here the program ends there with exit status 1",
        "{line}행이 getch로 키 입력을 기다립니다. 채점 서버에는 없는 함수여서, 여기서는 그 자리에서 종료 코드 1로 끝냅니다"
    ));
    adapted.map_or(source, |adapted| adapted.with_flag("-includestdlib.h"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_wait_that_the_program_does_not_provide_for_ends_it() {
        let adapted = |text| {
            let source = Source::new(|| tree_sitter_c::LANGUAGE.into(), "main.c", text);
            ending_at_key_waits(source).text().to_owned()
        };
        assert_eq!(adapted("int main() { _getch(); }"), "int main() { (exit(1), 0); }");
        for text in [
            "int getch(void) { return 0; } int main() { getch(); }",
            "int main() {\n#ifdef _WIN32\n_getch();\n#endif\n}",
        ] {
            assert_eq!(adapted(text), text);
        }
    }
}
