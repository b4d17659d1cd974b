//! Shapes a line of text: cuts it into runs of one face, and places them at the widths that Descartes has.
//!
//! A player only measures the runs, through `Typefaces`. So a text is laid out by the same rules in all of them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use unicode_bidi::{BidiClass, bidi_class};

use super::advances;
use super::font::{Family, Font};
use super::math_fonts::MathFonts;

/// The most texts of one font that are kept shaped.
const MOST_SHAPED: usize = 4000;
const EMOJI_SELECTOR: char = '\u{fe0f}';

/// One of a player's typefaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Face {
    /// Never `Formula`, which is drawn with two serif faces.
    pub family: Family,
    pub bold: bool,
    pub italic: bool,
    /// This is the fallback face, for characters that the family's own face lacks.
    pub is_fallback: bool,
}

/// The typefaces of a player.
pub trait Typefaces {
    /// Whether a face can draw a character by itself.
    fn has(&self, face: Face, character: char) -> bool;

    /// Shapes a run from `start`, and returns where it ends, both in ems. The implementation kerns, finds other fonts
    /// for what the face lacks, joins letters and emoji, and orders right-to-left text.
    ///
    /// A player that draws glyph by glyph adds them to `glyphs`. A player whose platform draws whole texts adds none.
    fn set(&self, run: &str, face: Face, start: f32, glyphs: &mut Vec<Glyph>) -> f32;

    /// Whether the scene's own page has given a family its font, whose widths then stand as they are.
    fn is_replaced(&self, _family: Family) -> bool {
        false
    }

    /// Whether no font at all can draw a character. A player that cannot tell says no.
    fn lacks(&self, _character: char) -> bool {
        false
    }
}

/// A part of a shaped text that has one face, and no spaces unless it reads from right to left.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub bytes: Range<usize>,
    pub face: Face,
    /// Where it starts on the baseline, in ems.
    pub x: f32,
}

/// A font that a player draws glyphs from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FontFile {
    Of(Face),
    /// A system font for characters that no face has, identified by a number of the player's choosing.
    Substitute(u16),
}

/// A glyph of a font, and its place from the start of the baseline, in ems.
#[derive(Clone, Copy)]
pub struct Glyph {
    pub file: FontFile,
    pub id: u16,
    /// The glyph has colours of its own, as an emoji does.
    pub is_colored: bool,
    pub x: f32,
    pub y: f32,
}

/// A line of text, set at a size of one em. A player draws either its runs or its glyphs.
#[derive(Default)]
pub struct Shaped {
    /// The characters as they are shown.
    pub text: String,
    pub runs: Vec<Run>,
    pub glyphs: Vec<Glyph>,
    pub width: f32,
    /// The number of characters other than spaces.
    pub letters: usize,
    /// The text has right-to-left letters. It is then a single run, which the player puts in visual order.
    pub has_right_to_left: bool,
    /// The first character that no font has.
    pub lacking: Option<char>,
}

/// A character, with the face and width that it is drawn with.
struct Letter {
    character: char,
    face: Face,
    /// The width that Descartes gives the character, in ems, if that differs from the face's.
    advance: Option<f32>,
}

impl Letter {
    /// As in a browser, nothing is kerned with a space.
    fn is_kerned_with(&self, next: &Self) -> bool {
        self.face == next.face && [self, next].iter().all(|letter| letter.advance.is_none() && letter.character != ' ')
    }

    fn is_right_to_left(&self) -> bool {
        matches!(bidi_class(self.character), BidiClass::R | BidiClass::AL)
    }
}

/// Keeps a sign such as ↔ in one run with the selector that makes an emoji of it.
fn keep_emoji_whole(letters: &mut [Letter]) {
    for index in 1..letters.len() {
        if letters[index].character == EMOJI_SELECTOR {
            letters[index - 1].advance = None;
            letters[index - 1].face = letters[index].face;
        }
    }
}

/// Shapes and measures texts, and remembers the recent ones.
pub struct Fonts {
    pub math: MathFonts,
    typefaces: Box<dyn Typefaces>,
    shaped: RefCell<HashMap<Font, HashMap<String, Rc<Shaped>>>>,
}

impl Fonts {
    pub fn new(typefaces: impl Typefaces + 'static) -> Self {
        Self { math: MathFonts::default(), typefaces: Box::new(typefaces), shaped: RefCell::default() }
    }

    /// The width of a line in pixels.
    pub fn width(&self, text: &str, font: Font, size: f32) -> f32 {
        self.shape(text, font).width * size
    }

