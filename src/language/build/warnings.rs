//! What a compiler warns of in a program that builds.

use std::fs;
use std::path::Path;

use crate::oracle::pattern::pattern;

/// Holds the compiler's messages in a build that succeeded.
pub(super) const WARNINGS_FILE: &str = "compile-warnings.txt";

/// The warnings of GCC, clang, javac and Python about code that seldom does what its author meant.
/// Others, such as that of an unused variable, are as common in right programs.
const LIKELY_SLIP: &str = concat!(
    r"\[-W(empty-body|misleading-indentation|implicit-fallthrough|return-type|uninitialized",
    r"|unused-value|unused-comparison|array-bounds|aggressive-loop|div-by-zero|multichar|address",
    r"|string-compare|bool-compare|tautological|logical-not|sequence-point|unsequenced|overflow)",
    r"|assignment (used )?as|comparisons like|format .* expects",
    r"|\[(empty|fallthrough|divzero)\]",
    r"|Did you mean|perhaps you missed|always true",
);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CompilerWarning {
    /// In the working copy.
    pub line: usize,
    pub text: String,
}

impl CompilerWarning {
    /// What two warnings share if they are about the same thing in other code.
    pub fn kind(&self) -> &str {
        let flag = pattern(r"^\[\w+\]|\[-W[^\]]+\]$").find(&self.text);
        flag.map_or(&self.text, |flag| flag.as_str())
    }

    pub fn is_a_likely_slip(&self) -> bool {
        pattern(LIKELY_SLIP).is_match(&self.text)
    }
}

/// Those about the file called `name`, in the build in `folder`.
pub(crate) fn read(folder: &Path, name: &str) -> Vec<CompilerWarning> {
    parse(&fs::read_to_string(folder.join(WARNINGS_FILE)).unwrap_or_default(), name)
}

fn parse(messages: &str, name: &str) -> Vec<CompilerWarning> {
    let form = pattern(r"^:(\d+):(?:\d+:)? (?:warning|SyntaxWarning): (.+)");
    let warning = |message: &str| {
        let found = form.captures(message.strip_prefix(name)?)?;
        Some(CompilerWarning { line: found[1].parse().ok()?, text: found[2].to_owned() })
    };
    messages.lines().filter_map(warning).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_compilers_warnings_about_the_file_are_read_and_told_from_mere_style() {
        let messages = "m:3:9: warning: suggest braces around empty body [-Wempty-body]
m:4:5: warning: unused variable 'k' [-Wunused-variable]
m:4:5: note: declared here
/usr/include/m:5:1: warning: in a header [-Wempty-body]
m:6: warning: [empty] empty statement after if
m:7: SyntaxWarning: \"is\" with a literal. Did you mean \"==\"?";
        let warnings = parse(messages, "m");
        let read = warnings.iter().map(|it| (it.line, it.kind(), it.is_a_likely_slip()));
        assert_eq!(
            Vec::from_iter(read),
            [
                (3, "[-Wempty-body]", true),
                (4, "[-Wunused-variable]", false),
                (6, "[empty]", true),
                (7, "\"is\" with a literal. Did you mean \"==\"?", true),
            ]
        );
    }
}
