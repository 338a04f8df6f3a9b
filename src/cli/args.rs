//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum};

use crate::engine::Engine;
use crate::generate::{FAMILIES, Family};
use crate::language::{LANGUAGES, Language};
use crate::misreading::Misreading;
use crate::phrase::Lang;

pub(super) const DEFAULT_OUT: &str = "snake-oracle.out";

/// Reference oracle, fuzzer, test generator and verifier for Snake (Baekjoon problem 3190)
#[derive(Parser)]
#[command(
    name = "snake-oracle",
    version,
    after_help = "\
Example:\n  snake-oracle verify snake.py\n\n\
Exit status: 0 all is well, 1 a fault was found, 2 bad usage or input, 3 could not do the job, 130 interrupted"
)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Language of reports and errors [default: from the locale]
    #[arg(long, global = true, value_parser = one_of(&[Lang::English, Lang::Korean], Lang::code))]
    pub lang: Option<Lang>,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Judge solutions, and show the smallest input on which each fails
    #[command(
        after_help = "Examples:\n  snake-oracle verify snake.py\n  snake-oracle verify class/ --csv marks.csv --html marks.html\n  snake-oracle verify --cmd 'ruby snake.rb'"
    )]
    Verify(Verify),
    /// Print the right answer to each case
    #[command(after_help = "Example:\n  echo '2/0/1/1 D' | snake-oracle solve")]
    Solve(Solve),
    /// Show a game second by second
    #[command(
        after_help = "Examples:\n  snake-oracle trace case.in --from 90 --to 110\n  snake-oracle trace case.in --html game.html"
    )]
    Trace(Trace),
    /// Minimise a case on which a solution fails
    #[command(after_help = "Example:\n  snake-oracle shrink big.in --solution snake.py > small.in")]
    Shrink(Shrink),
    /// Generate cases that are hard to pass
    #[command(
        after_help = "Examples:\n  snake-oracle gen --seed 7 --family tail\n  snake-oracle gen --count 100 --max-n 10 --out tests"
    )]
    Gen(Gen),
    /// Accept canonical text only, and say where and why not
    #[command(after_help = "Example:\n  snake-oracle validate tests/*.in")]
    Validate(Validate),
    /// Write a test set for another judge
    #[command(after_help = "Example:\n  snake-oracle export --format kattis snake")]
    Export(Export),
    /// Show how often each source of cases exposes each misreading
    #[command(
        after_help = "Examples:\n  snake-oracle coverage\n  snake-oracle coverage --tests tests --situations"
    )]
    Coverage(Coverage),
    /// Compare the engines with each other
    #[command(
        after_help = "Examples:\n  snake-oracle crosscheck --exhaustive\n  snake-oracle crosscheck --plant tail-leaves-first"
    )]
    Crosscheck(Crosscheck),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(snake-oracle completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
#[command(group(ArgGroup::new("subject").required(true).args(["paths", "cmd"])))]
pub(super) struct Verify {
    /// Source files, or folders to search for them
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Built-in cases: curated ones first, then generated ones
    #[arg(long, value_name = "N", default_value_t = 1000)]
    pub cases: u64,
    /// Your own cases as well: a file, or a folder of .in files
    #[arg(long, value_name = "PATH")]
    pub tests: Vec<PathBuf>,
    /// Seed of the generated cases
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// Also write the results as a spreadsheet
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Also write the results as a page that links to each replay
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Do not look for undefined behaviour in C and C++
    #[arg(long)]
    pub no_sanitize: bool,
    #[command(flatten)]
    pub judging: Judging,
}

#[derive(Args)]
#[command(group(ArgGroup::new("subject").required(true).args(["solution", "cmd"])))]
pub(super) struct Shrink {
    /// The failing case, or - for standard input
    pub file: PathBuf,
    /// The solution's source file
    #[arg(long, value_name = "PATH")]
    pub solution: Option<PathBuf>,
    #[command(flatten)]
    pub judging: Judging,
}

/// What `verify` and `shrink` share.
#[derive(Args)]
pub(super) struct Judging {
    /// Judge a command instead of a source file
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["language", "compiler"])]
    pub cmd: Option<String>,
    /// Programming language [default: from the extension]
    #[arg(long, value_name = "NAME", value_parser = one_of(LANGUAGES, |language| language.name))]
    pub language: Option<&'static Language>,
    /// Compiler or interpreter to use
    #[arg(long, value_name = "PROGRAM")]
    pub compiler: Option<PathBuf>,
    /// Reject what a judge would reject, instead of adapting it
    #[arg(long)]
    pub strict: bool,
    /// Start a fresh process for every case
    #[arg(long)]
    pub cold: bool,
    /// Give the solution your environment, files and network
    #[arg(long)]
    pub no_confine: bool,
    /// CPU seconds a case [default: the judge's for the language]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Resident memory [default: the judge's for the language]
    #[arg(long, value_name = "MB", value_parser = RangedU64ValueParser::<u64>::new().range(1..=1 << 20))]
    pub memory_limit: Option<u64>,
    /// Folder for repros
    #[arg(long, value_name = "DIR", default_value = DEFAULT_OUT)]
    pub out: PathBuf,
    /// Print one line of JSON for each solution
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub jobs: Jobs,
}

#[derive(Args)]
pub(super) struct Jobs {
    /// Parallel jobs [default: one for each core]
    #[arg(long, short, value_name = "J", value_parser = within(1, 256))]
    jobs: Option<usize>,
}

