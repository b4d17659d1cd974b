//! The text of a 2D or 3D graphic, evaluated and ready to draw.

use std::rc::Rc;

use escena_lang::diagnostic::{Diagnostic, Span};
use escena_lang::primitives::{Rect, Rgba};
use escena_lang::scene::text::{Anchor, Text};
use escena_lang::syntax::rich::Align;
use escena_vm::{Outcome, cost};
use glam::{Vec2, vec2};

use super::block::Block;
use super::lines::Setting;
use super::old::placing::{self, Stand};
use super::typesetter::Typesetter;
use crate::paint::brush::Brush;
use crate::paint::colors;
use crate::paint::list::{GlyphEffect, List};
use crate::stage::{Stage, Words, words};
use crate::words::{PlayerHint, PlayerMessage};

/// The smallest font size to which a text shrinks to fit its box.
const SMALLEST: f32 = 5.0;

#[derive(Clone)]
pub struct Caption {
    pub block: Rc<Block>,
    /// From the text's position to its block's corner.
    pub offset: Vec2,
    ink: Brush,
    outline: Option<CaptionOutline>,
    shadow: Option<CaptionShadow>,
}

#[derive(Clone)]
struct CaptionOutline {
    brush: Brush,
    width: f32,
}

#[derive(Clone)]
struct CaptionShadow {
    brush: Brush,
    offset: Vec2,
    blur: f32,
}

/// The width of the control or space with this `cID`.
fn component_width(stage: &Stage, id: &str) -> f32 {
    let controls = stage
        .scene
        .controls
        .iter()
        .map(|control| &control.component)
        .zip(stage.controls.iter().map(|state| state.rect));
    let spaces =
        stage.scene.spaces.iter().map(|space| &space.component).zip(stage.spaces.iter().map(|state| state.rect));
    controls.chain(spaces).find(|(own, _)| own.as_deref() == Some(id)).map_or(0.0, |(_, rect)| rect.w)
}

/// Warns at `span` that no font has the character `lacking`, if there is one.
pub fn warn_of_lacking(stage: &mut Stage, lacking: Option<char>, span: Span) {
    if let Some(character) = lacking {
        let message = PlayerMessage::NoFont { character, code: character.into() };
        stage.vm.report(Diagnostic::warning(span, message).hint(PlayerHint::InstallFont));
    }
}

impl Caption {
    /// Evaluates a text and lays it out. `anchor` applies unless the text has its own.
    pub fn new(stage: &mut Stage, typesetter: &Typesetter, text: &Text, ink: Brush, anchor: Anchor) -> Outcome<Self> {
        Self::within(stage, typesetter, text, ink, anchor, None)
    }

    /// Like `new`, but `room`, if given, replaces the size of the box that the text's `fit` states.
    pub fn within(
        stage: &mut Stage,
        typesetter: &Typesetter,
        text: &Text,
        ink: Brush,
        anchor: Anchor,
        room: Option<Vec2>,
    ) -> Outcome<Self> {
        let format = words::format(stage, text.format)?;
        let words = words::evaluate(stage, &text.template, format)?;
        let is_rtf = matches!(words, Words::Rtf(..));
        let size = stage.vm.number(text.size)? as f32;
        let wrap = text.wrap.map_or(Ok(0.0), |unit| stage.vm.number(unit))? as f32;
        let mut setting = Setting { wrap, align: text.align.unwrap_or_default(), ..Setting::new(text.font, size) };
        setting.is_old = stage.scene.habits.era.old_texts;
        let (block, offset) = match text.fit {
            None => {
                let block = typesetter.block_with(words, setting, &|id| Vec2::X * component_width(stage, id));
                let offset = block.corner(Vec2::ZERO, text.anchor.unwrap_or(anchor));
                (block, offset)
            }
            Some(fit) => {
                let room = match room {
                    Some(room) => room,
                    None => glam::DVec2::from(stage.vm.point::<2>(fit)?.0).as_vec2(),
                };
                setting.wrap = room.x;
                setting.align = text.align.unwrap_or(Align::Center);
                setting.size = size.min(room.y);
                let mut block = typesetter.block(words.clone(), setting);
                while (block.size.x > room.x || block.full_height > room.y) && setting.size > SMALLEST {
                    setting.size = (setting.size.min(500.0) * 0.93).floor();
                    block = typesetter.block(words.clone(), setting);
                }
                let offset =
                    (room - vec2(block.size.x, block.full_height)) * Vec2::from(text.anchor.unwrap_or([0.5; 2]));
                (block, offset)
            }
        };
        stage.vm.spend(cost::TEXT_MARKS.times(block.marks.len()), stage.scene.code.span(text.size))?;
        warn_of_lacking(stage, block.lacking, text.span);
        if block.has_component() {
            stage.vm.forbid_reuse();
        }
        let mut caption = Self { block, offset, ink, outline: None, shadow: None };
        if let Some((color, width)) = text.outline.as_ref().filter(|_| !is_rtf) {
            let width = stage.vm.number(*width)? as f32;
            let width = if width >= 1.0 { width.trunc().min(200.0) } else { 1.0 + (setting.size / 8.0).trunc() };
            caption.outline = Some(CaptionOutline { brush: colors::brush(stage, color)?, width });
        }
        if let Some(shadow) = text.shadow.as_ref().filter(|_| !is_rtf) {
            let brush = colors::brush(stage, &shadow.color)?;
            caption.shadow =
                Some(CaptionShadow { brush, offset: shadow.offset.into(), blur: shadow.blur.clamp(0.0, 30.0) });
        }
        Ok(caption)
    }

    /// Moves the caption of a page's `text` to where its older player has it. In any other scene it stays.
    pub fn stand(&mut self, stage: &Stage, text: &Text, stand: Stand) {
        let era = &stage.scene.habits.era;
        if era.old_texts && text.fit.is_none() {
            self.offset = placing::offset(&self.block, text, stand, era.generation);
        }
    }

    /// The box that the caption covers when it is drawn at a point.
    pub fn extent(&self, at: Vec2) -> Rect {
        Rect::at(at + self.offset, vec2(self.block.size.x, self.block.full_height))
    }

    /// Whether the caption has an outline, or ink that is not fully transparent.
    pub fn is_visible(&self) -> bool {
        self.outline.is_some() || !matches!(self.ink, Brush::Solid(Rgba([.., 0])))
    }

    pub fn draw(&self, list: &mut List, at: Vec2) {
        let corner = at + self.offset;
        if let Some(CaptionShadow { brush, offset, blur }) = &self.shadow {
            self.block.draw(list, corner + *offset, GlyphEffect::Blur(*blur), brush);
        }
        if let Some(CaptionOutline { brush, width }) = &self.outline {
            self.block.draw(list, corner, GlyphEffect::Outline(*width), brush);
        }
        self.block.draw(list, corner, GlyphEffect::Plain, &self.ink);
    }
}
