//! Maps a list's coordinates to the pixels of the target that it is drawn on.

use escena_lang::assets::Picture;
use escena_lang::primitives::Rect;
use glam::Vec2;

use crate::paint::{Image, Nearness, Traced};

/// Where a list lies on the target.
#[derive(Clone, Copy)]
pub struct Placing {
    pub corner: Vec2,
    pub scale: f32,
    /// The part of the target that may be drawn on, in whole pixels.
    pub clip: Rect,
}

impl Placing {
    /// The placing of a list that is enlarged by `scale` to fill a target of this size.
    pub fn filling(size: Vec2, scale: f32) -> Self {
        Self { corner: Vec2::ZERO, scale, clip: Rect::sized(size) }
    }

    /// The placing of a group that lies in `rect`. `None` if the group is out of sight.
    pub fn inside(&self, rect: Rect) -> Option<Self> {
        let rect = self.snapped(rect);
        let clip = rect.within(self.clip);
        (!clip.is_empty()).then_some(Self { corner: rect.corner(), clip, scale: self.scale })
    }

    /// This placing for a smaller target that holds only `area` of the present one.
    pub fn cut_to(&self, area: Rect) -> Self {
        Self { corner: self.corner - area.corner(), scale: self.scale, clip: Rect::sized(area.size()) }
    }

    #[inline]
    pub fn point(&self, point: Vec2) -> Vec2 {
        self.corner + point * self.scale
    }

    #[inline]
    pub fn rect(&self, rect: Rect) -> Rect {
        Rect::at(self.point(rect.corner()), rect.size() * self.scale)
    }

    /// A box mapped to the target and rounded to whole pixels, with sides of at least one pixel.
    pub fn snapped(&self, rect: Rect) -> Rect {
        let corner = self.point(rect.corner()).round();
        Rect::at(corner, (self.point(rect.corner() + rect.size()).round() - corner).max(Vec2::ONE))
    }

    /// Where the origin of an outline lies.
    pub fn origin_of(&self, traced: &Traced) -> Vec2 {
        let at = self.point(traced.at);
        Vec2::new(at.x, at.y.round() + traced.drop * self.scale)
    }

    pub fn nearness(&self, Nearness { plane, limits }: Nearness) -> Nearness {
        let slope = plane.truncate() / self.scale;
        Nearness { plane: slope.extend(plane.z - slope.dot(self.corner)), limits }
    }

    /// Where an image lies. A part that reaches past its source is cut down to it. `None` if nothing is left.
    #[inline]
    pub fn image(&self, image: &Image) -> Option<PlacedImage> {
        let part = image.part.within(Rect::sized(Vec2::ONE));
        let shift = 2.0 * (part.center() - image.part.center()) / image.part.size();
        let shrink = part.size() / image.part.size();
        let quad = Quad {
            center: self.point(image.center + image.axes[0] * shift.x + image.axes[1] * shift.y),
            axes: [0, 1].map(|axis| image.axes[axis] * shrink[axis] * self.scale),
            radius: image.radius * self.scale,
        };
        let is_empty = part.is_empty() || quad.half().min_element() < 0.01;
        (!is_empty).then_some(PlacedImage { part, quad })
    }
}

/// Whether a box has sharp corners and lies on whole pixels of its list. Such a box is snapped, to be sharp at any
/// scale.
#[inline]
pub fn is_crisp(rect: Rect, radius: f32, blur: f32) -> bool {
    let is_whole = |side: &f32| *side == *side as i32 as f32;
    radius == 0.0 && blur == 0.0 && [rect.x, rect.y, rect.w, rect.h].iter().all(is_whole)
}

/// An image on the target.
#[derive(Clone, Copy)]
pub struct PlacedImage {
    /// The part of the source that is drawn, in fractions of its width and height.
    pub part: Rect,
    pub quad: Quad,
}

impl PlacedImage {
    /// How many times its natural size the source appears.
    #[inline]
    pub fn zoom_of(&self, picture: &Picture) -> f32 {
        (2.0 * self.quad.half() / (self.part.size() * picture.natural_size())).max_element()
    }
}

/// A box on the target, which may be turned and have round corners.
#[derive(Clone, Copy)]
pub struct Quad {
    pub center: Vec2,
    /// From the centre to the middles of its right and bottom edges.
    pub axes: [Vec2; 2],
    pub radius: f32,
}

impl Quad {
    #[inline]
    pub fn upright(corner: Vec2, size: Vec2) -> Self {
        let half = size / 2.0;
        Self { center: corner + half, axes: [Vec2::X * half.x, Vec2::Y * half.y], radius: 0.0 }
    }

    /// Half of the length of each side.
    #[inline]
    pub fn half(&self) -> Vec2 {
        Vec2::from(self.axes.map(Vec2::length))
    }
}
