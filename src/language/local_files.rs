//! Points a solution that was written for `input.txt` at standard input instead.

use super::source::{Source, pattern};
use crate::phrase::phrase;

/// The names that the literals become, and what those names are linked to.
pub(super) const LINKS: [(&str, &str); 2] =
    [("input.txt", "/dev/stdin"), ("output.txt", "/dev/stdout")];

/// `None` if nothing in the source suggests a local file.
pub(super) fn redirect(source: &Source) -> Option<Source> {
    let redirected = redirect_paths(source);
    split_at_line_feeds(redirected.as_ref().unwrap_or(source)).or(redirected)
}

/// A file saved on Windows has CRLF, and solutions split it so. The judge's input has LF.
fn split_at_line_feeds(source: &Source) -> Option<Source> {
    let splits = pattern(r#"split\(\s*["'`/](\\r)\\n["'`/]"#);
    let returns = splits.captures_iter(&source.text).filter_map(|found| found.get(1));
    let edits: Vec<_> = returns.map(|found| (found.range(), String::new())).collect();
    source.adapted(edits, "crlf-split", |line| {
        phrase!(
            "line {line} splits the input at CRLF; a judge's lines end with LF alone",
            "{line}행에서 입력을 CRLF로 나눕니다. 채점 서버의 입력은 LF로만 줄을 바꿉니다"
        )
    })
}

fn redirect_paths(source: &Source) -> Option<Source> {
    let data_file = pattern(r"(?i)\.(txt|in|inp|input|out|dat|text)$");
    let opener = pattern(concat!(
        r"(?:\b(?:f|fre)?open|\bOpen|\b[rR]eadFile(?:Sync)?|ReadStream|File(?:InputStream|Reader)?|read_to_string",
        r"|Paths?(?:\.get|\.of)?|fstream\s+\w+)\s*\(\s*[rR]?$|__dirname\s*[+,]\s*$",
    ));
    let output_name = pattern(r"(?i)(^|[^a-z])out(put)?([^a-z]|$)");
    let code = source.code();

    let mut edits = Vec::new();
    for literal in source.literals() {
        let path = &source.text[literal.clone()];
        let line_start = code[..literal.start].rfind('\n').map_or(0, |newline| newline + 1);
        let before = &code[line_start..literal.start];
        let is_standard =
            ["/dev/std", "/dev/fd", "/proc/"].iter().any(|prefix| path.starts_with(prefix));
        if is_standard
            || path.is_empty()
            || path.contains('\n')
            || !(data_file.is_match(path) || opener.is_match(before))
        {
            continue;
        }
        // What is joined on at run time stays, as in `__dirname + "/in.txt"` and `${here}/in.txt`.
        let folder = match path.find("}/") {
            Some(end) => &path[..end + 2],
            None if before.trim_end().ends_with('+') && path.starts_with(['/', '\\']) => "/",
            None => "",
        };
        let is_output = output_name.is_match(path.rsplit(['/', '\\']).next().unwrap_or(path));
        edits.push((literal, format!("{folder}{}", LINKS[usize::from(is_output)].0)));
    }

    let path = &source.text[edits.first()?.0.clone()];
    source.adapted(edits, "local-file", |line| phrase!(
        "line {line} opens the local file \"{path}\"; a judge offers only standard input and output",
        "{line}행에서 로컬 파일(\"{path}\")을 엽니다. 채점 서버에는 표준 입출력만 있습니다"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_data_files_are_redirected() {
        for (text, redirected) in [
            (
                r#"freopen("C:\\뱀\\in.txt", "r", stdin);"#,
                Some(r#"freopen("input.txt", "r", stdin);"#),
            ),
            (
                r#"freopen("3190.out", "w", stdout);"#,
                Some(r#"freopen("output.txt", "w", stdout);"#),
            ),
            (r#"new FileInputStream("res/layout")"#, Some(r#"new FileInputStream("input.txt")"#)),
            ("readFileSync(__dirname + '/a/b')", Some("readFileSync(__dirname + '/input.txt')")),
            ("read(`${__dirname}/../예제.txt`)", Some("read(`${__dirname}/input.txt`)")),
            ("readFileSync('./dev/stdin')", Some("readFileSync('input.txt')")),
            (r"read('a.txt').split('\r\n')", Some(r"read('input.txt').split('\n')")),
            ("readFileSync('/dev/stdin', 'utf8')", None),
            ("readFileSync(0, 'utf8').split('\\n')", None),
            (r#"// freopen("input.txt", "r", stdin);"#, None),
        ] {
            let result = redirect(&Source::generated("main", text));
            assert_eq!(result.as_ref().map(|source| &*source.text), redirected);
        }
    }
}
