//! What the fuzz targets do before their first input.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs, process};

use snake_oracle::Case;
use snake_oracle::fuzz::decode_case;

const FUZZ_FOLDER: &str = env!("CARGO_MANIFEST_DIR");

/// For a target whose input is a case.
pub fn prepare_for_games(target: &str) {
    copy_seeds("games", target);
    for path in arguments().filter(|path| path.extension().is_some_and(|found| found == "in")) {
        if let Err(cause) = check_repro(&path) {
            eprintln!("error: {} cannot be replayed: {cause}", path.display());
            process::exit(2);
        }
    }
}

/// Copies `seeds/SEEDS` into the target's own corpus, if that is in use. The corpus is not tracked,
/// because the fuzzer adds to it and `cargo fuzz cmin` replaces it.
pub fn copy_seeds(seeds: &str, target: &str) {
    let fuzz = Path::new(FUZZ_FOLDER);
    let Ok(corpus) = fuzz.join("corpus").join(target).canonicalize() else { return };
    if !arguments().any(|path| path.canonicalize().is_ok_and(|path| path == corpus)) {
        return;
    }
    for seed in fs::read_dir(fuzz.join("seeds").join(seeds)).expect("the seeds are tracked") {
        let seed = seed.expect("the seeds can be listed");
        fs::copy(seed.path(), corpus.join(seed.file_name())).expect("a seed is a file");
    }
}

fn arguments() -> impl Iterator<Item = PathBuf> {
    env::args_os().skip(1).map(PathBuf::from)
}

/// Any bytes decode to some game, so a damaged repro would be replayed as another game, and pass.
fn check_repro(path: &Path) -> Result<(), Box<dyn Error>> {
    let text = fs::read_to_string(path)?;
    if Case::from_repro(&text)? != decode_case(text.as_bytes()) {
        return Err("it must hold only cases, with no comments or answers".into());
    }
    Ok(())
}
