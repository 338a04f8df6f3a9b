//! What happens in a second, in words.

use crate::oracle::game::case::Rotation;
use crate::oracle::game::outcome::Cause;
use crate::oracle::game::replay::Replay;
use crate::oracle::game::track::Frame;
use crate::oracle::phrase::{Phrase, phrase};

pub(crate) fn is_eventful(frame: &Frame) -> bool {
    frame.ate || frame.turned.is_some()
}

/// The first second that the snake does not finish.
pub(crate) fn last_second(replay: &Replay) -> usize {
    replay.frames.len() - replay.lead
}

/// Any second from the start to the fatal one.
pub(crate) fn describe(replay: &Replay, second: usize) -> Phrase {
    let Some(frame) = replay.frames.get(second + replay.lead) else {
        let counted = replay.outcome.second;
        let is_miscounted = counted as usize != last_second(replay) && !replay.stopped_early;
        let miscount = is_miscounted
            .then(|| phrase!("but counts it as second {counted}", "하지만 {counted}초로 계산함"));
        return Phrase::join([ending(replay)].into_iter().chain(miscount), ", ");
    };
    let (head, length) = (frame.head, frame.length);
    let moved = match second {
        0 => phrase!("starts on {head}", "{head}에서 출발"),
        _ if replay.missed_collision == Some((second + replay.lead) as u32) => {
            phrase!("passes through its own body at {head}", "{head}에서 자기 몸을 통과")
        }
        _ => phrase!("moves to {head}", "{head} 칸으로 이동"),
    };
    let ate = frame
        .ate
        .then(|| phrase!("eats an apple (length {length})", "사과를 먹음 (길이 {length})"));
    let turned = frame.turned.map(|rotation| match rotation {
        Rotation::Left => phrase!("turns left (L)", "왼쪽으로 방향 전환 (L)"),
        Rotation::Right => phrase!("turns right (D)", "오른쪽으로 방향 전환 (D)"),
    });
    Phrase::join([Some(moved), ate, turned].into_iter().flatten(), ", ")
}

fn ending(replay: &Replay) -> Phrase {
    let head = replay.outcome.head;
    match replay.outcome.cause {
        _ if replay.stopped_early => {
            let second = replay.frames.len() - replay.lead - 1;
            phrase!(
                "has stopped at second {second}, with nothing hit",
                "부딪히지 않았는데 {second}초에 멈춤"
            )
        }
        Cause::TopWall => phrase!("hits the top wall", "위쪽 벽에 부딪힘"),
        Cause::BottomWall => phrase!("hits the bottom wall", "아래쪽 벽에 부딪힘"),
        Cause::LeftWall => phrase!("hits the left wall", "왼쪽 벽에 부딪힘"),
        Cause::RightWall => phrase!("hits the right wall", "오른쪽 벽에 부딪힘"),
        Cause::Body => phrase!("hits its own body at {head}", "{head}에서 자기 몸에 부딪힘"),
        Cause::Tail => {
            phrase!(
                "hits its tail at {head}, which has not moved yet",
                "{head}에서 아직 움직이지 않은 꼬리에 부딪힘"
            )
        }
    }
}
