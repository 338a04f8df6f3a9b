//! What is said of a divergence, and its repro folder.

use std::io;
use std::path::{Path, PathBuf};

use crate::oracle::differential::Divergence;
use crate::oracle::game::adviser;
use crate::oracle::game::size::size;
use crate::oracle::phrase::{Phrase, phrase};
use crate::oracle::reduction::{Reduction, Shrinkage};
use crate::oracle::store::repro::{INPUT_FILE, shown_games};

/// The games of a failure, and what every engine made of the last.
pub(crate) struct Blamed {
    pub(super) reduction: Reduction,
    pub(super) divergence: Divergence,
    /// Why the engine could not be run again, if it could not.
    pub(super) error: Option<io::Error>,
}

impl Divergence {
    /// The names of the reference, and of the engines that agree with it.
    pub(super) fn allies(&self) -> impl Iterator<Item = &str> {
        let (_, right) = self.reference();
        let allies = self.attempts.iter().filter(|(_, attempt)| attempt.agrees_with(right));
        allies.map(|(name, _)| name.as_str())
    }
}

impl Blamed {
    /// Saves the repro below `parent`, and returns the path of its `repro.in`. `replay_command` is
    /// given that path.
    pub fn save(
        &self,
        parent: &Path,
        replay_command: impl Fn(&Path) -> String,
    ) -> io::Result<PathBuf> {
        let label = self.divergence.suspect().0.replace(' ', "-");
        let report =
            |input: &Path| format!("{}\n\nReplay: {}\n", self.report().en, replay_command(input));
        let folder =
            self.reduction.save(parent, &label, |game| adviser::outcome(game).second, report)?;
        Ok(folder.join(INPUT_FILE))
    }

    pub fn report(&self) -> Phrase {
        let (reference, right) = self.divergence.reference();
        let mut lines = vec![
            self.headline(),
            Phrase::verbatim(format!("\n{}", shown_games(&self.reduction.games))),
            Phrase::verbatim(format!("{reference}: {right}")),
        ];
        for (name, attempt) in &self.divergence.attempts {
            if name != reference && !attempt.agrees_with(right) {
                lines.push(Phrase::verbatim(format!("{name}: {attempt}")));
            }
        }
        let allies = Vec::from_iter(self.divergence.allies().filter(|name| name != reference));
        if !allies.is_empty() {
            let allies = allies.join(", ");
            lines.push(phrase!(
                "Agreeing with {reference}: {allies}",
                "{reference} 엔진과 일치: {allies}"
            ));
        }
        lines.extend(self.caveat());
        Phrase::join(lines, "\n")
    }

    fn headline(&self) -> Phrase {
        let (suspect, reference) = (&self.divergence.suspect().0, &self.divergence.reference().0);
        if let [case] = &self.reduction.games[..] {
            let size = size(case);
            return phrase!(
                "{suspect} disagrees with {reference} on this case of size {size}:",
                "크기 {size}의 이 입력에서 {suspect} 엔진과 {reference} 엔진이 다릅니다:"
            );
        }
        let count = self.reduction.games.len();
        phrase!(
            "{suspect} disagrees with {reference} on the last of {count} games, played in order:",
            "차례로 실행한 게임 {count}개 중 마지막에서 {suspect} 엔진과 {reference} 엔진이 다릅니다:"
        )
    }

