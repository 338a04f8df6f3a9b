//! Test sets for other judges: listed cases, then generated ones.

pub(crate) mod target;

use std::path::Path;

use include_dir::{Dir, include_dir};

use super::read::extension;
use super::test_set::{Test, curated_tests};
use super::write::pair;
use crate::error::Result;
use crate::oracle::cases::families::Bounds;
use crate::oracle::cases::mix::from_mix;
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::answer;
use crate::oracle::game::misreading::Misreading;
use crate::oracle::game::replay::Replay;
use crate::oracle::store::digest::digest;

static SOLUTIONS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/corpus/solutions");

/// Languages that every installation of problemtools can run.
const SUBMISSION_EXTENSIONS: [&str; 3] = ["c", "cpp", "py"];

/// Takes a file's path in the export, and its contents.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(&str, &str) -> Result<()>;

/// Says what each listed case is for. Its name has no dot, or `oj` would take it for a test.
const PURPOSES_FILE: &str = "README";

/// Whether an export has such a file besides its tests, so that nobody need be told of it.
pub(super) fn is_written_beside_tests(path: &Path) -> bool {
    let is_of_a_package = |folder: &Path| {
        ["problem_statement", "input_validators", "submissions"]
            .iter()
            .any(|name| folder.ends_with(name))
    };
    let is_source = extension(path) == "tex" || SUBMISSION_EXTENSIONS.contains(&&*extension(path));
    path.ends_with(PURPOSES_FILE)
        || path.ends_with("problem.yaml")
        || extension(path) == "desc"
        || is_source && path.ancestors().any(is_of_a_package)
}

pub(crate) struct Export {
    /// All within the bounds.
    pub listed: Vec<Listed>,
    /// How many generated cases follow those.
    pub generated: u64,
    pub seed: u64,
    pub bounds: Bounds,
}

#[derive(Clone)]
pub(crate) struct Listed {
    pub case: Case,
    /// Part of a file's name.
    pub label: String,
    /// What it is there for.
    pub purpose: Option<String>,
    /// Whether it is one of the problem's samples, which keep their names and are no secret.
    pub is_sample: bool,
}

impl Listed {
    pub fn new(case: Case, name: &str) -> Self {
        const LONGEST_LABEL: usize = 48;
        // Every judge and every system takes these characters in a file's name.
        let words =
            name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut label = Vec::from_iter(words).join("-");
        label.truncate(LONGEST_LABEL);
        let label = if label.is_empty() { "own" } else { label.trim_end_matches('-') }.to_owned();
        Self { case, label, purpose: None, is_sample: false }
    }

    /// One of the user's tests, labelled after its file.
    pub fn own(test: Test) -> Self {
        let stem = Path::new(&test.name).file_stem().unwrap_or_default();
        Self::new(test.case, &stem.to_string_lossy())
    }

    /// The curated cases within `bounds`. The samples come first.
    pub fn curated(bounds: &Bounds) -> impl Iterator<Item = Self> {
        curated_tests().filter(|test| bounds.hold(&test.case)).map(|Test { name, case }| Self {
            is_sample: name.starts_with("sample-"),
            ..Self::new(case, &name)
        })
    }
}

impl Export {
    /// Each case with the name of its files. The names sort in this order.
    fn tests(&self) -> impl Iterator<Item = (String, Listed)> {
        let generated = (0..self.generated)
            .filter_map(|index| from_mix(&self.bounds, self.seed, index))
            .map(|case| Listed::new(case, "generated"));
        let digits = (self.listed.len() as u64 + self.generated).to_string().len();
        self.listed.iter().cloned().chain(generated).zip(1_u64..).map(move |(test, number)| {
            let label = &test.label;
            (
                if test.is_sample {
                    label.clone()
                } else {
                    format!("test-{number:0digits$}-{label}")
                },
                test,
            )
        })
    }

    /// Whether a listed case fails the wrong solution that is named after this misreading.
    fn catches(&self, name: &str) -> bool {
        let misreading = Misreading::ALL.iter().find(|misreading| misreading.name() == name);
        misreading.is_some_and(|&misreading| {
            let fails = |case| Replay::new(case, misreading.into()).outcome.second != answer(case);
            self.listed.iter().any(|test| fails(&test.case))
        })
    }

