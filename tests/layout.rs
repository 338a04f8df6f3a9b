//! The folders of `src/` are the architecture: each imports only from those declared before it.

use std::fs::read_to_string;
use std::path::Path;

use regex::Regex;
use walkdir::WalkDir;

fn assert_one_way(parent: &str, prefix: &str) {
    let parent = Path::new(env!("CARGO_MANIFEST_DIR")).join(parent);
    let declarations = read_to_string(&parent).unwrap();
    let declared = Regex::new(r"(?m)^(?:pub\S* )?mod (\w+);").unwrap();
    let modules = Vec::from_iter(declared.captures_iter(&declarations).map(|it| it[1].to_owned()));
    for (place, module) in modules.iter().enumerate().rev().skip(1) {
        // Braces and a climb by `super` could hide a later module, so neither is allowed.
        let later = modules[place + 1..].join("|");
        let forbidden =
            Regex::new(&format!(r"{prefix}::(\{{|({later})\b)|super::super::")).unwrap();
        let folder = parent.with_file_name(module);
        let root = if folder.is_dir() { folder } else { folder.with_extension("rs") };
        for file in WalkDir::new(root).into_iter().map(|entry| entry.unwrap().into_path()) {
            if file.is_file() {
                let code = read_to_string(&file).unwrap();
                assert_eq!(forbidden.find(&code).map(|it| it.as_str()), None, "in {file:?}");
            }
        }
    }
}

#[test]
fn imports_run_one_way() {
    assert_one_way("src/lib.rs", "crate");
    assert_one_way("src/oracle/mod.rs", "crate::oracle");
    assert_one_way("src/language/mod.rs", "crate::language");
}
