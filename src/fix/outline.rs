//! A program's statements, variables and places to edit, in terms that its grammar shares with the others.

use super::candidate::{Change, Site};
use crate::language::syntax::dialect::Dialect;
use crate::language::syntax::{Node, Syntax};
use crate::language::with_edits;

const BLOCKS: &[&str] = &[
    "module",
    "program",
    "block",
    "compound_statement",
    "statement_block",
    "switch_block_statement_group",
    "case_statement",
    "switch_case",
];
const LOOPS: &[&str] = &[
    "while_statement",
    "for_statement",
    "do_statement",
    "for_in_statement",
    "for_range_loop",
    "enhanced_for_statement",
];
const FUNCTIONS: &[&str] = &[
    "function_definition",
    "function_declaration",
    "method_declaration",
    "arrow_function",
    "function_expression",
    "constructor_declaration",
];
const JUMPS: &[&str] = &["break_statement", "continue_statement", "return_statement"];
pub(super) const LISTS: &[&str] = &[
    "argument_list",
    "arguments",
    "tuple",
    "list",
    "array",
    "initializer_list",
    "array_initializer",
    "pattern_list",
    "array_pattern",
    "expression_list",
];
/// What may stand between a name and its declaration.
const PATTERNS: &[&str] = &[
    "pattern_list",
    "tuple_pattern",
    "list_pattern",
    "array_pattern",
    "array_declarator",
    "pointer_declarator",
    "reference_declarator",
    "structured_binding_declarator",
];

pub(super) struct Outline<'a> {
    pub syntax: &'a Syntax,
    pub dialect: &'static Dialect,
    pub statements: Vec<Node<'a>>,
    pub variables: Vec<Variable<'a>>,
}

pub(super) struct Variable<'a> {
    pub name: Node<'a>,
    /// The declaration, or the assignment that stands for one.
    pub binding: Node<'a>,
    scope: Node<'a>,
    /// Its declared type and number of dimensions, where the language has those.
    pub kind: (&'a str, usize),
}

/// A place for a new statement: before `anchor`, or after it.
#[derive(Clone, Copy)]
pub(super) struct Slot<'a> {
    pub anchor: Node<'a>,
    pub is_after: bool,
}

impl Slot<'_> {
    pub fn offset(self) -> usize {
        if self.is_after { self.anchor.span().end } else { self.anchor.span().start }
    }
}

pub(super) fn is_number(node: Node<'_>) -> bool {
    node.is_leaf()
        && node.text().trim().parse::<i64>().is_ok()
        && !node.parent().is_some_and(Node::is_string)
}

pub(super) fn is_loop(node: Node<'_>) -> bool {
    LOOPS.contains(&node.kind())
}

pub(super) fn is_jump(node: Node<'_>) -> bool {
    JUMPS.contains(&node.kind())
}

/// Whether it is one step, and holds no other statement.
pub(super) fn is_simple(statement: Node<'_>) -> bool {
    statement.kind() == "expression_statement"
        || !statement.kind().ends_with("statement")
            && !is_loop(statement)
            && !is_declaration(statement)
        || is_jump(statement)
}

pub(super) fn is_declaration(node: Node<'_>) -> bool {
    ["declaration", "definition", "import", "preproc", "global"]
        .iter()
        .any(|word| node.kind().contains(word))
}

fn is_in_block(statement: Node<'_>) -> bool {
    BLOCKS.contains(&statement.parent_kind())
}

