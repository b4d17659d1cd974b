//! The display list: plain draw commands in scene pixels, which do not depend on the resolution.

mod adding;
mod layer;

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use escena_lang::assets::{Outline, Picture, Shaped};
use escena_lang::diagnostic::Span;
use escena_lang::primitives::{Rect, Rgba};
use glam::{Vec2, Vec3};

pub use self::layer::Layer;
use super::brush::Brush;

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
}
