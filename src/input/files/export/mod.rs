//! Test sets for other judges: the curated cases, then generated ones.

pub(crate) mod target;

use include_dir::{Dir, include_dir};

use super::read::extension;
use super::test_set::{Test, curated_tests};
use super::write::pair;
use crate::error::Result;
use crate::oracle::cases::curated::CURATED;
use crate::oracle::cases::families::Bounds;
use crate::oracle::cases::mix::from_mix;
use crate::oracle::game::case::Case;
use crate::oracle::store::digest::digest;

static SOLUTIONS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/corpus/solutions");

/// Languages that every installation of problemtools can run.
const SUBMISSION_EXTENSIONS: [&str; 3] = ["c", "cpp", "py"];

/// Takes a file's path in the export, and its contents.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(&str, &str) -> Result<()>;

pub(crate) fn is_sample(name: &str) -> bool {
    name.starts_with("sample-")
}

pub(crate) struct Export {
    pub generated: u64,
    pub seed: u64,
    pub bounds: Bounds,
    /// The cases to write instead of the curated and the generated ones.
    pub chosen: Option<Vec<Chosen>>,
}

/// A case, and what it is there for.
pub(crate) struct Chosen {
    pub case: Case,
    /// Part of a file's name.
    pub label: String,
    pub purpose: String,
    /// The names of the misreadings that it is the first to expose.
    pub exposes: Vec<&'static str>,
}

/// Says what each chosen case is for. Its name has no dot, or `oj` would take it for a test.
const PURPOSES_FILE: &str = "README";

impl Export {
    fn tests(&self) -> Box<dyn Iterator<Item = Test> + '_> {
        let Some(chosen) = &self.chosen else { return Box::new(self.default_tests()) };
        let digits = chosen.len().to_string().len();
        let test = move |(chosen, number): (&Chosen, usize)| Test {
            name: format!("test-{number:0digits$}-{}", chosen.label),
            case: chosen.case.clone(),
        };
        Box::new(chosen.iter().zip(1..).map(test))
    }

    /// Each chosen case's name, with its purpose.
    fn purposes(&self) -> impl Iterator<Item = (String, &str)> {
        self.chosen
            .iter()
            .flatten()
            .zip(self.tests())
            .map(|(chosen, test)| (test.name, chosen.purpose.as_str()))
    }

    /// Whether the cases catch the wrong solution that is named after this misreading.
    fn catches(&self, misreading: &str) -> bool {
        match &self.chosen {
            Some(chosen) => chosen.iter().any(|case| case.exposes.contains(&misreading)),
            // Bounds may rule out the cases that it fails on.
            None => self.bounds == Bounds::FULL,
        }
    }

    /// The cases within the bounds. They are numbered in the order in which a run has them.
    fn default_tests(&self) -> impl Iterator<Item = Test> {
        let generated =
            (0..self.generated).filter_map(|index| from_mix(&self.bounds, self.seed, index));
        let first = curated_tests()
            .chain(generated.map(|case| Test { name: "generated".to_owned(), case }));
        let digits = (CURATED.len() as u64 + self.generated).to_string().len();
        let numbered = first.zip(1_u64..).map(move |(Test { name, case }, number)| Test {
            name: if is_sample(&name) { name } else { format!("test-{number:0digits$}-{name}") },
            case,
        });
        numbered.filter(|test| self.bounds.hold(&test.case))
    }

    /// Returns the number of cases.
    pub fn write_pairs(&self, sink: Sink<'_>) -> Result<u64> {
        if self.chosen.is_some() {
            sink(
                PURPOSES_FILE,
                &String::from_iter(
                    self.purposes().map(|(name, purpose)| format!("{name}: {purpose}\n")),
                ),
            )?;
        }
        self.write_data(&|name| name.to_owned(), "out", sink)
    }

    fn write_data(
        &self,
        place: &dyn Fn(&str) -> String,
        answer_extension: &str,
        sink: Sink<'_>,
    ) -> Result<u64> {
        self.tests().try_fold(0, |count, test| {
            pair(&place(&test.name), answer_extension, &test.case)
                .iter()
                .try_for_each(|(path, text)| sink(path, text))?;
            Ok(count + 1)
        })
    }

    /// Returns the number of cases.
    pub fn write_kattis(&self, is_korean: bool, sink: Sink<'_>) -> Result<u64> {
        // A package wants a sample, so the smallest of several chosen cases is one.
        let sample = self.purposes().nth(1).and(self.purposes().next()).map(|(name, _)| name);
        let place = |name: &str| {
            let is_shown = is_sample(name) || sample.as_deref() == Some(name);
            format!("data/{}/{name}", if is_shown { "sample" } else { "secret" })
        };
        let count = self.write_data(&place, "ans", sink)?;
        for (name, purpose) in self.purposes() {
            sink(&format!("{}.desc", place(&name)), &format!("{purpose}\n"))?;
        }
        sink("problem.yaml", &include_str!("problem.yaml").replace("UUID", &self.uuid()))?;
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

    /// The same data always gets the same identity.
    fn uuid(&self) -> String {
        let hex = digest([
            &self.seed.to_le_bytes()[..],
            &self.generated.to_le_bytes(),
            format!("{:?}", self.bounds).as_bytes(),
        ]);
        let bits = u128::from_str_radix(&hex[..32], 16).expect("a digest is hexadecimal");
        uuid::Builder::from_custom_bytes(bits.to_be_bytes()).into_uuid().to_string()
    }
}
