use crate::language::syntax::Node;
use crate::language::syntax::dialect::{Dialect, Kinds, Switch};

pub(crate) const JAVA: Dialect = Dialect {
    kinds: Kinds {
        blocks: &["block", "constructor_body", "switch_block_statement_group"],
        loops: &["while_statement", "for_statement", "do_statement", "enhanced_for_statement"],
        functions: &["method_declaration", "constructor_declaration"],
        classes: &["class_declaration"],
        declarations: &["local_variable_declaration", "field_declaration", "switch_label"],
        imports: &["import_declaration", "package_declaration"],
        assignments: &["assignment_expression"],
        subscripts: &["array_access"],
        lists: &["argument_list", "array_initializer"],
        bindings: &[
            ("variable_declarator", "name"),
            ("formal_parameter", "name"),
            ("enhanced_for_statement", "name"),
        ],
        patterns: &[],
        sizes: &[("dimensions_expr", "")],
    },
    context: ["class C { Object o = ", "; }"],
    truth: ["true", "false"],
    and: "&&",
    or: "||",
    negation: "!",
    terminator: ";",
    empty_statement: "{}",
    has_block_scope: true,
    confusions: &[
        &["poll", "pollFirst", "pollLast", "peek"],
        &["remove", "removeFirst", "removeLast"],
        &["peek", "peekFirst", "peekLast"],
        &["getFirst", "getLast"],
        &["add", "addFirst", "addLast", "push"],
        &["offer", "offerFirst", "offerLast"],
        &["contains", "remove"],
        &["min", "max"],
    ],
    slips: &[
        ("$A == $B", "$A.equals($B)"),
        ("$A != $B", "!$A.equals($B)"),
        ("($A) % $B", "($A + $B) % $B"),
        // A lambda could not use the head's variables, which change.
        (
            "$A.contains(new int[] {$B, $C})",
            "$A.stream().map(Arrays::toString).anyMatch(Arrays.toString(new int[] {$B, $C})::equals)",
        ),
    ],
    conversions: &[],
    guards: &[
        ("$A[$B]", "$B < $A.length"),
        ("$A.get($B)", "$B < $A.size()"),
        ("$A.get($B)", "$A.containsKey($B)"),
        ("$A.get(0)", "!$A.isEmpty()"),
        ("$A.$B()", "!$A.isEmpty()"),
    ],
    implied: &[
        ("$A.contains($B)", "$A.remove($B)"),
        ("$A.peek()", "$A.poll()"),
        ("$A.get(0)", "$A.remove(0)"),
    ],
    printers: &["print", "println", "printf"],
    print: "System.out.println($A)",
    prompts: &[],
    preambles: &[],
    equality: Some(
        "public boolean equals(Object other) { return other instanceof $C && (($C) other).$A == $A && (($C) other).$B == $B; }\n\
         public int hashCode() { return 128 * $A + $B; }",
    ),
    switch: Some(Switch {
        head: "",
        tail: r#"
class SnakeOracleCandidate {
    static final int NUMBER = read();
    static int read() {
        try (java.io.BufferedReader file = new java.io.BufferedReader(new java.io.FileReader("candidate"))) {
            return Integer.parseInt(file.readLine());
        } catch (java.io.IOException error) {
            throw new IllegalStateException(error);
        }
    }
}
"#,
        chosen: "SnakeOracleCandidate.NUMBER",
        reaches_globals: true,
        first_value,
    }),
};

fn first_value(declarator: Node<'_>) -> Option<&'static str> {
    let declaration = declarator.parent().filter(|it| it.kind() == "local_variable_declaration")?;
    let is_unset =
        declarator.kind() == "variable_declarator" && declarator.child("value").is_none();
    if !is_unset || declaration.text().starts_with("final") {
        return None;
    }
    Some(match declaration.child("type")?.kind() {
        _ if declarator.child("dimensions").is_some() => "null",
        "integral_type" | "floating_point_type" => "0",
        "boolean_type" => "false",
        _ => "null",
    })
}
