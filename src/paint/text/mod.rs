//! Text layout: styled words and formulas to placed runs of glyphs, kept from pass to pass.

mod caption;
mod formula;
mod lines;

use std::cell::RefCell;
use std::rc::Rc;

use glam::{Vec2, vec2};
use rustc_hash::FxHashMap;

pub use caption::Caption;

use super::list::{Brush, Effect, Ends, List};
use crate::assets::{Font, Fonts, Shaped};
use crate::primitives::{Rect, Rgba};
use crate::scene::text::Anchor;
use crate::stage::Words;
use crate::syntax::rich::Align;

const MOST_SIZE: f32 = 2000.0;
/// No more bytes of a text are laid out, since the rest could not be seen.
const MOST_LENGTH: usize = 100_000;

/// A colour of `None` is the text's own.
#[derive(Clone)]
pub enum Mark {
    Run {
        shaped: Rc<Shaped>,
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

/// Marks placed from a point on a baseline.
#[derive(Clone, Default)]
struct Boxed {
    width: f32,
    ascent: f32,
    descent: f32,
    marks: Vec<(Vec2, Mark)>,
}

impl Boxed {
    fn height(&self) -> f32 {
        self.ascent + self.descent
    }

    /// Sets `other` with its baseline's start at `at`, and grows to hold it.
    fn put(&mut self, other: Boxed, at: Vec2) {
        self.width = self.width.max(at.x + other.width);
        self.ascent = self.ascent.max(other.ascent - at.y);
        self.descent = self.descent.max(other.descent + at.y);
        self.marks.extend(other.marks.into_iter().map(|(own, mark)| (own + at, mark)));
    }

    fn append(&mut self, other: Boxed) {
        self.put(other, vec2(self.width, 0.0));
    }
}

/// A laid-out text. Its marks are placed from its top left corner.
#[derive(Default)]
pub struct Block {
    /// As Descartes measures it for anchoring: without the gaps between lines.
    pub size: Vec2,
    pub full_height: f32,
    pub marks: Vec<(Vec2, Mark)>,
    /// It holds a link or a component.
    pub is_live: bool,
}

impl Block {
    /// The corner that puts its `anchor` on a point.
    pub fn corner(&self, at: Vec2, anchor: Anchor) -> Vec2 {
        at - self.size * Vec2::from(anchor)
    }

    /// An outline or a shadow is all in `ink`, whatever colours the text has.
    pub fn draw(&self, list: &mut List, corner: Vec2, effect: Effect, ink: &Brush) {
        let brush =
            |color: &Option<Rgba>| color.filter(|_| effect == Effect::Plain).map_or_else(|| ink.clone(), Brush::Solid);
        let extra = if let Effect::Outline(width) = effect { width } else { 0.0 };
        for (at, mark) in &self.marks {
            let at = corner + *at;
            match mark {
                Mark::Run { shaped, size, color } => list.glyphs(shaped, at, *size, effect, brush(color)),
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

/// How a text is set, apart from what its own markup says.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Setting {
    pub font: Font,
    pub size: f32,
    /// 0 for no wrapping.
    pub wrap: f32,
    pub align: Align,
    pub underline: bool,
}

impl Setting {
    pub fn new(font: Font, size: f32) -> Self {
        Self { font, size, ..Self::default() }
    }
}

type Cache = FxHashMap<(Words, Font, [u32; 2], Align, bool), Rc<Block>>;

pub struct Typesetter {
    pub fonts: Rc<Fonts>,
    /// The blocks used lately, and those used before that. When the first fills up, the second is dropped.
    caches: RefCell<([Cache; 2], usize)>,
}

impl Typesetter {
    const CACHED_BYTES: usize = 8 << 20;

    pub fn new(fonts: Rc<Fonts>) -> Self {
        Self { fonts, caches: RefCell::default() }
    }

    pub fn block(&self, words: Words, setting: Setting) -> Rc<Block> {
        self.block_with(words, setting, &|_| 0.0)
    }

    pub fn plain(&self, text: &str, setting: Setting) -> Rc<Block> {
        self.block(Words::literal(text), setting)
    }

    /// `component` gives the width of the control or space with a `cID`.
    pub fn block_with(&self, words: Words, setting: Setting, component: &dyn Fn(&str) -> f32) -> Rc<Block> {
        let key =
            (words, setting.font, [setting.size, setting.wrap].map(f32::to_bits), setting.align, setting.underline);
        let ([recent, older], bytes) = &mut *self.caches.borrow_mut();
        if let Some(block) = recent.get(&key) {
            return block.clone();
        }
        let block =
            older.remove(&key).unwrap_or_else(|| Rc::new(lines::lay_out(&key.0, setting, &self.fonts, component)));
        if *bytes > Self::CACHED_BYTES {
            (*older, *bytes) = (std::mem::take(recent), 0);
        }
        if !block.is_live {
            *bytes += 500 + 200 * block.marks.len() + if let Words::Markup(text) = &key.0 { text.len() } else { 0 };
            recent.insert(key, block.clone());
        }
        block
    }

    /// One line of plain text, from a point on its baseline.
    pub fn write(&self, list: &mut List, text: &str, at: Vec2, font: Font, size: f32, ink: impl Into<Brush>) {
        list.glyphs(&self.fonts.shape(text, font), at, size.min(MOST_SIZE), Effect::Plain, ink.into());
    }
}
