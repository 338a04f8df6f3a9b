//! Notices when files have been saved.
//!
//! It compares their contents, so it does not matter whether an editor writes in place, renames a
//! new file over the old one, or keeps the time stamp.

/// `T` is what the files hold.
pub(crate) struct Saves<T> {
    reported: Option<T>,
    last_seen: Option<T>,
}

impl<T: Clone + PartialEq> Saves<T> {
    /// `contents` are `None` if the main file cannot be read.
    pub fn since(contents: Option<T>) -> Self {
        Self { reported: contents.clone(), last_seen: contents }
    }

    /// Whether the files have changed, and have been as they are `now` since the last call. In the
    /// middle of a save, a file may be gone or half written.
    pub fn is_news(&mut self, now: Option<T>) -> bool {
        let has_settled = now == self.last_seen && now.is_some();
        let is_news = has_settled && now != self.reported;
        if is_news {
            self.reported = now.clone();
        }
        self.last_seen = now;
        is_news
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_is_reported_once_and_only_when_it_is_whole() {
        let mut saves = Saves::since(Some("old"));
        let mut polls = |now| [(); 3].map(|()| saves.is_news(now));
        assert_eq!(polls(Some("old")), [false; 3]);
        assert_eq!(polls(Some("new")), [false, true, false]);
        assert_eq!(polls(None), [false; 3]);
        assert_eq!(polls(Some("new")), [false; 3]);
    }
}
