//! Test sets for other judges: the curated cases, then generated ones.

use std::path::Path;

use include_dir::{Dir, include_dir};

use crate::case::Case;
use crate::corpus;
use crate::error::Result;
use crate::files;
use crate::generate::generate;
use crate::process::interrupt;
use crate::repro::digest;

static SOLUTIONS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/corpus/solutions");

/// Languages that every installation of problemtools can run.
const SUBMISSION_EXTENSIONS: [&str; 3] = ["c", "cpp", "py"];

pub(crate) struct TestSet {
    pub generated: u64,
    pub seed: u64,
}

impl TestSet {
    pub fn len(&self) -> u64 {
        corpus::named().len() as u64 + self.generated
    }

    /// Names sort in the order to run them, small first.
    fn for_each(&self, mut write: impl FnMut(&str, &Case) -> Result<()>) -> Result<()> {
        let curated = corpus::named().iter().map(|(name, case)| (*name, case.clone()));
        let generated = (0..self.generated).map(|index| ("generated", generate(self.seed, index)));
        let digits = self.len().to_string().len();
        curated.chain(generated).zip(1..).try_for_each(|((name, case), number)| {
            interrupt::check()?;
            let name = if corpus::is_sample(name) {
                name.to_owned()
            } else {
                format!("test-{number:0digits$}-{name}")
            };
            write(&name, &case)
        })
    }

    pub fn write_pairs(&self, folder: &Path) -> Result<()> {
        self.for_each(|name, case| files::write_pair(folder, name, "out", case))
    }

    pub fn write_kattis(&self, folder: &Path) -> Result<()> {
        self.for_each(|name, case| {
            let group = if corpus::is_sample(name) { "data/sample" } else { "data/secret" };
            files::write_pair(&folder.join(group), name, "ans", case)
        })?;
        let settings = include_str!("problem.yaml").replace("UUID", &self.uuid());
        for (path, text) in [
            ("problem.yaml", settings.as_str()),
            ("problem_statement/problem.en.tex", include_str!("problem.en.tex")),
            ("input_validators/validate.py", include_str!("validate.py")),
        ] {
            files::write(&folder.join(path), text.as_bytes())?;
        }
        for (ours, theirs) in
            [("right", "submissions/accepted"), ("wrong", "submissions/wrong_answer")]
        {
            for file in SOLUTIONS.get_dir(ours).into_iter().flat_map(Dir::files) {
                if SUBMISSION_EXTENSIONS.contains(&files::extension(file.path()).as_str()) {
                    let name = file.path().file_name().unwrap_or_default();
                    files::write(&folder.join(theirs).join(name), file.contents())?;
                }
            }
        }
        Ok(())
    }

    /// The same data always gets the same identity.
    fn uuid(&self) -> String {
        let hex = digest([&self.seed.to_le_bytes()[..], &self.generated.to_le_bytes()]);
        format!(
            "{}-{}-8{}-8{}-{}",
            &hex[..8],
            &hex[8..12],
            &hex[12..15],
            &hex[15..18],
            &hex[18..30]
        )
    }
}
