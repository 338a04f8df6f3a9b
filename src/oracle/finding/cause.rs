//! Why a program fails, and the words for it.

use super::program::{Crash, Line};
use super::symptom::Symptom;
use crate::oracle::escape;
use crate::oracle::game::misreading::Misreading;
use crate::oracle::phrase::{Phrase, phrase};

const LONGEST_QUOTE: usize = 120;

/// All but the last three are true of the counterexample.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "a closure has no input or output"))]
pub(crate) enum Cause {
    /// It ends without reading a byte.
    IgnoresInput,
    /// It reads a count of cases first.
    WantsACount,
    Crash(Crash),
    /// A build with checks stops at this line. The judge's build may get past it.
    UndefinedBehaviour {
        line: Line,
        what: String,
    },
    /// It passes in the judge's build, and fails in the one that is named.
    OtherBuild(Phrase),
    /// The same input gave different results.
    Unstable,
    Misreading(Misreading),
    Symptom(Symptom),
    ExtraOutput(ExtraOutput),
    /// Where to look, when nothing more exact is known.
    Advice(Phrase),
    /// A fault that was found on other inputs.
    Elsewhere(Box<Cause>),
    /// The misreadings do not explain every failure that was seen.
    Incomplete,
    /// The search for misreadings ran out of time.
    Unfinished,
}

/// Output besides the answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ExtraOutput {
    /// The line that prints a prompt, and the prompt's text.
    pub prompt: Option<(usize, String)>,
    /// What was taken for the answer, and whether that is right.
    pub answer: Option<(String, bool)>,
}

impl Cause {
    /// The line of the program that it points at.
    pub fn line(&self) -> Option<&Line> {
        match self {
            Self::Crash(crash) => crash.line.as_ref(),
            Self::UndefinedBehaviour { line, .. } => Some(line),
            _ => None,
        }
    }

    /// The fault itself, whether or not the counterexample shows it.
    pub fn fault(&self) -> &Self {
        match self {
            Self::Elsewhere(fault) => fault,
            _ => self,
        }
    }

    pub fn misreading(&self) -> Option<Misreading> {
        match self.fault() {
            &Self::Misreading(misreading) => Some(misreading),
            _ => None,
        }
    }

    /// One clause. `None` for what is no cause of the counterexample.
    pub fn summary(&self) -> Option<Phrase> {
        Some(match self {
            Self::IgnoresInput => phrase!("it never reads its input", "입력을 읽지 않습니다"),
            Self::WantsACount => {
                phrase!("it reads a count of cases first", "테스트 케이스 개수를 먼저 읽습니다")
            }
            Self::Crash(crash) => crash_summary(crash),
            Self::UndefinedBehaviour { line, what } => {
                let (line, what) = (line.number, quoted(what));
                phrase!(
                    "undefined behaviour at line {line}: {what}",
                    "{line}행에 정의되지 않은 동작이 있습니다: {what}"
                )
            }
            Self::OtherBuild(build) => {
                phrase!("it fails in {build}", "{build}에서 틀립니다", build = build)
            }
            Self::Unstable => phrase!("it varies between runs", "실행할 때마다 다릅니다"),
            Self::Misreading(misreading) => {
                phrase!("as if {belief}", "{belief}", belief = misreading.belief())
            }
            Self::Symptom(symptom) => symptom.kind.summary(),
            Self::ExtraOutput(ExtraOutput { prompt: Some((line, _)), .. }) => {
                phrase!("a prompt at line {line}", "{line}행의 입력 안내 문구")
            }
            Self::ExtraOutput(_) => phrase!("debug output", "디버그 출력"),
            Self::Advice(_) | Self::Elsewhere(_) | Self::Incomplete | Self::Unfinished => {
                return None;
            }
        })
    }

    /// The statement, with a word before it that says what kind it is.
    pub fn paragraph(&self) -> Phrase {
        let words = self.statement();
        match self {
            Self::Advice(_) => {
                phrase!("Where to look: {words}", "살펴볼 곳: {words}", words = words)
            }
            Self::Elsewhere(_) | Self::Incomplete | Self::Unfinished => words,
            _ => phrase!("Diagnosis: {words}", "진단: {words}", words = words),
        }
    }

