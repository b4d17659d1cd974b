//! Adding commands to a list. Each is left out if it cannot be seen, and otherwise adds to the list's weight.

use std::ops::Range;
use std::rc::Rc;

use escena_lang::assets::Shaped;
use escena_lang::primitives::{Rect, Rgba};
use glam::Vec2;

use super::{Depth, Draw, Ends, GlyphEffect, Image, Layer, List, Rule, Source, Text, Traced};
use crate::paint::brush::Brush;
use crate::paint::geometry::{points_in, rounded_box};

impl List {
    /// Covering this many pixels adds 1 to `weight`.
    const PIXELS_IN_WEIGHT: f32 = 500.0;
    /// The cap on one shape's weight. It exceeds every limit, but keeps the sum from overflowing 32 bits.
    const MOST_WEIGHT_OF_ONE: f32 = 1e7;

    /// Whether a shape with this box lies within the bounds. If so, its cost is added to `weight`.
    #[inline]
    fn admits(&mut self, extent: Rect) -> bool {
        let is_seen = extent.meets(self.bounds);
        if is_seen {
            self.weight +=
                1 + (extent.w.min(self.bounds.w) * extent.h.min(self.bounds.h) / Self::PIXELS_IN_WEIGHT) as usize;
        }
        is_seen
    }

    /// Stores the points of a stroke or a fill.
    fn keep(&mut self, points: &[Vec2]) -> Range<u32> {
        self.points.extend_from_slice(points);
        self.weight += points.len() / 4;
        (self.points.len() - points.len()) as u32..self.points.len() as u32
    }

    /// Adds a rounded box whose edge fades over `blur` pixels.
    #[inline]
    pub fn blurred(&mut self, rect: Rect, radius: f32, blur: f32, brush: impl Into<Brush>) {
        if !rect.is_empty() && self.admits(rect.inset(-blur)) {
            self.draws.push(Draw::Box {
                rect,
                radius: radius.max(0.0).min(rect.w / 2.0).min(rect.h / 2.0),
                blur,
                brush: brush.into(),
            });
        }
    }

    pub fn rounded(&mut self, rect: Rect, radius: f32, brush: impl Into<Brush>) {
        self.blurred(rect, radius, 0.0, brush);
    }

    pub fn rect(&mut self, rect: Rect, brush: impl Into<Brush>) {
        self.blurred(rect, 0.0, 0.0, brush);
    }

    #[inline]
    pub fn disc(&mut self, center: Vec2, radius: f32, brush: impl Into<Brush>) {
        self.blurred(Rect::around(center, Vec2::splat(radius.clamp(0.0, 1e5))), radius, 0.0, brush);
    }

    /// Adds a line of this width just inside a box.
    pub fn frame(&mut self, rect: Rect, radius: f32, width: f32, brush: impl Into<Brush>) {
        let outline = rounded_box(rect.inset(width / 2.0), radius - width / 2.0);
        self.stroke(&outline, width, Ends::Closed, brush);
    }

    pub fn ring(&mut self, center: Vec2, radius: f32, width: f32, brush: impl Into<Brush>) {
        self.frame(Rect::around(center, Vec2::splat(radius + width / 2.0)), radius + width, width, brush);
    }

    pub fn stroke(&mut self, points: &[Vec2], width: f32, ends: Ends, brush: impl Into<Brush>) {
        let extent = Rect::bounding(points);
        let width = if width > 1e4 { 1e4 } else { width };
        if width > 0.0 && points.len() > 1 && extent.inset(-width).meets(self.bounds) {
            let longest = self.bounds.w + self.bounds.h;
            let length: f32 = points.windows(2).map(|pair| (pair[1] - pair[0]).abs().max_element().min(longest)).sum();
            let pixels = (length + width) * width.min(longest);
            self.weight += 1 + (pixels / Self::PIXELS_IN_WEIGHT).min(Self::MOST_WEIGHT_OF_ONE) as usize;
            let points = self.keep(points);
            self.draws.push(Draw::Stroke { points, width, ends, brush: brush.into() });
        }
    }

    /// Strokes an icon, such as a tick, whose points are given in fractions of a box.
    pub fn stroke_icon(&mut self, rect: Rect, shares: &[(f32, f32)], width: f32, brush: impl Into<Brush>) {
        self.stroke(&points_in(rect, shares), width, Ends::Round, brush);
    }

    /// Fills an icon whose corners are given in fractions of a box.
    pub fn fill_icon(&mut self, rect: Rect, shares: &[(f32, f32)], brush: impl Into<Brush>) {
        self.fill(&points_in(rect, shares), Rule::NonZero, brush);
    }

    pub fn fill(&mut self, points: &[Vec2], rule: Rule, brush: impl Into<Brush>) {
        self.fill_grown(points, rule, 0.0, brush);
    }

    #[inline]
    pub fn fill_grown(&mut self, points: &[Vec2], rule: Rule, grow: f32, brush: impl Into<Brush>) {
        let extent = Rect::bounding(points);
        if points.len() > 2 && self.admits(extent) {
            if points.len() > 64 {
                // An outline that sweeps its box n times can cross itself n² times, and each crossing slows the fill.
                let passes = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f32>()
                    / extent.size().length().max(1.0);
                self.weight += (passes * passes).min(Self::MOST_WEIGHT_OF_ONE) as usize;
            }
            let points = self.keep(points);
            self.draws.push(Draw::Fill { points, rule, grow, brush: brush.into() });
        }
    }

    /// Adds a line of text, from the start of its baseline.
    pub fn glyphs(&mut self, shaped: &Rc<Shaped>, at: Vec2, size: f32, effect: GlyphEffect, brush: Brush) {
        if shaped.letters > 0
            && self.admits(Rect::new(at.x - size, at.y - 1.2 * size, (shaped.width + 2.0) * size, 1.8 * size))
        {
            self.weight += shaped.letters;
            self.draws.push(Draw::Text(Text { shaped: shaped.clone(), at, size, effect, brush }));
        }
    }

    pub fn outline(&mut self, traced: Traced) {
        if !traced.outline.steps.is_empty() && self.admits(traced.extent()) {
            self.draws.push(Draw::Outline(traced));
        }
    }

    #[inline]
    pub fn image(&mut self, image: Image) {
        if self.admits(image.extent()) {
            if let Source::Layer(layer) = &image.source {
                self.nesting = self.nesting.max(layer.nesting() + 1);
                self.lists_in_layers += layer.pile().count();
            }
            self.draws.push(Draw::Image(image));
        }
    }

    /// Sets how the next commands use the depth buffer.
    #[inline]
    pub fn depth(&mut self, depth: Depth) {
        self.draws.push(Draw::Depth(depth));
    }

    pub fn flood(&mut self, at: Vec2, color: Rgba) {
        if self.bounds.contains(at) && self.admits(self.bounds) {
            self.has_flood = true;
            self.weight += (8.0 * self.bounds.w * self.bounds.h / Self::PIXELS_IN_WEIGHT) as usize;
            self.draws.push(Draw::Flood { at, color });
        }
    }

    /// Adds another list inside a box. A list with a flood fill gets a layer of its own, so that the fill stays in the
    /// box.
    pub fn group(&mut self, list: impl Into<Rc<List>>, rect: Rect) {
        let list = list.into();
        if !list.draws.is_empty() && rect.meets(self.bounds) {
            self.nesting = self.nesting.max(list.nesting);
            if list.has_flood {
                self.image(Image::filling(Source::Layer(Layer::of(list, rect.size())), rect));
            } else {
                self.draws.push(Draw::Group { list, rect });
            }
        }
    }
}
