//! Whether a file is a program, a part of one, or neither.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::programs::{are_alike, guess_language, parse, programs};
use super::subject::Subject;
use crate::files::archive::other_format;
use crate::files::container::{Block, CONTAINER_EXTENSIONS, Container, ContainerKind, tag_of};
use crate::files::folder::Owner;
use crate::files::listing::ListedFile;
use crate::files::online_text::is_online_text;
use crate::files::read::{extension, read_file};
use crate::language::syntax::Syntax;
use crate::language::{self, Language, command, companions};
use crate::oracle::pattern::pattern;
use crate::oracle::phrase::{Phrase, phrase};

const TEST_TOOLS: &[&str] =
    &["unittest", "pytest", "junit", "subprocess", "describe", "TEST", "testing", "assertEquals"];

/// Whether a file with this name may be a solution or a part of one.
pub(super) fn may_hold_code(path: &Path) -> bool {
    if other_format(path).is_some() {
        return false;
    }
    let extension = extension(path);
    let is_no_extension = !extension.starts_with(|c: char| c.is_ascii_alphabetic());
    is_no_extension
        || is_online_text(&path.to_string_lossy())
        || [&CONTAINER_EXTENSIONS[..], &["txt", "h", "hpp", "json"]]
            .concat()
            .contains(&extension.as_str())
        || language::by_extension(&extension).is_some()
        || command::advice(&extension, path).is_some()
}

/// How much claim a file has to be its author's program. More is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    Post,
    Fragment,
    Program,
}

/// Whether its name is that of a source file or a notebook, in any language.
pub(super) fn is_named_as_source(path: &Path) -> bool {
    let tag = tag_of(path, "");
    tag == "ipynb"
        || language::by_extension(&tag).is_some()
        || command::advice(&tag, path).is_some()
}

enum Role {
    /// It may be a whole attempt. It uses these other files, by their real paths.
    Program(Vec<PathBuf>),
    /// It is in a language that is known, but starts nothing by itself.
    Fragment,
    /// Text with a program in it.
    Post,
    PassedOver(Phrase),
}

fn no_solution() -> Phrase {
    phrase!("it holds no solution", "풀이가 들어 있지 않습니다")
}

fn role_of(subject: &Subject, file: &ListedFile, only: Option<&'static dyn Language>) -> Role {
    let ending = extension(&file.shown);
    let container = match read_file(&file.real).and_then(|bytes| Container::new(file.name(), bytes))
    {
        Ok(container) => container,
        // It stays a program, so that its row says why it cannot be read.
        Err(_) if ending == "ipynb" || language::by_extension(&ending).is_some() => {
            return Role::Program(Vec::new());
        }
        Err(error) => return Role::PassedOver(error.message()),
    };
    if container.kind == ContainerKind::Source
        && let Some(reason) = wrong_language(&container.blocks[0], &file.shown, only)
    {
        return Role::PassedOver(reason);
    }
    let Some(last) = programs(container, None, only).unwrap_or_default().pop() else {
        return Role::PassedOver(no_solution());
    };
    if last.excerpt.container.kind == ContainerKind::Post {
        return Role::Post;
    }
    let syntax = parse(last.language, &last.excerpt.text);
    let is_program = last.language.is_program(&syntax);
    if is_a_test(&file.shown, &syntax, is_program) {
        return Role::PassedOver(phrase!(
            "it is a test of a solution",
            "풀이를 시험하는 코드입니다"
        ));
    }

    let mut parts = Vec::new();
    let may_have_parts = is_program || last.language.imports(&syntax).is_some();
    if may_have_parts && let Some(folder) = subject.folder() {
        parts.extend(
            companions(last.language, &syntax, &folder)
                .iter()
                .map(|(path, _)| folder.path.join(path)),
        );
    }
    if is_program || !parts.is_empty() {
        return Role::Program(parts);
    }
    if file.shown.file_stem().is_some_and(|stem| stem == "__init__") {
        return Role::PassedOver(phrase!("it only marks a package", "패키지 표시용 파일입니다"));
    }
    // An attempt may be broken before it reads its input, or print an answer without reading it.
    let may_be_an_attempt = !syntax.is_well_formed || syntax.top_level_calls().next().is_some();
    if may_be_an_attempt { Role::Program(parts) } else { Role::Fragment }
}

fn wrong_language(source: &Block, path: &Path, only: Option<&dyn Language>) -> Option<Phrase> {
    let named = if source.tag.is_empty() {
        guess_language(&source.text)
    } else {
        language::called(&source.tag)
    };
    match (named, only) {
        (None, _) => Some(command::advice(&source.tag, path).unwrap_or_else(no_solution)),
        (Some(named), Some(only)) if !are_alike(named, only) => Some(phrase!(
            "it is in another language than --language",
            "--language와 다른 언어입니다"
        )),
        _ => None,
    }
}

