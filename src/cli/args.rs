//! The command line. Each help text is English, then `‖`, then Korean.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum};

use crate::class::reports::ReportFiles;
use crate::error::Error;
use crate::files::read::STDIN;
use crate::language::build::precompiled;
use crate::language::{LANGUAGES, Language};
use crate::oracle::cases::families::Bounds;
use crate::oracle::cases::families::{FAMILIES, Family};
use crate::oracle::game::engine::Engine;
use crate::oracle::phrase::phrase;
use crate::oracle::plant::Plant;
use crate::process::{Shortages, probe};
use crate::report::lang::Lang;
use crate::run::plan::DEFAULT_CASES;
use crate::run::settings::Settings;
use crate::session::DEFAULT_OUT;

// The headings of `verify --help`. Rare flags are left out of the short help, `-h`.
const CASES: &str = "Which cases ‖ 테스트 고르기";
const AFTER_A_FAILURE: &str = "Mending a solution ‖ 풀이 고치기";
const CLASS: &str = "Grading a class ‖ 학급 채점";
const RUNNING: &str = "Running the solution ‖ 풀이 실행";
const OUTPUT: &str = "Output ‖ 출력";

/// Reference oracle, fuzzer, test generator and verifier for Snake (Baekjoon problem 3190) ‖ 뱀(백준 3190번)의 정답 계산기, 퍼저, 테스트 생성기, 채점기
#[derive(Parser)]
#[command(
    name = "snake-oracle",
    version,
    after_help = "\
Example:\n  snake-oracle verify snake.py\n\n\
Exit status: 0 all is well, 1 a fault was found, 2 bad usage or input, 3 could not do the job, 130 interrupted ‖ \
예:\n  snake-oracle verify snake.py\n\n\
종료 코드: 0 정상, 1 틀린 곳 발견, 2 명령이나 입력 오류, 3 실행 실패, 130 중단됨"
)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Language of reports and errors [default: from the locale] ‖ 보고서와 오류의 언어 [기본값: 시스템 언어]
    #[arg(long, global = true, value_parser = one_of(&[Lang::English, Lang::Korean], Lang::code))]
    pub lang: Option<Lang>,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Judge solutions, and show the smallest input on which each fails ‖ 풀이를 채점하고, 틀리는 가장 작은 입력을 보여 줍니다
    #[command(
        after_help = "Examples:\n  snake-oracle verify snake.py --fix\n  snake-oracle verify snake.cpp --for 10m\n  snake-oracle verify class.zip --by-student --csv marks.csv --html marks.html\n  snake-oracle verify --cmd 'ruby snake.rb'"
    )]
    Verify(Box<Verify>),
    /// Print the problem: its statement, input, limits and samples ‖ 문제 설명과 입력 형식, 제한, 예제를 출력합니다
    #[command(after_help = "Example:\n  snake-oracle rules --lang ko")]
    Rules,
    /// Print the right answer to each case ‖ 입력마다 정답을 출력합니다
    #[command(after_help = "Example:\n  echo '2/0/1/1 D' | snake-oracle solve")]
    Solve(Solve),
    /// Show a game second by second ‖ 게임을 1초씩 보여 줍니다
    #[command(
        after_help = "Examples:\n  snake-oracle trace case.in --from 90 --to 110\n  snake-oracle trace case.in --html game.html"
    )]
    Trace(Trace),
    /// Minimise a case on which a solution fails ‖ 풀이가 틀리는 입력을 작게 줄입니다
    #[command(after_help = "Example:\n  snake-oracle shrink big.in --solution snake.py > small.in")]
    Shrink(Shrink),
    /// Generate cases that are hard to pass ‖ 통과하기 어려운 테스트를 만듭니다
    #[command(
        after_help = "Examples:\n  snake-oracle gen > case.in\n  snake-oracle gen 7 --family tail\n  snake-oracle gen --count 100 --max-n 10 --out tests"
    )]
    Gen(Gen),
    /// Accept canonical text only, and say where and why not ‖ 입력이 형식에 정확히 맞는지 검사합니다
    #[command(
        after_help = "Examples:\n  snake-oracle validate tests/*.in\n  snake-oracle validate < case.in"
    )]
    Validate(Validate),
    /// Write a test set for another judge ‖ 다른 채점기용 테스트 묶음을 만듭니다
    #[command(
        after_help = "Examples:\n  snake-oracle export --format kattis snake\n  snake-oracle export --format kattis --tests mine snake.kpp"
    )]
    Export(Export),
    /// Show which faults a set of cases exposes, and which it misses ‖ 테스트가 잡아내는 오류와 놓치는 오류를 보여 줍니다
    #[command(
        after_help = "Examples:\n  snake-oracle coverage --tests tests\n  snake-oracle coverage --tests tests --details"
    )]
    Coverage(Coverage),
    /// Compare the engines with each other ‖ 엔진끼리 결과를 비교합니다
    #[command(
        after_help = "Examples:\n  snake-oracle crosscheck --exhaustive\n  snake-oracle crosscheck --plant tail-leaves-first"
    )]
    Crosscheck(Crosscheck),
    /// Show which languages are ready here, and what is confined ‖ 이 컴퓨터에서 쓸 수 있는 언어와 격리 상태를 보여 줍니다
    #[command(after_help = "Example:\n  snake-oracle doctor")]
    Doctor,
    #[command(name = precompiled::COMMAND, hide = true)]
    Precompile { arguments: Vec<std::ffi::OsString> },
    #[command(name = probe::COMMAND, hide = true)]
    TryCanaries { folder: PathBuf, port: u16 },
    /// Print a completion script for a shell ‖ 셸의 자동 완성 스크립트를 출력합니다
    #[command(after_help = "Example:\n  source <(snake-oracle completions bash)")]
    Completions {
        /// The shell ‖ 셸
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
#[command(group(ArgGroup::new("subject").required(true).args(["paths", "cmd"])))]
#[command(group(ArgGroup::new("class").multiple(true).args(["by_student", "student_pattern", "gradebook", "file"])))]
pub(super) struct Verify {
    /// Source files, notebooks and posts, or folders and zips of them ‖ 소스 파일, 노트북, 마크다운 글, 또는 그런 파일이 든 폴더나 zip
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Built-in cases: curated ones first, then generated ones ‖ 내장 테스트 개수. 선별 테스트를 먼저 돌리고 나머지는 새로 만듭니다
    #[arg(long, value_name = "N", default_value_t = DEFAULT_CASES, help_heading = CASES)]
    pub cases: u64,
    /// Go on for this long, as in 90s or 10m, with games that find rarer faults ‖ 90s, 10m처럼 지정한 시간 동안 드물게 나타나는 오류를 계속 찾습니다
    #[arg(long = "for", value_name = "DURATION", conflicts_with = "watch", value_parser = duration, help_heading = CASES)]
    pub duration: Option<Duration>,
    /// Your own cases as well: a file, a folder or a zip ‖ 함께 돌릴 내 테스트: 파일, 폴더 또는 zip
    #[arg(long, value_name = "PATH", help_heading = CASES)]
    pub tests: Vec<PathBuf>,
    /// Seed of the generated cases ‖ 생성할 테스트의 시드
    #[arg(long, value_name = "S", default_value_t = 0, help_heading = CASES, hide_short_help = true)]
    pub seed: u64,
    /// Search for the few small edits that make it pass ‖ 코드를 조금 고쳐서 통과하게 할 방법을 찾습니다
    #[arg(long, help_heading = AFTER_A_FAILURE)]
    pub fix: bool,
    /// Let the search for a fix do N times as much work ‖ 수정안을 N배 더 오래 찾습니다
    #[arg(long, value_name = "N", default_value_t = 1, requires = "fix", value_parser = RangedU64ValueParser::<u64>::new().range(1..=1000), help_heading = AFTER_A_FAILURE, hide_short_help = true)]
    pub fix_effort: u64,
    /// Judge the file again each time that it is saved ‖ 파일을 저장할 때마다 다시 채점합니다
    #[arg(long, conflicts_with_all = ["cmd", "by_student", "csv", "html", "feedback"], help_heading = AFTER_A_FAILURE)]
    pub watch: bool,
    /// Give one row to each student in a folder, a zip, or a Moodle, Canvas or Blackboard download ‖ 폴더, zip, Moodle·Canvas·Blackboard 다운로드를 학생별로 채점합니다
    #[arg(long, conflicts_with = "cmd", help_heading = CLASS)]
    pub by_student: bool,
    /// Also write the results as a spreadsheet ‖ 결과를 스프레드시트로도 저장합니다
    #[arg(long, value_name = "FILE", help_heading = CLASS)]
    pub csv: Option<PathBuf>,
    /// Also write the results as one page, with every report in it ‖ 결과 전체를 웹 페이지 하나로도 저장합니다
    #[arg(long, value_name = "FILE", help_heading = CLASS)]
    pub html: Option<PathBuf>,
    /// Write a page for each student here ‖ 학생마다 보낼 웹 페이지를 이 폴더에 씁니다
    #[arg(long, value_name = "DIR", help_heading = CLASS)]
    pub feedback: Option<PathBuf>,
    /// Take the students from Moodle's grading worksheet or Canvas's export ‖ Moodle 채점 워크시트나 Canvas 성적표를 명단으로 삼습니다
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cmd", "watch"], help_heading = CLASS)]
    pub gradebook: Option<PathBuf>,
    /// Write a copy of the gradebook with the marks here, or else --csv gets it ‖ 점수를 채운 성적표 사본을 쓸 파일. 없으면 --csv 파일에 씁니다
    #[arg(long, value_name = "FILE", requires = "gradebook", conflicts_with_all = ["cmd", "watch"], help_heading = CLASS)]
    pub import: Option<PathBuf>,
    /// In the gradebook, give the maximum for AC and otherwise 0 ‖ 성적표에 정답이면 만점, 아니면 0점을 넣습니다
    #[arg(long, requires = "gradebook", conflicts_with_all = ["cmd", "watch"], help_heading = CLASS, hide_short_help = true)]
    pub pass_fail: bool,
    /// Also show how many tests pass, and which of yours fail ‖ 통과한 테스트 수와, 내 테스트 중 틀린 것도 보여 줍니다
    #[arg(long, help_heading = CLASS)]
    pub score: bool,
    /// Tell the students by a regex with groups such as `(?<id>\d+)` and `(?<name>\w+)` ‖ 파일 이름에서 학생을 찾을 정규식. `(?<id>\d+)`, `(?<name>\w+)` 같은 그룹을 씁니다
    #[arg(long, value_name = "REGEX", conflicts_with_all = ["cmd", "watch"], help_heading = CLASS, hide_short_help = true)]
    pub student_pattern: Option<regex::Regex>,
    /// A part of the heading of the column to fill, if Canvas's export has several ‖ Canvas 성적표에 과제가 여럿일 때, 채울 열 제목의 일부
    #[arg(long, value_name = "TEXT", requires = "gradebook", help_heading = CLASS, hide_short_help = true)]
    pub assignment: Option<String>,
    /// Of each student's files, count only one with such a name, as in 'snake.*' ‖ 학생의 파일 중 'snake.*'처럼 이름이 맞는 것만 채점합니다
    #[arg(long, value_name = "GLOB", conflicts_with_all = ["cmd", "watch"], help_heading = CLASS, hide_short_help = true)]
    pub file: Vec<glob::Pattern>,
    /// Where a student has several programs, give the best mark ‖ 한 학생의 프로그램이 여러 개이면 가장 높은 점수를 줍니다
    #[arg(long, requires = "class", help_heading = CLASS, hide_short_help = true)]
    pub best: bool,
    /// Judge a whole class again, even what has not changed ‖ 바뀌지 않은 풀이까지 모두 다시 채점합니다
    #[arg(long, help_heading = CLASS, hide_short_help = true)]
    pub fresh: bool,
    /// Do not look for undefined behaviour in C and C++ ‖ C와 C++의 정의되지 않은 동작을 검사하지 않습니다
    #[arg(long, help_heading = RUNNING, hide_short_help = true)]
    pub no_sanitize: bool,
    #[command(flatten)]
    pub judging: Judging,
}

impl Verify {
    pub fn report_files(&self) -> ReportFiles {
        let (mut table, mut import) = (self.csv.clone(), self.import.clone());
        if self.gradebook.is_some() && import.is_none() {
            import = table.take();
        }
        ReportFiles { table, import, page: self.html.clone() }
    }

    pub fn settings(&self) -> Settings {
        Settings {
            sanitizes: !self.no_sanitize,
            marks: self.is_by_student() || self.score || self.writes_reports(),
            shows_score: self.score,
            duration: self.duration,
            takes_best: self.best,
            fix_effort: if self.fix { self.fix_effort } else { 0 },
            ..self.judging.settings()
        }
    }

    pub fn writes_reports(&self) -> bool {
        self.report_files().all().next().is_some() || self.feedback.is_some()
    }

    pub fn is_by_student(&self) -> bool {
        self.by_student
            || self.student_pattern.is_some()
            || self.gradebook.is_some()
            || !self.file.is_empty()
    }
}

#[derive(Args)]
#[command(group(ArgGroup::new("subject").required(true).args(["solution", "cmd"])))]
pub(super) struct Shrink {
    /// The failing case, or - for standard input ‖ 틀리는 입력. -는 표준 입력입니다
    pub file: PathBuf,
    /// The solution's source file ‖ 풀이의 소스 파일
    #[arg(long, value_name = "PATH")]
    pub solution: Option<PathBuf>,
    #[command(flatten)]
    pub judging: Judging,
}

/// What `verify` and `shrink` share.
#[derive(Args)]
pub(super) struct Judging {
    /// Judge a command instead of a source file ‖ 소스 파일 대신 명령을 채점합니다
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["language", "compiler"], help_heading = RUNNING)]
    pub cmd: Option<String>,
    /// Programming language [default: from the extension] ‖ 프로그래밍 언어 [기본값: 확장자로 판단]
    #[arg(long, value_name = "NAME", value_parser = one_of(LANGUAGES, |language| language.profile().name), help_heading = RUNNING)]
    pub language: Option<&'static dyn Language>,
    /// CPU seconds a case [default: the judge's for the language] ‖ 테스트당 CPU 시간(초) [기본값: 채점 서버의 언어별 제한]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = RUNNING)]
    pub time_limit: Option<Duration>,
    /// Resident memory [default: the judge's for the language] ‖ 메모리 [기본값: 채점 서버의 언어별 제한]
    #[arg(long, value_name = "MB", value_parser = RangedU64ValueParser::<u64>::new().range(1..=1 << 20), help_heading = RUNNING, hide_short_help = true)]
    pub memory_limit: Option<u64>,
    /// Compiler or interpreter to use ‖ 사용할 컴파일러나 인터프리터
    #[arg(long, value_name = "PROGRAM", help_heading = RUNNING, hide_short_help = true)]
    pub compiler: Option<PathBuf>,
    /// Which program of a notebook or a post, counted from 1 ‖ 노트북이나 글에서 몇 번째 프로그램을 채점할지(1부터)
    #[arg(long, value_name = "N", value_parser = within(1, u32::MAX.into()), help_heading = RUNNING, hide_short_help = true)]
    pub program: Option<usize>,
    /// Reject what a judge would reject, instead of adapting it ‖ 채점 서버에서 안 되는 코드는 고쳐 주지 않고 컴파일 에러로 처리합니다
    #[arg(long, help_heading = RUNNING, hide_short_help = true)]
    pub strict: bool,
    /// Start a fresh process for every case ‖ 테스트마다 프로세스를 새로 띄웁니다
    #[arg(long, help_heading = RUNNING, hide_short_help = true)]
    pub cold: bool,
    /// Give the solution your environment, files and network ‖ 풀이에 내 환경 변수, 파일, 네트워크를 허용합니다
    #[arg(long, help_heading = RUNNING, hide_short_help = true)]
    pub no_confine: bool,
    /// Print one line of JSON for each solution ‖ 풀이마다 JSON 한 줄을 출력합니다
    #[arg(long, help_heading = OUTPUT)]
    pub json: bool,
    /// Print one short line for each solution ‖ 풀이마다 짧은 한 줄만 출력합니다
    #[arg(long, conflicts_with = "json", help_heading = OUTPUT)]
    pub brief: bool,
    /// Folder for repros ‖ 반례를 저장할 폴더
    #[arg(long, value_name = "DIR", default_value = DEFAULT_OUT, help_heading = OUTPUT, hide_short_help = true)]
    pub out: PathBuf,
    #[command(flatten)]
    pub jobs: Jobs,
}

