//! Which of the files in a folder or a zip are submissions, and whose.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::programs::{guess_language, programs};
use super::subject::{Subject, Submission};
use crate::files::container::{CONTAINER_EXTENSIONS, Container, ContainerKind};
use crate::files::listing::{ListedFile, Listing, junk};
use crate::files::read::{extension, read_file};
use crate::language::syntax::Syntax;
use crate::language::{self, Language, command, companions};
use crate::pattern::pattern;
use crate::phrase::{Phrase, phrase};

#[derive(Default)]
pub(crate) struct Roster {
    pub submissions: Vec<Submission>,
    pub passed_over: Vec<(PathBuf, Phrase)>,
}

/// Whether a file with this name may be a solution or a part of one.
pub(crate) fn may_hold_code(path: &Path) -> bool {
    let extension = extension(path);
    let is_no_extension = !extension.starts_with(|c: char| c.is_ascii_alphabetic());
    is_no_extension
        || [&CONTAINER_EXTENSIONS[..], &["txt", "h", "hpp", "json"]]
            .concat()
            .contains(&extension.as_str())
        || language::by_extension(&extension).is_some()
        || command::advice(&extension, path).is_some()
}

enum Role {
    /// It reads an input or has a `main`.
    Program,
    /// It is in a language that is known, but starts nothing by itself.
    Fragment,
    PassedOver(Phrase),
}

/// What a file is, and the real paths of the files that it refers to.
fn examine(
    subject: &Subject,
    file: &ListedFile,
    only: Option<&'static dyn Language>,
) -> (Role, Vec<PathBuf>) {
    let container = match read_file(&file.real).and_then(|bytes| Container::new(file.name(), bytes))
    {
        Ok(container) => container,
        // Judging it reports the cause.
        Err(_)
            if extension(&file.shown) == "ipynb"
                || language::by_extension(&extension(&file.shown)).is_some() =>
        {
            return (Role::Program, Vec::new());
        }
        Err(error) => return (Role::PassedOver(error.message()), Vec::new()),
    };
    if container.kind == ContainerKind::Source {
        let block = &container.blocks[0];
        let named = language::called(&block.tag)
            .or_else(|| block.tag.is_empty().then(|| guess_language(&block.text))?);
        let reason =
            match (named, only) {
                (None, _) => Some(command::advice(&block.tag, &file.shown).unwrap_or_else(|| {
                    phrase!("it holds no solution", "풀이가 들어 있지 않습니다")
                })),
                (Some(named), Some(only))
                    if named.profile().extensions != only.profile().extensions =>
                {
                    Some(phrase!(
                        "it is in another language than --language",
                        "--language와 다른 언어입니다"
                    ))
                }
                _ => None,
            };
        if let Some(reason) = reason {
            return (Role::PassedOver(reason), Vec::new());
        }
    }
    let Ok(mut found) = programs(container, None, only) else {
        return (
            Role::PassedOver(phrase!("it holds no solution", "풀이가 들어 있지 않습니다")),
            Vec::new(),
        );
    };
    let last = found.swap_remove(found.len() - 1);
    let syntax = Syntax::parse(last.language.profile().grammar, last.excerpt.text.clone());
    let is_program = last.language.is_program(&syntax);
    let folder =
        subject.folder().filter(|_| is_program || last.language.imports(&syntax).is_some());
    let parts: Vec<_> = folder
        .iter()
        .flat_map(|folder| {
            companions(last.language, &syntax, folder)
                .into_iter()
                .map(|(path, _)| folder.join(path))
        })
        .collect();

    let is_named_as_test =
        pattern(r"(?i)^(conf)?tests?([_.-]|[A-Z]).|[_.-](tests?|spec)\.|(?-i:Tests?)\.")
            .is_match(&file.shown.file_name().unwrap_or_default().to_string_lossy());
    let uses_test_tools = syntax.mentions(&[
        "unittest",
        "pytest",
        "junit",
        "subprocess",
        "describe",
        "TEST",
        "testing",
        "assertEquals",
    ]);
    let is_in_test_folder = file
        .shown
        .parent()
        .is_some_and(|folder| folder.ends_with("tests") || folder.ends_with("test"));
    if (is_named_as_test || is_in_test_folder)
        && (uses_test_tools || !is_program && syntax.mentions(&["assert", "import", "require"]))
    {
        return (
            Role::PassedOver(phrase!("it is a test of a solution", "풀이를 시험하는 코드입니다")),
            Vec::new(),
        );
    }
    (if is_program || !parts.is_empty() { Role::Program } else { Role::Fragment }, parts)
}