    /// Returns the number of cases.
    pub fn write_pairs(&self, sink: Sink<'_>) -> Result<u64> {
        let (mut count, mut purposes) = (0, String::new());
        for (name, test) in self.tests() {
            pair(&name, "out", &test.case).iter().try_for_each(|(path, text)| sink(path, text))?;
            purposes.extend(test.purpose.map(|purpose| format!("{name}: {purpose}\n")));
            count += 1;
        }
        if !purposes.is_empty() {
            sink(PURPOSES_FILE, &purposes)?;
        }
        Ok(count)
    }

    /// Returns the number of cases.
    pub fn write_kattis(&self, is_korean: bool, sink: Sink<'_>) -> Result<u64> {
        // The same data always gets the same identity, and other data another.
        let (mut count, mut identity) = (0, digest([format!("{:?}", self.bounds).as_bytes()]));
        for (name, test) in self.tests() {
            let place = format!("data/{}/{name}", if test.is_sample { "sample" } else { "secret" });
            pair(&place, "ans", &test.case).iter().try_for_each(|(path, text)| sink(path, text))?;
            if let Some(purpose) = test.purpose {
                sink(&format!("{place}.desc"), &format!("{purpose}\n"))?;
            }
            identity = digest([identity.as_bytes(), test.case.to_string().as_bytes()]);
            count += 1;
        }
        sink("problem.yaml", &include_str!("problem.yaml").replace("UUID", &uuid(&identity)))?;
        sink(
            "problem_statement/problem.en.tex",
            &self.with_bounds(include_str!("problem.en.tex")),
        )?;
        if is_korean {
            sink(
                "problem_statement/problem.ko.tex",
                &self.with_bounds(include_str!("problem.ko.tex")),
            )?;
        }
        let Bounds { side, apples, turns } = &self.bounds;
        let ranges = [side, apples, turns]
            .map(|range| format!("range({}, {})", range.start(), range.end() + 1));
        let validator = include_str!("validate.py")
            .replace("range(2, 101), range(101), range(1, 101)", &ranges.join(", "));
        sink("input_validators/validate.py", &validator)?;

        for (ours, theirs) in [("right", "accepted"), ("wrong", "wrong_answer")] {
            let files = SOLUTIONS.get_dir(ours).into_iter().flat_map(Dir::files);
            for file in files
                .filter(|file| SUBMISSION_EXTENSIONS.contains(&extension(file.path()).as_str()))
            {
                let fault =
                    file.path().file_stem().unwrap_or_default().to_string_lossy().replace('_', "-");
                if ours == "wrong" && !self.catches(&fault) {
                    continue;
                }
                // The format tells Python 3 from Python 2 by the first line.
                let shebang =
                    if extension(file.path()) == "py" { "#!/usr/bin/env python3\n" } else { "" };
                let path = format!(
                    "submissions/{theirs}/{}",
                    file.path().file_name().unwrap_or_default().display()
                );
                sink(&path, &format!("{shebang}{}", file.contents_utf8().unwrap_or_default()))?;
            }
        }
        Ok(count)
    }

    fn with_bounds(&self, statement: &str) -> String {
        let Bounds { side, apples, turns } = &self.bounds;
        [("N", side), ("K", apples), ("L", turns)].into_iter().fold(
            statement.to_owned(),
            |text, (name, range)| {
                text.replace(
                    &format!("BOUNDS OF {name}"),
                    &format!(r"{} \le {name} \le {}", range.start(), range.end()),
                )
            },
        )
    }
}

fn uuid(digest: &str) -> String {
    let bits = u128::from_str_radix(&digest[..32], 16).expect("a digest is hexadecimal");
    uuid::Builder::from_custom_bytes(bits.to_be_bytes()).into_uuid().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_is_safe_in_any_files_name() {
        let label = |name: &str| {
            Listed::own(Test { name: name.to_owned(), case: "2/0/1/1 L".parse().unwrap() }).label
        };
        let names = ["t/Big loop_2.in", "t/all.txt:14", "t/어려움.txt", "<stdin>"];
        assert_eq!(names.map(label), ["Big-loop-2", "all", "own", "stdin"]);
        assert_eq!(label(&"abc ".repeat(99)).len(), 47);
    }
}
