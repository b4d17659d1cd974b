//! The display list: plain draw commands in scene pixels, which do not depend on the resolution.

use std::cell::{Cell, Ref, RefCell};
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use escena_lang::assets::{Outline, Picture, Shaped};
use escena_lang::diagnostic::Span;
use escena_lang::primitives::{Rect, Rgba};
use glam::{Vec2, Vec3};

use super::brush::Brush;
use super::geometry::{points_in, rounded_box};
use super::pile::Pile;

/// How a stroke ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ends {
    Round,
    Flat,
    /// Joined to its start, with mitred corners.
    Closed,
}

/// What counts as inside an outline that crosses itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    NonZero,
    EvenOdd,
}

/// How the glyphs of a text are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GlyphEffect {
    Plain,
    /// Only the glyphs' outlines, with this line width.
    Outline(f32),
    /// Blurred, with this standard deviation.
    Blur(f32),
}

impl GlyphEffect {
    /// How far the effect reaches past the glyphs, in pixels.
    pub fn spread(self) -> f32 {
        match self {
            Self::Plain => 0.0,
            Self::Outline(width) => width,
            Self::Blur(deviation) => 3.0 * deviation,
        }
    }

    pub fn scaled(self, scale: f32) -> Self {
        match self {
            Self::Plain => Self::Plain,
            Self::Outline(width) => Self::Outline(width * scale),
            Self::Blur(deviation) => Self::Blur(deviation * scale),
        }
    }
}

/// Where the pixels of an image come from.
#[derive(Clone)]
pub enum Source {
    File(Arc<Picture>),
    Layer(Rc<Layer>),
}

impl Source {
    pub fn size(&self) -> Vec2 {
        match self {
            Self::File(picture) => picture.natural_size(),
            Self::Layer(layer) => layer.size,
        }
    }
}

/// A picture, placed and perhaps turned.
#[derive(Clone)]
pub struct Image {
    pub source: Source,
    /// The part of the source that is drawn, in fractions of its width and height.
    pub part: Rect,
    pub center: Vec2,
    /// From the centre to the middles of the source's right and bottom edges. They are at right angles.
    pub axes: [Vec2; 2],
    pub radius: f32,
    pub opacity: f32,
}

impl Image {
    /// The whole source, stretched over a box.
    pub fn filling(source: Source, rect: Rect) -> Self {
        let axes = [Vec2::X * rect.w / 2.0, Vec2::Y * rect.h / 2.0];
        Self { source, part: Rect::sized(Vec2::ONE), center: rect.center(), axes, radius: 0.0, opacity: 1.0 }
    }

    #[inline]
    fn extent(&self) -> Rect {
        Rect::around(self.center, self.axes[0].abs() + self.axes[1].abs())
    }
}

/// A line of text.
#[derive(Clone)]
pub struct Text {
    /// The characters and their faces, laid out at a size of one em.
    pub shaped: Rc<Shaped>,
    /// The start of the baseline.
    pub at: Vec2,
    pub size: f32,
    pub effect: GlyphEffect,
    pub brush: Brush,
}

/// A glyph or a rule of a formula.
#[derive(Clone)]
pub struct Traced {
    pub outline: Rc<Outline>,
    /// A point on the baseline, which a renderer rounds to a whole row of pixels, as it does for text.
    pub at: Vec2,
    /// How far below `at` the outline's origin lies.
    pub drop: f32,
    /// The font size, in pixels.
    pub size: f32,
    pub effect: GlyphEffect,
    pub brush: Brush,
}

impl Traced {
    /// The box round the outline and its effect.
    pub fn extent(&self) -> Rect {
        let bounds = self.outline.bounds;
        let corner = self.at + Vec2::Y * self.drop + bounds.corner() * self.size;
        Rect::at(corner, bounds.size() * self.size).inset(-self.effect.spread())
    }
}

/// The depth of a flat shape at each pixel, from 0 (farthest) to 1 (nearest).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nearness {
    /// The nearness at a pixel is the dot product of this with (x, y, 1), kept within `limits`.
    pub plane: Vec3,
    pub limits: [f32; 2],
}

/// How the commands that follow use the depth buffer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Depth {
    Off,
    Clear,
    /// The commands are tested against the buffer and written to it. They have hard edges.
    Write(Nearness),
    /// The commands are tested against the buffer, but do not change it.
    Test(Nearness),
}

