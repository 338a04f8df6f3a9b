//! Canonical text: the problem's layout with single spaces, LF and a final newline.

use super::error::{Fault, ParseError};
use super::lexer::Lexer;
use super::reader::{Layout, Reader};
use crate::oracle::game::case::Case;
use crate::oracle::phrase::{Phrase, phrase};

/// Reads `bytes` only if printing the case gives the same bytes back.
pub(crate) fn read_canonical(bytes: &[u8]) -> Result<Case, ParseError> {
    let text = String::from_utf8_lossy(bytes);
    if text.starts_with(['\u{feff}', '\u{fffd}']) {
        let cause = phrase!(
            "the file must be plain ASCII, with no byte-order mark",
            "파일은 BOM이 없는 ASCII여야 합니다"
        );
        return Err(Fault::new(0..0, cause).locate(&text));
    }
    let case = Reader::new(&Lexer::new(&text), Layout::ByLine)
        .case()
        .map_err(|fault| fault.locate(&text))?;
    let canonical = case.to_string();
    if canonical == text {
        return Ok(case);
    }
    let at = canonical.bytes().zip(text.bytes()).take_while(|(a, b)| a == b).count();
    let (wanted, found) = (canonical[at..].chars().next(), text[at..].chars().next());
    Err(Fault::new(at..at + found.map_or(0, char::len_utf8), difference(wanted, found))
        .locate(&text))
}

/// Reads a case as `Debug` prints it: canonical text with `/` for each line break.
pub(crate) fn read_one_line(line: &str) -> Option<Case> {
    read_canonical(format!("{}\n", line.replace('/', "\n")).as_bytes()).ok()
}

fn difference(wanted: Option<char>, found: Option<char>) -> Phrase {
    match (wanted, found) {
        (_, None) => phrase!("the final newline is missing", "마지막 줄바꿈이 없습니다"),
        (_, Some('\r')) => {
            phrase!("lines must end with LF, not CR", "줄은 CR이 아니라 LF로 끝나야 합니다")
        }
        (_, Some('\n')) => phrase!("blank lines are not allowed", "빈 줄은 허용되지 않습니다"),
        (None, _) => phrase!(
            "nothing may follow the last turn",
            "마지막 방향 전환 뒤에는 아무것도 올 수 없습니다"
        ),
        (_, Some(' ')) => phrase!("this space is not allowed", "여기에는 공백이 올 수 없습니다"),
        (_, Some('0')) => {
            phrase!("numbers must not have leading zeros", "수 앞에 0을 붙일 수 없습니다")
        }
        (Some(wanted), Some(found)) => {
            phrase!(
                "expected {wanted:?}, but found {found:?}",
                "{wanted:?} 자리에 다른 것이 있습니다: {found:?}"
            )
        }
    }
}
