//! Puts the words of a line in the order in which they are seen, where some read from right to left.
//!
//! Each player's `Typefaces` orders the letters within a word.

use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};

use super::block::{Boxed, Mark};

/// The wrapped lines between two hard line breaks. Their first letter decides the direction of them all.
#[derive(Default)]
pub struct Paragraph {
    level: Option<Level>,
}

impl Paragraph {
    /// Puts the items of the paragraph's next line in visual order.
    pub fn put_in_order<T>(&mut self, items: &mut Vec<T>, boxed: impl Fn(&T) -> &Boxed) {
        let is_right_to_left = |mark: &Mark| matches!(mark, Mark::Run { shaped, .. } if shaped.has_right_to_left);
        if !items.iter().flat_map(|item| &boxed(item).marks).any(|(_, mark)| is_right_to_left(mark)) {
            self.level.get_or_insert(Level::ltr());
            return;
        }
        let characters: String = items.iter().map(|item| deciding_character(boxed(item))).collect();
        let line = ParagraphBidiInfo::new(&characters, self.level);
        self.level = Some(line.paragraph_level);
        let order = ParagraphBidiInfo::reorder_visual(&line.reordered_levels_per_char(0..characters.len()));
        let mut unplaced: Vec<_> = items.drain(..).map(Some).collect();
        items.extend(order.into_iter().filter_map(|index| unplaced[index].take()));
    }
}

/// The character that stands for a word or a formula: its first letter, or else its first digit, or else a space.
fn deciding_character(boxed: &Boxed) -> char {
    let texts = boxed.marks.iter().filter_map(|(_, mark)| match mark {
        Mark::Run { shaped, .. } => Some(&shaped.text),
        _ => None,
    });
    let mut characters = texts.flat_map(|text| text.chars());
    let is_letter = |character: &char| matches!(bidi_class(*character), BidiClass::L | BidiClass::R | BidiClass::AL);
    characters.clone().find(is_letter).or_else(|| characters.find(|character| character.is_numeric())).unwrap_or(' ')
}

#[cfg(test)]
mod tests {
    use escena_lang::assets::Shaped;
    use glam::Vec2;

    use super::*;

    fn as_seen(paragraph: &mut Paragraph, line: &'static str) -> Vec<&'static str> {
        let word = |text: &'static str| {
            let shaped = Shaped { text: text.into(), has_right_to_left: !text.is_ascii(), ..Shaped::default() };
            let mark = Mark::Run { shaped: shaped.into(), size: 1.0, color: None };
            (text, Boxed { marks: vec![(Vec2::ZERO, mark)], ..Boxed::default() })
        };
        let mut words: Vec<_> = line.split(' ').map(word).collect();
        paragraph.put_in_order(&mut words, |(_, boxed)| boxed);
        words.into_iter().map(|(text, _)| text).collect()
    }

    #[test]
    fn a_wrapped_line_reads_the_way_its_paragraph_began() {
        let mut paragraph = Paragraph::default();
        assert_eq!(as_seen(&mut paragraph, "א ב one two"), ["one", "two", "ב", "א"]);
        assert_eq!(as_seen(&mut paragraph, "three ג"), ["ג", "three"]);
        assert_eq!(as_seen(&mut Paragraph::default(), "three ג ד"), ["three", "ד", "ג"]);
    }
}
