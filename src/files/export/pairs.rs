//! Pairs of files that are numbered from 1, and the index that says what each pair is.
//!
//! No other naming is read whole by every usual judge. QingdaoU's stops at the first number that is
//! missing, and Hydro leaves out a name that fits none of its patterns.

use std::collections::BTreeSet;

use super::{Export, Sink};
use crate::error::Result;
use crate::files::write::pair;
use crate::oracle::pattern::pattern;

/// Its name has no dot, or `oj` would take it for a test.
pub(super) const INDEX_FILE: &str = "README";
/// Anybody may have a `README` and a `1.in`. This line tells ours from theirs.
const INDEX_HEADING: &str = "# Tests exported by snake-oracle";

impl Export {
    /// Returns the number of cases.
    pub fn write_pairs(&self, sink: Sink<'_>) -> Result<u64> {
        let (mut count, mut index) = (0, format!("{INDEX_HEADING}\n"));
        for test in self.tests() {
            count += 1;
            for (path, text) in pair(&count.to_string(), "out", &test.case) {
                sink(&path, &text)?;
            }
            index += &format!("{count}: {}\n", test.description());
        }
        sink(INDEX_FILE, &index)?;
        Ok(count)
    }
}

/// Whether an export of pairs could have a file of this name.
pub(super) fn could_have(name: &str) -> bool {
    name == INDEX_FILE || pattern(r"^\d+\.(in|out)$").is_match(name)
}

/// The files of the export that has this index. There are none if it is somebody else's text.
pub(super) fn files_of(index: &str) -> BTreeSet<String> {
    let mut lines = index.lines();
    if lines.next() != Some(INDEX_HEADING) {
        return BTreeSet::new();
    }
    let numbers = lines.filter_map(|line| line.split_once(": ")?.0.parse::<u64>().ok());
    let pairs = numbers.flat_map(|number| [format!("{number}.in"), format!("{number}.out")]);
    pairs.chain([INDEX_FILE.to_owned()]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_our_own_index_names_files_and_only_numbered_ones() {
        let lines = "1: mine\n../2: outside\n";
        assert_eq!(files_of(lines), BTreeSet::new());
        let ours = files_of(&format!("{INDEX_HEADING}\r\n{lines}"));
        assert_eq!(Vec::from_iter(ours), ["1.in", "1.out", "README"]);
    }
}