fn is_a_test(path: &Path, syntax: &Syntax, is_program: bool) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_named_as_test =
        pattern(r"(?i)^(conf)?tests?([_.-]|[A-Z]).|[_.-](tests?|spec)\.|(?-i:Tests?)\.")
            .is_match(&name);
    let is_in_test_folder =
        path.parent().is_some_and(|folder| folder.ends_with("tests") || folder.ends_with("test"));
    let checks_other_code = !is_program && syntax.mentions(&["assert", "import", "require"]);
    (is_named_as_test || is_in_test_folder) && (syntax.mentions(TEST_TOOLS) || checks_other_code)
}

/// Whether the files are one program that is split over several of them.
pub(super) fn are_one_program(files: &[ListedFile], only: Option<&'static dyn Language>) -> bool {
    let mut programs = files.iter().filter_map(|file| {
        let subject = Subject::File { file: file.clone(), neighbours: Some(Owner::Student) };
        match role_of(&subject, file, only) {
            Role::Program(parts) => Some(parts),
            Role::Post => Some(Vec::new()),
            Role::Fragment | Role::PassedOver(_) => None,
        }
    });
    programs.next().is_some_and(|parts| !parts.is_empty()) && programs.next().is_none()
}

struct Examined {
    subject: Subject,
    file: ListedFile,
    role: Role,
}

/// The subjects that stand by themselves.
pub(super) fn sift(
    subjects: Vec<Subject>,
    only: Option<&'static dyn Language>,
    passed_over: &mut Vec<(PathBuf, Phrase)>,
) -> Vec<(Subject, Standing)> {
    let real = |file: &ListedFile| std::path::absolute(&file.real).unwrap_or_default();
    let mut examined = Vec::new();
    let mut users: BTreeMap<PathBuf, ListedFile> = BTreeMap::new();
    for subject in subjects {
        let Subject::File { file, .. } = subject.clone() else { continue };
        let role = role_of(&subject, &file, only);
        if let Role::Program(parts) = &role {
            // Of two files that refer to each other, the first stays a submission.
            let own_user = users.get(&real(&file)).map(real);
            for part in parts.iter().filter(|&part| Some(part) != own_user.as_ref()) {
                users.insert(part.clone(), file.clone());
            }
        }
        examined.push(Examined { subject, file, role });
    }

    let mut kept = Vec::new();
    for Examined { subject, file, role } in examined {
        let reason = match (role, users.get(&real(&file)).map(ListedFile::name)) {
            (_, Some(user)) => phrase!("it is a part of {user}", "{user}의 일부입니다"),
            (Role::PassedOver(reason), None) => reason,
            (role, None) => {
                let standing = match role {
                    Role::Program(_) => Standing::Program,
                    Role::Post => Standing::Post,
                    _ => Standing::Fragment,
                };
                kept.push((subject, standing));
                continue;
            }
        };
        passed_over.push((file.shown, reason));
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn helpers_tests_and_data_are_passed_over_with_their_reasons() {
        let folder = tempfile::tempdir().unwrap();
        let mut subjects = Vec::new();
        for (name, text) in [
            ("__init__.py", ""),
            ("input.txt", "2 0 1 1 D"),
            ("main.py", "import util\nprint(util.f(input()))"),
            ("nine.py", "print(9)"),
            ("notes.py", "x = 1"),
            ("test_main.py", "import pytest"),
            ("util.py", "def f(n): return n"),
        ] {
            let path = folder.path().join(name);
            std::fs::write(&path, text).unwrap();
            let file = ListedFile { shown: name.into(), ..ListedFile::at(&path) };
            subjects.push(Subject::File { file, neighbours: Some(Owner::Unknown) });
        }
        let mut passed_over = Vec::new();
        let kept = sift(subjects, None, &mut passed_over);
        let kept: Vec<_> =
            kept.iter().map(|(subject, standing)| (subject.name(), *standing)).collect();
        assert_eq!(
            kept,
            [
                ("main.py".to_owned(), Standing::Program),
                ("nine.py".to_owned(), Standing::Program),
                ("notes.py".to_owned(), Standing::Fragment)
            ]
        );
        assert_eq!(
            Vec::from_iter(passed_over.iter().map(|(path, why)| format!(
                "{}: {}",
                path.display(),
                why.en
            ))),
            [
                "__init__.py: it only marks a package",
                "input.txt: it holds no solution",
                "test_main.py: it is a test of a solution",
                "util.py: it is a part of main.py",
            ]
        );
    }
}
