//! Lays out texts, and keeps those that were used lately, since most are the same from pass to pass.

use std::cell::RefCell;
use std::rc::Rc;

use escena_lang::assets::{Font, Fonts};
use escena_lang::syntax::markup;
use escena_lang::syntax::rich::Align;
use glam::Vec2;
use rustc_hash::FxHashMap;

use super::MOST_SIZE;
use super::block::Block;
use super::lines::{self, Setting};
use super::old;
use crate::paint::brush::Brush;
use crate::paint::list::{GlyphEffect, List};
use crate::stage::Words;

/// Roughly how much memory the recent blocks may take.
const CACHED_BYTES: usize = 8 << 20;

/// A text and its setting, in a form that can be hashed.
#[derive(PartialEq, Eq, Hash)]
struct BlockKey {
    words: Words,
    font: Font,
    size_bits: u32,
    wrap_bits: u32,
    align: Align,
    underline: bool,
    is_old: bool,
}

/// Two generations of blocks. When the recent one fills up, it replaces the older one.
#[derive(Default)]
struct Cache {
    recent: FxHashMap<BlockKey, Rc<Block>>,
    recent_bytes: usize,
    older: FxHashMap<BlockKey, Rc<Block>>,
}

pub struct Typesetter {
    pub fonts: Rc<Fonts>,
    cache: RefCell<Cache>,
}

impl Typesetter {
    pub fn new(fonts: Rc<Fonts>) -> Self {
        Self { fonts, cache: RefCell::default() }
    }

    /// Lays out a text in which components take no room.
    pub fn block(&self, words: Words, setting: Setting) -> Rc<Block> {
        self.block_with(words, setting, &|_| Vec2::ZERO)
    }

    /// Lays out a text that has no markup.
    pub fn plain(&self, text: &str, setting: Setting) -> Rc<Block> {
        self.block(Words::literal(text), setting)
    }

    /// Lays out a text that has no markup but its formulas.
    pub fn label(&self, label: &str, setting: Setting) -> Rc<Block> {
        self.block(Words::Markup(markup::of_label(label)), setting)
    }

    /// The width of a label on one line.
    pub fn label_width(&self, label: &str, font: Font, size: f32) -> f32 {
        if markup::has_formula(label) {
            return self.label(label, Setting::new(font, size)).size.x;
        }
        self.fonts.width(label, font, size)
    }

    /// Adds a label to a list, from a point on its baseline.
    pub fn write_label(&self, list: &mut List, label: &str, at: Vec2, font: Font, size: f32, ink: impl Into<Brush>) {
        if !markup::has_formula(label) {
            return self.write(list, label, at, font, size, ink);
        }
        let block = self.label(label, Setting::new(font, size));
        block.draw(list, at - Vec2::Y * block.first_baseline, GlyphEffect::Plain, &ink.into());
    }

    /// Lays out a text. `component` gives the size of what has a place in it. A height of 0 is that of the line.
    pub fn block_with(&self, words: Words, setting: Setting, component: &dyn Fn(&str) -> Vec2) -> Rc<Block> {
        let Setting { font, size, wrap, align, underline, is_old } = setting;
        let key =
            BlockKey { words, font, size_bits: size.to_bits(), wrap_bits: wrap.to_bits(), align, underline, is_old };
        let cache = &mut *self.cache.borrow_mut();
        if let Some(block) = cache.recent.get(&key) {
            return block.clone();
        }
        let block = cache.older.remove(&key);
        let lay_out = if is_old { old::lay_out } else { lines::lay_out };
        let block = block.unwrap_or_else(|| Rc::new(lay_out(&key.words, setting, &self.fonts, component)));
        if cache.recent_bytes > CACHED_BYTES {
            cache.older = std::mem::take(&mut cache.recent);
            cache.recent_bytes = 0;
        }
        // The key leaves out the widths of components, so a block that may hold one is not cached.
        if !block.is_interactive {
            let text_bytes = if let Words::Markup(text) = &key.words { text.len() } else { 0 };
            cache.recent_bytes += 500 + 200 * block.marks.len() + 2 * text_bytes;
            cache.recent.insert(key, block.clone());
        }
        block
    }

    /// Adds one line of plain text to a list, from a point on its baseline.
    pub fn write(&self, list: &mut List, text: &str, at: Vec2, font: Font, size: f32, ink: impl Into<Brush>) {
        list.glyphs(&self.fonts.shape(text, font), at, size.min(MOST_SIZE), GlyphEffect::Plain, ink.into());
    }
}
