//! The spreadsheet and the pages that are written for a class.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::gradebook::Gradebook;
use super::results::Results;
use crate::error::{Error, Result};
use crate::files::container::CONTAINER_EXTENSIONS;
use crate::files::read::{extension, read_file};
use crate::files::write::{portable_name, write};
use crate::language::by_extension;
use crate::oracle::phrase::{Phrase, phrase};
use crate::oracle::store::atomic::inherit_access;
use crate::report::class::{Notice, in_order, spreadsheet};
use crate::report::lang::Lang;
use crate::report::pages;
use crate::session::outputs::Outputs;
use crate::submission::roster::Roster;
use crate::submission::subject::{Student, Submission};

/// All that the reports are made from.
pub(crate) struct JudgedClass<'a> {
    pub results: &'a Results,
    pub roster: &'a Roster,
    /// With the marks filled in.
    pub gradebook: Option<&'a Gradebook>,
    pub notices: &'a [Notice],
}

pub(crate) struct ReportFiles {
    pub table: Option<PathBuf>,
    /// The copy of the gradebook.
    pub import: Option<PathBuf>,
    pub page: Option<PathBuf>,
}

impl ReportFiles {
    pub fn all(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.table, &self.import, &self.page].into_iter().flatten()
    }
}

/// Where the reports go. It is checked before anything is judged.
pub(crate) struct Destinations {
    outputs: Outputs,
    files: ReportFiles,
    /// One for each submission, or none.
    feedback: Vec<PathBuf>,
    /// The pages of students who have left, and the folder that they are moved to.
    left_over: Option<(Vec<PathBuf>, PathBuf)>,
}

impl Destinations {
    pub fn new(outputs: Outputs, files: ReportFiles) -> Result<Self> {
        let mut taken = HashSet::new();
        for path in files.all() {
            if !taken.insert(std::path::absolute(path).unwrap_or_default()) {
                let path = path.display();
                return Err(Error::Usage(phrase!(
                    "two reports are both named {path}",
                    "두 보고서의 파일 이름({path})이 같습니다"
                )));
            }
            outputs.check(path, if Some(path) == files.page.as_ref() { "html" } else { "csv" })?;
        }
        Ok(Self { outputs, files, feedback: Vec::new(), left_over: None })
    }

    pub fn add_feedback(&mut self, folder: &Path, submissions: &[Submission]) -> Result<()> {
        for name in page_names(submissions.iter().map(Submission::name)) {
            let path = folder.join(name);
            self.outputs.check(&path, "html")?;
            self.feedback.push(path);
        }
        Ok(())
    }

    /// Notes the other pages in `folder` that are still as they were written. They are moved below
    /// `out` and not deleted, since they may be another section's.
    pub fn clear_out_feedback(&mut self, folder: &Path, out: &Path) {
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let class_page = self.files.page.as_ref().and_then(|path| path.canonicalize().ok());
        let pages_to_write = HashSet::<_>::from_iter(&self.feedback);
        let is_left_over = |path: &PathBuf| {
            let is_to_be_written =
                pages_to_write.contains(path) || path.canonicalize().ok() == class_page;
            extension(path) == "html" && !is_to_be_written && self.outputs.ledger.is_unchanged(path)
        };
        let pages: Vec<_> = paths.filter(is_left_over).collect();
        self.left_over = (!pages.is_empty()).then(|| (pages, out.join("earlier-pages")));
    }

    /// A report that cannot be written costs only itself. The error is the first one's.
    pub fn write(&self, class: &JudgedClass<'_>, lang: Lang, tell: &dyn Fn(Phrase)) -> Result<()> {
        let (results, mut written) = (class.results, Vec::new());
        if let Some((pages, folder)) = &self.left_over {
            written.push(move_pages(pages, folder).map(tell));
        }
        if let Some(path) = &self.files.table {
            written.push(
                self.outputs
                    .write(path, tell, |file| spreadsheet::write(&results.rows, lang, file)),
            );
        }
        if let (Some(path), Some(gradebook)) = (&self.files.import, class.gradebook) {
            written.push(self.outputs.write(path, tell, |file| gradebook.write(file)));
        }
        if let Some(path) = &self.files.page {
            written
                .push(self.outputs.write(path, tell, |file| write_class_page(class, lang, file)));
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

/// Returns what the user is told.
fn move_pages(pages: &[PathBuf], folder: &Path) -> Result<Phrase> {
    let mut names = Vec::new();
    for page in pages {
        let name = page.file_name().unwrap_or_default();
        // Unlike a rename, this works from one drive to another.
        write(&folder.join(name), &read_file(page)?)?;
        inherit_access(&folder.join(name), page).map_err(|cause| Error::writing(folder, cause))?;
        fs::remove_file(page).map_err(|cause| Error::writing(page, cause))?;
        names.push(name.to_string_lossy());
    }
    names.sort();
    let (folder, names) = (folder.display(), names.join(", "));
    Ok(phrase!(
        "earlier pages of nobody in this class were moved to {folder}: {names}",
        "이 반에 없는 학생의 이전 페이지를 {folder} 폴더로 옮겼습니다: {names}"
    ))
}

fn write_class_page(
    JudgedClass { results, roster, notices, .. }: &JudgedClass<'_>,
    lang: Lang,
    mut file: impl Write,
) -> io::Result<()> {
    let rows = &results.rows;
    let [head, foot] = pages::frame(&pages::class_title(rows, lang), lang);
    file.write_all(head.as_bytes())?;
    pages::write_class_tables(rows, roster, notices, lang, &mut file)?;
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
pub(super) fn without_extension(name: &str) -> &str {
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
