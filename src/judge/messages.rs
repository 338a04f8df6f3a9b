//! What matters in a compiler's messages or a traceback.

use crate::oracle::pattern::pattern;

/// The line that names an error or an exception, without the file's name before it.
pub(crate) fn telling_line(messages: &str) -> String {
    let is_telling = pattern(
        r"(?:^|[\s:])((?:fatal )?(?:error|오류)(?:\[\w+\]| CS\d+)?: .*|[\w.]*(?:Error|Exception)(?::.*|$)|undefined reference.*|panicked at.*)",
    );
    let mut lines = messages.lines().filter(|line| !line.contains("ld returned"));
    let telling = lines.clone().find_map(|line| Some(is_telling.captures(line)?.get(1)?.as_str()));
    telling
        .or_else(|| lines.find(|line| !line.starts_with('#')))
        .unwrap_or_default()
        .trim()
        .to_owned()
}

/// The line of `file` at which a compiler's first error is.
pub(super) fn error_line(messages: &str, file: &str) -> Option<usize> {
    let number = pattern(r#"^(?:, cell \d+)?(?::|\(|"?, line )(\d+)"#);
    let line_in = |message: &str| {
        let mut after_name = message.split(file).skip(1);
        after_name.find_map(|rest| number.captures(rest)?[1].parse().ok())
    };
    // Notes such as "In file included from" name a line too.
    let mut errors = messages.lines().filter(|message| pattern(r"\berror\b").is_match(message));
    errors.find_map(line_in).or_else(|| messages.lines().find_map(line_in))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_of_the_first_error_is_found_in_each_compilers_words() {
        for (messages, line) in [
            ("a b:2:1: note: here\na b:7:3: error: expected ';'\na b:9:1: error: x", Some(7)),
            ("  File \"a b, cell 2\", line 4\nSyntaxError: invalid syntax", Some(4)),
            ("a b(12,3): error CS1002: ; expected", Some(12)),
            ("error: expected item\n --> a b:3:1", Some(3)),
            ("other.h:3:1: error: x", None),
        ] {
            assert_eq!(error_line(messages, "a b"), line, "{messages}");
        }
    }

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