impl Judging {
    /// All but the confinement, which has to be tried first.
    pub fn settings(&self) -> Settings {
        Settings {
            jobs: self.jobs.count(),
            is_cold: self.cold,
            is_strict: self.strict,
            shortages: Shortages::of_this_machine(),
            language: self.language,
            compiler: self.compiler.clone(),
            program: self.program,
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            ..Settings::default()
        }
    }

    pub fn prints_lines(&self) -> bool {
        self.json || self.brief
    }
}

#[derive(Args)]
pub(super) struct Jobs {
    /// Parallel jobs [default: one for each core] ‖ 동시에 실행할 작업 수 [기본값: 코어 수]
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
    /// Cases, in any common form [default: standard input] ‖ 입력 파일. 형식이 조금 달라도 읽습니다 [기본값: 표준 입력]
    pub file: Option<PathBuf>,
    /// The simulator to use ‖ 사용할 엔진
    #[arg(long, default_value = "fast", value_parser = one_of(Engine::ALL, Engine::name))]
    pub engine: Engine,
}

#[derive(Args)]
pub(super) struct Trace {
    /// Cases, in any common form [default: standard input] ‖ 입력 파일. 형식이 조금 달라도 읽습니다 [기본값: 표준 입력]
    pub file: Option<PathBuf>,
    /// Show only this case of the file, counted from 1 ‖ 파일에서 몇 번째 입력을 볼지(1부터)
    #[arg(long, value_name = "NUMBER", value_parser = within(1, u32::MAX.into()))]
    pub case: Option<usize>,
    /// First second to show ‖ 보여 줄 첫 시각
    #[arg(long, value_name = "SECOND", default_value_t = 0, conflicts_with = "html")]
    pub from: usize,
    /// Last second to show ‖ 보여 줄 마지막 시각
    #[arg(long, value_name = "SECOND", conflicts_with = "html")]
    pub to: Option<usize>,
    /// Show every second, even of a long game ‖ 긴 게임도 1초씩 모두 보여 줍니다
    #[arg(long, conflicts_with = "html")]
    pub unfold: bool,
    /// Write an offline page instead ‖ 화면 대신 웹 페이지로 저장합니다
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Gen {
    /// The same as --seed ‖ --seed와 같습니다
    #[arg(value_name = "SEED", conflicts_with = "seed")]
    pub bare_seed: Option<u64>,
    /// How many cases ‖ 테스트 개수
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub count: u32,
    /// Write NAME.in and NAME.out pairs here, instead of inputs to standard output ‖ 화면에 출력하는 대신 이 폴더에 NAME.in과 NAME.out을 씁니다
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Replace files of the same name that hold something else ‖ 내용이 다른 같은 이름의 파일을 덮어씁니다
    #[arg(long, requires = "out")]
    pub force: bool,
    /// Within a version, the same seed and index give the same case [default: a fresh one; with --index or --out it is 0] ‖ 같은 버전에서는 시드와 번호가 같으면 같은 테스트가 나옵니다 [기본값: 매번 새 시드. --index나 --out을 쓰면 0]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Index of the first case [default: 0] ‖ 첫 테스트의 번호 [기본값: 0]
    #[arg(long, value_name = "I", value_parser = RangedU64ValueParser::<u64>::new().range(..1 << 63))]
    pub index: Option<u64>,
    /// One kind of game [default: a mix that covers every situation] ‖ 한 가지 유형만 만듭니다 [기본값: 모든 상황을 고루 섞음]
    #[arg(long, value_name = "F", value_parser = one_of(FAMILIES, |family| family.name))]
    pub family: Option<&'static Family>,
    /// List the families ‖ 유형을 나열합니다
    #[arg(long)]
    pub list: bool,
    #[command(flatten)]
    pub bounds: BoundFlags,
    #[command(flatten)]
    pub jobs: Jobs,
}

#[derive(Args)]
pub(super) struct BoundFlags {
    /// Smallest board ‖ 보드 크기의 최솟값
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = within(2, 100))]
    min_n: usize,
    /// Largest board ‖ 보드 크기의 최댓값
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = within(2, 100))]
    max_n: usize,
    /// Fewest apples ‖ 사과 개수의 최솟값
    #[arg(long, value_name = "K", default_value_t = 0, value_parser = within(0, 100))]
    min_k: usize,
    /// Most apples ‖ 사과 개수의 최댓값
    #[arg(long, value_name = "K", default_value_t = 100, value_parser = within(0, 100))]
    max_k: usize,
    /// Fewest turns ‖ 방향 전환 횟수의 최솟값
    #[arg(long, value_name = "L", default_value_t = 1, value_parser = within(1, 100))]
    min_l: usize,
    /// Most turns ‖ 방향 전환 횟수의 최댓값
    #[arg(long, value_name = "L", default_value_t = 100, value_parser = within(1, 100))]
    max_l: usize,
}

