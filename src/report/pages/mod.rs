//! Offline pages, each of which is one file: a game, one solution's report, and a class's.

mod class;
mod feedback;
mod labels;
mod recording;
mod solution;

pub(crate) use class::{class_section, class_title, write_class_tables};
pub(crate) use feedback::feedback;
use labels::labels;
use minijinja::{Environment, Value, context};
pub(crate) use solution::report;

use super::lang::Lang;
use crate::oracle::escape;
use crate::oracle::game::case::Case;
use crate::oracle::phrase::phrase;

fn render(template: &str, values: Value, lang: Lang) -> String {
    // The name's extension turns escaping on.
    let mut environment = Environment::new();
    environment
        .add_template("replay.html", include_str!("replay.html"))
        .expect("the templates are tested");
    environment
        .render_named_str("page.html", template, context! { labels => labels(lang), ..values })
        .expect("the templates are tested")
}

/// What goes before a page's content, and what goes after it.
pub(crate) fn frame(title: &str, lang: Lang) -> [String; 2] {
    let values = context! {
        lang => lang.code(),
        title => escape::line(title),
        style => include_str!("page.css"),
        script => include_str!("page.js"),
    };
    [include_str!("head.html"), include_str!("foot.html")]
        .map(|template| render(template, values.clone(), lang))
}

pub(crate) fn page(title: &str, content: &str, lang: Lang) -> String {
    let [head, foot] = frame(title, lang);
    [&head, content, &foot].concat()
}

/// The page of `trace --html`.
pub(crate) fn game(case: &Case, lang: Lang) -> String {
    let values = context! { input => case.to_string(), recording => recording::recording(case, None, None, lang) };
    page(
        phrase!("Snake replay", "뱀 다시 보기").get(lang),
        &render(include_str!("report.html"), values, lang),
        lang,
    )
}
