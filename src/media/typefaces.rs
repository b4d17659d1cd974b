//! Turns runs of text into glyphs, with swash: cuts each run into segments of one direction, script and font, and
//! shapes each segment.

use std::cell::RefCell;
use std::ops::Range;

use escena_lang::assets::{Face, Family, FontFile, Glyph, Typefaces};
use swash::FontRef;
use swash::shape::{Direction, ShapeContext};
use swash::text::cluster::{CharCluster, Parser, Token};
use swash::text::{Category, Codepoint, Script};
use unicode_bidi::ParagraphBidiInfo;

use super::faces::file_of;
use super::substitutes::{self, FontKind};

const BUILT_IN: Face = Face { family: Family::Sans, bold: false, italic: false, is_fallback: true };
const EMOJI_SELECTOR: char = '\u{fe0f}';
const TEXT_SELECTOR: char = '\u{fe0e}';
const KEYCAP: char = '\u{20e3}';
/// The signs below U+1F000 that are emoji by default, but for which the built-in face has a plain glyph too.
const EMOJI_SIGNS: &str = "◽◾☔☕♈♉♊♋♌♍♎♏♐♑♒♓♿⚓⚡⚪⚫⬛⬜";

/// A part of a run that is shaped in one go.
struct Segment {
    bytes: Range<usize>,
    file: FontFile,
    script: Script,
}

#[derive(Default)]
pub struct SystemTypefaces {
    context: RefCell<ShapeContext>,
}

impl Typefaces for SystemTypefaces {
    /// Joiners and variation selectors count as lacking even if the face has them, so that they stay in the run of
    /// their emoji.
    fn has(&self, face: Face, character: char) -> bool {
        !matches!(character, '\u{200c}' | '\u{200d}' | TEXT_SELECTOR | EMOJI_SELECTOR | KEYCAP)
            && has_glyph(face, character)
    }

    fn set(&self, run: &str, face: Face, start: f32, glyphs: &mut Vec<Glyph>) -> f32 {
        if run.is_ascii() {
            return self.shape(run, FontFile::Of(face), Script::Latin, Direction::LeftToRight, start, glyphs);
        }
        let mut pen = start;
        let line = ParagraphBidiInfo::new(run, None);
        let (levels, stretches) = line.visual_runs(0..run.len());
        for stretch in stretches {
            let is_reversed = levels[stretch.start].is_rtl();
            let direction = if is_reversed { Direction::RightToLeft } else { Direction::LeftToRight };
            // Brackets are mirrored in right-to-left text.
            let facing = |character: char| character.mirror().filter(|_| is_reversed).unwrap_or(character);
            let text: String = run[stretch].chars().map(facing).collect();
            // swash keeps the variation selector after a digit, which would stop the digit and U+20E3 from forming a
            // keycap emoji.
            let text = text.replace("\u{fe0f}\u{20e3}", "\u{20e3}");
            let mut segments = segments_of(&text, face);
            if is_reversed {
                segments.reverse();
            }
            for Segment { bytes, file, script } in segments {
                pen = self.shape(&text[bytes], file, script, direction, pen, glyphs);
            }
        }
        pen
    }

    fn lacks(&self, character: char) -> bool {
        !needs_no_glyph(character) && file_with(character, BUILT_IN).is_none()
    }
}

impl SystemTypefaces {
    /// Adds the glyphs of a segment from left to right, and returns the x at which they end.
    fn shape(
        &self,
        text: &str,
        file: FontFile,
        script: Script,
        direction: Direction,
        start: f32,
        glyphs: &mut Vec<Glyph>,
    ) -> f32 {
        let font = font_in(file);
        let em = f32::from(font.metrics(&[]).units_per_em);
        let is_colored = matches!(file, FontFile::Substitute(_))
            && (font.color_palettes().next().is_some() || font.color_strikes().next().is_some());
        let mut context = self.context.borrow_mut();
        let mut shaper = context.builder(font).script(script).direction(direction).build();
        shaper.add_str(text);
        let mut pen = start;
        let mut add = |cluster: &[swash::shape::cluster::Glyph]| {
            for glyph in cluster {
                glyphs.push(Glyph { file, id: glyph.id, is_colored, x: pen + glyph.x / em, y: -glyph.y / em });
                pen += glyph.advance / em;
            }
        };
        // swash gives clusters in reading order, so right-to-left ones are reversed here. The glyphs within a cluster
        // are not.
        let mut from_the_right = Vec::new();
        shaper.shape_with(|cluster| match direction {
            Direction::LeftToRight => add(cluster.glyphs),
            Direction::RightToLeft => from_the_right.push(cluster.glyphs.to_vec()),
        });
        for cluster in from_the_right.iter_mut().rev() {
            // A mark that the font has not positioned is drawn from its letter's left edge, so it must come first.
            cluster.sort_by_key(|glyph| (glyph.advance, glyph.x, glyph.y) != (0.0, 0.0, 0.0));
            add(cluster);
        }
        pen
    }
}

pub fn font_in(file: FontFile) -> FontRef<'static> {
    match file {
        FontFile::Of(face) => file_of(face),
        FontFile::Substitute(number) => substitutes::font(number).unwrap_or_else(|| file_of(BUILT_IN)),
    }
}

fn has_glyph(face: Face, character: char) -> bool {
    file_of(face).charmap().map(character) != 0
}

