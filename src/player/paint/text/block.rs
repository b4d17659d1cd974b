//! Text that has been laid out: its marks, the boxes that they are gathered in, and their drawing.

use std::cell::OnceCell;
use std::rc::Rc;

use escena_lang::assets::{Outline, Shaped};
use escena_lang::primitives::{Rect, Rgba};
use escena_lang::scene::text::Anchor;
use glam::{Vec2, vec2};

use super::spoken::spoken;
use crate::paint::brush::Brush;
use crate::paint::list::{Ends, GlyphEffect, List, Traced};
use crate::stage::Words;

/// One piece of a laid-out text. A colour of `None` means the text's default colour.
#[derive(Clone)]
pub enum Mark {
    Run {
        shaped: Rc<Shaped>,
        size: f32,
        color: Option<Rgba>,
    },
    /// A glyph or a rule of a LaTeX formula, drawn `drop` pixels below the mark's position.
    Outline {
        outline: Rc<Outline>,
        drop: f32,
        size: f32,
        color: Option<Rgba>,
    },
    Rule {
        size: Vec2,
        color: Option<Rgba>,
    },
    Line {
        points: Vec<Vec2>,
        width: f32,
        color: Option<Rgba>,
    },
    Link {
        area: Rect,
        url: String,
    },
    /// Where the top left corner of the control or space with this `cID` goes.
    Component(String),
}

/// A box of layout, as in TeX: its size, and its marks relative to the start of its baseline.
#[derive(Clone, Default)]
pub struct Boxed {
    pub width: f32,
    pub ascent: f32,
    pub descent: f32,
    pub marks: Vec<(Vec2, Mark)>,
}

impl Boxed {
    pub fn height(&self) -> f32 {
        self.ascent + self.descent
    }

    /// Places `other` with the start of its baseline at `at`, and grows to hold it.
    pub fn put(&mut self, other: Boxed, at: Vec2) {
        self.width = self.width.max(at.x + other.width);
        self.ascent = self.ascent.max(other.ascent - at.y);
        self.descent = self.descent.max(other.descent + at.y);
        self.marks.extend(other.marks.into_iter().map(|(own, mark)| (own + at, mark)));
    }

    /// Places `other` at the right end of this box, on the same baseline.
    pub fn append(&mut self, other: Boxed) {
        self.put(other, vec2(self.width, 0.0));
    }
}

/// A laid-out text. Its marks are placed from its top left corner.
#[derive(Default)]
pub struct Block {
    /// The size that Descartes uses for anchoring, which leaves out the gaps between lines.
    pub size: Vec2,
    pub full_height: f32,
    pub first_baseline: f32,
    pub marks: Vec<(Vec2, Mark)>,
    /// Whether it holds a link or a component.
    pub is_interactive: bool,
    /// The first character in the text that no font has.
    pub lacking: Option<char>,
    /// The source text, from which `spoken` is made on demand.
    words: Option<Words>,
    spoken: OnceCell<String>,
}

impl Block {
    /// An empty block that remembers its source text.
    pub fn of(words: &Words) -> Self {
        Self { words: Some(words.clone()), ..Self::default() }
    }

    /// Notes what follows from the marks, once they are all there.
    pub fn finished(mut self) -> Self {
        // A family may keep thousands of blocks, so spare capacity adds up.
        self.marks.shrink_to_fit();
        self.is_interactive = self.marks.iter().any(|(_, mark)| matches!(mark, Mark::Link { .. } | Mark::Component(_)));
        self.lacking = self.marks.iter().find_map(|(_, mark)| match mark {
            Mark::Run { shaped, .. } => shaped.lacking,
            _ => None,
        });
        self
    }

    /// The text as one plain line, for a screen reader.
    pub fn spoken(&self) -> &str {
        self.spoken.get_or_init(|| self.words.as_ref().map(spoken).unwrap_or_default())
    }

    /// Whether a control or a space is embedded in the text. Drawing the block then decides where that component goes.
    pub fn has_component(&self) -> bool {
        self.is_interactive && self.marks.iter().any(|(_, mark)| matches!(mark, Mark::Component(_)))
    }

    /// The top left corner that puts the block's `anchor` on the point `at`.
    pub fn corner(&self, at: Vec2, anchor: Anchor) -> Vec2 {
        at - self.size * Vec2::from(anchor)
    }

    /// Adds the block to a list. An outline or a shadow uses only `ink`, whatever colours the text has.
    pub fn draw(&self, list: &mut List, corner: Vec2, effect: GlyphEffect, ink: &Brush) {
        let brush = |color: &Option<Rgba>| {
            color.filter(|_| effect == GlyphEffect::Plain).map_or_else(|| ink.clone(), Brush::Solid)
        };
        let extra = if let GlyphEffect::Outline(width) = effect { width } else { 0.0 };
        for (at, mark) in &self.marks {
            let at = corner + *at;
            match mark {
                Mark::Run { shaped, size, color } => list.glyphs(shaped, at, *size, effect, brush(color)),
                &Mark::Outline { ref outline, drop, size, ref color } => {
                    list.outline(Traced { outline: outline.clone(), at, drop, size, effect, brush: brush(color) });
                }
                Mark::Rule { size, color } => {
                    list.rect(Rect::at(vec2(at.x, at.y.round()), *size).inset(-extra / 2.0), brush(color))
                }
                Mark::Line { points, width, color } => {
                    list.stroke(
                        &points.iter().map(|point| at + *point).collect::<Vec<_>>(),
                        width + extra,
                        Ends::Round,
                        brush(color),
                    );
                }
                Mark::Link { .. } | Mark::Component(_) => {}
            }
        }
    }
}
