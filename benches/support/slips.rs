//! Right programs with slips put in. The `unseen` half was written first, and nothing is tuned on it.
//!
//! Each line of a list has a program, some of its text, what a slip makes of that, and any
//! misreadings that the slip amounts to. Those are model-labelled, from the code alone.

use std::fs;
use std::path::Path;
use std::process::Command;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::Value;

pub struct Half {
    pub name: &'static str,
    pub folder: &'static str,
    pub list: &'static str,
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
    pub misreadings: Vec<&'static str>,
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
            let misreadings = parts.flat_map(str::split_whitespace).collect();
            Slip { file, right, wrong, misreadings }
        };
        self.list.lines().map(parse).collect()
    }

    pub fn right_program(&self, file: &str) -> String {
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(self.folder).join(file))
            .unwrap()
    }

    /// `None` if two of the slips are in the same place.
    pub fn draft(&self, slips: &[Slip]) -> Option<Draft> {
        let mut source = self.right_program(slips[0].file);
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

/// The report on `source`, saved in `folder` as `name`, and the seconds of CPU time taken.
pub fn verify(folder: &Path, name: &str, source: &[u8], flags: &[&str]) -> (Value, f64) {
    fs::write(folder.join(name), source).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_snake-oracle"));
    command.args(["verify", "--json", name]).args(flags).current_dir(folder);
    let before = cpu_time_of_children();
    let output = command.output().unwrap();
    (serde_json::from_slice(&output.stdout).unwrap(), cpu_time_of_children() - before)
}

/// That of every child that has ended, with its descendants, in and out of the kernel. It needs Linux.
pub fn cpu_time_of_children() -> f64 {
    const TICKS_A_SECOND: f64 = 100.0;
    let stat = fs::read_to_string("/proc/self/stat").unwrap();
    // The name is field 2, and these are 16 and 17.
    let ticks = stat.rsplit_once(')').unwrap().1.split_whitespace().skip(13).take(2);
    ticks.map(|count| count.parse::<f64>().unwrap()).sum::<f64>() / TICKS_A_SECOND
}

/// The halves that the arguments name, or both.
pub fn chosen_halves() -> impl Iterator<Item = &'static Half> {
    let is_named = |half: &Half| std::env::args().any(|argument| argument == half.name);
    HALVES.iter().filter(move |half| is_named(half) || !HALVES.iter().any(is_named))
}
