//! A game for the terminal, second by second.

use std::ops::RangeInclusive;

use super::{board, events};
use crate::oracle::game::case::Case;
use crate::oracle::game::misreading::Rules;
use crate::oracle::game::replay::Replay;
use crate::oracle::phrase::phrase;
use crate::report::lang::Lang;
use crate::report::style::{STRONG, paint};

/// A range of more seconds than this has its straight runs folded.
const UNFOLDED_SECONDS: usize = 40;

/// One block of text for each second in `seconds`, or for each straight run if there are many.
pub(crate) fn blocks<'a>(
    case: &'a Case,
    replay: &'a Replay,
    seconds: RangeInclusive<usize>,
    unfolds: bool,
    lang: Lang,
) -> impl Iterator<Item = String> + 'a {
    let (first, last) = seconds.into_inner();
    let folds = !unfolds && last - first > UNFOLDED_SECONDS;
    let is_plain = move |second: usize| {
        folds && first < second && second < last && !events::is_eventful(&replay.frames[second])
    };
    let moments = (first..=last).filter(move |&second| !is_plain(second)).map(move |second| {
        let run_start = (first..second).rev().take_while(|&earlier| is_plain(earlier)).last();
        let folded = run_start.map(|start| match second - 1 {
            end if end == start => event_line(replay, end, lang),
            end => {
                let head = replay.frames[end].head;
                let line = phrase!(
                    "seconds {start}-{end}: straight on to {head}",
                    "{start}-{end}초: {head}까지 직진"
                );
                line.get(lang).to_owned()
            }
        });
        let lines = [
            folded,
            Some(event_line(replay, second, lang)),
            Some(board::draw(case, Rules::RIGHT, replay, second)),
        ];
        lines.into_iter().flatten().map(|line| line + "\n").collect()
    });
    let answer = replay.outcome.second;
    let closing =
        phrase!("{legend}\nanswer: {answer}", "{legend}\n정답: {answer}", legend = board::legend());
    moments.chain([closing.get(lang).to_owned()])
}

pub(crate) fn event_line(replay: &Replay, second: usize, lang: Lang) -> String {
    let time = phrase!("second {second}:", "{second}초:");
    format!("{} {}", paint(STRONG, time.get(lang)), events::describe(replay, second).get(lang))
}
