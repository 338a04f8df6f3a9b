//! Inserts a statement that the program lacks, made from one of its own with new operands.

use std::collections::BTreeSet;

use super::candidate::{Candidate, Idea};
use super::numbers::{ALL_SECONDS, limits_of};
use super::outline::{Outline, Slot, condition, is_among, is_jump, number, operands};
use super::splice::edited;
use super::statements::ends_branch;
use crate::language::syntax::Node;
use crate::language::syntax::unused::name_of;
use crate::oracle::game::case::MAX_SECOND;
use crate::oracle::pattern::pattern;

/// A board counts from one or the other.
const STARTS: [&str; 2] = ["0", "1"];

fn simple_statements<'a>(outline: &Outline<'a>) -> Vec<Node<'a>> {
    let is_plain = |&statement: &Node<'_>| {
        outline.is_simple(statement) && !is_jump(statement) && !outline.prints(statement)
    };
    outline.statements.iter().copied().filter(is_plain).collect()
}

/// The commonest slip of all: the start cell never gets what later cells do, or is counted wrongly.
pub(super) fn for_start_cell(outline: &Outline<'_>) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for &node in outline.code.iter().filter(|&&node| outline.outer_loop(node).is_none()) {
        let Some(pair) = outline.pair(node) else { continue };
        if pair[0].text() == pair[1].text() {
            candidates.extend(STARTS.map(|start| {
                outline.replacing_in(
                    Idea::NearConstant,
                    node,
                    &pair.map(|part| (part, start.to_owned())),
                )
            }));
        }
    }
    for statement in simple_statements(outline) {
        let mut variants = with_start_cell(outline, statement);
        variants.push(statement.text().to_owned());
        for slot in entries(outline, statement) {
            let fitting = variants.iter().filter(|text| outline.variables.fit(text, slot));
            candidates.extend(fitting.map(|text| outline.inserting(Idea::StartCell, slot, text)));
        }
    }
    candidates
}

fn with_start_cell<'a>(outline: &Outline<'a>, statement: Node<'a>) -> Vec<String> {
    let pairs: Vec<_> = statement.subtree().filter_map(|node| outline.pair(node)).collect();
    let call = statement.subtree().find_map(Node::call).filter(|call| call.arguments.len() == 1);
    let mut variants = Vec::new();
    for start in STARTS {
        for pair in &pairs {
            variants.push(edited(statement, &pair.map(|part| (part, start.to_owned()))));
        }
        // Where the cell is passed by name, it is spelt as the program spells that.
        let Some(argument) = call.as_ref().map(|call| call.arguments[0]) else { continue };
        let Some(variable) = outline.variables.named_by(argument) else {
            continue;
        };
        let value = variable.name.parent().and_then(|binding| binding.parts().last());
        let spelling = match value.map_or("", Node::text).chars().next() {
            Some('[') => format!("[{start}, {start}]"),
            Some('{') => format!("{{{start}, {start}}}"),
            Some('`') => value.map(|text| with_holes_as(text, start)).unwrap_or_default(),
            _ => format!("({start}, {start})"),
        };
        variants.push(edited(statement, &[(argument, spelling)]));
    }
    variants
}

/// A string with interpolations, each of which is `start`.
fn with_holes_as(text: Node<'_>, start: &str) -> String {
    let holes = text.parts().filter(|part| !part.is_leaf());
    edited(text, &Vec::from_iter(holes.map(|hole| (hole, start.to_owned()))))
}

/// The places from which the program goes on to repeat `statement`: before its loop, and before
/// each call that leads to it.
fn entries<'a>(outline: &Outline<'a>, statement: Node<'a>) -> Vec<Slot<'a>> {
    let (mut reached, mut next) = (vec![statement], 0);
    while let Some(&callee) = reached.get(next) {
        next += 1;
        let Some(name) = outline.function_of(callee).and_then(name_of) else { continue };
        for call in outline.syntax.calls().filter(|call| call.name() == name) {
            let caller = call.node.ancestors().find(|&above| outline.is_statement(above));
            reached.extend(caller.filter(|caller| !reached.contains(caller)));
        }
    }
    let anchors = reached
        .into_iter()
        .filter_map(|node| outline.outer_loop(node).or((node != statement).then_some(node)));
    anchors.map(|anchor| Slot { anchor, is_after: false }).collect()
}