impl BoundFlags {
    /// An error if no case can be within them.
    pub fn bounds(&self) -> Result<Bounds, Error> {
        let bounds = Bounds {
            side: self.min_n..=self.max_n,
            apples: self.min_k..=self.max_k,
            turns: self.min_l..=self.max_l,
        };
        let named = [("n", &bounds.side), ("k", &bounds.apples), ("l", &bounds.turns)];
        let (side, apples) = (self.max_n, self.min_k);
        if let Some((name, _)) = named.iter().find(|(_, range)| range.is_empty()) {
            Err(Error::Usage(phrase!(
                "--min-{name} is more than --max-{name}",
                "--min-{name} 값이 --max-{name} 값보다 큽니다"
            )))
        } else if apples >= side * side {
            Err(Error::Usage(phrase!(
                "{apples} apples do not fit on a board of {side} by {side}",
                "{side}×{side} 보드에는 사과 {apples}개를 놓을 수 없습니다"
            )))
        } else {
            Ok(bounds)
        }
    }
}

#[derive(Args)]
pub(super) struct Validate {
    /// Files, folders or zips to check, or - for standard input ‖ 검사할 파일, 폴더 또는 zip. -는 표준 입력입니다
    #[arg(value_name = "FILE", default_value = STDIN)]
    pub files: Vec<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Format {
    Pairs,
    Kattis,
}

#[derive(Args)]
pub(super) struct Export {
    /// The folder to write, or a name that ends with .zip or .kpp ‖ 만들 폴더. 이름이 .zip이나 .kpp로 끝나면 zip으로 만듭니다
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// pairs is 1.in, 1.out and so on, for Hydro, QingdaoU and oj; kattis is a package, for DOMjudge too ‖ pairs는 1.in, 1.out 꼴(Hydro, QingdaoU, oj용), kattis는 문제 패키지(DOMjudge 겸용)입니다
    #[arg(long)]
    pub format: Format,
    /// Write your own cases instead of the curated ones: a file, a folder or a zip ‖ 선별 테스트 대신 내 테스트를 씁니다: 파일, 폴더 또는 zip
    #[arg(long, value_name = "PATH")]
    pub tests: Vec<PathBuf>,
    /// Generated cases to add [default: 74, or 0 to your own] ‖ 더할 생성 테스트의 개수 [기본값: 74, 내 테스트에는 0]
    #[arg(long, value_name = "N")]
    pub count: Option<u32>,
    /// Write only the strongest set of no more than N cases, picked from --tests if you give it ‖ 오류를 가장 잘 잡는 테스트를 N개까지만 고릅니다. --tests가 있으면 그중에서 고릅니다
    #[arg(long, value_name = "N", conflicts_with = "count", value_parser = within(1, 1000))]
    pub at_most: Option<usize>,
    /// Seed of the generated cases ‖ 생성할 테스트의 시드
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// Write into a folder that is not empty, or over an earlier export ‖ 비어 있지 않은 폴더에도 쓰고, 이전에 내보낸 것은 덮어씁니다
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub bounds: BoundFlags,
}

#[derive(Args)]
pub(super) struct Coverage {
    /// Also say what is missing, and show how many cases expose each misreading ‖ 무엇이 빠졌는지 보여 주고, 잘못 이해한 규칙별로 잡아내는 테스트의 비율도 보여 줍니다
    #[arg(long, conflicts_with_all = ["json", "situations"])]
    pub details: bool,
    /// The same, with N cases of each family [default: 1000] ‖ 유형마다 테스트 N개를 측정해 자세히 보여 줍니다 [기본값: 1000]
    #[arg(long, value_name = "N", value_parser = within(1, u32::MAX.into()))]
    pub cases: Option<usize>,
    /// Seed of the generated cases ‖ 생성할 테스트의 시드
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// Measure your own cases instead of the curated ones ‖ 내장 테스트 대신 내 테스트를 측정합니다
    #[arg(long, value_name = "PATH")]
    pub tests: Vec<PathBuf>,
    /// List each situation, and whether the corpus (or --tests) has it ‖ 상황마다 내장 테스트(또는 --tests)에 있는지 보여 줍니다
    #[arg(long)]
    pub situations: bool,
    /// Write the cases that fill the gaps of --tests here ‖ --tests의 빈틈을 메우는 테스트를 이 폴더에 씁니다
    #[arg(long, value_name = "DIR", requires = "tests")]
    pub fill: Option<PathBuf>,
    /// Make wrong programs from this right solution, and see which pass --tests ‖ 이 정답 코드로 틀린 프로그램을 만들어, 어떤 것이 --tests를 통과하는지 봅니다
    #[arg(long, value_name = "SOLUTION", requires = "tests", conflicts_with = "situations")]
    pub against: Option<PathBuf>,
    /// Exit with 1 if --tests has a gap, or lets a wrong program through ‖ --tests에 빈틈이 있으면 종료 코드 1로 끝냅니다
    #[arg(long, requires = "tests")]
    pub fail_on_gap: bool,
    /// Print one JSON object ‖ JSON 객체 하나를 출력합니다
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub jobs: Jobs,
}

/// clap drops a requirement that conflicts with a flag that is given, so these are named as well.
const NOT_EXHAUSTIVE: [&str; 3] = ["cases", "seed", "tests"];

#[derive(Args)]
pub(super) struct Crosscheck {
    /// Generated cases. With 0, only --tests are played ‖ 생성할 테스트 개수. 0이면 --tests만 돌립니다
    #[arg(long, value_name = "N", default_value_t = 10_000, conflicts_with = "exhaustive")]
    pub cases: u64,
    /// Seed of the generated cases, 0 by default ‖ 생성할 테스트의 시드 (기본값 0)
    #[arg(long, value_name = "S", conflicts_with = "exhaustive")]
    pub seed: Option<u64>,
    /// Your own cases as well ‖ 함께 돌릴 내 테스트
    #[arg(long, value_name = "PATH", conflicts_with = "exhaustive")]
    pub tests: Vec<PathBuf>,
    /// Check every distinct game within --max-n and --seconds ‖ --max-n과 --seconds 안의 모든 게임을 검사합니다
    #[arg(long)]
    pub exhaustive: bool,
    /// Largest board of the exhaustive check ‖ 전수 검사에서 가장 큰 보드
    #[arg(long, value_name = "N", default_value_t = 4, requires = "exhaustive", conflicts_with_all = NOT_EXHAUSTIVE, value_parser = within(2, 16))]
    pub max_n: usize,
    /// Last second at which the exhaustive check may turn or eat ‖ 전수 검사에서 돌거나 먹을 수 있는 마지막 시각
    #[arg(long, value_name = "T", default_value_t = 12, requires = "exhaustive", conflicts_with_all = NOT_EXHAUSTIVE, value_parser = within(1, 100))]
    pub seconds: usize,
    /// Add an engine with a known fault, to see it caught ‖ 일부러 틀린 엔진을 넣어 잡히는지 봅니다
    #[arg(long, value_name = "NAME", value_parser = one_of(&Vec::from_iter(Plant::all()), Plant::name))]
    pub plant: Option<Plant>,
    /// Folder for repros ‖ 반례를 저장할 폴더
    #[arg(long, value_name = "DIR", default_value = DEFAULT_OUT)]
    pub out: PathBuf,
    #[command(flatten)]
    pub jobs: Jobs,
}

fn one_of<T: Copy + Send + Sync + 'static>(
    items: &[T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> + use<T> {
    let items = items.to_vec();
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

fn duration(text: &str) -> Result<Duration, &'static str> {
    let duration = humantime::parse_duration(text).ok();
    // To that crate, 10M is ten months.
    let allowed = Duration::from_millis(1)..=Duration::from_secs(7 * 24 * 60 * 60);
    duration
        .filter(|duration| allowed.contains(duration))
        .ok_or("expected a time with its unit, such as 90s, 10m or 2h, of up to a week")
}
