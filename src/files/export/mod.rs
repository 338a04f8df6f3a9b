//! Test sets for other judges: the curated cases, then generated ones.

pub(crate) mod target;

use include_dir::{Dir, include_dir};

use super::read::extension;
use super::test_set::Test;
use super::write::pair;
use crate::cases::curated::{COMBINED, EXTREME, NAMED};
use crate::cases::families::Bounds;
use crate::cases::mix::from_mix;
use crate::error::Result;
use crate::game::case::Case;
use crate::store::digest::digest;

static SOLUTIONS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/corpus/solutions");

/// Languages that every installation of problemtools can run.
const SUBMISSION_EXTENSIONS: [&str; 3] = ["c", "cpp", "py"];

/// Takes a file's path in the export, and its contents.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(&str, &str) -> Result<()>;

/// Every curated case with its name, in the order in which a default run has them.
pub(crate) fn curated_tests() -> impl Iterator<Item = Test> {
    let numbered = |kind, cases: &'static [Case]| {
        cases.iter().zip(1..).map(move |(case, number)| (format!("{kind}-{number:02}"), case))
    };
    let named = NAMED.iter().map(|(name, case)| (name.to_string(), case));
    let all = named.chain(numbered("combination", &COMBINED)).chain(numbered("extreme", &EXTREME));
    all.map(|(name, case)| Test { name, case: case.clone() })
}

pub(crate) fn is_sample(name: &str) -> bool {
    name.starts_with("sample-")
}

pub(crate) struct Export {
    pub generated: u64,
    pub seed: u64,
    pub bounds: Bounds,
}

impl Export {
    /// The cases within the bounds. The named and generated ones are numbered small first.
    fn tests(&self) -> impl Iterator<Item = Test> {
        let generated =
            (0..self.generated).filter_map(|index| from_mix(&self.bounds, self.seed, index));
        let first = curated_tests()
            .take(NAMED.len())
            .chain(generated.map(|case| Test { name: "generated".to_owned(), case }));
        let digits = (NAMED.len() as u64 + self.generated).to_string().len();
        let numbered = first.zip(1_u64..).map(move |(Test { name, case }, number)| Test {
            name: if is_sample(&name) { name } else { format!("test-{number:0digits$}-{name}") },
            case,
        });
        numbered
            .chain(curated_tests().skip(NAMED.len()))
            .filter(|test| self.bounds.hold(&test.case))
    }

    /// Returns the number of cases.
    pub fn write_pairs(&self, sink: Sink<'_>) -> Result<u64> {
        self.write_data(|name| name.to_owned(), "out", sink)
    }

    fn write_data(
        &self,
        place: fn(&str) -> String,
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
        let place = |name: &str| {
            format!("data/{}/{name}", if is_sample(name) { "sample" } else { "secret" })
        };
        let count = self.write_data(place, "ans", sink)?;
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

        // Bounds may rule out the cases that a wrong solution fails on.
        let mut folders = vec![("right", "accepted")];
        if self.bounds == Bounds::FULL {
            folders.push(("wrong", "wrong_answer"));
        }
        for (ours, theirs) in folders {
            let files = SOLUTIONS.get_dir(ours).into_iter().flat_map(Dir::files);
            for file in files
                .filter(|file| SUBMISSION_EXTENSIONS.contains(&extension(file.path()).as_str()))
            {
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