    /// A line that says what it is, and any details indented below that.
    pub fn statement(&self) -> Phrase {
        match self {
            Self::IgnoresInput => phrase!(
                "It never reads its input.\n  A judge gives the game on standard input, and wants the answer printed.",
                "입력을 읽지 않습니다.\n  채점 서버에서는 표준 입력으로 입력을 받아 답을 출력해야 합니다."
            ),
            Self::WantsACount => phrase!(
                "It reads a count of cases first, as another exam's template does.\n  Here the input is one game, which starts with N, and the output is the number alone.",
                "테스트 케이스 개수를 먼저 읽습니다. 다른 시험의 입력 형식입니다.\n  이 문제는 첫 줄에 바로 N이 오고, 정수 하나만 출력하면 됩니다."
            ),
            Self::Crash(crash) => with_code(crash_summary(crash), crash.line.as_ref()),
            Self::UndefinedBehaviour { line, what } => undefined_behaviour(line, what),
            Self::OtherBuild(build) => phrase!(
                "It passes in the judge's build, but fails in {build}.\n  So it is right only by luck. Look for a variable that is read before it is set, or an index out of range.",
                "채점 서버의 빌드에서는 맞지만 {build}에서는 틀립니다.\n  우연히 맞았을 뿐입니다. 값을 넣기 전에 읽는 변수나 범위를 벗어난 인덱스를 찾아보세요.",
                build = build
            ),
            Self::Unstable => phrase!(
                "The answer varies between runs on the same input. Look for uninitialised memory, randomness or the order of a set.",
                "같은 입력인데 실행할 때마다 결과가 다릅니다. 초기화하지 않은 변수, 난수, 집합의 순서를 살펴보세요."
            ),
            &Self::Misreading(misreading) => misread(misreading),
            Self::Symptom(symptom) => symptom.sentence(),
            Self::ExtraOutput(extra) => extra.sentences(),
            Self::Advice(advice) => advice.clone(),
            Self::Elsewhere(fault) => elsewhere(fault),
            Self::Incomplete => phrase!(
                "That does not explain every failure, so there may be more.",
                "이것만으로는 설명되지 않는 오답도 있어, 틀린 곳이 더 있을 수 있습니다."
            ),
            Self::Unfinished => phrase!(
                "The search for a misread rule ran out of time.",
                "시간이 부족해 원인을 끝까지 찾지 못했습니다."
            ),
        }
    }
}

fn quoted(text: &str) -> String {
    escape::short_line(text, LONGEST_QUOTE)
}

fn crash_summary(crash: &Crash) -> Phrase {
    let error = Phrase { en: quoted(&crash.error.en), ko: quoted(&crash.error.ko) };
    match crash.line.as_ref().map(|line| line.number) {
        Some(line) => {
            phrase!(
                "It crashes at line {line}: {error}",
                "{line}행에서 런타임 에러가 납니다: {error}",
                error = error
            )
        }
        None => phrase!("It crashes: {error}", "런타임 에러가 납니다: {error}", error = error),
    }
}

fn with_code(words: Phrase, line: Option<&Line>) -> Phrase {
    let code = line.map(|line| quoted(&line.code)).filter(|code| !code.is_empty());
    Phrase::join([words].into_iter().chain(code.map(Phrase::verbatim)), "\n  ")
}

fn undefined_behaviour(line: &Line, what: &str) -> Phrase {
    let (number, what) = (line.number, quoted(what));
    let found = phrase!(
        "On this input, line {number} has undefined behaviour: {what}",
        "이 입력에서 {number}행에 정의되지 않은 동작이 있습니다: {what}"
    );
    phrase!(
        "{found}\n  A build with checks stops there. Mend it first; the failure may have another cause too.",
        "{found}\n  오류 검사를 켜고 실행하면 이 줄에서 멈춥니다. 여기부터 고치세요. 다른 원인이 더 있을 수도 있습니다.",
        found = with_code(found, Some(line))
    )
}

fn misread(misreading: Misreading) -> Phrase {
    let name = misreading.name();
    phrase!(
        "{name}\n  The program behaves as if {belief}.\n  Likely cause: {cause}",
        "이 프로그램은 {belief}({name}).\n  흔한 원인: {cause}",
        belief = misreading.belief(),
        cause = misreading.likely_cause()
    )
}

fn elsewhere(fault: &Cause) -> Phrase {
    let mut words = fault.summary().unwrap_or_default();
    if let Some(name) = fault.misreading().map(Misreading::name) {
        words = phrase!("it behaves {words} ({name})", "{words}({name})", words = words);
    }
    phrase!(
        "Also found, on other inputs: {words}.",
        "다른 입력에서 찾은 문제: {words}.",
        words = words
    )
}

impl ExtraOutput {
    fn sentences(&self) -> Phrase {
        let what = match &self.prompt {
            Some((line, text)) => {
                let text = quoted(text);
                phrase!(
                    "Line {line} prints a prompt (\"{text}\"), which a judge takes for part of the answer.",
                    "{line}행이 입력 안내 문구(\"{text}\")를 출력합니다. 채점 서버는 이것도 답으로 봅니다."
                )
            }
            None => phrase!(
                "It prints debug output or other text, which a judge rejects.",
                "디버그 출력처럼 답이 아닌 내용도 출력합니다. 채점 서버에서는 오답 처리됩니다."
            ),
        };
        let rest = match &self.answer {
            Some((_, true)) => phrase!(
                "The right answer is there too: print that number and nothing else.",
                "답은 맞았으니 나머지 출력만 지우세요."
            ),
            Some((answer, false)) => {
                let answer = quoted(answer);
                phrase!(
                    "Behind it, {answer} was taken for the answer, and that is wrong too.",
                    "출력 중 답으로 보이는 값({answer})도 틀렸습니다."
                )
            }
            None => phrase!("Print the answer alone, and once.", "답만 한 번 출력하세요."),
        };
        Phrase::join([what, rest], " ")
    }
}