pub(super) fn function_of(node: Node<'_>) -> Option<Node<'_>> {
    node.ancestors().find(|above| FUNCTIONS.contains(&above.kind()))
}

/// The outermost loop round `node` in its function.
pub(super) fn outer_loop(node: Node<'_>) -> Option<Node<'_>> {
    node.ancestors()
        .take_while(|above| !FUNCTIONS.contains(&above.kind()))
        .filter(|&above| is_loop(above))
        .last()
}

/// The two things of each list in `node` that has just two.
pub(super) fn pairs_in(node: Node<'_>) -> impl Iterator<Item = [Node<'_>; 2]> {
    let lists = node.subtree().filter(|list| LISTS.contains(&list.kind()));
    lists.filter_map(|list| Vec::from_iter(list.parts()).try_into().ok())
}

/// The text of `whole`, with each of some nodes in it replaced.
pub(super) fn edited<'a>(
    whole: Node<'a>,
    edits: impl IntoIterator<Item = (Node<'a>, impl ToString)>,
) -> String {
    let within = |offset: usize| offset - whole.span().start;
    let edits = edits
        .into_iter()
        .map(|(node, text)| (within(node.span().start)..within(node.span().end), text.to_string()));
    with_edits(whole.text(), edits.collect())
}

/// The list and the index of `list[index]`.
pub(super) fn subscript(node: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    let mut parts = node
        .parts()
        .filter(|_| ["subscript", "subscript_expression", "array_access"].contains(&node.kind()));
    let (list, index) = (parts.next()?, parts.next()?);
    Some((
        list,
        if index.kind() == "subscript_argument_list" { index.parts().next()? } else { index },
    ))
}

/// The condition of an `if` or a loop, without the brackets that belong to the statement.
pub(super) fn condition(node: Node<'_>) -> Option<Node<'_>> {
    let whole = node.child("condition")?;
    let is_bracketed = ["parenthesized_expression", "condition_clause"].contains(&whole.kind());
    if is_bracketed {
        whole.parts().last()
    } else {
        Some(whole).filter(|whole| whole.kind() != "empty_statement")
    }
}

impl<'a> Outline<'a> {
    pub fn new(syntax: &'a Syntax, dialect: &'static Dialect) -> Self {
        let is_statement = |node: &Node<'_>| {
            let is_bare_body = node.kind().ends_with("_statement")
                && (["consequence", "alternative", "body"].contains(&node.field())
                    || node.parent_kind() == "else_clause");
            let is_part = node.parent().is_some_and(|parent| {
                BLOCKS.contains(&parent.kind())
                    && !node.is_comment()
                    && (!node.is_leaf() || node.kind().ends_with("statement"))
            });
            (is_bare_body || is_part && node.field() != "value" && node.kind() != "switch_label")
                && !BLOCKS.contains(&node.kind())
        };
        let variables = syntax
            .of_kind(&["identifier"])
            .filter_map(|name| Variable::bound_at(name, dialect))
            .collect();
        Self {
            syntax,
            dialect,
            statements: syntax.nodes().filter(is_statement).collect(),
            variables,
        }
    }

    /// The variable that `name` means at `offset`. Functions may use what is declared outside them later.
    pub fn variable(&self, name: &str, place: Node<'_>, offset: usize) -> Option<&Variable<'a>> {
        self.variables.iter().rev().find(|variable| {
            let is_outer = function_of(place).is_some() && function_of(variable.name).is_none();
            variable.name.text() == name
                && variable.scope.contains(place)
                && (variable.name.span().end <= offset || is_outer)
        })
    }

    /// Whether each variable in `model` exists at `slot`, so that a statement like it could stand there.
    pub fn fits(&self, model: &str, slot: Slot<'_>) -> bool {
        let is_variable =
            |word: &&str| self.variables.iter().any(|variable| variable.name.text() == *word);
        let is_members = |word: &&str| {
            model.contains(&format!(".{word}"))
                || model.contains(&format!(" {word} =")) && model.contains('\n')
        };
        let words = model.split(|c: char| !c.is_alphanumeric() && c != '_');
        words
            .filter(is_variable)
            .filter(|word| !is_members(word))
            .all(|word| self.variable(word, slot.anchor, slot.offset()).is_some())
    }

    /// Every place in `region` where a statement could go.
    pub fn slots(&self, region: Node<'a>) -> Vec<Slot<'a>> {
        let inside = self
            .statements
            .iter()
            .copied()
            .filter(|&statement| region.contains(statement) && statement != region);
        let is_last = |statement: Node<'_>| {
            !is_in_block(statement)
                || statement.parent().and_then(|block| block.parts().last()) == Some(statement)
        };
        // `else if` is one link of a chain, not a place of its own.
        let inside = inside
            .filter(|&statement| is_in_block(statement) || statement.kind() != "if_statement");
        inside
            .flat_map(|anchor| {
                [Some(false), (is_last(anchor) && !is_jump(anchor)).then_some(true)]
                    .map(|is_after| Some(Slot { anchor, is_after: is_after? }))
            })
            .flatten()
            .collect()
    }

    /// The white space before `node`, if nothing else is before it on its line.
    fn indent(&self, node: Node<'_>) -> Option<&'a str> {
        let before = &self.syntax.text[..node.span().start];
        Some(&before[before.rfind('\n').map_or(0, |newline| newline + 1)..])
            .filter(|indent| indent.trim().is_empty())
    }

    /// The text of `statement`, with its later lines indented as if it began in the first column.
    pub fn outdented(&self, statement: Node<'_>) -> String {
        statement.text().replace(&format!("\n{}", self.indent(statement).unwrap_or_default()), "\n")
    }

    /// The end of the line, if only a comment follows `node` on it.
    fn line_end(&self, node: Node<'_>) -> Option<usize> {
        let rest =
            self.syntax.text[node.span().end..].split(['\r', '\n']).next().unwrap_or_default();
        let is_clear = rest.trim().is_empty()
            || rest.trim_start().starts_with("//")
            || rest.trim_start().starts_with('#');
        is_clear.then_some(node.span().end + rest.len())
    }

    pub fn insert(&self, slot: Slot<'_>, statement: &str) -> Change {
        let (anchor, offset) = (slot.anchor, slot.offset());
        if !is_in_block(anchor) {
            let pair =
                if slot.is_after { [anchor.text(), statement] } else { [statement, anchor.text()] };
            return self.replace(anchor, format!("{{ {} }}", pair.join(" ")));
        }
        let separator = if self.dialect.terminator.is_empty() || !statement.ends_with([';', '}']) {
            "; "
        } else {
            " "
        };
        let edit = match (self.indent(anchor), self.line_end(anchor), slot.is_after) {
            (Some(indent), _, false) => {
                (offset..offset, format!("{statement}\n").replace('\n', &format!("\n{indent}")))
            }
            (Some(indent), Some(end), true) => {
                (end..end, format!("\n{statement}").replace('\n', &format!("\n{indent}")))
            }
            (_, _, false) => (offset..offset, format!("{statement}{separator}")),
            (_, _, true) => (offset..offset, format!("{separator}{statement}")),
        };
        Change { edit, site: Site::Slot(offset, statement.to_owned()) }
    }

    pub fn remove(&self, statement: Node<'_>) -> Change {
        let is_needed = !is_in_block(statement)
            || self.dialect.terminator.is_empty()
                && statement.parent().is_some_and(|block| block.parts().count() == 1);
        let nothing = if self.dialect.terminator.is_empty() { "pass" } else { "{}" };
        let span = statement.span();
        let edit = match (self.indent(statement), self.line_end(statement)) {
            _ if is_needed => (span.clone(), nothing.to_owned()),
            (Some(indent), Some(end)) => {
                let next_line =
                    self.syntax.text[end..].find('\n').map_or(end, |newline| end + newline + 1);
                (span.start - indent.len()..next_line, String::new())
            }
            _ => (
                span.clone(),
                if self.dialect.terminator.is_empty() { nothing } else { "" }.to_owned(),
            ),
        };
        Change { edit, site: Site::Statement(span, String::new()) }
    }

    pub fn replace(&self, node: Node<'_>, text: String) -> Change {
        let switchable =
            [node].into_iter().chain(node.ancestors()).find(|&above| self.can_switch(above));
        let site = switchable.filter(|_| !is_compile_time(node)).map_or(Site::Fixed, |site| {
            let (outer, inner) = (site.span(), node.span());
            let whole = [
                &self.syntax.text[outer.start..inner.start],
                &text,
                &self.syntax.text[inner.end..outer.end],
            ]
            .concat();
            if self.statements.contains(&site) {
                Site::Statement(outer, whole)
            } else {
                Site::Expression(outer, whole)
            }
        });
        Change { edit: (node.span(), text), site }
    }

    fn can_switch(&self, node: Node<'_>) -> bool {
        let is_list = |node: Node<'_>| {
            ["initializer_list", "array_initializer", "argument_list"].contains(&node.kind())
        };
        let is_initial_value = node.field() == "value"
            && node.parent_kind().ends_with("declarator")
            || node.parent_kind().contains("initializer");
        let is_condition = node.ancestors().take(2).any(|above| condition(above) == Some(node));
        is_initial_value && !is_list(node)
            || is_condition
            || self.statements.contains(&node) && !is_declaration(node)
    }
}

/// Whether the compiler must know its value: a size, a constant, a label or a global of C.
fn is_compile_time(node: Node<'_>) -> bool {
    let is_constant = |above: Node<'_>| {
        above.kind() == "declaration"
            && above.children().any(|word| ["const", "constexpr", "static"].contains(&word.text()))
    };
    let is_declared =
        node.ancestors().find(|above| above.kind() == "declaration").is_some_and(|declaration| {
            !node
                .ancestors()
                .take_while(|&above| above != declaration)
                .chain([node])
                .any(|above| above.field() == "value")
        });
    is_declared
        || !node
            .ancestors()
            .any(|above| FUNCTIONS.contains(&above.kind()) || above.kind() == "class_body")
        || node.ancestors().any(|above| is_constant(above) || above.kind() == "switch_label")
        || node.parent_kind() == "case_statement" && node.field() == "value"
}

impl<'a> Variable<'a> {
    fn bound_at(name: Node<'a>, dialect: &Dialect) -> Option<Self> {
        let patterns: Vec<_> =
            name.ancestors().take_while(|above| PATTERNS.contains(&above.kind())).collect();
        let target = patterns.last().copied().unwrap_or(name);
        let parent = target.parent()?;
        let assigns_to_declare = dialect.terminator.is_empty();
        let is_bound = match target.field() {
            "declarator" => parent.kind() != "function_declarator",
            "name" => ["variable_declarator", "formal_parameter", "enhanced_for_statement"]
                .contains(&parent.kind()),
            "left" => parent.kind().starts_with("for") || parent.kind() == "assignment",
            _ => parent.kind().ends_with("parameters"),
        };
        let binding = if parent.kind().ends_with("declarator") { parent.parent()? } else { parent };
        let is_scope = |above: &Node<'_>| {
            FUNCTIONS.contains(&above.kind())
                || above.parent().is_none()
                || !assigns_to_declare
                    && (BLOCKS.contains(&above.kind())
                        || is_loop(*above)
                        || above.kind().ends_with("body"))
        };
        let kind = (
            binding.child("type").map_or("", Node::text),
            patterns.iter().filter(|above| above.kind() == "array_declarator").count(),
        );
        (is_bound && name.field() != "size").then_some(Self {
            name,
            binding,
            scope: name.ancestors().find(is_scope)?,
            kind,
        })
    }
}
