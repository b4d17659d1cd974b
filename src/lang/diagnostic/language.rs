//! The languages in which messages are worded.

/// The language of messages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Spanish,
}

impl Language {
    /// Reads a locale such as `es_MX.UTF-8`. Speakers of Spain's other languages get Spanish.
    pub fn of_locale(locale: &str) -> Self {
        let code = locale.split(['_', '-', '.']).next().unwrap_or_default().to_lowercase();
        if matches!(code.as_str(), "es" | "ca" | "eu" | "gl") { Self::Spanish } else { Self::English }
    }

    /// Its two-letter code.
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Spanish => "es",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn locales_choose_a_language() {
        assert_eq!(Language::of_locale("es_MX.UTF-8"), Language::Spanish);
        assert_eq!(Language::of_locale("es-419"), Language::Spanish);
        assert_eq!(Language::of_locale("et_EE"), Language::English);
    }
}
