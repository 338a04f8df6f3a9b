//! The folders of `src/` are the architecture.

use std::fs;

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

#[test]
fn each_folder_imports_only_from_those_declared_before_it() {
    let root = fs::read_to_string(format!("{SOURCE}/lib.rs")).unwrap();
    let layers: Vec<_> = root
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'))
        .collect();
    assert_eq!(layers.len() + 1, fs::read_dir(SOURCE).unwrap().count());
    for (index, layer) in layers.iter().enumerate() {
        for file in walkdir::WalkDir::new(format!("{SOURCE}/{layer}")).into_iter().flatten() {
            let text = fs::read_to_string(file.path()).unwrap_or_default();
            let later =
                layers[index + 1..].iter().find(|later| text.contains(&format!("crate::{later}")));
            assert_eq!(later, None, "{}", file.path().display());
        }
    }
}
