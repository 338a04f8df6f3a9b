//! The problem in our own words, for `rules` and for packages. Each language has one text.

use pulldown_cmark::{Event, HeadingLevel, Parser, Tag, TagEnd};

use crate::oracle::cases::families::Bounds;
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::answer;
use crate::oracle::phrase::{Phrase, phrase};

/// Markdown, which also reads well as plain text.
pub(crate) fn markdown<'a>(bounds: &Bounds, samples: impl IntoIterator<Item = &'a Case>) -> Phrase {
    let mut parts = vec![without_samples(bounds)];
    for (case, number) in samples.into_iter().zip(1..) {
        let answer = answer(case);
        parts.push(phrase!(
            "## Sample input {number}\n\n```\n{case}```\n\n## Sample output {number}\n\n```\n{answer}\n```\n",
            "## 예제 입력 {number}\n\n```\n{case}```\n\n## 예제 출력 {number}\n\n```\n{answer}\n```\n"
        ));
    }
    Phrase::join(parts, "\n")
}

/// It has no samples, since problemtools adds those of the package.
pub(super) fn latex(bounds: &Bounds) -> Phrase {
    let Phrase { en, ko } = without_samples(bounds);
    Phrase { en: to_latex(&en), ko: to_latex(&ko) }
}

fn without_samples(bounds: &Bounds) -> Phrase {
    let with_bounds = |template: &str| {
        let mut text = template.to_owned();
        for (name, range) in [("N", &bounds.side), ("K", &bounds.apples), ("L", &bounds.turns)] {
            let limits = format!("{} ≤ {name} ≤ {}", range.start(), range.end());
            text = text.replace(&format!("BOUNDS OF {name}"), &limits);
        }
        text
    };
    Phrase {
        en: with_bounds(include_str!("problem.en.md")),
        ko: with_bounds(include_str!("problem.ko.md")),
    }
}

/// Knows only the Markdown that the two texts use.
fn to_latex(markdown: &str) -> String {
    let mut latex = String::new();
    for event in Parser::new(markdown) {
        latex += match event {
            Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }) => r"\problemname{".into(),
            Event::Start(Tag::Heading { .. }) => r"\section*{".into(),
            Event::End(TagEnd::Heading(_)) => "}\n\n".into(),
            Event::Start(Tag::List(Some(_))) => "\\begin{enumerate}\n".into(),
            Event::End(TagEnd::List(true)) => "\\end{enumerate}\n\n".into(),
            Event::Start(Tag::List(None)) => "\\begin{itemize}\n".into(),
            Event::End(TagEnd::List(false)) => "\\end{itemize}\n\n".into(),
            Event::Start(Tag::Item) => r"\item ".into(),
            Event::End(TagEnd::Item) | Event::SoftBreak => "\n".into(),
            Event::Start(Tag::Paragraph) => String::new(),
            Event::End(TagEnd::Paragraph) => "\n\n".into(),
            Event::Code(code) => format!(r"\texttt{{{code}}}"),
            Event::Text(text) => text.replace('≤', r"$\le$"),
            other => unreachable!("the statement has {other:?}"),
        }
        .as_str();
    }
    latex
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markdown_becomes_latex() {
        assert_eq!(
            to_latex("# A\n\nb\n`c`\n\n1. d\n\n## E\n\n- 1 ≤ X\n"),
            "\\problemname{A}\n\nb\n\\texttt{c}\n\n\\begin{enumerate}\n\\item d\n\\end{enumerate}\n\n\
             \\section*{E}\n\n\\begin{itemize}\n\\item 1 $\\le$ X\n\\end{itemize}\n\n"
        );
    }

    #[test]
    fn both_texts_state_the_bounds_and_need_no_escape_in_latex() {
        let bounds = Bounds { side: 3..=7, ..Bounds::FULL };
        let (text, latex) = (without_samples(&bounds), latex(&bounds));
        for (text, latex) in [(text.en, latex.en), (text.ko, latex.ko)] {
            assert!(latex.contains(r"3 $\le$ N $\le$ 7") && latex.contains(r"0 $\le$ K $\le$ 100"));
            assert!(!text.contains(['%', '&', '_', '$', '{', '}', '~', '^', '\\']));
            assert!(!latex.contains('#'));
        }
    }
}
