//! Picks one language of a [`Phrase`].

use std::ffi::OsString;

use crate::oracle::phrase::Phrase;
use crate::process::locale;

/// The language in which to speak to the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lang {
    English,
    Korean,
}

impl Lang {
    pub fn of_locale() -> Self {
        if locale().split(['-', '_', ':', '.']).next() == Some("ko") {
            Self::Korean
        } else {
            Self::English
        }
    }

    /// What a suggested command needs in order to answer in this language too.
    pub fn flags(self) -> Vec<OsString> {
        if self == Self::of_locale() {
            Vec::new()
        } else {
            vec!["--lang".into(), self.code().into()]
        }
    }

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
