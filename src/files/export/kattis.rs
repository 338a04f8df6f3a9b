//! A problem package in Kattis's legacy format, with what DOMjudge needs besides.

use std::path::Path;

use include_dir::{Dir, include_dir};

use super::{Export, Sink, statement};
use crate::error::Result;
use crate::files::read::extension;
use crate::files::write::pair;
use crate::oracle::cases::families::Bounds;
use crate::oracle::game::engine::answer;
use crate::oracle::game::misreading::Misreading;
use crate::oracle::game::replay::Replay;
use crate::oracle::store::digest::digest;

static SOLUTIONS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/corpus/solutions");

/// Languages that every installation of problemtools can run.
const SUBMISSION_EXTENSIONS: [&str; 3] = ["c", "cpp", "py"];

/// Whether a package has such a file besides its tests.
pub(super) fn is_beside_tests(path: &Path) -> bool {
    let is_of_a_package = |folder: &Path| {
        ["problem_statement", "input_validators", "submissions"]
            .iter()
            .any(|name| folder.ends_with(name))
    };
    let is_source = extension(path) == "tex" || SUBMISSION_EXTENSIONS.contains(&&*extension(path));
    let is_in_the_root = ["problem.yaml", "problem.txt", "domjudge-problem.ini"]
        .iter()
        .any(|name| path.ends_with(name));
    is_in_the_root
        || extension(path) == "desc"
        || is_source && path.ancestors().any(is_of_a_package)
}

impl Export {
    /// Returns the number of cases.
    pub fn write_kattis(&self, is_korean: bool, sink: Sink<'_>) -> Result<u64> {
        // The same data always gets the same identity, and other data another.
        let (mut count, mut identity) = (0, digest([format!("{:?}", self.bounds).as_bytes()]));
        // Judges run the cases in the order of their names, so the numbers are padded.
        let digits = (self.listed.len() as u64 + self.generated).to_string().len();
        for test in self.tests() {
            count += 1;
            let place = if test.is_sample {
                format!("data/sample/{}", test.name)
            } else {
                // The name ends with the number, or Hydro would leave the case out.
                let place = format!("data/secret/test-{count:0digits$}");
                sink(&format!("{place}.desc"), &format!("{}\n", test.description()))?;
                place
            };
            pair(&place, "ans", &test.case).iter().try_for_each(|(path, text)| sink(path, text))?;
            identity = digest([identity.as_bytes(), test.case.to_string().as_bytes()]);
        }
        sink("problem.yaml", &include_str!("problem.yaml").replace("UUID", &uuid(&identity)))?;
        // The legacy format has no time limit, and without one DOMjudge allows ten seconds.
        sink("domjudge-problem.ini", "timelimit = 1\n")?;
        self.write_statements(is_korean, sink)?;
        sink("input_validators/validate.py", &validator(&self.bounds))?;
        self.write_submissions(sink)?;
        Ok(count)
    }

    fn write_statements(&self, is_korean: bool, sink: Sink<'_>) -> Result<()> {
        let latex = statement::latex(&self.bounds);
        sink("problem_statement/problem.en.tex", &latex.en)?;
        if is_korean {
            sink("problem_statement/problem.ko.tex", &latex.ko)?;
        }
        // DOMjudge cannot show LaTeX.
        let mut samples = Vec::from_iter(self.listed.iter().filter(|test| test.is_sample));
        samples.sort_by_key(|sample| &sample.name);
        let text = statement::markdown(&self.bounds, samples.iter().map(|sample| &sample.case));
        sink("problem.txt", if is_korean { &text.ko } else { &text.en })
    }

    fn write_submissions(&self, sink: Sink<'_>) -> Result<()> {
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
        Ok(())
    }

    /// Whether a listed case fails the wrong solution that is named after this misreading.
    fn catches(&self, name: &str) -> bool {
        let misreading = Misreading::ALL.iter().find(|misreading| misreading.name() == name);
        misreading.is_some_and(|&misreading| {
            let fails = |case| Replay::new(case, misreading.into()).outcome.second != answer(case);
            self.listed.iter().any(|test| fails(&test.case))
        })
    }
}

fn validator(Bounds { side, apples, turns }: &Bounds) -> String {
    let ranges =
        [side, apples, turns].map(|range| format!("range({}, {})", range.start(), range.end() + 1));
    include_str!("validate.py")
        .replace("range(2, 101), range(101), range(1, 101)", &ranges.join(", "))
}

fn uuid(digest: &str) -> String {
    let bits = u128::from_str_radix(&digest[..32], 16).expect("a digest is hexadecimal");
    uuid::Builder::from_custom_bytes(bits.to_be_bytes()).into_uuid().to_string()
}
