//! The three families of Descartes, and their styles.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Family {
    #[default]
    Sans,
    Serif,
    Monospace,
    /// The serif family inside a formula: letters are italic, all else upright, and a hyphen is a minus.
    Formula,
}

impl Family {
    /// The family that stands in for a font of this name.
    pub fn named(name: &str) -> Self {
        let name = name.to_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        if has(&["sans", "arial", "helvetica"]) {
            Self::Sans
        } else if has(&["serif", "times"]) {
            Self::Serif
        } else {
            Self::Monospace
        }
    }

    /// The extent of a line as Descartes has it, whatever face stands in for the family.
    pub fn extent(self, size: f32) -> Extent {
        let (ascent, descent) = match self {
            Self::Sans => (1879.0, 459.0),
            Self::Serif | Self::Formula => (1850.0, 468.0),
            Self::Monospace => (1730.0, 640.0),
        };
        let pixels = |units: f32| (size.trunc() * units / 2048.0).ceil();
        Extent { ascent: pixels(ascent), descent: pixels(descent) }
    }
}

/// How far a line of text reaches above and below its baseline, in pixels.
pub struct Extent {
    pub ascent: f32,
    pub descent: f32,
}

/// A font as a scene asks for it, apart from its size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Font {
    pub family: Family,
    pub bold: bool,
    pub italic: bool,
    /// Spaces and signs take the widths that they have in Descartes' own fonts, which differ a little from the usual
    /// ones.
    pub as_in_pages: bool,
    /// Every character is as wide as its typeface has it, even in the serif family.
    pub is_unadjusted: bool,
}

impl Font {
    pub const fn plain(family: Family) -> Self {
        Self { family, bold: false, italic: false, as_in_pages: false, is_unadjusted: false }
    }
}