    fn caveat(&self) -> Option<Phrase> {
        if let Some(error) = &self.error {
            return Some(phrase!(
                "The engine could not be run again, so nothing was shrunk: {error}",
                "엔진을 다시 실행할 수 없어서 줄이지 않았습니다: {error}"
            ));
        }
        match self.reduction.shrinkage {
            Shrinkage::NotRepeated => Some(phrase!(
                "Fresh engines did not disagree on the same games, so nothing was shrunk and the repro may pass. Look for state outside the engine, or for chance.",
                "새 엔진으로 같은 게임을 실행하면 결과가 같아서 줄이지 않았고, 반례가 통과할 수도 있습니다. 엔진 밖의 상태나 무작위 요소를 찾아보세요."
            )),
            Shrinkage::InPart => Some(phrase!(
                "Shrinking stopped early, so there may be a smaller repro.",
                "줄이기가 도중에 멈춰서 더 작은 반례가 있을 수 있습니다."
            )),
            Shrinkage::Whole if self.reduction.games.len() > 1 => Some(phrase!(
                "The failure needs the earlier games, so state is left over from one game to the next. These are the fewest games found: none can be left out.",
                "앞선 게임이 있어야 틀리므로, 한 게임의 상태가 다음 게임에 남아 있습니다. 찾은 것 중 게임 수가 가장 적으며, 어느 하나도 뺄 수 없습니다."
            )),
            Shrinkage::Whole | Shrinkage::ToTheSmallest | Shrinkage::Replayed => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::differential::{Player, check, players};
    use crate::oracle::game::engine::solve;

    /// The blame when `fast` lists the body backwards.
    fn blamed(games: &[&str], shrinkage: Shrinkage) -> Blamed {
        let games = Vec::from_iter(games.iter().map(|game| game.parse().unwrap()));
        let mut players = players(None);
        players[1] = Player::new("fast", |case| {
            let mut outcome = solve(case);
            outcome.body.reverse();
            outcome
        });
        let divergence = check(&mut players, games.last().unwrap(), |_| {}).unwrap_err();
        let as_played = Reduction::as_played(games, divergence.suspect().1.clone());
        let reduction = Reduction { shrinkage, ..as_played };
        Blamed { reduction, divergence, error: None }
    }

    fn report(games: &[&str], shrinkage: Shrinkage) -> String {
        blamed(games, shrinkage).report().en
    }

    const MEAL: &str = "2/1/1 2/1/1 L";

    #[test]
    fn a_saved_repro_has_its_game_its_answer_and_its_replay() {
        let parent = tempfile::tempdir().unwrap();
        let replay = |input: &Path| format!("play {}", input.display());
        let input = blamed(&[MEAL], Shrinkage::Whole).save(parent.path(), replay).unwrap();
        let read = |name| std::fs::read_to_string(input.with_file_name(name)).unwrap();
        assert_eq!([read("repro.in"), read("repro.out")], ["2\n1\n1 2\n1\n1 L\n", "2\n"]);
        assert!(read("report.txt").ends_with(&format!("Replay: {}\n", replay(&input))));
    }

    #[test]
    fn a_report_has_the_game_and_each_outcome_that_differs() {
        insta::assert_snapshot!(report(&[MEAL], Shrinkage::Whole), @r"
        fast disagrees with naive on this case of size 6:

        2
        1
        1 2
        1
        1 L

        naive: second=2 cause=TopWall head=(0,2) apples_eaten=1 body=(1,2)(1,1)
        fast: second=2 cause=TopWall head=(0,2) apples_eaten=1 body=(1,1)(1,2)
        Agreeing with naive: stride, replay
        ");
    }

    #[test]
    fn a_failure_that_needs_an_earlier_game_says_so() {
        insta::assert_snapshot!(report(&["100/0/1/1 L", MEAL], Shrinkage::Whole), @r"
        fast disagrees with naive on the last of 2 games, played in order:

        100/0/1/1 L
        2/1/1 2/1/1 L

        naive: second=2 cause=TopWall head=(0,2) apples_eaten=1 body=(1,2)(1,1)
        fast: second=2 cause=TopWall head=(0,2) apples_eaten=1 body=(1,1)(1,2)
        Agreeing with naive: stride, replay
        The failure needs the earlier games, so state is left over from one game to the next. These are the fewest games found: none can be left out.
        ");
    }

    #[test]
    fn a_report_claims_no_more_than_was_run() {
        let last_line =
            |shrinkage| report(&[MEAL; 2], shrinkage).lines().last().unwrap().to_owned();
        assert!(last_line(Shrinkage::NotRepeated).contains("the repro may pass"));
        assert!(last_line(Shrinkage::InPart).contains("stopped early"));
        assert!(last_line(Shrinkage::Replayed).starts_with("Agreeing with naive"));
    }
}
