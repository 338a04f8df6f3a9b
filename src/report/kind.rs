//! How an earlier report is told from a file of the user's own.

use super::class::spreadsheet;

/// The kinds of report, each of which may replace only an earlier one of its kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ReportKind {
    Spreadsheet,
    ClassPage,
    Replay,
    Feedback,
}

impl ReportKind {
    /// What a page of this kind says that it was made by.
    pub fn generator(self) -> &'static str {
        match self {
            Self::Spreadsheet => "",
            Self::ClassPage => "snake-oracle class",
            Self::Replay => "snake-oracle replay",
            Self::Feedback => "snake-oracle feedback",
        }
    }

    /// Whether a file that begins with `head` is a report of this kind.
    pub fn starts(self, head: &str) -> bool {
        // The first release's pages name no generator, but have these styles.
        let is_first_release = head.contains("--apple: #e08a00; --hit: #cf222e;")
            && !head.contains("name=\"generator\"");
        let is_wide = head.contains("body { max-width: 90rem; }</style>");
        match self {
            Self::Spreadsheet => spreadsheet::is_heading(head),
            Self::ClassPage | Self::Replay if is_first_release => {
                is_wide == (self == Self::ClassPage)
            }
            _ => {
                head.starts_with("<!doctype html>")
                    && head
                        .contains(&format!("name=\"generator\" content=\"{}\"", self.generator()))
            }
        }
    }
}
