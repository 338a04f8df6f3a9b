//! Cases that were quoted, commented out or numbered, line by line.

use std::borrow::Cow;
use std::ops::Range;

use super::chars::{digit, is_blank, lines, rotation};

/// The shortest case has N, K, L and one X.
const FEWEST_NUMBERS: usize = 4;

struct Line<'a> {
    margin: Range<usize>,
    /// The margin without its digits and spaces, which is the same on each line of a block.
    marks: String,
    content: &'a str,
}

/// Blanks the margin of each block of lines that holds a case. Offsets stay as they were.
pub(super) fn blank_margins(text: &str) -> Cow<'_, str> {
    let mut blanked = Cow::Borrowed(text);
    let mut lines = lines(text).filter_map(|line| Line::new(text, line)).peekable();
    while let Some(first) = lines.next() {
        if first.marks.is_empty() {
            continue;
        }
        let mut block = vec![first];
        while let Some(line) = lines.next_if(|line| line.marks == block[0].marks) {
            block.push(line);
        }
        if holds_a_case(&block) {
            for Line { margin, .. } in block {
                blanked.to_mut().replace_range(margin.clone(), &" ".repeat(margin.len()));
            }
        }
    }
    blanked
}

impl<'a> Line<'a> {
    /// `None` for a blank line.
    fn new(text: &'a str, span: Range<usize>) -> Option<Self> {
        let line = text[span.clone()].trim_start_matches(is_blank);
        let numbered =
            line.trim_start_matches(|c| digit(c).is_some()).strip_prefix(['.', ')', ':']);
        let content = numbered.filter(|rest| rest.starts_with(is_blank)).unwrap_or_else(|| {
            // A bracket or a quote has a partner, and a bare minus is a sign.
            let rest =
                line.trim_start_matches(|c: char| !c.is_alphanumeric() && !"[({\"'`".contains(c));
            if line[..line.len() - rest.len()].ends_with('-') && !rest.is_empty() {
                line
            } else {
                rest
            }
        });
        let margin = span.end - line.len()..span.end - content.len();
        let marks = text[margin.clone()].replace(|c| is_blank(c) || digit(c).is_some(), "");
        (!line.is_empty()).then_some(Self { margin, marks, content })
    }
}

fn holds_a_case(block: &[Line<'_>]) -> bool {
    let mut numbers = 0;
    let words = block.iter().flat_map(|line| line.content.split(|c: char| !c.is_alphanumeric()));
    words.into_iter().any(|word| {
        let letters = word.trim_start_matches(|c| digit(c).is_some());
        numbers += usize::from(letters.len() < word.len());
        numbers >= FEWEST_NUMBERS && rotation(letters).is_some()
    })
}
