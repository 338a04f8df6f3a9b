use crate::language::syntax::dialect::{Dialect, Kinds, Switch};

const C_KINDS: Kinds = Kinds {
    blocks: &["compound_statement", "case_statement"],
    loops: &["while_statement", "for_statement", "do_statement"],
    functions: &["function_definition"],
    classes: &[],
    declarations: &["declaration", "type_definition", "preproc_def", "preproc_ifdef", "preproc_if"],
    imports: &["preproc_include"],
    assignments: &["assignment_expression"],
    subscripts: &["subscript_expression"],
    lists: &["argument_list", "initializer_list"],
    bindings: &[
        ("declaration", "declarator"),
        ("init_declarator", "declarator"),
        ("parameter_declaration", "declarator"),
    ],
    patterns: &["array_declarator", "pointer_declarator"],
    sizes: &[("array_declarator", "size")],
};

const C_SWITCH: Switch = Switch {
    // Optimising hundreds of candidates would take longer than running them.
    head: r#"_Pragma("GCC optimize \"O0\"") static long snake_oracle_candidate(void);"#,
    tail: r#"
#undef int
#include <stdio.h>
static long snake_oracle_candidate(void) {
    static long is_read, number;
    if (!is_read++) fscanf(fopen("candidate", "r"), "%ld", &number);
    return number;
}
"#,
    chosen: "snake_oracle_candidate()",
    reaches_globals: false,
    first_value: |_| None,
};

pub(crate) const C: Dialect = Dialect {
    kinds: C_KINDS,
    context: ["int f() { return ", "; }"],
    truth: ["1", "0"],
    and: "&&",
    or: "||",
    negation: "!",
    terminator: ";",
    empty_statement: "{}",
    has_block_scope: true,
    confusions: &[&["true", "false"], &["\"%c\"", "\" %c\""], &["\"%d%c\"", "\"%d %c\""]],
    slips: &[
        ("($A) % $B", "($A + $B) % $B"),
        ("malloc($A)", "calloc($A, 1)"),
        ("malloc($A)", "calloc(2 * ($A) + 16, 1)"),
    ],
    conversions: &[],
    guards: &[],
    implied: &[],
    printers: &["printf", "puts", "putchar", "cout"],
    print: "printf(\"%d\", $A)",
    prompts: &[],
    preambles: &[],
    equality: None,
    switch: Some(C_SWITCH),
};

pub(crate) const CPP: Dialect = Dialect {
    kinds: Kinds {
        loops: &["while_statement", "for_statement", "do_statement", "for_range_loop"],
        functions: &["function_definition", "lambda_expression"],
        bindings: &[
            ("declaration", "declarator"),
            ("init_declarator", "declarator"),
            ("parameter_declaration", "declarator"),
            ("for_range_loop", "declarator"),
        ],
        patterns: &[
            "array_declarator",
            "pointer_declarator",
            "reference_declarator",
            "structured_binding_declarator",
            // `vector<int> row(n);` parses as a function.
            "function_declarator",
        ],
        ..C_KINDS
    },
    confusions: &[
        &["true", "false"],
        &["\"%c\"", "\" %c\""],
        &["\"%d%c\"", "\"%d %c\""],
        &["front", "back"],
        &["push_front", "push_back"],
        &["pop_front", "pop_back"],
        &["emplace_front", "emplace_back"],
        &["first", "second"],
        &["count", "erase"],
        &["min", "max"],
    ],
    guards: &[
        ("$A.front()", "!$A.empty()"),
        ("$A.back()", "!$A.empty()"),
        ("$A.top()", "!$A.empty()"),
        ("$A[$B]", "$B < (int)$A.size()"),
    ],
    implied: &[
        ("$A.count($B)", "$A.erase($B)"),
        ("$A.find($B)", "$A.erase($B)"),
        ("$A.front()", "$A.pop()"),
        ("$A.front()", "$A.pop_front()"),
        ("$A.back()", "$A.pop_back()"),
    ],
    switch: Some(Switch { reaches_globals: true, ..C_SWITCH }),
    ..C
};
