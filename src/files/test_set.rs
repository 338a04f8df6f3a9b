//! Cases from the user's files, folders and zips.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use alphanumeric_sort::compare_path;

use super::decode::decode;
use super::export::is_written_beside_tests;
use super::listing::{ListedFile, Lister, Listing, is_systems_own, junk, needs_listing};
use super::read::{display_name, extension, read, read_file};
use crate::error::{Error, Result};
use crate::oracle::cases::curated::CURATED;
use crate::oracle::game::adviser;
use crate::oracle::game::case::Case;
use crate::oracle::pattern::pattern;
use crate::oracle::phrase::{Phrase, phrase};
use crate::oracle::text::{Entry, read_entries};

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
    /// Stated answers that are wrong, and files that were left out.
    pub warnings: Vec<Phrase>,
}

/// A file of inputs, and the file of their answers.
pub(crate) struct TestFile {
    pub input: ListedFile,
    pub answers: Option<ListedFile>,
}

/// What folders and zips hold besides tests, each with its name and the reason.
#[derive(Default)]
pub(crate) struct LeftOut {
    /// Such as a damaged archive.
    pub unreadable: Vec<Phrase>,
    pub not_tests: Vec<Phrase>,
}

fn is_named_as_answer(path: &Path) -> bool {
    ["out", "ans", "a", "sol"].contains(&extension(path).as_str())
}

fn could_be_test(path: &Path) -> bool {
    let extension = extension(path);
    ["in", "txt", "dat"].contains(&extension.as_str())
        || is_named_as_answer(path)
        || extension.bytes().all(|byte| byte.is_ascii_digit())
}

/// The word in a name that marks an input, as in `1.in`, `name.in.1`, `input1.txt` and `in/1.txt`.
const INPUT_WORD: &str = r"(^|[^a-z])in(?:put)?(s?(?:[^a-z]|$))";

/// The names that the answers to the input `name` may have. All are in lower case.
fn answer_names(name: &str) -> Vec<String> {
    let replaced = |word| {
        let everywhere =
            pattern(INPUT_WORD).replace_all(name, format!("${{1}}{word}${{2}}")).into_owned();
        let at_end = name.strip_suffix(".in").map(|stem| format!("{stem}.{word}"));
        at_end.into_iter().chain([everywhere])
    };
    let appended = ["a", "ans", "out"].map(|extension| format!("{name}.{extension}"));
    let words = ["out", "ans", "output", "answer", "expected", "sol", "a"].into_iter();
    words.flat_map(replaced).chain(appended).filter(|answers| answers != name).collect()
}

/// Calls `visit` on each file that `paths` name or hold, and returns what was left out of them.
pub(crate) fn for_each_file(
    paths: &[PathBuf],
    scratch: &Path,
    mut visit: impl FnMut(TestFile) -> Result<()>,
) -> Result<LeftOut> {
    let mut left_out = LeftOut::default();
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
            unwanted: not_named_as_a_test(),
            is_left_out: &|_| false,
            follows_links: true,
            scratch,
            unpacked: Vec::new(),
        };
        let listing = lister.list(path)?;
        let files = tests_among(path, listing, &mut left_out);
        if files.is_empty() {
            let path = path.display();
            return Err(Error::Usage(phrase!(
                "{path} holds no test: no .in or .txt file, and none with an answer file beside it",
                "{path}: 테스트가 없습니다. .in 파일도, .txt 파일도, 정답 파일이 딸린 파일도 없습니다"
            )));
        }
        files.into_iter().try_for_each(&mut visit)?;
    }
    Ok(left_out)
}

fn not_named_as_a_test() -> Phrase {
    phrase!(
        "its name is not that of a test; if it is one, rename it to end with .in",
        "테스트 파일의 이름이 아닙니다. 테스트라면 이름이 .in으로 끝나게 바꾸세요"
    )
}

/// The files that are named as inputs, and any other that holds cases. Each file that is neither
/// an input nor its answers is added to `left_out`.
fn tests_among(root: &Path, listing: Listing, left_out: &mut LeftOut) -> Vec<TestFile> {
    let mut tests = pair_up(root, &listing.files);
    let paired = tests.iter().flat_map(|test| test.answers.iter().chain([&test.input]));
    let paired: HashSet<_> = paired.map(|file| file.shown.clone()).collect();
    let mut leave_out = |path: &Path, why: Error| {
        if !is_systems_own(path) && !is_written_beside_tests(path) {
            let why = why.message();
            left_out.not_tests.push(phrase!("not read: {why}", "읽지 않음: {why}", why = why));
        }
    };
    for input in listing.files.into_iter().filter(|file| !paired.contains(&file.shown)) {
        match read_file(&input.real).and_then(|bytes| entries_in(&input, &bytes)) {
            Ok(_) => tests.push(TestFile { input, answers: None }),
            Err(_) if is_named_as_answer(&input.shown) => {
                let reason = phrase!(
                    "no input takes its answers from it",
                    "어느 입력의 정답 파일로도 쓰이지 않습니다"
                );
                leave_out(&input.shown, Error::refusing(&input.shown, reason));
            }
            Err(error) => leave_out(&input.shown, error),
        }
    }
    for (path, reason) in listing.passed_over {
        if listing.unwanted.contains(&path) || path.file_name().and_then(junk).is_some() {
            leave_out(&path, Error::refusing(&path, reason));
        } else {
            left_out.unreadable.push(Error::refusing(&path, reason).message());
        }
    }
    // 2.in comes before 10.in.
    tests.sort_by(|one, other| compare_path(&one.input.shown, &other.input.shown));
    tests
}

fn entries_in(file: &ListedFile, bytes: &[u8]) -> Result<Vec<Entry>> {
    read_entries(&decode(bytes).text, usize::MAX)
        .map_err(|error| Error::Parse { source: display_name(&file.shown), error })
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
        let is_answer = is_named_as_answer(&file.shown);
        pattern(INPUT_WORD).is_match(&name)
            && name.contains(|c: char| c.is_ascii_digit())
            && !is_answer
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
        let left_out = for_each_file(paths, scratch, |file| set.add(&file))?;
        set.warnings.extend(left_out.unreadable.into_iter().chain(left_out.not_tests));
        Ok(set)
    }

    fn add(&mut self, file: &TestFile) -> Result<()> {
        let name = display_name(&file.input.shown);
        let entries = entries_in(&file.input, &read(&file.input.real)?)?;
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
    let right: Vec<_> =
        cases.into_iter().map(|case| adviser::outcome(case).second.to_string()).collect();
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
