//! Seeded properties of the readers of users' files. The fuzz target `handed_in` checks the same.

use std::io::{Cursor, Write};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
use snake_oracle::fuzz::handed_in;

fn lines(kinds: &'static [&'static str]) -> impl Strategy<Value = String> {
    let line = (select(kinds), 0..1000_u32, select(&["\n", "\n", "\r\n"][..]));
    let text = vec(line, 0..14).prop_map(|lines: Vec<(&str, u32, &str)>| {
        lines
            .iter()
            .map(|(line, number, end)| line.replace('N', &number.to_string()) + end)
            .collect::<String>()
    });
    (text, any::<bool>())
        .prop_map(|(text, is_ended)| if is_ended { text } else { text.trim_end().to_owned() })
}

fn code() -> impl Strategy<Value = String> {
    lines(&["x = N", "\tif N:", "    print(N)  # 뱀의 길이", "", " ", "%time N", "s = \"\\N\""])
}

fn post() -> impl Strategy<Value = String> {
    lines(&[
        "```",
        "```py",
        "~~~",
        "> ```c",
        "> x = N",
        ">",
        "- 목록 N",
        "  ```",
        "  y = N",
        "    z = N",
        "\tt = N",
        "",
        "글 N",
    ])
}

fn notebook() -> impl Strategy<Value = String> {
    let cell = (code(), select(&["code", "markdown"][..]), any::<bool>()).prop_map(
        |(code, kind, is_list)| {
            let source = if is_list {
                json!(Vec::from_iter(code.split_inclusive('\n')))
            } else {
                json!(code)
            };
            json!({ "cell_type": kind, "source": source, "outputs": [1.50] })
        },
    );
    (vec(cell, 0..4), any::<bool>()).prop_map(|(cells, is_pretty)| {
        let notebook = json!({ "cells": cells, "nbformat": 4 });
        if is_pretty { format!("{notebook:#}") } else { notebook.to_string() }
    })
}

fn encoded(text: impl Strategy<Value = String>) -> impl Strategy<Value = Vec<u8>> {
    (text, 0..4).prop_map(|(text, encoding)| match encoding {
        0 => text.into_bytes(),
        1 => format!("\u{feff}{text}").into_bytes(),
        2 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => encoding_rs::EUC_KR.encode(&text).0.into_owned(),
    })
}

fn archive() -> impl Strategy<Value = Vec<u8>> {
    let name = vec(select(&["a", "..", "/", "\\", "C:", "뱀.py", "con", "."][..]), 1..6);
    vec(name, 0..5).prop_map(|names| {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for name in names {
            if zip.start_file(name.concat(), zip::write::SimpleFileOptions::default()).is_ok() {
                zip.write_all(b"print(2)\n").unwrap();
            }
        }
        zip.finish().unwrap().into_inner()
    })
}

fn any_file() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![encoded(code()), encoded(post()), encoded(notebook()), archive()]
}

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(3190), failure_persistence: None, ..Config::default() })]

    #[test]
    fn whole_files_keep_their_lines(bytes in any_file()) {
        handed_in(&bytes);
    }

    #[test]
    fn damaged_files_keep_their_lines(mut bytes in any_file(), at: Index, byte: u8) {
        if !bytes.is_empty() {
            *at.get_mut(&mut bytes) = byte;
        }
        handed_in(&bytes);
    }
}
