//! Rewrites by the dialect's rules, and wraps a value in what it may lack.

use super::candidate::{Candidate, Idea};
use super::outline::{Outline, Slot, is_among, is_compared, operands, tested_by};
use crate::language::syntax::Node;
use crate::language::syntax::template::{Holes, filled};

pub(super) fn slips(outline: &Outline<'_>) -> Vec<Candidate> {
    let mut rewrites = outline.matches(outline.dialect.slips, &outline.code);
    for &node in &outline.code {
        // `==` that stands alone does nothing, and `=` in a test is seldom meant.
        if outline.stands_alone(node)
            && let Some([target, value]) = operands(node, &["==", "==="])
        {
            rewrites.push((node, format!("{} = {}", target.text(), value.text())));
        } else if tested_by(node).is_some()
            && let Some([one, other]) = operands(node, &["="])
        {
            rewrites.push((node, format!("{} == {}", one.text(), other.text())));
        }
    }
    rewrites
        .into_iter()
        .map(|(node, text)| outline.replacing(Idea::ClassicSlip, node, text))
        .collect()
}

pub(super) fn wrappers(outline: &Outline<'_>) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for &node in &outline.code {
        let (Some(parent), text) = (node.parent(), node.text()) else { continue };
        let mut offer = |idea, text: String| candidates.push(outline.replacing(idea, node, text));
        let is_variable = outline.variables.named_by(node).is_some();
        let is_item = is_among(parent, outline.kinds.lists) && parent.field() != "left";
        let is_value = is_variable || outline.subscript(node).is_some();
        if is_value && (is_item || is_compared(node) || outline.is_index(node)) {
            for conversion in outline.dialect.conversions {
                offer(Idea::Wrap, conversion.replace("$A", text));
            }
        }

        // A heading must come round again.
        let is_result = ["right", "value"].contains(&node.field())
            && operands(parent, &["="]).is_some()
            || parent.kind() == "return_statement";
        if is_result && operands(node, &["+", "-"]).is_some() {
            offer(Idea::Wrap, format!("({text}) % 4"));
            offer(Idea::Wrap, format!("({text} + 4) % 4"));
        } else if let Some([heading, turn]) = operands(node, &["+=", "-="])
            && turn.text().len() == 1
        {
            let sign = if text.contains("+=") { "+" } else { "+ 4 -" };
            offer(Idea::Wrap, format!("{0} = ({0} {sign} {1}) % 4", heading.text(), turn.text()));
        }

        let is_discarded = outline.stands_alone(node)
            && node.call().is_some_and(|call| !call.callee.contains('.'));
        if is_discarded && !outline.prints(node) {
            offer(Idea::Wrap, outline.dialect.print.replace("$A", text));
            // A function that calls itself must pass the answer on.
            if outline.function_of(node).is_some() {
                offer(Idea::Wrap, format!("return {text}"));
            }
        }
    }
    candidates
}

/// What a program may lack outside its statements: a first value, a line at its top, a method.
pub(super) fn declarations(outline: &Outline<'_>) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for variable in outline.variables.all() {
        let declarator = variable
            .name
            .ancestors()
            .take_while(|&above| above != variable.binding)
            .last()
            .unwrap_or(variable.name);
        let is_unset = declarator.field() == "declarator"
            && declarator.child("value").is_none()
            && is_among(variable.binding, outline.kinds.declarations);
        let is_number = variable.declared.contains(|c: char| c.is_lowercase())
            && !variable.declared.contains('<');
        if is_unset && is_number && outline.function_of(declarator).is_some() {
            let zero = if variable.dimensions > 0 { "{0}" } else { "0" };
            let idea = if variable.dimensions > 0 { Idea::Size } else { Idea::OtherConstant };
            candidates.push(outline.replacing(
                idea,
                declarator,
                format!("{} = {zero}", declarator.text()),
            ));
        }
    }
    if let Some(&anchor) =
        outline.statements.iter().find(|statement| statement.kind() != "future_import_statement")
    {
        for line in outline.dialect.preambles {
            candidates.push(outline.inserting(
                Idea::ClassicSlip,
                Slot { anchor, is_after: false },
                line,
            ));
        }
    }
    for &class in outline.code.iter().filter(|&&node| is_among(node, outline.kinds.classes)) {
        candidates.extend(equality(outline, class));
    }
    candidates
}

fn equality<'a>(outline: &Outline<'a>, class: Node<'a>) -> Option<Candidate> {
    let (method, body) = (outline.dialect.equality?, class.child("body")?);
    let fields = outline.variables.all().filter(|field| field.binding.parent() == Some(body));
    let [one, other] = Vec::from_iter(fields.map(|field| field.name))[..] else { return None };
    if class.text().contains("equals") {
        return None;
    }
    let holes = Holes::from([('A', one), ('B', other), ('C', class.child("name")?)]);
    let slot = Slot { anchor: body.parts().last()?, is_after: true };
    Some(outline.inserting(Idea::ClassicSlip, slot, &filled(method, &holes)))
}
