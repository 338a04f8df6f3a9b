//! Right programs with slips put in. The `unseen` half was written first, and nothing is tuned on it.
//!
//! Each line of a list has a program, some of its text, and what a slip makes of that.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::Value;

pub struct Half {
    pub name: &'static str,
    folder: &'static str,
    list: &'static str,
}

pub const HALVES: [Half; 2] = [
    Half {
        name: "tuned",
        folder: "corpus/solutions/right",
        list: include_str!("../slips/tuned.txt"),
    },
    Half {
        name: "unseen",
        folder: "benches/slips/unseen",
        list: include_str!("../slips/unseen.txt"),
    },
];

#[derive(Clone, PartialEq)]
pub struct Slip {
    pub file: &'static str,
    right: String,
    wrong: String,
}

pub struct Draft {
    pub slips: Vec<Slip>,
    pub source: String,
}

impl Half {
    fn slips(&self) -> Vec<Slip> {
        let parse = |line: &'static str| {
            let mut parts = line.split(" ¦").map(|part| part.strip_prefix(' ').unwrap_or(part));
            let file = parts.next().unwrap();
            let [right, wrong] = [(); 2].map(|()| parts.next().unwrap().replace(r"\n", "\n"));
            Slip { file, right, wrong }
        };
        self.list.lines().map(parse).collect()
    }

    /// `None` if two of the slips are in the same place.
    pub fn draft(&self, slips: &[Slip]) -> Option<Draft> {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(self.folder).join(slips[0].file);
        let mut source = fs::read_to_string(path).unwrap();
        for slip in slips {
            source.find(&slip.right)?;
            source = source.replacen(&slip.right, &slip.wrong, 1);
        }
        Some(Draft { slips: slips.to_vec(), source })
    }

    /// Every draft with one slip, or `each` seeded ones for each program with `count` slips.
    pub fn drafts(&self, count: usize, each: usize, seed: u8) -> Vec<Draft> {
        let slips = self.slips();
        if count == 1 {
            return slips.chunks(1).map(|slip| self.draft(slip).unwrap()).collect();
        }
        let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed + count as u8; 32]);
        let mut drafts = Vec::new();
        for of_one_program in slips.chunk_by(|a, b| a.file == b.file) {
            let mut pool = of_one_program.to_vec();
            let shuffled = std::iter::repeat_with(|| {
                pool.sort_by_cached_key(|_| random.next_u32());
                self.draft(&pool[..count])
            });
            drafts.extend(shuffled.flatten().take(each));
        }
        drafts
    }
}

impl Draft {
    pub fn name(&self) -> String {
        let slips = self
            .slips
            .iter()
            .map(|slip| format!("{:?} → {:?}", slip.right.trim(), slip.wrong.trim()));
        format!("{} {}", self.slips[0].file, slips.collect::<Vec<_>>().join(", "))
    }
}

/// The report on `source`, saved in `folder` as `name`, and the seconds taken.
pub fn verify(folder: &Path, name: &str, source: &[u8], flags: &[&str]) -> (Value, f64) {
    fs::write(folder.join(name), source).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_snake-oracle"));
    command.args(["verify", "--json", name]).args(flags).current_dir(folder);
    let started = Instant::now();
    let output = command.output().unwrap();
    (serde_json::from_slice(&output.stdout).unwrap(), started.elapsed().as_secs_f64())
}

/// The halves that the arguments name, or both.
pub fn chosen_halves() -> impl Iterator<Item = &'static Half> {
    let is_named = |half: &Half| std::env::args().any(|argument| argument == half.name);
    HALVES.iter().filter(move |half| is_named(half) || !HALVES.iter().any(is_named))
}