/// What a loop's tests and counters suggest that one of its branches should also do.
pub(super) fn implied(outline: &Outline<'_>) -> Vec<Candidate> {
    let mut regions: Vec<_> =
        outline.statements.iter().filter_map(|&statement| outline.region_of(statement)).collect();
    regions.sort_by_key(|region| region.index());
    regions.dedup();
    let mut candidates = Vec::new();
    for region in regions {
        let code: Vec<_> =
            region.subtree().filter(|&node| outline.region_of(node) == Some(region)).collect();
        let mut statements: BTreeSet<_> = outline
            .matches(outline.dialect.implied, &code)
            .into_iter()
            .map(|(_, text)| text)
            .collect();
        statements.extend(markings(outline, &code));
        candidates.extend(with_discarded_value(outline, &code, &statements));
        statements.extend(counters(outline, region).iter().map(|name| format!("{name} += 1")));
        if outline.is_loop(region) {
            statements.insert("break".to_owned());
        }
        let is_own = |slot: &Slot<'_>| outline.region_of(slot.anchor) == Some(region);
        for slot in outline
            .slots(region)
            .into_iter()
            .filter(is_own)
            .filter(|&slot| ends_branch(outline, slot))
        {
            for statement in statements.iter().filter(|text| outline.variables.fit(text, slot)) {
                let is_way_out = is_jump(slot.anchor) || outline.prints(slot.anchor);
                if is_way_out && !statement.starts_with("exit") && statement != "break" {
                    continue;
                }
                let text = format!("{statement}{}", outline.dialect.terminator);
                candidates.push(outline.inserting(Idea::Missing, slot, &text));
            }
        }
        candidates.extend(collision_tests(outline, region, &code));
    }
    candidates
}

/// A cell that is taken off the body and dropped may have to leave another collection too. So it is
/// handed to each of the `implied` calls that takes an argument.
fn with_discarded_value<'a>(
    outline: &Outline<'a>,
    code: &[Node<'a>],
    implied: &BTreeSet<String>,
) -> Vec<Candidate> {
    let is_discarded = |&&node: &&Node<'_>| {
        outline.stands_alone(node) && node.call().is_some_and(|call| call.arguments.is_empty())
    };
    let callees = implied.iter().filter_map(|text| pattern(r"^([\w.]+)\(.+\)$").captures(text));
    let callees = BTreeSet::from_iter(callees.map(|found| found[1].to_owned()));
    let mut candidates = Vec::new();
    for &call in code.iter().filter(is_discarded) {
        let handed_on = callees.iter().map(|callee| format!("{callee}({})", call.text()));
        candidates.extend(handed_on.map(|text| outline.replacing(Idea::Missing, call, text)));
    }
    candidates
}

/// Each cell that `code` looks at or takes off the body, with each value that its board ever gets.
fn markings<'a>(outline: &Outline<'a>, code: &[Node<'a>]) -> BTreeSet<String> {
    let cells: Vec<_> = code.iter().filter_map(|&node| outline.cell(node)).collect();
    let unpacked =
        code.iter().filter(|node| ["left", "name", "declarator"].contains(&node.field()));
    let indices: Vec<_> = cells
        .iter()
        .map(|&(_, indices)| indices)
        .chain(unpacked.filter_map(|&node| outline.pair(node)))
        .collect();
    let mut markings = BTreeSet::new();
    for board in cells.iter().map(|(board, _)| board.text()).collect::<BTreeSet<_>>() {
        for mark in marks_of(outline, board) {
            markings.extend(indices.iter().map(|[row, column]| {
                format!("{board}[{}][{}] = {mark}", row.text(), column.text())
            }));
        }
    }
    markings
}

/// The values that the program puts on `board`, and the one for an empty cell.
fn marks_of<'a>(outline: &Outline<'a>, board: &str) -> BTreeSet<&'a str> {
    let mut marks = BTreeSet::new();
    for &node in outline.code.iter().filter(|&&node| is_among(node, outline.kinds.assignments)) {
        let Some([target, value]) = operands(node, &["="]) else { continue };
        if outline.cell(target).is_some_and(|(own, _)| own.text() == board)
            && value.subtree().count() <= 4
        {
            marks.insert(value.text());
        }
    }
    let [yes, no] = outline.dialect.truth;
    marks.insert(if marks.contains(yes) { no } else { "0" });
    marks
}

