//! The display list: plain draw commands in scene pixels, which do not depend on the resolution.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::layer::Layer;
use crate::assets::{Picture, Shaped};
use crate::primitives::{Rect, Rgba};

#[derive(Clone)]
pub enum Brush {
    Solid(Rgba),
    Gradient(Rc<Gradient>),
    /// Tiled from the list's corner.
    Pattern(Arc<Picture>),
}

impl From<Rgba> for Brush {
    fn from(color: Rgba) -> Self {
        Self::Solid(color)
    }
}

impl Brush {
    /// One colour that stands for it.
    pub fn color(&self) -> Rgba {
        match self {
            Self::Solid(color) => *color,
            Self::Gradient(gradient) => gradient.color_at(0.5),
            Self::Pattern(_) => Rgba::rgb(0x808080),
        }
    }
}

/// The colour that a gradient has at a share of its way.
#[derive(Clone, Copy)]
pub struct Stop {
    pub share: f32,
    pub color: Rgba,
}

pub struct Gradient {
    pub ends: [Vec2; 2],
    /// In order, from 0 to 1. There is at least one.
    pub stops: Vec<Stop>,
}

impl Gradient {
    pub fn share_at(&self, point: Vec2) -> f32 {
        let along = self.ends[1] - self.ends[0];
        (point - self.ends[0]).dot(along) / along.length_squared().max(1e-6)
    }

