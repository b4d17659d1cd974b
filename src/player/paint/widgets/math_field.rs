//! How a maths field shows its reading: typeset in the field itself, or in a bubble beside it while the pupil types.
//! The same bubble says why an answer is sent back, in a number field too.

use std::rc::Rc;

use escena_lang::algebra::{self, Doubt, Notation};
use escena_lang::assets::Font;
use escena_lang::diagnostic::Language;
use escena_lang::primitives::{Rect, Rgba};
use escena_lang::syntax::markup;
use glam::{Vec2, vec2};

use super::advice::advice;
use crate::paint::editing::TextBox;
use crate::paint::list::{GlyphEffect, List};
use crate::paint::popups::card;
use crate::paint::text::{Block, Setting};
use crate::stage::fields::{field_text, sent_back};
use crate::stage::{Stage, Words};

const INK: Rgba = Rgba::rgb(0x1c2833);
const QUIET_INK: Rgba = Rgba::rgb(0x566470);
const NOTE_INK: Rgba = Rgba::rgb(0x6b4400);
const NOTE_PAPER: Rgba = Rgba::rgb(0xfff3d1);
/// Between a field and its bubble, and inside the bubble.
const GAP: f32 = 4.0;
const PADDING: Vec2 = vec2(10.0, 5.0);
/// A reading that would have to be smaller than this to fit in its field is not shown there.
const LEAST_SIZE: f32 = 9.0;

/// A field with an answer, with the text that it has just now.
pub struct MathView<'a> {
    /// The field's box, in the pixels of the list that it is drawn in.
    field: TextBox<'a>,
    text: &'a str,
    notation: &'a Notation,
    /// Why the current text has been sent back.
    pub doubt: Option<&'a Doubt>,
    /// The text has changed since it was last committed.
    pub is_typing: bool,
    has_decimal_comma: bool,
}

/// The height that is kept free for a field's bubble, and whether the bubble goes below the field.
pub fn bubble_room(field: &TextBox, scene: Rect) -> (f32, bool) {
    let height = (2.5 * field.size + 2.0 * PADDING.y + 2.0 * GAP).round();
    let [above, below] = [field.rect.y, scene.h - field.rect.bottom()];
    (height, below >= height || below >= above)
}

impl<'a> MathView<'a> {
    pub fn new(stage: &'a Stage, index: usize, field: TextBox<'a>, text: &'a str) -> Self {
        let is_typing = text != field_text(stage, index);
        Self {
            field,
            text,
            notation: &stage.controls[index].judged.question.notation,
            doubt: sent_back(stage, index).filter(|_| !is_typing),
            is_typing,
            has_decimal_comma: stage.has_decimal_comma(),
        }
    }

    /// The reading, shrunk to fit some room if it has to be.
    fn typeset(&self, room: Vec2) -> Result<Option<Rc<Block>>, Doubt> {
        if let Some(doubt) = self.doubt {
            return Err(doubt.clone());
        }
        let source = algebra::latex(&algebra::read(self.text, self.notation)?, self.has_decimal_comma);
        let words = Words::Markup(markup::formula(&format!("\\displaystyle {source}")));
        let set = |size| self.field.typesetter.block(words.clone(), Setting::new(Font::default(), size));
        let whole = set(self.field.size);
        let size = (self.field.size * (room / whole.size).min_element().min(1.0)).floor();
        Ok((size >= LEAST_SIZE.min(self.field.size.floor())).then(|| set(size)))
    }

    /// Draws the field of a control that does not have the focus.
    pub fn draw_at_rest(&self, list: &mut List, is_active: bool) {
        let TextBox { rect, margin, .. } = self.field;
        let Ok(Some(reading)) = self.typeset(rect.size() - vec2(2.0 * margin, 2.0)) else {
            return self.field.draw(list, self.text, None, is_active);
        };
        self.field.draw(list, "", None, is_active);
        let corner = reading.corner(vec2(rect.x + margin, rect.center().y), [0.0, 0.5]);
        reading.draw(list, corner.round(), GlyphEffect::Plain, &INK.into());
    }

    /// Draws the reading at the right end of the field, if the text leaves room for it, and tells whether it did.
    pub fn draw_beside_text(&self, list: &mut List) -> bool {
        let TextBox { typesetter, rect, font, size, margin, .. } = self.field;
        let room = rect.size() - vec2(typesetter.fonts.width(self.text, font, size) + 4.0 * margin, 4.0);
        let Ok(Some(reading)) = self.typeset(room) else { return false };
        let corner = reading.corner(vec2(rect.right() - margin, rect.center().y), [1.0, 0.5]);
        reading.draw(list, corner.round(), GlyphEffect::Plain, &QUIET_INK.into());
        true
    }

    /// Draws the bubble, in the list of the whole scene. While the pupil is typing, the text may only be unfinished, so
    /// a fault is shown in muted colours.
    pub fn draw_bubble(&self, list: &mut List, language: Language) {
        let scene = list.bounds;
        let room = scene.size() - 2.0 * (PADDING + GAP);
        let (block, ink, paper) = match self.typeset(room) {
            Ok(None) => return,
            Ok(Some(reading)) => (reading, INK, Rgba::WHITE),
            Err(why) => {
                let Some(advice) = advice(why, self.has_decimal_comma) else { return };
                let size = (0.8 * self.field.size).clamp(13.0, 20.0).round();
                let setting = Setting { wrap: room.x, ..Setting::new(Font::default(), size) };
                let block = self.field.typesetter.plain(&advice.words(language), setting);
                if self.is_typing { (block, QUIET_INK, Rgba::WHITE) } else { (block, NOTE_INK, NOTE_PAPER) }
            }
        };
        let size = (vec2(block.size.x, block.full_height) + 2.0 * PADDING).ceil();
        let field = self.field.rect;
        let (_, is_below) = bubble_room(&self.field, scene);
        let corner = vec2(field.x, if is_below { field.bottom() + GAP } else { field.y - GAP - size.y });
        let corner = corner.min(scene.size() - size - GAP).max(Vec2::splat(GAP)).round();
        card(list, Rect::at(corner, size), paper);
        block.draw(list, corner + PADDING, GlyphEffect::Plain, &ink.into());
    }
}
