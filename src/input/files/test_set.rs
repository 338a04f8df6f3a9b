//! Cases from the user's files, folders and zips.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::decode::decode;
use super::listing::{ListedFile, Lister, needs_listing};
use super::read::{display_name, extension, read};
use crate::error::{Error, Result};
use crate::oracle::cases::curated::CURATED;
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::solve;
use crate::oracle::phrase::{Phrase, phrase};
use crate::oracle::text::read_entries;

#[derive(Clone, Debug)]
pub(crate) struct Test {
    /// Its file, with its line if the file has several.
    pub name: String,
    pub case: Case,
}

pub(crate) fn curated_tests() -> impl Iterator<Item = Test> {
    CURATED.iter().map(|(name, case)| Test { name: name.to_string(), case: case.clone() })
}

#[derive(Default)]
pub(crate) struct TestSet {
    pub tests: Vec<Test>,
    /// Stated answers that are wrong, and parts of archives that could not be read.
    pub warnings: Vec<Phrase>,
}

/// A file of inputs, and the file of their answers.
pub(crate) struct TestFile {
    pub input: ListedFile,
    pub answers: Option<ListedFile>,
}

fn could_be_test(path: &Path) -> bool {
    let extension = extension(path);
    ["in", "out", "ans", "a", "sol", "txt", "dat"].contains(&extension.as_str())
        || extension.bytes().all(|byte| byte.is_ascii_digit())
}

/// The word in a name that marks an input, as in `1.in`, `name.in.1`, `input1.txt` and `in/1.txt`.
static INPUT_WORD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(^|[^a-z])in(?:put)?(s?(?:[^a-z]|$))").expect("the pattern is a valid literal")
});

/// The names that the answers to the input `name` may have. All are in lower case.
fn answer_names(name: &str) -> Vec<String> {
    let replaced = |word| {
        let everywhere = INPUT_WORD.replace_all(name, format!("${{1}}{word}${{2}}")).into_owned();
        let at_end = name.strip_suffix(".in").map(|stem| format!("{stem}.{word}"));
        at_end.into_iter().chain([everywhere])
    };
    let appended = ["a", "ans", "out"].map(|extension| format!("{name}.{extension}"));
    let words = ["out", "ans", "output", "answer", "expected", "sol", "a"].into_iter();
    words.flat_map(replaced).chain(appended).filter(|answers| answers != name).collect()
}

/// Calls `visit` on each file that `paths` name or hold, and returns what was left out of them unread.
pub(crate) fn for_each_file(
    paths: &[PathBuf],
    scratch: &Path,
    mut visit: impl FnMut(TestFile) -> Result<()>,
) -> Result<Vec<Phrase>> {
    let mut warnings = Vec::new();
    for path in paths {
        if !needs_listing(path) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let beside = answer_names(&name).into_iter().chain(["OUT", "ANS"].map(|extension| {
                format!("{}.{extension}", path.file_stem().unwrap_or_default().display())
            }));
            let answers = beside
                .map(|name| path.with_file_name(name))
                .find(|file| file != path && file.is_file());
            visit(TestFile {
                input: ListedFile::at(path),
                answers: answers.as_deref().map(ListedFile::at),
            })?;
            continue;
        }
        let mut lister = Lister {
            is_wanted: &could_be_test,
            unwanted: Phrase::default(),
            is_left_out: &|_| false,
            follows_links: true,
            scratch,
            unpacked: Vec::new(),
        };
        let listing = lister.list(path)?;
        let unread = listing.passed_over.into_iter().filter(|(name, reason)| {
            !reason.en.is_empty() && name.file_name().and_then(super::listing::junk).is_none()
        });
        warnings.extend(unread.map(|(name, reason)| {
            Phrase::join([Phrase::verbatim(name.display().to_string()), reason], ": ")
        }));
        let files = pair_up(path, &listing.files);
        if files.is_empty() {
            let path = path.display();
            return Err(Error::Usage(phrase!(
                "{path} holds no test: no .in or .txt file, and none with an answer file beside it",
                "{path}: 테스트가 없습니다. .in 파일도, .txt 파일도, 정답 파일이 딸린 파일도 없습니다"
            )));
        }
        files.into_iter().try_for_each(&mut visit)?;
    }
    Ok(warnings)
}

