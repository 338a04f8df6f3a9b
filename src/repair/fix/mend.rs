//! Carries edits from the working copy over to the user's own file, and leaves the adaptations behind.

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};

use crate::files::write_back::{Rewritten, write_back};
use crate::language::Solution;
use crate::oracle::pattern::pattern;

/// `mended` is the text of the solution's working copy after the edits.
pub(crate) fn mend(solution: &Solution, mended: &str) -> Rewritten {
    let own = carried_over(&solution.excerpt.text, &solution.syntax().text, mended);
    write_back(&solution.excerpt, &solution.unadapted(&own))
}

/// `own` with the changes that make `mended` of `copy`. The copy has the same lines as `own`, but
/// some of them are adapted.
fn carried_over(own: &str, copy: &str, mended: &str) -> String {
    let [own, copy, mended]: [Vec<_>; 3] =
        [own, copy, mended].map(|text| text.split_inclusive('\n').collect());
    let mut text = String::new();
    for operation in capture_diff_slices(Algorithm::Myers, &copy, &mended) {
        let own = own.get(operation.old_range()).unwrap_or_default().concat();
        if operation.tag() == DiffTag::Equal {
            text += &own;
        } else {
            let (copy, mended) =
                (copy[operation.old_range()].concat(), mended[operation.new_range()].concat());
            text += &with_own_words(&own, &copy, &mended);
        }
    }
    text
}

/// `mended`, with each adaptation that it left alone turned back into the user's words.
fn with_own_words(own: &str, copy: &str, mended: &str) -> String {
    let words =
        |text| Vec::from_iter(pattern(r"(?s)\w+|.").find_iter(text).map(|word| word.as_str()));
    let (own, copy, mut mended) = (words(own), words(copy), words(mended));
    let edits = capture_diff_slices(Algorithm::Myers, &copy, &mended);
    for adaptation in capture_diff_slices(Algorithm::Myers, &copy, &own).iter().rev() {
        let adapted = adaptation.old_range();
        let keeps_it = |edit: &&DiffOp| {
            let kept = edit.old_range();
            edit.tag() == DiffTag::Equal && kept.start <= adapted.start && adapted.end <= kept.end
        };
        if adaptation.tag() != DiffTag::Equal
            && let Some(kept) = edits.iter().find(keeps_it)
        {
            let start = adapted.start - kept.old_range().start + kept.new_range().start;
            mended
                .splice(start..start + adapted.len(), own[adaptation.new_range()].iter().copied());
        }
    }
    mended.concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_adaptation_stays_behind_even_on_the_line_of_the_edit() {
        let own = "void main()\nn = open('C:/a b/in.txt').read()[1]\n";
        let copy = "int main()\nn = open(\"input.txt\").read()[1]\n";
        let mended = format!("{}print(n)\n", copy.replace("[1]", "[0]"));
        assert_eq!(
            carried_over(own, copy, &mended),
            "void main()\nn = open('C:/a b/in.txt').read()[0]\nprint(n)\n"
        );
    }
}