impl Jobs {
    pub fn count(&self) -> usize {
        self.jobs.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }
}

#[derive(Args)]
pub(super) struct Solve {
    /// Cases, in any common form [default: standard input]
    pub file: Option<PathBuf>,
    /// The simulator to use
    #[arg(long, default_value = "fast", value_parser = one_of(Engine::ALL, Engine::name))]
    pub engine: Engine,
}

#[derive(Args)]
pub(super) struct Trace {
    /// Cases, in any common form [default: standard input]
    pub file: Option<PathBuf>,
    /// Show only this case of the file, counted from 1
    #[arg(long, value_name = "NUMBER", value_parser = within(1, u32::MAX.into()))]
    pub case: Option<usize>,
    /// First second to show
    #[arg(long, value_name = "SECOND", default_value_t = 0, conflicts_with = "html")]
    pub from: usize,
    /// Last second to show
    #[arg(long, value_name = "SECOND", conflicts_with = "html")]
    pub to: Option<usize>,
    /// Show every second, even of a long game
    #[arg(long, conflicts_with = "html")]
    pub unfold: bool,
    /// Write an offline page instead
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Gen {
    /// How many cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub count: u32,
    /// Write NAME.in and NAME.out pairs here, instead of inputs to standard output
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Replace files of the same name that hold something else
    #[arg(long, requires = "out")]
    pub force: bool,
    /// The same seed and index always give the same case
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// Index of the first case
    #[arg(long, value_name = "I", default_value_t = 0, value_parser = RangedU64ValueParser::<u64>::new().range(..1 << 63))]
    pub index: u64,
    /// One kind of game [default: a mix that covers every situation]
    #[arg(long, value_name = "F", value_parser = one_of(FAMILIES, |family| family.name))]
    pub family: Option<&'static Family>,
    /// List the families
    #[arg(long)]
    pub list: bool,
    /// Smallest board
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = within(2, 100))]
    pub min_n: usize,
    /// Largest board
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = within(2, 100))]
    pub max_n: usize,
    /// Fewest apples
    #[arg(long, value_name = "K", default_value_t = 0, value_parser = within(0, 100))]
    pub min_k: usize,
    /// Most apples
    #[arg(long, value_name = "K", default_value_t = 100, value_parser = within(0, 100))]
    pub max_k: usize,
    /// Fewest turns
    #[arg(long, value_name = "L", default_value_t = 1, value_parser = within(1, 100))]
    pub min_l: usize,
    /// Most turns
    #[arg(long, value_name = "L", default_value_t = 100, value_parser = within(1, 100))]
    pub max_l: usize,
    #[command(flatten)]
    pub jobs: Jobs,
}

#[derive(Args)]
pub(super) struct Validate {
    /// Files to check, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Format {
    /// NAME.in and NAME.out, for `oj test` and the like
    Pairs,
    /// A problem package for problemtools, DOMjudge and Kattis
    Kattis,
}

#[derive(Args)]
pub(super) struct Export {
    /// The folder to write
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// The layout
    #[arg(long)]
    pub format: Format,
    /// Generated cases to add to the curated ones
    #[arg(long, value_name = "N", default_value_t = 74)]
    pub count: u32,
    /// Seed of the generated cases
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// Write into a folder that is not empty
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub(super) struct Coverage {
    /// Cases of each family to measure
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = within(1, u32::MAX.into()))]
    pub cases: usize,
    /// Seed of the generated cases
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// Measure your own cases instead of the families
    #[arg(long, value_name = "PATH")]
    pub tests: Vec<PathBuf>,
    /// List each situation, and whether the corpus (or --tests) has it
    #[arg(long)]
    pub situations: bool,
}

#[derive(Args)]
pub(super) struct Crosscheck {
    /// Generated cases
    #[arg(long, value_name = "N", default_value_t = 10_000, conflicts_with = "exhaustive")]
    pub cases: u64,
    /// Seed of the generated cases
    #[arg(long, value_name = "S", default_value_t = 0, conflicts_with = "exhaustive")]
    pub seed: u64,
    /// Your own cases as well
    #[arg(long, value_name = "PATH", conflicts_with = "exhaustive")]
    pub tests: Vec<PathBuf>,
    /// Check every distinct game within --max-n and --seconds
    #[arg(long)]
    pub exhaustive: bool,
    /// Largest board of the exhaustive check
    #[arg(long, value_name = "N", default_value_t = 4, requires = "exhaustive", value_parser = within(2, 16))]
    pub max_n: usize,
    /// Last second at which the exhaustive check may turn or eat
    #[arg(long, value_name = "T", default_value_t = 12, requires = "exhaustive", value_parser = within(1, 100))]
    pub seconds: usize,
    /// Add an engine with a known fault, to see it caught
    #[arg(long, value_name = "NAME", value_parser = one_of(Misreading::ALL, Misreading::name))]
    pub plant: Option<Misreading>,
    /// Folder for repros
    #[arg(long, value_name = "DIR", default_value = DEFAULT_OUT)]
    pub out: PathBuf,
    #[command(flatten)]
    pub jobs: Jobs,
}

fn one_of<T: Copy + Send + Sync>(
    items: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(items.iter().map(|&item| name(item))).try_map(move |chosen| {
        items.iter().copied().find(|&item| name(item) == chosen).ok_or("no such value")
    })
}

fn within(low: u64, high: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(low..=high)
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 3600")
}
