//! The classes of entry, which their labels tell apart.

use crate::syntax::keywords::keyword;
use crate::syntax::{Dialect, Entry};

/// What an entry's label makes it. Each class has attributes of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    Auxiliary,
    Control,
    Space,
    Graphic,
    Solid,
    Command,
    Dialog,
    Box,
    Theme,
    Scene,
    Screen,
    Paper,
    Activity,
    Animation,
    Buttons,
}

impl Class {
    /// The classes whose label is a letter, an underscore, and whatever the author likes.
    const LETTERED: [Self; 8] = [
        Self::Auxiliary,
        Self::Control,
        Self::Space,
        Self::Graphic,
        Self::Solid,
        Self::Command,
        Self::Dialog,
        Self::Box,
    ];
    /// The classes whose label is a keyword.
    const WORDED: [Self; 7] =
        [Self::Scene, Self::Theme, Self::Screen, Self::Paper, Self::Activity, Self::Animation, Self::Buttons];

    pub fn all() -> impl Iterator<Item = Self> {
        Self::LETTERED.into_iter().chain(Self::WORDED)
    }

    /// The letter or English word of the class's label, which also names the class in the table of attributes.
    pub fn label(self) -> &'static str {
        match self {
            Self::Auxiliary => "A",
            Self::Control => "C",
            Self::Space => "E",
            Self::Graphic => "G",
            Self::Solid => "S",
            Self::Command => "K",
            Self::Dialog => "D",
            Self::Box => "B",
            Self::Theme => "Theme",
            Self::Scene => "Scene",
            Self::Screen => "Screen",
            Self::Paper => "Paper",
            Self::Activity => "Activity",
            Self::Animation => "Animation",
            Self::Buttons => "Buttons",
        }
    }

    /// The class with exactly this [`label`](Self::label).
    pub fn named(label: &str) -> Option<Self> {
        Self::all().find(|class| class.label() == label)
    }

    /// Whether only scene files have this class.
    pub fn is_extension(self) -> bool {
        matches!(
            self,
            Self::Command
                | Self::Dialog
                | Self::Box
                | Self::Theme
                | Self::Scene
                | Self::Screen
                | Self::Paper
                | Self::Activity
        )
    }

    /// The class of an entry. The spelling of scene files takes a label in either case.
    pub fn of(entry: &Entry) -> Option<Self> {
        match (entry.label.split_once('_'), entry.dialect) {
            (Some((letter, _)), Dialect::Page) if letter.len() == 1 => {
                Self::named(letter).filter(|class| !class.is_extension())
            }
            (Some((letter, _)), Dialect::Scene) => {
                Self::LETTERED.into_iter().find(|class| class.label().eq_ignore_ascii_case(letter))
            }
            // Descartes 2 has one space, with a label of its own.
            (_, Dialect::Page) if keyword(&entry.label.to_lowercase(), Dialect::Page) == Some("space") => {
                Some(Self::Space)
            }
            (_, Dialect::Page) => Self::of_keyword(&entry.label, Dialect::Page),
            (None, Dialect::Scene) => {
                let mut letters = entry.label.chars();
                let first = letters.next()?.to_uppercase();
                let capitalised: String = first.chain(letters.flat_map(char::to_lowercase)).collect();
                Self::of_keyword(&capitalised, Dialect::Scene)
            }
        }
    }

    fn of_keyword(word: &str, dialect: Dialect) -> Option<Self> {
        let name = keyword(word, dialect)?;
        Self::WORDED.into_iter().find(|class| class.label() == name)
    }
}