    pub fn color_at(&self, share: f32) -> Rgba {
        let after = self.stops.partition_point(|stop| stop.share <= share);
        let [Stop { share: from, color: low }, Stop { share: to, color: high }] =
            [after.saturating_sub(1), after.min(self.stops.len() - 1)].map(|index| self.stops[index]);
        let mix = if to > from { (share - from) / (to - from) } else { 0.0 };
        Rgba(std::array::from_fn(|channel| {
            (f32::from(low.0[channel]) * (1.0 - mix) + f32::from(high.0[channel]) * mix + 0.5) as u8
        }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ends {
    Round,
    Flat,
    /// Joined to its start, with mitred corners.
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    NonZero,
    EvenOdd,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    Plain,
    /// The glyphs' outline, this wide.
    Outline(f32),
    /// With this deviation.
    Blur(f32),
}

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

#[derive(Clone)]
pub struct Image {
    pub source: Source,
    /// The part of the source that is drawn, as shares of its sides.
    pub part: Rect,
    pub center: Vec2,
    /// From the centre to the middles of the source's right and bottom edges. They are at right angles.
    pub axes: [Vec2; 2],
    pub radius: f32,
    pub opacity: f32,
}

impl Image {
    pub fn filling(source: Source, rect: Rect) -> Self {
        let axes = [Vec2::X * rect.w / 2.0, Vec2::Y * rect.h / 2.0];
        Self { source, part: Rect::sized(Vec2::ONE), center: rect.center(), axes, radius: 0.0, opacity: 1.0 }
    }
}

/// A line of text.
#[derive(Clone)]
pub struct Text {
    /// Its characters and faces, and their places at a size of one em.
    pub shaped: Rc<Shaped>,
    /// The start of its baseline.
    pub at: Vec2,
    pub size: f32,
    pub effect: Effect,
    pub brush: Brush,
}

/// How near the viewer a flat thing is at each pixel, from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Nearness {
    /// Its product with (x, y, 1).
    pub plane: Vec3,
    pub limits: [f32; 2],
}

/// How the commands that follow use the depth buffer.
#[derive(Clone, Copy, Debug)]
pub enum Depth {
    Off,
    Clear,
    /// They hide what is farther, and have hard edges.
    Write(Nearness),
    Test(Nearness),
}

#[derive(Clone)]
pub enum Draw {
    /// With the largest radius, a disc. Its edge fades over `blur` pixels.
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
    /// `grow` moves its edge outward, which hides the seams between faces.
    Fill {
        points: Range<u32>,
        rule: Rule,
        grow: f32,
        brush: Brush,
    },
    Text(Text),
    Image(Image),
    /// Only in a list of a `Layer`.
    Flood {
        at: Vec2,
        color: Rgba,
    },
    /// Another list, with its corner at the box's, and clipped to it.
    Group {
        list: Rc<List>,
        rect: Rect,
    },
    Depth(Depth),
}

#[derive(Clone, Default)]
pub struct List {
    /// What falls outside may be left out.
    pub bounds: Rect,
    pub draws: Vec<Draw>,
    pub points: Vec<Vec2>,
    /// Roughly the work of drawing it: one for each small thing, and more for large ones.
    pub weight: usize,
    /// How many layers deep its pictures go.
    pub nesting: usize,
    pub has_flood: bool,
}

impl List {
    /// This many pixels weigh as much as a small shape.
    const PIXELS_IN_WEIGHT: f32 = 500.0;

    pub fn new(size: Vec2) -> Self {
        Self { bounds: Rect::sized(size), ..Self::default() }
    }

    pub fn points(&self, range: &Range<u32>) -> &[Vec2] {
        &self.points[range.start as usize..range.end as usize]
    }

    /// Whether something in `extent` would be seen. If so, it is weighed.
    #[inline]
    fn admits(&mut self, extent: Rect) -> bool {
        let is_seen = extent.meets(self.bounds);
        if is_seen {
            self.weight +=
                1 + (extent.w.min(self.bounds.w) * extent.h.min(self.bounds.h) / Self::PIXELS_IN_WEIGHT) as usize;
        }
        is_seen
    }

    fn keep(&mut self, points: &[Vec2]) -> Range<u32> {
        self.points.extend_from_slice(points);
        self.weight += points.len() / 4;
        (self.points.len() - points.len()) as u32..self.points.len() as u32
    }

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
        self.blurred(Rect::around(center, Vec2::splat(radius.min(1e5))), radius, 0.0, brush);
    }

    /// A line of this width just inside a box.
    pub fn frame(&mut self, rect: Rect, radius: f32, width: f32, brush: impl Into<Brush>) {
        let outline = super::shapes::rounded_box(rect.inset(width / 2.0), radius - width / 2.0);
        self.stroke(&outline, width, Ends::Closed, brush);
    }

    pub fn ring(&mut self, center: Vec2, radius: f32, width: f32, brush: impl Into<Brush>) {
        self.frame(Rect::around(center, Vec2::splat(radius + width / 2.0)), radius + width, width, brush);
    }

    pub fn stroke(&mut self, points: &[Vec2], width: f32, ends: Ends, brush: impl Into<Brush>) {
        let (extent, width) = (Rect::bounding(points), if width > 1e4 { 1e4 } else { width });
        if width > 0.0 && points.len() > 1 && extent.inset(-width).meets(self.bounds) {
            let longest = self.bounds.w + self.bounds.h;
            let length: f32 = points.windows(2).map(|pair| (pair[1] - pair[0]).abs().max_element().min(longest)).sum();
            self.weight += 1 + ((length + width) * width.min(longest) / Self::PIXELS_IN_WEIGHT) as usize;
            let points = self.keep(points);
            self.draws.push(Draw::Stroke { points, width, ends, brush: brush.into() });
        }
    }

    pub fn fill(&mut self, points: &[Vec2], rule: Rule, brush: impl Into<Brush>) {
        self.fill_grown(points, rule, 0.0, brush);
    }

    #[inline]
    pub fn fill_grown(&mut self, points: &[Vec2], rule: Rule, grow: f32, brush: impl Into<Brush>) {
        let extent = Rect::bounding(points);
        if points.len() > 2 && self.admits(extent) {
            if points.len() > 64 {
                // An outline that goes to and fro can cross itself this often, and each crossing is work.
                let passes = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f32>()
                    / extent.size().length().max(1.0);
                self.weight += (passes * passes) as usize;
            }
            let points = self.keep(points);
            self.draws.push(Draw::Fill { points, rule, grow, brush: brush.into() });
        }
    }

    pub fn glyphs(&mut self, shaped: &Rc<Shaped>, at: Vec2, size: f32, effect: Effect, brush: Brush) {
        if shaped.letters > 0
            && self.admits(Rect::new(at.x - size, at.y - 1.2 * size, (shaped.width + 2.0) * size, 1.8 * size))
        {
            self.weight += shaped.letters;
            self.draws.push(Draw::Text(Text { shaped: shaped.clone(), at, size, effect, brush }));
        }
    }

    #[inline]
    pub fn image(&mut self, image: Image) {
        if self.admits(Rect::around(image.center, image.axes[0].abs() + image.axes[1].abs())) {
            if let Source::Layer(layer) = &image.source {
                self.nesting = self.nesting.max(layer.nesting() + 1);
            }
            self.draws.push(Draw::Image(image));
        }
    }

    pub fn flood(&mut self, at: Vec2, color: Rgba) {
        if self.bounds.contains(at) && self.admits(self.bounds) {
            self.has_flood = true;
            self.weight += (8.0 * self.bounds.w * self.bounds.h / Self::PIXELS_IN_WEIGHT) as usize;
            self.draws.push(Draw::Flood { at, color });
        }
    }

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

    /// Whether one of these commands covers a point, or nearly does if it is thin.
    pub fn touches(&self, draws: Range<usize>, point: Vec2) -> bool {
        const REACH: f32 = 4.0;
        self.draws[draws].iter().any(|draw| match draw {
            Draw::Box { rect, radius, .. } => {
                let outside = ((point - rect.center()).abs() - rect.size() / 2.0 + *radius).max(Vec2::ZERO);
                outside.length() <= if *radius > 0.0 { radius.max(REACH) } else { 0.0 }
            }
            Draw::Stroke { points, width, .. } => {
                super::shapes::is_near(self.points(points), point, (width / 2.0).max(REACH))
            }
            Draw::Fill { points, .. } => super::shapes::winding(self.points(points), point) != 0,
            Draw::Image(image) => {
                image.axes.iter().all(|axis| (point - image.center).dot(*axis).abs() <= axis.length_squared())
            }
            _ => false,
        })
    }
}
