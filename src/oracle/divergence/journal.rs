//! What a search tells its supervisor, in a file that outlives any end of the search.
//!
//! Each entry is one line, written in one call, so no entry is ever lost in a buffer.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process;

use crate::oracle::game::case::Case;
use crate::oracle::reduction::Reduction;
use crate::oracle::subject::Attempt;
use crate::oracle::text::read_one_line;

pub(super) enum Entry<'a> {
    /// The engines have been replaced with fresh ones.
    Restart,
    /// The engines are about to play this.
    Game(&'a Case),
    /// This one is about to play it, or has been blamed for it.
    Engine(&'a str),
    /// They all agreed on it.
    Agreed,
    /// How that engine failed, if there was time to say.
    Failed(&'a Attempt),
    /// How far the search has come, in its own words.
    #[cfg(any(feature = "cli", test))]
    Bookmark(&'a str),
}

pub(super) struct Journal {
    file: File,
    path: PathBuf,
}

impl Journal {
    /// Fails if another process writes this journal.
    pub fn create(path: &Path) -> io::Result<Self> {
        let file = File::options().append(true).create_new(true).open(path)?;
        Ok(Self { file, path: path.to_owned() })
    }

    pub fn empty(&self) {
        self.end_on_error(fs::write(&self.path, ""));
    }

    /// A journal that breaks off would blame the engine in its last line, so it is removed.
    fn end_on_error(&self, written: io::Result<()>) {
        if let Err(error) = written {
            eprintln!("error: cannot write {}: {error}", self.path.display());
            drop(fs::remove_file(&self.path));
            process::exit(1);
        }
    }

    pub fn write(&self, entry: Entry<'_>) {
        let line = match entry {
            Entry::Restart => "restart \n".to_owned(),
            Entry::Game(case) => format!("game {case:?}\n"),
            Entry::Engine(name) => format!("engine {name}\n"),
            Entry::Agreed => "agreed \n".to_owned(),
            Entry::Failed(attempt) => format!("failed {}\n", attempt.to_line()),
            #[cfg(any(feature = "cli", test))]
            Entry::Bookmark(words) => format!("bookmark {words}\n"),
        };
        self.end_on_error((&self.file).write_all(line.as_bytes()));
    }
}

/// A failure, as the search met it.
pub(crate) struct Found {
    pub(super) engine: String,
    /// The games since the engines were last replaced, and those before that.
    pub(super) reduction: Reduction,
    pub(super) older_games: Vec<Case>,
}

/// The last bookmark, and the failure if the search ended during a game. `status` is how it ended.
pub(super) fn read(text: &str, status: &str) -> (Option<String>, Option<Found>) {
    let (mut games, mut engine, mut attempt, mut bookmark) = (Vec::new(), None, None, None);
    let mut older_games = Vec::new();
    for (kind, rest) in text.lines().filter_map(|line| line.split_once(' ')) {
        match kind {
            "restart" => older_games.append(&mut games),
            "game" => games.push(rest),
            "engine" => engine = Some(rest),
            "agreed" => engine = None,
            "failed" => attempt = Attempt::from_line(rest),
            _ => bookmark = Some(rest.to_owned()),
        }
    }
    let found = engine.map(|engine| {
        let [games, older_games] =
            [games, older_games].map(|lines| lines.into_iter().filter_map(read_one_line).collect());
        let attempt = attempt.unwrap_or_else(|| Attempt::Death(status.to_owned()));
        Found {
            engine: engine.to_owned(),
            reduction: Reduction::as_played(games, attempt),
            older_games,
        }
    });
    (bookmark, found)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is read back of a first game that passed, and then `entries`.
    fn after_a_pass(entries: Vec<Entry<'_>>) -> (Option<String>, Option<Found>) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("journal");
        let (journal, first) = (Journal::create(&path).unwrap(), "2/0/1/1 L".parse().unwrap());
        assert!(Journal::create(&path).is_err());
        let pass = [Entry::Game(&first), Entry::Engine("naive"), Entry::Agreed];
        pass.into_iter().chain(entries).for_each(|entry| journal.write(entry));
        read(&fs::read_to_string(path).unwrap(), "signal: 11")
    }

    #[test]
    fn the_engine_that_was_playing_is_named_with_its_games() {
        let game = "3/0/1/1 L".parse().unwrap();
        let playing = || vec![Entry::Game(&game), Entry::Engine("naive"), Entry::Engine("fast")];
        let Found { engine, reduction, .. } = after_a_pass(playing()).1.unwrap();
        assert_eq!(format!("{engine} {:?}", reduction.games), "fast [2/0/1/1 L, 3/0/1/1 L]");
        assert_eq!(reduction.attempt, Attempt::Death("signal: 11".into()));

        let mut given_up = playing();
        given_up.push(Entry::Failed(&Attempt::EndlessAllocation));
        assert_eq!(after_a_pass(given_up).1.unwrap().reduction.attempt, Attempt::EndlessAllocation);
    }

    #[test]
    fn a_restart_sets_the_older_games_apart() {
        let game = "3/0/1/1 L".parse().unwrap();
        let entries = vec![Entry::Restart, Entry::Game(&game), Entry::Engine("fast")];
        let Found { reduction, older_games, .. } = after_a_pass(entries).1.unwrap();
        assert_eq!(format!("{older_games:?} {:?}", reduction.games), "[2/0/1/1 L] [3/0/1/1 L]");
    }

    #[test]
    fn an_emptied_journal_starts_again() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("journal");
        let journal = Journal::create(&path).unwrap();
        journal.write(Entry::Agreed);
        journal.empty();
        journal.write(Entry::Engine("fast"));
        assert_eq!(fs::read_to_string(path).unwrap(), "engine fast\n");
    }

    #[test]
    fn an_end_between_games_blames_no_engine() {
        let (bookmark, found) = after_a_pass(vec![Entry::Bookmark("3"), Entry::Bookmark("4")]);
        assert_eq!((bookmark.as_deref(), found.is_none()), (Some("4"), true));
    }
}
