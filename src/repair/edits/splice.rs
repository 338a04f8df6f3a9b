//! Turns an idea into changes of the text, laid out as the program's own lines are.

use super::candidate::{Action, Candidate, Change, Idea, Site};
use super::outline::{Outline, Slot, is_among, is_placed, tested_by};
use crate::language::syntax::{Node, line_around};
use crate::language::with_edits;

/// The text of `whole`, with each of some nodes in it replaced.
pub(super) fn edited(whole: Node<'_>, edits: &[(Node<'_>, String)]) -> String {
    let within = |offset: usize| offset - whole.span().start;
    let edits = edits
        .iter()
        .map(|(node, text)| (within(node.span().start)..within(node.span().end), text.clone()));
    with_edits(whole.text(), edits.collect())
}

impl<'a> Outline<'a> {
    pub fn replacing(&self, idea: Idea, node: Node<'a>, text: impl ToString) -> Candidate {
        // One token says little by itself.
        let is_small = |parent: &Node<'_>| {
            node.is_leaf() && !self.is_statement(*parent) && !parent.text().contains('\n')
        };
        let whole = node.parent().filter(is_small).unwrap_or(node);
        self.replacing_in(idea, whole, &[(node, text.to_string())])
    }

    /// Several parts of `whole` at once.
    pub fn replacing_in(
        &self,
        idea: Idea,
        whole: Node<'a>,
        parts: &[(Node<'a>, String)],
    ) -> Candidate {
        let action = Action::Replace { old: whole.text().to_owned(), new: edited(whole, parts) };
        let sites: Vec<_> = parts.iter().map(|(part, _)| self.switchable_round(*part)).collect();
        let mut changes = Vec::new();
        for ((part, text), site) in parts.iter().zip(&sites) {
            // Parts that share a site are switched together.
            let sharing: Vec<_> = parts
                .iter()
                .filter(|(other, _)| site.is_some_and(|site| site.contains(*other)))
                .cloned()
                .collect();
            let site = match *site {
                None => Site::Fixed,
                Some(site) if self.is_statement(site) => {
                    Site::Statement(site.span(), edited(site, &sharing))
                }
                Some(site) => Site::Expression(site.span(), edited(site, &sharing)),
            };
            changes.push(Change { edit: (part.span(), text.clone()), site });
        }
        Candidate { idea, actions: vec![(changes[0].edit.0.start, action)], changes }
    }

    pub fn inserting(&self, idea: Idea, slot: Slot<'a>, statement: &str) -> Candidate {
        let change = self.insertion(slot, statement);
        let ((span, text), old) = (&change.edit, slot.anchor.text().to_owned());
        // Within a line, it is told as a change to the statement that it stands beside.
        let action = if !span.is_empty() {
            Action::Replace { old, new: text.clone() }
        } else if text.starts_with('\n') || text.trim_end_matches([' ', '\t']).ends_with('\n') {
            Action::Add(statement.to_owned())
        } else if slot.is_after {
            Action::Replace { new: format!("{old}{text}"), old }
        } else {
            Action::Replace { new: format!("{text}{old}"), old }
        };
        Candidate { idea, actions: vec![(span.start, action)], changes: vec![change] }
    }

    pub fn deleting(&self, idea: Idea, statement: Node<'a>) -> Candidate {
        let action = (statement.span().start, Action::Delete(statement.text().to_owned()));
        Candidate { idea, actions: vec![action], changes: vec![self.removal(statement)] }
    }

    pub fn moving(&self, idea: Idea, statement: Node<'a>, slot: Slot<'a>) -> Candidate {
        let text = self.outdented(statement);
        let changes = vec![self.removal(statement), self.insertion(slot, &text)];
        let action = Action::Move {
            statement: text,
            beside: slot.anchor.text().to_owned(),
            is_after: slot.is_after,
        };
        Candidate { idea, actions: vec![(statement.span().start, action)], changes }
    }

    /// The text of `statement`, with its later lines indented as if it began in the first column.
    pub fn outdented(&self, statement: Node<'_>) -> String {
        self.outdent(statement.text(), statement)
    }

    /// The same for `text` that was made from `statement`.
    pub fn outdent(&self, text: &str, statement: Node<'_>) -> String {
        text.replace(&format!("\n{}", self.indent(statement).unwrap_or_default()), "\n")
    }

    /// A statement that runs an outdented `statement` unless `test` holds.
    pub fn unless(&self, test: &str, statement: &str) -> String {
        if self.dialect.has_block_scope {
            return format!("if (!({test})) {statement}");
        }
        let step = if self.syntax.text.contains("\n\t") { "\n\t" } else { "\n    " };
        format!("if not ({test}):\n{statement}").replace('\n', step)
    }

    /// The white space before `node`, if nothing else is before it on its line.
    fn indent(&self, node: Node<'_>) -> Option<&'a str> {
        let (text, start) = (&self.syntax.text, node.span().start);
        let indent = &text[line_around(text, start).start..start];
        indent.trim().is_empty().then_some(indent)
    }

    /// The end of the line, if only a comment follows `node` on it.
    fn line_end(&self, node: Node<'_>) -> Option<usize> {
        let rest =
            self.syntax.text[node.span().end..].split(['\r', '\n']).next().unwrap_or_default();
        let is_clear = rest.trim().is_empty()
            || ["//", "#"].iter().any(|mark| rest.trim_start().starts_with(mark));
        is_clear.then_some(node.span().end + rest.len())
    }

    fn insertion(&self, slot: Slot<'a>, statement: &str) -> Change {
        let (anchor, offset) = (slot.anchor, slot.offset());
        let is_bare_body = self.is_statement(anchor) && !self.is_in_block(anchor);
        if is_bare_body {
            let pair =
                if slot.is_after { [anchor.text(), statement] } else { [statement, anchor.text()] };
            let block = format!("{{ {} }}", pair.join(" "));
            return Change {
                edit: (anchor.span(), block.clone()),
                site: Site::Statement(anchor.span(), block),
            };
        }
        let separator = if statement.ends_with([';', '}']) { " " } else { "; " };
        let indented = |text: String, indent: &str| text.replace('\n', &format!("\n{indent}"));
        let edit = match (self.indent(anchor), self.line_end(anchor), slot.is_after) {
            (Some(indent), _, false) => {
                (offset..offset, indented(format!("{statement}\n"), indent))
            }
            (Some(indent), Some(end), true) => {
                (end..end, indented(format!("\n{statement}"), indent))
            }
            (_, _, false) => (offset..offset, format!("{statement}{separator}")),
            (_, _, true) => (offset..offset, format!("{separator}{statement}")),
        };
        let site = if self.is_statement(anchor) {
            Site::Slot(offset, statement.to_owned())
        } else {
            Site::Fixed
        };
        Change { edit, site }
    }

    fn removal(&self, statement: Node<'_>) -> Change {
        let (span, nothing) = (statement.span(), self.dialect.empty_statement.to_owned());
        let block = statement.parent().filter(|&parent| is_among(parent, self.kinds.blocks));
        let has_brackets =
            block.is_some_and(|block| block.text().ends_with('}') && self.dialect.has_block_scope);
        let leaves_a_hole = !has_brackets && block.is_none_or(|block| block.parts().count() == 1);
        let edit = match (self.indent(statement), self.line_end(statement)) {
            (Some(indent), Some(end)) if !leaves_a_hole => {
                let next_line =
                    self.syntax.text[end..].find('\n').map_or(end, |newline| end + newline + 1);
                (span.start - indent.len()..next_line, String::new())
            }
            _ if has_brackets => (span.clone(), String::new()),
            _ => (span.clone(), nothing),
        };
        Change { edit, site: Site::Statement(span, String::new()) }
    }

    /// The smallest piece round `node` that a build can swap for another while it runs.
    fn switchable_round(&self, node: Node<'a>) -> Option<Node<'a>> {
        let reaches_globals = self.dialect.switch.as_ref()?.reaches_globals;
        if self.function_of(node).is_none() && !reaches_globals {
            return None;
        }
        for above in [node].into_iter().chain(node.ancestors()) {
            let is_label = above.parent_kind() == "case_statement" && above.field() == "value";
            if is_label || is_among(above, self.kinds.declarations) {
                return None;
            } else if self.is_initial_value(above) {
                return Some(above).filter(|&value| !is_constant(value));
            } else if tested_by(above).is_some() || self.is_statement(above) {
                return Some(above);
            }
        }
        None
    }

    /// Whether `node` is a variable's first value, or one item in the braces that make that.
    fn is_initial_value(&self, node: Node<'_>) -> bool {
        let is_list = |node: Node<'_>| is_among(node, self.kinds.lists);
        let is_value = |node: Node<'_>| {
            node.field() == "value"
                && node.parent().is_some_and(|parent| {
                    parent.parts().any(|part| is_placed(part, self.kinds.bindings))
                })
        };
        let outermost_list = node.ancestors().take_while(|&above| is_list(above)).last();
        node.is_named() && !is_list(node) && is_value(outermost_list.unwrap_or(node))
    }
}

/// A named constant may be the size of an array or the label of a case, which the compiler must know.
fn is_constant(value: Node<'_>) -> bool {
    let says_so = |declaration: Node<'_>| {
        let mut keywords = declaration.children().flat_map(|it| it.text().split_whitespace());
        keywords.any(|word| ["const", "constexpr", "final"].contains(&word))
    };
    let is_worked_out = value.subtree().any(|node| node.call().is_some());
    value.field() == "value" && !is_worked_out && value.ancestors().nth(1).is_some_and(says_so)
}
