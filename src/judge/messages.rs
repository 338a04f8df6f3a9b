//! What matters in a compiler's messages or a traceback.

use crate::oracle::pattern::pattern;

/// The line that names an error or an exception, without the file's name before it.
pub(crate) fn telling_line(messages: &str) -> String {
    let is_telling = pattern(
        r"(?:^|[\s:])((?:fatal )?error(?:\[\w+\]| CS\d+)?: .*|[\w.]*(?:Error|Exception)(?::.*|$)|undefined reference.*|panicked at.*)",
    );
    let mut lines = messages.lines().filter(|line| !line.contains("ld returned"));
    let telling = lines.clone().find_map(|line| Some(is_telling.captures(line)?.get(1)?.as_str()));
    telling
        .or_else(|| lines.find(|line| !line.starts_with('#')))
        .unwrap_or_default()
        .trim()
        .to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_that_names_the_error_is_picked() {
        for (messages, line) in [
            (
                "error_a.c: In function 'main':\nerror_a.c:3:1: error: expected ';'",
                "error: expected ';'",
            ),
            (
                "a.c:(.text+0x5): undefined reference to `f'\ncollect2: error: ld returned 1 exit status",
                "undefined reference to `f'",
            ),
            (
                "Traceback:\n  File \"error.py\", line 2\nIndexError: out of range",
                "IndexError: out of range",
            ),
            (
                "Exception in thread \"main\" java.lang.NullPointerException\n\tat Main",
                "java.lang.NullPointerException",
            ),
            ("# command-line-arguments\na.go:3:1: undefined: x", "a.go:3:1: undefined: x"),
        ] {
            assert_eq!(telling_line(messages), line);
        }
    }
}
