//! A compile error, as facts.

use crate::oracle::pattern::pattern;
use crate::oracle::phrase::{Phrase, phrase};

const LACKS_MAIN: &str = r"undefined (reference to|symbol).*(Win)?[mM]ain|\b_main\b|main is undeclared|`main` function not found|CS5001";

/// Why a toolchain made no program of a solution.
#[derive(Clone, Debug)]
pub(crate) enum Rejection {
    NoMain,
    Messages {
        /// The compiler's own words, about the working copy.
        raw: String,
        /// The same, with the user's file and its lines.
        in_users_terms: String,
    },
}

impl Rejection {
    pub(super) fn new(raw: String, in_users_terms: String) -> Self {
        if pattern(LACKS_MAIN).is_match(&raw) {
            return Self::NoMain;
        }
        Self::Messages { raw, in_users_terms }
    }

    /// The compiler's own words. They are empty where they would only speak of a missing `main`.
    pub fn raw(&self) -> &str {
        match self {
            Self::NoMain => "",
            Self::Messages { raw, .. } => raw,
        }
    }

    pub fn words(&self) -> Phrase {
        match self {
            Self::NoMain => phrase!(
                "error: there is no main function to start from; is the code commented out, or only part of a program?",
                "오류: 시작할 main 함수가 없습니다. 코드가 주석 처리되었거나 프로그램의 일부만 있는지 확인하세요"
            ),
            Self::Messages { in_users_terms, .. } => Phrase::verbatim(in_users_terms),
        }
    }
}