/// The variables that start at a number before `region`, and are used in it.
pub(super) fn counters<'a>(outline: &Outline<'a>, region: Node<'a>) -> Vec<&'a str> {
    let is_counter = |name: Node<'_>| {
        let value = name.ancestors().find_map(|above| {
            above.child("right").or(above.child("value")).or(above.child("type"))
        });
        value.is_some_and(|value| {
            value.text() == "int"
                || value
                    .subtree()
                    .filter(|part| part.is_named() && part.is_leaf())
                    .all(|part| number(part).is_some())
                    && !value.text().contains(['[', '{', '('])
        })
    };
    let outer = outline
        .variables
        .all()
        .filter(|variable| !region.contains(variable.name) && variable.dimensions == 0);
    let used =
        outer.filter(|variable| region.subtree().any(|word| word.text() == variable.name.text()));
    used.filter(|variable| is_counter(variable.name)).map(|counter| counter.name.text()).collect()
}

/// The test for the wall, with one for a cell that the program marks as well.
fn collision_tests<'a>(
    outline: &Outline<'a>,
    region: Node<'a>,
    code: &[Node<'a>],
) -> Vec<Candidate> {
    let mut hits = BTreeSet::new();
    for &node in code {
        if let Some([target, mark]) = operands(node, &["="])
            && outline.cell(target).is_some()
        {
            hits.insert(format!("{} == {}", target.text(), mark.text()));
        }
    }
    let or = outline.dialect.or;
    let mut candidates = Vec::new();
    for statement in region.subtree().filter(|&node| {
        node.child("consequence").is_some_and(|branch| branch.subtree().any(is_jump))
    }) {
        let Some(test) = condition(statement) else { continue };
        let slot = Slot { anchor: statement, is_after: false };
        for hit in hits.iter().filter(|hit| outline.variables.fit(hit, slot)) {
            candidates.push(outline.replacing(
                Idea::Collision,
                test,
                format!("{} {or} {hit}", test.text()),
            ));
        }
    }
    candidates
}

/// One more turn, too late to be made, keeps a loop over the turns going to the end.
pub(super) fn sentinels(outline: &Outline<'_>) -> Vec<Candidate> {
    let mut candidates = last_rounds(outline);
    for statement in simple_statements(outline) {
        let Some(reading) = outline.outer_loop(statement) else { continue };
        let slot = Slot { anchor: reading, is_after: true };
        let arguments = statement
            .subtree()
            .filter(|&node| is_among(node, outline.kinds.lists) && node.field() != "left");
        for [second, way] in arguments.filter_map(|list| outline.pair(list)) {
            for letter in ["'D'", "\"D\""] {
                let text = edited(
                    statement,
                    &[(second, (MAX_SECOND + 1).to_string()), (way, letter.to_owned())],
                );
                if outline.variables.fit(&text, slot) {
                    candidates.push(outline.inserting(Idea::Sentinel, slot, &text));
                }
            }
        }
    }
    candidates
}

/// Where turns are played as they are read, there is no list to add one to. So the loop that plays
/// up to a turn runs once more at the end, up to the last second.
fn last_rounds(outline: &Outline<'_>) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for &inner in outline.statements.iter().filter(|&&it| outline.is_loop(it)) {
        let Some(outer) = outline.outer_loop(inner) else { continue };
        // A loop that follows plays that round already. A second would only hide a slip in it.
        let follows = |it: &Node<'_>| it.parent() == outer.parent() && it.index() > outer.index();
        if outline.statements.iter().any(|it| follows(it) && outline.is_loop(*it)) {
            continue;
        }
        let slot = Slot { anchor: outer, is_after: true };
        // The outer loop's own ways out tell whether the game has ended already.
        let is_a_way_out = |node: &Node<'_>| {
            let branch = node.child("consequence");
            !inner.contains(*node) && branch.is_some_and(|it| it.subtree().any(is_jump))
        };
        let endings = Vec::from_iter(outer.subtree().filter(is_a_way_out).filter_map(condition));
        for limit in limits_of(inner) {
            let round = outline.outdent(&edited(inner, &[(limit, ALL_SECONDS.to_string())]), inner);
            let guarded = endings.iter().map(|ending| outline.unless(ending.text(), &round));
            for text in guarded.chain([round.clone()]) {
                candidates.push(outline.inserting(Idea::Sentinel, slot, &text));
            }
        }
    }
    candidates
}