/// One draw command. `points` is a range of the points that its list stores.
#[derive(Clone)]
pub enum Draw {
    /// A box with rounded corners; the largest radius makes a square a disc. Its edge fades over `blur` pixels.
    Box {
        rect: Rect,
        radius: f32,
        blur: f32,
        brush: Brush,
    },
    Stroke {
        points: Range<u32>,
        width: f32,
        ends: Ends,
        brush: Brush,
    },
    /// The inside of an outline. `grow` moves its edge outward, which hides the seams between faces.
    Fill {
        points: Range<u32>,
        rule: Rule,
        grow: f32,
        brush: Brush,
    },
    Text(Text),
    Outline(Traced),
    Image(Image),
    /// A flood fill. It reads pixels, so it works only in a list of a `Layer`.
    Flood {
        at: Vec2,
        color: Rgba,
    },
    /// A nested list, whose origin is the corner of `rect`, and which is clipped to `rect`.
    Group {
        list: Rc<List>,
        rect: Rect,
    },
    Depth(Depth),
}

/// The entry that a run of commands came from. The run lasts until the next one starts.
#[derive(Clone, Copy)]
struct EntryRun {
    first_draw: usize,
    span: Option<Span>,
}

/// Draw commands, in the order in which they are drawn.
#[derive(Clone, Default)]
pub struct List {
    /// The visible area. A command that falls outside it may be left out.
    pub bounds: Rect,
    pub draws: Vec<Draw>,
    points: Vec<Vec2>,
    /// The entry behind each run of commands. Storing runs makes a family of any size cost one item.
    origins: Vec<EntryRun>,
    /// An estimate of the work of drawing the list: 1 for each small shape, and more for large ones.
    pub weight: usize,
    /// How deeply layers are nested inside its images.
    nesting: usize,
    has_flood: bool,
    /// The total of `Pile::count` over the layers that this list shows, when they were added. It differs between two
    /// lists if a layer has been drawn on in between.
    pub lists_in_layers: usize,
}

impl List {
    /// Covering this many pixels adds 1 to `weight`.
    const PIXELS_IN_WEIGHT: f32 = 500.0;
    /// The cap on one shape's weight. It exceeds every limit, but keeps the sum from overflowing 32 bits.
    const MOST_WEIGHT_OF_ONE: f32 = 1e7;

    pub fn new(size: Vec2) -> Self {
        Self { bounds: Rect::sized(size), ..Self::default() }
    }

    /// Empties the list, and keeps its allocations.
    pub fn start_again(&mut self, bounds: Rect) {
        self.draws.clear();
        self.points.clear();
        self.origins.clear();
        let Self { draws, points, origins, .. } = std::mem::take(self);
        *self = Self { bounds, draws, points, origins, ..Self::default() };
    }

    /// The points of a stroke or a fill.
    pub fn points(&self, range: &Range<u32>) -> &[Vec2] {
        &self.points[range.start as usize..range.end as usize]
    }

    /// The box of a shape, a text or an image, as a user would point at it. `None` for any other command.
    #[inline]
    pub fn extent(&self, draw: &Draw) -> Option<Rect> {
        Some(match draw {
            Draw::Box { rect, .. } => *rect,
            Draw::Stroke { points, width, .. } => Rect::bounding(self.points(points)).inset(-width / 2.0),
            Draw::Fill { points, .. } => Rect::bounding(self.points(points)),
            Draw::Text(Text { shaped, at, size, .. }) => Rect::new(at.x, at.y - size, shaped.width * size, 1.25 * size),
            Draw::Outline(traced) => traced.extent(),
            Draw::Image(image) => image.extent(),
            Draw::Flood { .. } | Draw::Group { .. } | Draw::Depth(_) => return None,
        })
    }

