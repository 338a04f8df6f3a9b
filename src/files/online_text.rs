//! Code that a student pasted into a course system's editor, which hands it on as a web page.

use html5gum::{DefaultEmitter, Token, Tokenizer};

/// Elements that hold none of the student's text. Canvas puts the task's title in the `h1`.
const HEADINGS: &[&str] = &["title", "style", "script", "h1"];
/// Elements that stand on lines of their own.
const PARAGRAPHS: &[&str] = &["p", "div", "pre", "li", "tr", "h2", "h3", "h4", "h5", "h6"];

/// Moodle calls the page `onlinetext.html`, and Canvas ends its name with `_text.html`.
pub(crate) fn is_online_text(name: &str) -> bool {
    name.ends_with("onlinetext.html") || name.ends_with("_text.html")
}

/// Each piece that the student marked as code, or else all of the text as one piece.
///
/// Unlike a browser, this keeps every space, since Python's indentation is made of them.
pub(super) fn pasted_code(page: &str) -> Vec<String> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let (mut text, mut marked) = (String::new(), Vec::new());
    let (mut is_in_heading, mut code_start) = (false, None);
    for token in Tokenizer::new_with_emitter(page, emitter).flatten() {
        let (element, opens) = match token {
            Token::StartTag(tag) => (tag.name, true),
            Token::EndTag(tag) => (tag.name, false),
            Token::String(piece) if !is_in_heading => {
                let piece = String::from_utf8_lossy(&piece).replace('\u{a0}', " ");
                // Outside marked code, editors write a line feed after a tag that ended the line.
                let has_ended_line = code_start.is_none() && text.ends_with('\n');
                text += match piece.strip_prefix('\n') {
                    Some(rest) if has_ended_line => rest,
                    _ => &piece,
                };
                continue;
            }
            _ => continue,
        };
        let element = &*String::from_utf8_lossy(&element);
        if HEADINGS.contains(&element) {
            is_in_heading = opens;
        }
        if element == "br" || PARAGRAPHS.contains(&element) && !text.ends_with('\n') {
            text.push('\n');
        }
        if element == "pre" && opens {
            code_start = Some(text.len());
        } else if element == "pre" {
            marked.extend(code_start.take().map(|start| text[start..].to_owned()));
        }
    }
    if marked.is_empty() {
        marked.push(text);
    }
    marked.iter().map(|code| without_margin(code)).collect()
}

/// The page's own layout leaves blank lines round the code.
fn without_margin(code: &str) -> String {
    let lines = code.trim_end().lines().skip_while(|line| line.trim().is_empty());
    lines.map(|line| format!("{line}\n")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_editors_markup_gives_the_same_code() {
        for body in [
            "<p>if a &lt; b:<br>&nbsp; &nbsp; c = &quot;뱀&quot;</p>",
            "<p>if a &lt; b:<br />\r\n    c = \"뱀\"</p>",
            "<p>if a &lt; b:</p>\n<p>&nbsp;&nbsp;&nbsp;&nbsp;c = \"뱀\"</p>",
            "<div><div><span>if</span> a &lt; b:</div><div>    c = \"뱀\"</div></div>",
            "<p>Mine:</p><pre><code>if a &lt; b:\n    c = \"뱀\"</code></pre><p>Bye</p>",
        ] {
            let page = format!("<title>A</title>\n<h1>Snake: A</h1>\n<div>\n  {body}\n</div>");
            assert_eq!(pasted_code(&page), ["if a < b:\n    c = \"뱀\"\n"], "{body}");
        }
    }

    #[test]
    fn pieces_that_are_marked_as_code_stay_apart() {
        assert_eq!(pasted_code("<pre>a\n\nb</pre>and<pre>c</pre>"), ["a\n\nb\n", "c\n"]);
    }
}
