//! What is said of a divergence, and its repro folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Blame, Progress, Reduced, reduce};
use crate::oracle::differential::{Attempt, Divergence, players};
use crate::oracle::game::engine::Engine;
use crate::oracle::game::size::size_with_answer;
use crate::oracle::phrase::{Phrase, phrase};
use crate::oracle::plant::Plant;
use crate::oracle::store::repro::{Repro, shown_games, text_of};

impl Divergence {
    /// Shrinks it and saves the repro below `parent`. `replay_command` is given the path of
    /// `repro.in`. Returns the report, and the folder if it could be written.
    pub fn shrink_and_save(
        self,
        plant: Option<Plant>,
        parent: &Path,
        replay_command: impl Fn(&Path) -> String,
    ) -> (Phrase, io::Result<PathBuf>) {
        // A fuzzer may kill a slow shrink, so the games go to disk first. The file is removed when
        // it is dropped. If it cannot be written, then saving the repro reports why.
        let unshrunk = self.save_unshrunk(parent);
        let reduced = reduce(self, &|| players(plant));
        let report = reduced.report();
        let saved = reduced
            .save(parent, |input| format!("{}\n\nReplay: {}\n", report.en, replay_command(input)));
        if saved.is_err()
            && let Ok(mut only_copy) = unshrunk
        {
            only_copy.disable_cleanup(true);
        }
        (report, saved)
    }

    fn save_unshrunk(&self, parent: &Path) -> io::Result<tempfile::NamedTempFile> {
        fs::create_dir_all(parent)?;
        let file =
            tempfile::Builder::new().prefix("unshrunk-").suffix(".in").tempfile_in(parent)?;
        fs::write(&file, text_of(&self.games))?;
        Ok(file)
    }

    fn name(&self, engine: usize) -> &str {
        &self.attempts[engine].0
    }

    /// The last game's answer, from the first engine that has one, starting with the reference.
    fn answer(&self) -> Option<u32> {
        (self.blame().reference..self.attempts.len())
            .find_map(|engine| self.attempt(engine).second())
    }
}

impl Reduced {
    pub(super) fn report(&self) -> Phrase {
        let divergence = &self.divergence;
        let reference = divergence.blame().reference;
        let allies = divergence.siding_with(reference);
        let others = (0..divergence.attempts.len()).filter(|engine| *engine != reference);
        let (allies, dissenters): (Vec<usize>, Vec<usize>) =
            others.partition(|engine| allies.contains(engine));

        let mut lines = vec![
            self.headline(),
            Phrase::verbatim(format!("\n{}", shown_games(&divergence.games))),
        ];
        for engine in [reference].into_iter().chain(dissenters) {
            let (name, attempt) = &divergence.attempts[engine];
            lines.push(Phrase::verbatim(format!("{name}: {}", describe(attempt))));
        }
        if !allies.is_empty() {
            let allies =
                Vec::from_iter(allies.iter().map(|&engine| divergence.name(engine))).join(", ");
            let reference = divergence.name(reference);
            lines.push(phrase!(
                "Agreeing with {reference}: {allies}",
                "{reference} 엔진과 일치: {allies}"
            ));
        }
        lines.extend(self.caveat());
        Phrase::join(lines, "\n")
    }

    fn headline(&self) -> Phrase {
        let divergence = &self.divergence;
        let Blame { suspect, reference } = divergence.blame();
        let (suspect, reference) = (divergence.name(suspect), divergence.name(reference));
        if let [case] = &divergence.games[..] {
            let size = size_with_answer(case, divergence.answer().unwrap_or(0));
            return phrase!(
                "{suspect} disagrees with {reference} on this case of size {size}:",
                "크기 {size}의 이 입력에서 {suspect} 엔진과 {reference} 엔진이 다릅니다:"
            );
        }
        let count = divergence.games.len();
        phrase!(
            "{suspect} disagrees with {reference} on the last of {count} games, played in order:",
            "차례로 실행한 게임 {count}개 중 마지막에서 {suspect} 엔진과 {reference} 엔진이 다릅니다:"
        )
    }

    fn caveat(&self) -> Option<Phrase> {
        match self.progress {
            Progress::NotRepeated => Some(phrase!(
                "Fresh engines did not disagree on the same games, so nothing was shrunk and the repro may pass. Look for state outside the engine, or for chance.",
                "새 엔진으로 같은 게임을 실행하면 결과가 같아서 줄이지 않았고, 반례가 통과할 수도 있습니다. 엔진 밖의 상태나 무작위 요소를 찾아보세요."
            )),
            Progress::ShrunkInPart => Some(phrase!(
                "Shrinking stopped early, so there may be a smaller repro.",
                "줄이기가 도중에 멈춰서 더 작은 반례가 있을 수 있습니다."
            )),
            Progress::Shrunk if self.divergence.games.len() > 1 => Some(phrase!(
                "The failure needs the earlier games, so state is left over from one game to the next. These are the fewest games found: none can be left out.",
                "앞선 게임이 있어야 틀리므로, 한 게임의 상태가 다음 게임에 남아 있습니다. 찾은 것 중 게임 수가 가장 적으며, 어느 하나도 뺄 수 없습니다."
            )),
            Progress::Shrunk => None,
        }
    }

    fn save(&self, parent: &Path, report: impl Fn(&Path) -> String) -> io::Result<PathBuf> {
        let divergence = &self.divergence;
        let games = &divergence.games;
        // All the engines agreed on the earlier games.
        let earlier_answers =
            games[..games.len() - 1].iter().map(|game| Engine::Naive.play(game).second);
        let answers: Vec<u32> = earlier_answers.chain(divergence.answer()).collect();
        let label = divergence.name(divergence.blame().suspect).replace(' ', "-");
        let repro = Repro { label: &label, games, answers: &answers, original: &self.original };
        repro.save(parent, |input| vec![("report.txt", report(input))])
    }
}

fn describe(attempt: &Attempt) -> String {
    match attempt {
        Attempt::Outcome(outcome) => {
            let body: String = outcome.body.iter().map(ToString::to_string).collect();
            let (second, cause, head, eaten) =
                (outcome.second, outcome.cause, outcome.head, outcome.apples_eaten);
            format!("second={second} cause={cause:?} head={head} apples_eaten={eaten} body={body}")
        }
        Attempt::Panic(panic) => panic.to_string(),
    }
}
