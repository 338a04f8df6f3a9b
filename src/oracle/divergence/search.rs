//! The differential check in a supervised process, where any failure ends the process.
//!
//! The generators ask an engine too, through the adviser. Here their questions are watched and
//! cross-checked like any other game, so a bug in that engine is blamed before it can mislead them.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;
use std::{env, process};

use super::journal::{Entry, Journal};
use super::supervisor::{FOLDER_VARIABLE, JOURNAL_FILE, LOCK_FILE};
use crate::oracle::differential::{self, Divergence, Player, players};
use crate::oracle::game::adviser;
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::Engine;
use crate::oracle::game::outcome::Outcome;
use crate::oracle::plant::Plant;
use crate::oracle::reduction::MOST_GAMES;
use crate::oracle::subject::watchdog;
use crate::oracle::subject::worker::spawn_or_exit;

/// There is one in a process, because the adviser is a plain function that must find it.
static SEARCH: OnceLock<Search> = OnceLock::new();

thread_local! {
    /// This thread's engines, and how many games they have played.
    static ENGINES: RefCell<(Vec<Player>, usize)> = RefCell::default();
    /// How many games older engines played since the journal was last emptied.
    static OLDER_GAMES: Cell<usize> = Cell::default();
}

pub(crate) struct Search {
    journal: Journal,
    plant: Option<Plant>,
    writes_each_game: AtomicBool,
}

impl Search {
    /// The search, if a supervisor has started this process for one. A game may last `patience`.
    ///
    /// A search may start processes of its own, as libFuzzer does for `-jobs`. They find the journal
    /// taken, and get `None`.
    pub fn of_this_process(plant: Option<Plant>, patience: Duration) -> Option<&'static Self> {
        let folder = PathBuf::from(env::var_os(FOLDER_VARIABLE)?);
        let journal = Journal::create(&folder.join(JOURNAL_FILE)).ok()?;
        let writes_each_game = AtomicBool::new(true);
        let search = SEARCH.get_or_init(|| Self { journal, plant, writes_each_game });

        watchdog::start(patience, |attempt| search.journal.write(Entry::Failed(&attempt)));
        spawn_or_exit(move || end_with_the_supervisor(&folder));
        search.start_again();
        Some(search)
    }

    /// Gives this thread fresh engines. Each thread must call it before it makes or checks a game.
    pub fn start_again(&self) {
        adviser::appoint(|question| SEARCH.wait().advise(question));
        let (_, played) = ENGINES.replace((players(self.plant), 0));
        OLDER_GAMES.set(OLDER_GAMES.get() + played);
        if OLDER_GAMES.get() >= MOST_GAMES && self.writes_each_game.load(Relaxed) {
            self.journal.empty();
            OLDER_GAMES.set(0);
        }
        self.note(Entry::Restart);
    }

    /// Returns only if the engines agree on `game`.
    pub fn check(&self, game: &Case) {
        self.play(game, |players| differential::check(players, game, |name| self.announce(name)));
    }

    /// There are so many questions that the naive engine would take minutes. So the two quick
    /// engines answer them, and it only settles their disputes.
    fn advise(&self, question: &Case) -> Outcome {
        self.play(question, |players| {
            let (naive, others) = players.split_first_mut().expect("there are engines");
            let quick = &mut others[..Engine::ALL.len() - 1];
            differential::check(quick, question, |name| self.announce(name)).map_err(
                |mut dispute| {
                    self.announce(&naive.name);
                    dispute.attempts.insert(0, (naive.name.clone(), naive.play(question).into()));
                    dispute
                },
            )
        })
    }

    fn play(
        &self,
        game: &Case,
        compare: impl FnOnce(&mut [Player]) -> Result<Outcome, Divergence>,
    ) -> Outcome {
        if ENGINES.with_borrow(|&(_, played)| played == MOST_GAMES) {
            self.start_again();
        }
        self.note(Entry::Game(game));
        let compared = ENGINES.with_borrow_mut(|(players, played)| {
            *played += 1;
            watchdog::watch(|| compare(players))
        });
        let outcome = compared.unwrap_or_else(|divergence| self.end_with(game, &divergence));
        self.note(Entry::Agreed);
        outcome
    }

    fn announce(&self, engine: &str) {
        self.note(Entry::Engine(engine));
    }

    fn note(&self, entry: Entry<'_>) {
        if self.writes_each_game.load(Relaxed) {
            self.journal.write(entry);
        }
    }

    fn end_with(&self, game: &Case, divergence: &Divergence) -> ! {
        // Two threads may fail at once, and their entries must not mix.
        static ENDING: Mutex<()> = Mutex::new(());
        let _only_one = ENDING.lock();
        if !self.writes_each_game.load(Relaxed) {
            self.journal.write(Entry::Game(game));
        }
        let (engine, attempt) = divergence.suspect();
        self.journal.write(Entry::Engine(engine));
        self.journal.write(Entry::Failed(attempt));
        process::exit(1)
    }
}

#[cfg(feature = "cli")]
impl Search {
    /// From now on the journal gets only a game on which the engines disagree. That is much quicker,
    /// and lets threads share it. But after a failure, the games must be played again to learn more.
    pub fn stop_writing_each_game(&self) {
        self.start_again();
        self.writes_each_game.store(false, Relaxed);
    }

    pub fn bookmark(&self, words: &str) {
        self.journal.write(Entry::Bookmark(words));
    }
}

/// A supervisor that is killed outright cannot stop its search, but its lock comes free.
fn end_with_the_supervisor(folder: &Path) {
    if File::open(folder.join(LOCK_FILE)).and_then(|file| file.lock()).is_ok() {
        drop(std::fs::remove_dir_all(folder));
        process::exit(1);
    }
}