/// Whether a character only modifies its neighbours, and so needs no glyph.
fn needs_no_glyph(character: char) -> bool {
    character.category() == Category::Format
        || matches!(character, KEYCAP | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

/// The best font that has a character: the face, the built-in one, or one of the system's.
fn file_with(character: char, face: Face) -> Option<FontFile> {
    let own = [face, Face { is_fallback: true, ..face }].into_iter().find(|face| has_glyph(*face, character));
    let kinds: &[FontKind] = if character.is_emoji() { &[FontKind::Emoji, FontKind::Text] } else { &[FontKind::Text] };
    own.map(FontFile::Of)
        .or_else(|| kinds.iter().find_map(|kind| substitutes::find(character, *kind)).map(FontFile::Substitute))
}

/// The font for a letter with its marks, or for an emoji with all that is joined to it.
fn file_for(cluster: &str, first: char, face: Face) -> FontFile {
    let is_emoji_by_itself = first >= '\u{1f000}' || EMOJI_SIGNS.contains(first);
    let is_asked_for = cluster.contains([EMOJI_SELECTOR, KEYCAP]);
    let is_emoji = first.is_emoji() && (is_asked_for || (is_emoji_by_itself && !cluster.contains(TEXT_SELECTOR)));
    if is_emoji && let Some(number) = substitutes::find(first, FontKind::Emoji) {
        return FontFile::Substitute(number);
    }
    let visible = || cluster.chars().filter(|character| !needs_no_glyph(*character));
    let has_all = |file: &FontFile| visible().all(|character| font_in(*file).charmap().map(character) != 0);
    let files = || visible().filter_map(|character| file_with(character, face));
    files().find(has_all).or_else(|| files().next()).unwrap_or(FontFile::Of(face))
}

/// Cuts a text wherever its font or its script changes.
fn segments_of(text: &str, face: Face) -> Vec<Segment> {
    let token = |(offset, ch): (usize, char)| Token {
        ch,
        offset: offset as u32,
        len: ch.len_utf8() as u8,
        info: ch.properties().into(),
        data: 0,
    };
    let mut parser = Parser::new(Script::Latin, text.char_indices().map(token));
    let mut cluster = CharCluster::new();
    let mut segments: Vec<Segment> = Vec::new();
    while parser.next(&mut cluster) {
        let bytes = cluster.range().to_range();
        let letters = text.get(bytes.clone()).unwrap_or_default();
        let Some(first) = letters.chars().next() else { continue };
        let file = file_for(letters, first, face);
        let before = segments.last_mut().filter(|segment| segment.file == file);
        let script = match first.script() {
            Script::Common | Script::Inherited | Script::Unknown => {
                before.as_ref().map_or(Script::Latin, |segment| segment.script)
            }
            // These are shaped alike, and are kerned with each other in formulas.
            Script::Greek | Script::Cyrillic => Script::Latin,
            other => other,
        };
        match before.filter(|segment| segment.script == script) {
            Some(segment) => segment.bytes.end = bytes.end,
            None => segments.push(Segment { bytes, file, script }),
        }
    }
    segments
}

/// These tests need the fonts that `.ci/install.sh` installs.
#[cfg(all(test, target_os = "linux"))]
mod tests {
    use escena_lang::assets::{Font, Fonts};

    use super::*;

    fn glyphs(text: &str) -> Vec<Glyph> {
        let shaped = Fonts::new(SystemTypefaces::default()).shape(text, Font::default());
        assert_eq!(shaped.lacking, None, "{text}");
        assert!(shaped.glyphs.iter().all(|glyph| glyph.id != 0), "{text}");
        shaped.glyphs.clone()
    }

    fn ids(text: &str) -> Vec<u16> {
        glyphs(text).iter().map(|glyph| glyph.id).collect()
    }

    /// The glyphs that the characters have when each stands alone.
    fn one_by_one(text: &str) -> Vec<u16> {
        text.chars().flat_map(|character| ids(&character.to_string())).collect()
    }

    #[test]
    fn an_emoji_is_one_glyph_in_color_however_it_is_made_up() {
        for emoji in
            ["😀", "⭐", "⚡", "❤\u{fe0f}", "👍🏽", "👩\u{200d}🔬", "🇲🇽", "1\u{fe0f}\u{20e3}", "🏳\u{fe0f}\u{200d}🌈"]
        {
            assert_eq!(glyphs(emoji).iter().map(|glyph| glyph.is_colored).collect::<Vec<_>>(), [true], "{emoji}");
        }
        assert!(glyphs("❤©↔1⚡\u{fe0e}").iter().all(|glyph| !glyph.is_colored));
    }

    #[test]
    fn chinese_comes_from_a_font_of_the_system() {
        let is_substitute = |glyph: &Glyph| matches!(glyph.file, FontFile::Substitute(_));
        assert_eq!(glyphs("a中文").iter().map(is_substitute).collect::<Vec<_>>(), [false, true, true]);
    }

    #[test]
    fn hebrew_reads_from_the_right_and_its_numbers_from_the_left() {
        assert_eq!(ids("אב(12)ג"), one_by_one("ג(12)בא"));
        assert_eq!(ids("xאבy"), one_by_one("xבאy"));
    }

    #[test]
    fn arabic_letters_are_joined() {
        // The forms for the end, the middle and the start of a word have characters of their own.
        assert_eq!(ids("ببب"), one_by_one("\u{fe90}\u{fe92}\u{fe91}"));
    }
}
