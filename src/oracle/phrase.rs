//! Text for people, always held in both languages.
//!
//! A message is written where its fact is known, and the layer that prints picks the language. So a
//! missing translation does not compile. No logic reads a phrase.

/// One message in English and Korean. Both are required, so a missing
/// translation is a compile error.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Phrase {
    pub en: String,
    pub ko: String,
}

impl Phrase {
    /// Text that needs no translation, such as a path or a compiler's message.
    pub fn verbatim(text: impl Into<String>) -> Self {
        let en = text.into();
        Self { ko: en.clone(), en }
    }

    pub fn join(parts: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        let (en, ko): (Vec<_>, Vec<_>) = parts.into_iter().map(|part| (part.en, part.ko)).unzip();
        Self { en: en.join(separator), ko: ko.join(separator) }
    }
}

/// Formats a [`Phrase`]. Plain values are captured by name; nested phrases are
/// passed as `name = phrase`.
macro_rules! phrase {
    ($en:literal, $ko:literal $(, $name:ident = $nested:expr)* $(,)?) => {{
        $(let $name: &$crate::oracle::phrase::Phrase = &$nested;)*
        $crate::oracle::phrase::Phrase {
            en: format!($en $(, $name = $name.en)*),
            ko: format!($ko $(, $name = $name.ko)*),
        }
    }};
}
pub(crate) use phrase;
