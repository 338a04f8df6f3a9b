//! What saving and pasting do to a program in any language.

use std::ops::Range;

use super::source::Source;
use super::warning::Warning;
use crate::files::decode::Encoding;
use crate::language::syntax::Syntax;
use crate::oracle::phrase::phrase;

const INVISIBLE: [char; 5] = ['\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}', '\u{feff}'];

fn is_odd_space(c: char) -> bool {
    c.is_whitespace() && !c.is_ascii()
}

fn is_odd(c: char) -> bool {
    is_odd_space(c) || INVISIBLE.contains(&c)
}

/// The copy in UTF-8. A guess at a legacy encoding may be wrong, so none is named.
pub(crate) fn transcoded(source: &Source, encoding: Encoding) -> Source {
    let what = match encoding {
        Encoding::Utf16 => phrase!("is saved as UTF-16", "UTF-16으로 저장되어 있습니다"),
        Encoding::Utf8WithBom => {
            phrase!("is saved as UTF-8 with BOM", "BOM이 있는 UTF-8로 저장되어 있습니다")
        }
        Encoding::Legacy => {
            phrase!("is not saved as UTF-8", "UTF-8이 아닌 인코딩으로 저장되어 있습니다")
        }
        Encoding::Utf8 => {
            phrase!("declares an encoding that it does not have", "실제와 다른 인코딩을 선언합니다")
        }
    };
    let message = phrase!(
        "the file {what}; a judge takes plain UTF-8 only",
        "파일이 {what}. 채점 서버는 BOM 없는 UTF-8만 받습니다",
        what = what
    );
    Source { saved: None, ..source.clone() }.warned("encoding", message)
}

/// Each odd character with its place: in code, in a string, or in a comment.
struct OddCharacters {
    plain_text: String,
    in_code: Vec<(char, usize)>,
    first_line_in_string: Option<usize>,
}

impl OddCharacters {
    /// They may derail the parser, so their places are looked up in the text without them.
    fn of(source: &Source) -> Option<Self> {
        let (mut plain_text, mut places) = (String::new(), Vec::new());
        for c in source.text().chars() {
            places.extend(is_odd(c).then_some((c, plain_text.len())));
            plain_text.extend((!INVISIBLE.contains(&c)).then_some(if is_odd_space(c) {
                ' '
            } else {
                c
            }));
        }
        places.first()?;
        let plain = Syntax::parse(source.grammar, plain_text);
        let marked = |spans: &mut dyn Iterator<Item = Range<usize>>| {
            let mut is_inside = vec![false; plain.text.len() + 1];
            spans.for_each(|span| {
                is_inside[span].iter_mut().skip(1).for_each(|inside| *inside = true)
            });
            is_inside
        };
        let in_string = marked(&mut plain.strings().map(|node| node.span()));
        // A line comment runs on over an invisible character at its end.
        let comments = plain.nodes().filter(|node| node.is_comment());
        let in_comment = marked(&mut comments.map(|node| {
            node.span().start..node.span().end + usize::from(!node.text().ends_with("*/"))
        }));
        let first_line_in_string =
            places.iter().find(|&&(_, at)| in_string[at]).map(|&(_, at)| plain.line_of(at));
        places.retain(|&(_, at)| !in_string[at] && !in_comment[at]);
        Some(Self { plain_text: plain.text, in_code: places, first_line_in_string })
    }
}

/// Undoes a paste from a web page, if the compiler would reject it. Strings came with the
/// same paste, so they are then cleaned too. Otherwise nothing is touched.
pub(crate) fn without_odd_spaces(source: &Source, takes_any_space: bool) -> Option<Source> {
    let odd = OddCharacters::of(source)?;
    let is_taken = |c: char| takes_any_space && (is_odd_space(c) || c == '\u{feff}');
    let &(_, at) = odd.in_code.iter().find(|&&(c, _)| !is_taken(c))?;
    let plain = source.with_text(odd.plain_text);
    let line = plain.syntax.line_of(at);
    Some(plain.warned("no-break-space", phrase!(
        "line {line} has a no-break space or another invisible character from a web page; a judge's compiler rejects it",
        "{line}행에 웹 페이지에서 딸려 온 특수 공백(no-break space)이 있습니다. 채점 서버에서는 컴파일 에러입니다"
    )))
}

/// A hint for a program that fails with an odd character left in a string.
pub(crate) fn odd_string_hint(source: &Source) -> Option<Warning> {
    let line = OddCharacters::of(source)?.first_line_in_string?;
    Some(Warning::new(
        "odd-character",
        phrase!(
            "a string on line {line} holds a no-break space or an invisible character; it was left as it is",
            "{line}행의 문자열에 특수 공백이나 보이지 않는 문자가 있습니다. 고치지 않고 그대로 채점했습니다"
        ),
    ))
}
