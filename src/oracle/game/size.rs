//! What "smaller" means for a case.

use super::adviser;
use super::case::Case;

/// N + K + L + answer.
pub(crate) fn size(case: &Case) -> usize {
    let answer = adviser::outcome(case).second;
    usize::from(case.side()) + case.apples().len() + case.turns().len() + answer as usize
}

/// The order of "smaller": the size, then the sum of the file's numbers.
pub(crate) fn rank(case: &Case) -> (usize, usize) {
    let apples = case.apples().iter().map(|apple| usize::from(apple.row + apple.column) + 1);
    let turns = case.turns().iter().map(|turn| turn.second as usize + 1);
    (size(case), usize::from(case.side()) + apples.chain(turns).sum::<usize>())
}
