//! What a language looks like to the search for a fix. It is nearly all data, and a test checks
//! that against the grammar.

use super::Node;

/// Code with holes, as [`super::template`] reads it, and what to make of a match.
pub(crate) type Rule = (&'static str, &'static str);

pub(crate) struct Dialect {
    pub kinds: Kinds,
    /// What must stand before and after an expression for it to parse.
    pub context: [&'static str; 2],
    /// True, then false.
    pub truth: [&'static str; 2],
    pub and: &'static str,
    pub or: &'static str,
    pub negation: &'static str,
    /// What ends a simple statement.
    pub terminator: &'static str,
    pub empty_statement: &'static str,
    /// Whether a variable ends with its block, and not with its function.
    pub has_block_scope: bool,
    /// Groups of words and operators that are taken for each other.
    pub confusions: &'static [&'static [&'static str]],
    /// Its classic slips, and what each was meant to be.
    pub slips: &'static [Rule],
    /// What turns a value `$A` from text into a number, or back.
    pub conversions: &'static [&'static str],
    /// An expression, and the condition under which it is safe.
    pub guards: &'static [Rule],
    /// A test of a collection, and a statement that a program which makes it may lack.
    pub implied: &'static [Rule],
    /// The words by which a statement prints.
    pub printers: &'static [&'static str],
    /// What prints the answer `$A`.
    pub print: &'static str,
    /// A read that prints a prompt, and the same read without it.
    pub prompts: &'static [Rule],
    /// Lines that a program may lack at its top.
    pub preambles: &'static [&'static str],
    /// A method that a class of cells may lack. Its fields are `$A` and `$B`, and it is `$C`.
    pub equality: Option<&'static str>,
    /// `None` for a language that needs no build for each candidate.
    pub switch: Option<Switch>,
}

/// The grammar's kinds of node, by the part that they play.
pub(crate) struct Kinds {
    pub blocks: &'static [&'static str],
    pub loops: &'static [&'static str],
    pub functions: &'static [&'static str],
    pub classes: &'static [&'static str],
    /// Statements that declare or import, and so are neither moved nor deleted.
    pub declarations: &'static [&'static str],
    pub imports: &'static [&'static str],
    pub assignments: &'static [&'static str],
    pub subscripts: &'static [&'static str],
    /// Arguments, tuples and literal lists.
    pub lists: &'static [&'static str],
    /// A parent's kind, and the field in which it binds a name. An empty field is any.
    pub bindings: &'static [(&'static str, &'static str)],
    /// What may stand between a name and its binding.
    pub patterns: &'static [&'static str],
    /// A parent's kind, and the field in which it holds an array's size.
    pub sizes: &'static [(&'static str, &'static str)],
}

/// How one build holds many candidates: it reads the number of one from the file `candidate`.
pub(crate) struct Switch {
    /// One line that goes after the includes, and what goes after the code.
    pub head: &'static str,
    pub tail: &'static str,
    /// An expression for the number.
    pub chosen: &'static str,
    /// Whether a global's first value can be worked out when the program starts.
    pub reaches_globals: bool,
    /// What a variable that is declared at this node must start as. Behind a switch its assignment
    /// may not run, and Java would then refuse the whole build.
    pub first_value: fn(Node<'_>) -> Option<&'static str>,
}