/// The inputs among `files`: those that have answers or are named as inputs, or failing that every `.txt`.
fn pair_up(root: &Path, files: &[ListedFile]) -> Vec<TestFile> {
    let key = |file: &ListedFile| {
        file.shown.strip_prefix(root).unwrap_or(&file.shown).to_string_lossy().to_lowercase()
    };
    let by_name: HashMap<_, _> = files.iter().map(|file| (key(file), file)).collect();
    let paired = |file: &ListedFile| TestFile {
        input: file.clone(),
        answers: answer_names(&key(file))
            .iter()
            .find_map(|name| by_name.get(name))
            .map(|&found| found.clone()),
    };
    let is_numbered_input = |file: &ListedFile| {
        let name = file.shown.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_answer = ["out", "ans", "a", "sol"].contains(&extension(&file.shown).as_str());
        INPUT_WORD.is_match(&name) && name.contains(|c: char| c.is_ascii_digit()) && !is_answer
    };
    let is_input = |file: &TestFile| {
        file.answers.is_some()
            || extension(&file.input.shown) == "in"
            || is_numbered_input(&file.input)
    };
    let mut inputs: Vec<_> = files.iter().map(paired).filter(is_input).collect();
    if inputs.iter().all(|file| file.answers.is_none() && extension(&file.input.shown) == "txt") {
        inputs = files.iter().filter(|file| extension(&file.shown) == "txt").map(paired).collect();
    }
    inputs
}

impl TestSet {
    pub fn load(paths: &[PathBuf], scratch: &Path) -> Result<Self> {
        let mut set = Self::default();
        let unread = for_each_file(paths, scratch, |file| set.add(&file))?;
        set.warnings.extend(unread);
        Ok(set)
    }

    fn add(&mut self, file: &TestFile) -> Result<()> {
        let name = display_name(&file.input.shown);
        let entries = read_entries(&decode(&read(&file.input.real)?).text, usize::MAX)
            .map_err(|error| Error::Parse { source: name.clone(), error })?;
        self.warnings.extend(entries.iter().filter_map(|entry| {
            let stated = entry.stated_answer?.to_string();
            wrong_answers(&format!("{name}:{}", entry.line), &stated, [&entry.case])
        }));
        self.warnings.extend(file.wrong_answers(entries.iter().map(|entry| &entry.case))?);
        let is_alone = entries.len() == 1;
        let name_of = |line| if is_alone { name.clone() } else { format!("{name}:{line}") };
        self.tests.extend(
            entries.into_iter().map(|entry| Test { name: name_of(entry.line), case: entry.case }),
        );
        Ok(())
    }
}

impl TestFile {
    /// A warning if the file of answers does not hold those of `cases`.
    pub fn wrong_answers<'a>(
        &self,
        cases: impl IntoIterator<Item = &'a Case>,
    ) -> Result<Option<Phrase>> {
        let Some(answers) = &self.answers else { return Ok(None) };
        Ok(wrong_answers(&answers.name(), &decode(&read(&answers.real)?).text, cases))
    }
}

fn wrong_answers<'a>(
    place: &str,
    stated: &str,
    cases: impl IntoIterator<Item = &'a Case>,
) -> Option<Phrase> {
    let right: Vec<_> = cases.into_iter().map(|case| solve(case).second.to_string()).collect();
    let cut =
        |text: &str| text.trim().chars().take(60).collect::<String>().escape_debug().to_string();
    stated.split_whitespace().ne(&right).then(|| {
        let (stated, right) = (cut(stated), cut(&right.join(" ")));
        phrase!(
            "{place}: the stated answer is {stated}, but the right answer is {right}",
            "{place}: 적힌 답은 {stated}인데 정답은 {right}입니다"
        )
    })
}
