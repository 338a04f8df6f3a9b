//! What a Python program imports.

use crate::language::syntax::{Node, Syntax};

/// One of the things that a statement imports.
pub(super) struct Import<'a> {
    pub module: &'a str,
    /// The `b` of `from a import b`.
    pub member: Option<&'a str>,
    /// What the program calls it. `None` for `*`.
    pub name: Option<&'a str>,
    pub always_runs: bool,
}

impl Import<'_> {
    pub fn package(&self) -> &str {
        package_of(self.module)
    }
}

fn package_of(module: &str) -> &str {
    module.split('.').next().unwrap_or_default()
}

pub(super) const IMPORTS: [&str; 2] = ["import_statement", "import_from_statement"];

pub(super) fn imports(syntax: &Syntax) -> Vec<Import<'_>> {
    let mut imports = Vec::new();
    for statement in syntax.of_kind(&IMPORTS) {
        let from = statement.child("module_name").map(Node::text);
        let always_runs = statement.parent_kind() == "module";
        for part in statement.children() {
            let imported = part.child("name").unwrap_or(part).text();
            let (module, member) = match from {
                Some(module) => (module, Some(imported)),
                None => (imported, None),
            };
            if part.kind() == "wildcard_import" {
                imports.push(Import { module, member: None, name: None, always_runs });
            } else if part.field() == "name" {
                let name = part.child("alias").map_or(package_of(imported), Node::text);
                imports.push(Import { module, member, name: Some(name), always_runs });
            }
        }
    }
    imports
}
