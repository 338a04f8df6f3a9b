//! Picks one language of a [`Phrase`].

use crate::oracle::phrase::Phrase;

/// The language in which to speak to the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lang {
    English,
    Korean,
}

impl Lang {
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Korean => "ko",
        }
    }
}

impl Phrase {
    pub fn get(&self, lang: Lang) -> &str {
        match lang {
            Lang::English => &self.en,
            Lang::Korean => &self.ko,
        }
    }
}