    pub fn shape(&self, text: &str, font: Font) -> Rc<Shaped> {
        let mut all = self.shaped.borrow_mut();
        let known = all.entry(font).or_default();
        if let Some(shaped) = known.get(text) {
            return shaped.clone();
        }
        let shaped = Rc::new(self.shape_anew(text, font));
        if known.len() >= MOST_SHAPED {
            known.clear();
        }
        known.insert(text.into(), shaped.clone());
        shaped
    }

    fn shape_anew(&self, text: &str, font: Font) -> Shaped {
        let mut letters: Vec<_> = text.chars().filter_map(|character| self.letter(character, font)).collect();
        let mut unusual = letters.iter().filter(|letter| letter.face.is_fallback).map(|letter| letter.character);
        let lacking = unusual.find(|character| self.typefaces.lacks(*character));
        let mut shaped = Shaped { text: String::with_capacity(text.len()), lacking, ..Shaped::default() };
        if !text.is_ascii() {
            if letters.iter().any(Letter::is_right_to_left) {
                return Shaped { lacking, ..self.shape_whole(&letters) };
            }
            keep_emoji_whole(&mut letters);
        }
        for run in letters.chunk_by(Letter::is_kerned_with) {
            self.add_run(&mut shaped, run);
        }
        shaped
    }

    /// Shapes a text with right-to-left letters as one run, because the order of its parts depends on the whole text.
    fn shape_whole(&self, letters: &[Letter]) -> Shaped {
        let face = Face { is_fallback: false, ..letters[0].face };
        let text: String = letters.iter().map(|letter| letter.character).collect();
        let mut glyphs = Vec::new();
        let width = self.typefaces.set(&text, face, 0.0, &mut glyphs);
        Shaped {
            runs: vec![Run { bytes: 0..text.len(), face, x: 0.0 }],
            letters: letters.iter().filter(|letter| letter.character != ' ').count(),
            has_right_to_left: true,
            lacking: None,
            text,
            glyphs,
            width,
        }
    }

    /// How a character is shown in a font, if it is shown at all.
    fn letter(&self, character: char, font: Font) -> Option<Letter> {
        let is_formula = font.family == Family::Formula;
        let character = match character {
            '-' if is_formula => '−',
            _ if character.is_whitespace() => ' ',
            _ if character.is_control() => return None,
            _ => character,
        };
        let mut face = Face { family: font.family, bold: font.bold, italic: font.italic, is_fallback: false };
        if is_formula {
            face.family = Family::Serif;
            face.italic = character.is_alphabetic();
        }
        face.is_fallback = !self.typefaces.has(face, character);
        let advance =
            advances::of(character, font, face.is_fallback).filter(|_| !self.typefaces.is_replaced(face.family));
        Some(Letter { character, face, advance })
    }

    fn add_run(&self, shaped: &mut Shaped, letters: &[Letter]) {
        let Letter { character, face, advance } = letters[0];
        let start = shaped.width;
        let first_byte = shaped.text.len();
        let first_glyph = shaped.glyphs.len();
        shaped.text.extend(letters.iter().map(|letter| letter.character));
        let end = self.typefaces.set(&shaped.text[first_byte..], face, start, &mut shaped.glyphs);
        shaped.width = advance.map_or(end, |advance| start + advance);
        if character == ' ' {
            shaped.glyphs.truncate(first_glyph);
            return;
        }
        // A character whose width comes from Descartes is centred in that width.
        let shift = (shaped.width - end) / 2.0;
        for glyph in &mut shaped.glyphs[first_glyph..] {
            glyph.x += shift;
        }
        shaped.runs.push(Run { bytes: first_byte..shaped.text.len(), face, x: start + shift });
        shaped.letters += letters.len();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Typefaces like a browser's, in which every character is one em wide.
    struct AnyScript;

    impl Typefaces for AnyScript {
        fn has(&self, _: Face, _: char) -> bool {
            true
        }

        fn set(&self, run: &str, _: Face, start: f32, _: &mut Vec<Glyph>) -> f32 {
            start + run.chars().count() as f32
        }
    }

    fn runs(text: &str) -> Vec<String> {
        let shaped = Fonts::new(AnyScript).shape(text, Font::plain(Family::Serif));
        shaped.runs.iter().map(|run| shaped.text[run.bytes.clone()].into()).collect()
    }

    #[test]
    fn emoji_and_right_to_left_text_are_not_cut() {
        assert_eq!(runs("a↔b c"), ["a", "↔", "b", "c"]);
        assert_eq!(runs("a ↔\u{fe0f} 👩\u{200d}🔬"), ["a", "↔\u{fe0f}", "👩\u{200d}🔬"]);
        assert_eq!(runs("שלום עולם = 3"), ["שלום עולם = 3"]);
    }
}
