//! The spreadsheet and the pages that are written for a class.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::results::Results;
use crate::error::{Error, Result};
use crate::input::files::container::CONTAINER_EXTENSIONS;
use crate::input::files::read::extension;
use crate::input::files::write::portable_name;
use crate::input::submission::roster::Roster;
use crate::input::submission::subject::{Student, Submission};
use crate::judge::session::outputs::Outputs;
use crate::language::by_extension;
use crate::oracle::phrase::{Phrase, phrase};
use crate::report::class::{Notice, in_order, spreadsheet};
use crate::report::lang::Lang;
use crate::report::pages;

/// Where the reports go. It is checked before anything is judged.
pub(crate) struct Destinations {
    outputs: Outputs,
    spreadsheet: Option<PathBuf>,
    class_page: Option<PathBuf>,
    /// One for each submission, or none.
    feedback: Vec<PathBuf>,
}

impl Destinations {
    pub fn new(
        outputs: Outputs,
        spreadsheet: Option<PathBuf>,
        class_page: Option<PathBuf>,
    ) -> Result<Self> {
        if let Some(path) = &spreadsheet {
            if spreadsheet == class_page {
                let path = path.display();
                return Err(Error::Usage(phrase!(
                    "--csv and --html both name {path}",
                    "--csv와 --html이 같은 파일({path})입니다"
                )));
            }
            outputs.check(path, "csv")?;
        }
        if let Some(path) = &class_page {
            outputs.check(path, "html")?;
        }
        Ok(Self { outputs, spreadsheet, class_page, feedback: Vec::new() })
    }

    pub fn add_feedback(&mut self, folder: &Path, submissions: &[Submission]) -> Result<()> {
        for name in page_names(submissions.iter().map(Submission::name)) {
            let path = folder.join(name);
            self.outputs.check(&path, "html")?;
            self.feedback.push(path);
        }
        Ok(())
    }

    /// A report that cannot be written costs only itself. The error is the first one's.
    pub fn write(
        &self,
        results: &Results,
        roster: &Roster,
        notices: &[Notice],
        lang: Lang,
        tell: &dyn Fn(Phrase),
    ) -> Result<()> {
        let mut written = Vec::new();
        if let Some(path) = &self.spreadsheet {
            written.push(
                self.outputs
                    .write(path, tell, |file| spreadsheet::write(&results.rows, lang, file)),
            );
        }
        if let Some(path) = &self.class_page {
            written.push(
                self.outputs.write(path, tell, |file| {
                    write_class_page(results, roster, notices, lang, file)
                }),
            );
        }
        for (index, (path, row)) in self.feedback.iter().zip(&results.rows).enumerate() {
            written.push(self.outputs.write(path, tell, |file| {
                let title = row.student.as_ref().map_or(&*row.file, Student::name);
                let page = pages::page(title, &results.feedback(index)?, lang);
                file.write_all(page.as_bytes())
            }));
        }
        written.into_iter().collect()
    }
}

fn write_class_page(
    results: &Results,
    roster: &Roster,
    notices: &[Notice],
    lang: Lang,
    mut file: impl Write,
) -> io::Result<()> {
    let rows = &results.rows;
    let [head, foot] = pages::frame(&pages::class_title(rows, lang), lang);
    write!(file, "{head}{}", pages::class_tables(rows, roster, notices, lang))?;
    for (index, row) in in_order(rows) {
        let section = pages::class_section(index + 1, row, &results.page(index)?, lang);
        file.write_all(section.as_bytes())?;
    }
    file.write_all(foot.as_bytes())
}

/// A page for each student or file, named after it. No two get one name on any system.
fn page_names(names: impl Iterator<Item = String>) -> Vec<String> {
    let (mut pages, mut taken) = (Vec::new(), HashSet::new());
    for name in names {
        let numbered = (2..).map(|copy| format!("{name}-{copy}"));
        for choice in
            [without_extension(&name).to_owned(), name.clone()].into_iter().chain(numbered)
        {
            let choice = portable_name(choice.trim_start_matches(['.', '/']));
            if taken.insert(choice.to_lowercase()) {
                pages.push(format!("{choice}.html"));
                break;
            }
        }
    }
    pages
}

/// A dot in a student's name starts no extension.
fn without_extension(name: &str) -> &str {
    let ending = extension(Path::new(name));
    let is_file = ending == "zip"
        || CONTAINER_EXTENSIONS.contains(&ending.as_str())
        || by_extension(&ending).is_some();
    match name.rsplit_once('.') {
        Some((stem, _)) if is_file => stem,
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_pages_get_one_name_on_any_system() {
        let names = ["a.py", "A.c", "a.py", "a.py", "j.doe", "b.zip", "c.md", "../x/con.py"];
        assert_eq!(
            page_names(names.into_iter().map(String::from)).join(" "),
            "a.html A.c.html a.py.html a.py-2.html j.doe.html b.html c.html x_con.html"
        );
    }
}