    /// A box that holds every pixel that a command may change, apart from the few over which a renderer fades its edges.
    #[inline]
    pub fn ink_bounds(&self, draw: &Draw) -> Rect {
        let grown = |margin: f32| self.extent(draw).map(|extent| extent.inset(-margin));
        let bounds = match draw {
            Draw::Box { blur, .. } => grown(*blur),
            // A mitred corner sticks out.
            Draw::Stroke { width, .. } => grown(*width),
            // Accents and italic letters overhang their line.
            Draw::Text(text) => grown(text.size + text.effect.spread()),
            Draw::Group { rect, .. } => Some(*rect),
            _ => self.extent(draw),
        };
        bounds.filter(|bounds| (bounds.corner() + bounds.size()).is_finite()).unwrap_or(self.bounds)
    }

    /// Notes that the commands added from now on come from the entry at `span`, or with `None` from no one entry.
    #[inline]
    pub fn attribute_to(&mut self, span: Option<Span>) {
        let first_draw = self.draws.len();
        match self.origins.last_mut() {
            Some(last) if last.span == span => {}
            Some(last) if last.first_draw == first_draw => last.span = span,
            _ => self.origins.push(EntryRun { first_draw, span }),
        }
    }

    /// The span of the entry that command number `index` came from.
    pub fn span_of(&self, index: usize) -> Option<Span> {
        let runs_begun = self.origins.partition_point(|origin| origin.first_draw <= index);
        self.origins[..runs_begun].last()?.span
    }

    /// Each run of commands that came from an entry, with that entry's span.
    pub fn runs(&self) -> impl Iterator<Item = (Span, Range<usize>)> {
        let ends = self.origins.iter().skip(1).map(|origin| origin.first_draw).chain([self.draws.len()]);
        self.origins.iter().zip(ends).filter_map(|(origin, end)| Some((origin.span?, origin.first_draw..end)))
    }

    /// A copy with only the commands whose numbers pass `is_wanted`.
    pub fn filtered(&self, is_wanted: impl Fn(usize) -> bool) -> Self {
        let mut copy = Self { draws: Vec::new(), origins: Vec::new(), points: self.points.clone(), ..*self };
        for (index, draw) in self.draws.iter().enumerate().filter(|(index, _)| is_wanted(*index)) {
            copy.attribute_to(self.span_of(index));
            copy.draws.push(draw.clone());
        }
        copy
    }

    /// Adds all the commands of another list, which has the same bounds.
    pub fn append(&mut self, other: &Self) {
        let (first_draw, first_point) = (self.draws.len(), self.points.len() as u32);
        self.origins.extend(
            other.origins.iter().map(|origin| EntryRun { first_draw: first_draw + origin.first_draw, ..*origin }),
        );
        self.points.extend_from_slice(&other.points);
        self.draws.extend_from_slice(&other.draws);
        for draw in &mut self.draws[first_draw..] {
            if let Draw::Stroke { points, .. } | Draw::Fill { points, .. } = draw {
                *points = first_point + points.start..first_point + points.end;
            }
        }
        self.weight += other.weight;
        self.nesting = self.nesting.max(other.nesting);
        self.has_flood |= other.has_flood;
        self.lists_in_layers += other.lists_in_layers;
    }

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

/// A picture that outlives a frame: it can keep traces, be flooded, and serve as an image.
pub struct Layer {
    pub size: Vec2,
    pile: RefCell<Pile<Rc<List>>>,
    /// The deepest nesting of any list that it has had.
    nesting: Cell<usize>,
}

impl Layer {
    pub fn new(size: Vec2) -> Rc<Self> {
        Rc::new(Self { size, pile: RefCell::default(), nesting: Cell::new(0) })
    }

    /// A layer that holds one list.
    pub fn of(list: impl Into<Rc<List>>, size: Vec2) -> Rc<Self> {
        let layer = Self::new(size);
        layer.add(list.into());
        layer
    }

    /// Adds a list on top of those that the layer holds.
    pub fn add(&self, list: Rc<List>) {
        self.nesting.set(self.nesting().max(list.nesting));
        self.pile.borrow_mut().push(list, |list| list.draws.len() + list.points.len() / 8 + 8);
    }

    pub fn pile(&self) -> Ref<'_, Pile<Rc<List>>> {
        self.pile.borrow()
    }

    /// How deeply layers are nested inside its images.
    pub fn nesting(&self) -> usize {
        self.nesting.get()
    }

    /// Notes that a renderer's copy holds the first `count` lists, so that the layer may drop them.
    pub fn mark_drawn(&self, count: usize) {
        self.pile.borrow_mut().drawn = count;
    }
}