/// The subjects that stand by themselves, each with whether it is a whole program.
fn sift(
    subjects: Vec<Subject>,
    only: Option<&'static dyn Language>,
    passed_over: &mut Vec<(PathBuf, Phrase)>,
) -> Vec<(Subject, bool)> {
    let (mut examined, mut users) = (Vec::new(), BTreeMap::new());
    for subject in subjects {
        let Subject::File { file, .. } = &subject else { continue };
        let (role, parts) = examine(&subject, file, only);
        let real = std::path::absolute(&file.real).unwrap_or_default();
        // Of two files that refer to each other, the first stays a submission.
        let user = users.get(&real).map(|(_, user): &(String, PathBuf)| user.clone());
        users.extend(
            parts
                .into_iter()
                .filter(|part| Some(part) != user.as_ref())
                .map(|part| (part, (file.name(), real.clone()))),
        );
        examined.push((file.shown.clone(), real, role, subject));
    }
    let mut kept = Vec::new();
    for (shown, real, role, subject) in examined {
        let is_package_marker = shown.file_stem().is_some_and(|stem| stem == "__init__");
        match (role, users.get(&real)) {
            (_, Some((user, _))) => {
                passed_over.push((shown, phrase!("it is a part of {user}", "{user}의 일부입니다")))
            }
            (Role::PassedOver(reason), None) => passed_over.push((shown, reason)),
            (Role::Fragment, None) if is_package_marker => passed_over
                .push((shown, phrase!("it only marks a package", "패키지 표시용 파일입니다"))),
            (role, None) => kept.push((subject, matches!(role, Role::Program))),
        }
    }
    kept
}

impl Roster {
    /// One submission for each program.
    pub fn by_file(listing: Listing, only: Option<&'static dyn Language>) -> Self {
        let mut passed_over = listing.passed_over;
        let subjects = listing
            .files
            .into_iter()
            .map(|file| Subject::File { file, has_own_folder: true })
            .collect();
        let kept = sift(subjects, only, &mut passed_over).into_iter();
        Self {
            submissions: kept
                .map(|(subject, _)| Submission { student: None, subjects: vec![subject] })
                .collect(),
            passed_over,
        }
    }

    /// One submission for each entry of `root`, whatever it holds.
    pub fn by_student(root: &Path, listing: Listing, only: Option<&'static dyn Language>) -> Self {
        let entry_of =
            |path: &Path| path.strip_prefix(root).ok()?.iter().next().map(OsString::from);
        let is_output = |entry: &OsString| {
            listing.passed_over.iter().any(|(path, reason)| {
                *path == root.join(entry) && Some(reason) == junk("venv".as_ref()).as_ref()
            })
        };
        let paths = listing
            .files
            .iter()
            .map(|file| &file.shown)
            .chain(&listing.folders)
            .chain(listing.passed_over.iter().map(|(path, _)| path));
        let entries: BTreeSet<_> = paths.filter_map(|path| entry_of(path)).collect();
        let mut files: BTreeMap<_, Vec<Subject>> = entries
            .into_iter()
            .filter(|entry| junk(entry).is_none() && !is_output(entry))
            .map(|entry| (entry, Vec::new()))
            .collect();
        for file in listing.files {
            let has_own_folder = file.shown.parent() != Some(root);
            if let Some(own) = entry_of(&file.shown).and_then(|entry| files.get_mut(&entry)) {
                own.push(Subject::File { file, has_own_folder });
            }
        }

        let mut roster = Self { submissions: Vec::new(), passed_over: listing.passed_over };
        let names_the_problem = pattern("(?i)3190|snake|뱀|main|sol");
        for (entry, subjects) in files {
            let mut kept = sift(subjects, only, &mut roster.passed_over);
            kept.sort_by_key(|(subject, is_program)| {
                let name = PathBuf::from(subject.name());
                let is_post = ["md", "markdown"].contains(&extension(&name).as_str());
                (
                    !is_program,
                    is_post,
                    !names_the_problem
                        .is_match(&name.file_name().unwrap_or_default().to_string_lossy()),
                )
            });
            let mut subjects: Vec<_> = kept.into_iter().map(|(subject, _)| subject).collect();
            if subjects.is_empty() {
                subjects.push(Subject::Nothing(
                    root.join(&entry),
                    roster.why_nothing(&root.join(&entry)),
                ));
            }
            roster.submissions.push(Submission {
                student: Some(entry.to_string_lossy().nfc().collect()),
                subjects,
            });
        }
        roster
    }

    fn why_nothing(&self, entry: &Path) -> Phrase {
        const MOST_SHOWN: usize = 3;
        let own = self.passed_over.iter().filter(|(path, _)| path.starts_with(entry));
        let reasons: Vec<_> = own
            .take(MOST_SHOWN)
            .map(|(path, reason)| {
                Phrase::join(
                    [
                        Phrase::verbatim(path.file_name().unwrap_or_default().to_string_lossy()),
                        reason.clone(),
                    ],
                    ": ",
                )
            })
            .collect();
        let reasons = if reasons.is_empty() {
            phrase!("it is empty", "비어 있습니다")
        } else {
            Phrase::join(reasons, "; ")
        };
        let entry = entry.display();
        phrase!(
            "{entry} holds nothing to judge ({reasons})",
            "{entry}: 채점할 것이 없습니다({reasons})",
            reasons = reasons
        )
    }

    /// Adds `other`, but no file twice.
    pub fn extend(&mut self, other: Self) {
        let name = |submission: &Submission| submission.subjects[0].name();
        let mut seen: HashSet<_> = self.submissions.iter().map(name).collect();
        self.submissions.extend(
            other
                .submissions
                .into_iter()
                .filter(|submission| submission.student.is_some() || seen.insert(name(submission))),
        );
        self.passed_over.extend(other.passed_over);
    }
}
