//! A display list to triangles, in runs that share a texture, a clip and a use of the depth buffer.

use std::rc::Rc;
use std::sync::Arc;

use glam::{Affine2, Mat2, Vec2, vec2};
use glium::texture::Texture2d;

use super::atlas::{Key, Tile};
use super::mesh::{Mesh, convex_turn};
use super::{Failure, Renderer, glyphs, pictures};
use crate::assets::{Picture, Pixels, Shaped, hash_of};
use crate::paint::{Brush, Depth, Draw, Effect, Gradient, Image, List, Nearness, Source};
use crate::primitives::{Rect, Rgba};

/// An opaque box of this many pixels is quicker to clear than to draw.
const CLEARED_AREA: f32 = 20_000.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DepthUse {
    #[default]
    Off,
    Write,
    Test,
}

#[derive(Clone, Default)]
pub struct State {
    /// And whether it repeats.
    pub texture: Option<(Rc<Texture2d>, bool)>,
    pub clip: Rect,
    pub depth: DepthUse,
}

pub enum Step {
    /// Those from this index up to the next such step's.
    Triangles(usize, State),
    Clear(Rect, Rgba),
    ClearDepth,
    Flood(Vec2, Rgba),
}

/// All that is drawn on one target.
#[derive(Default)]
pub struct Batches {
    pub size: Vec2,
    pub mesh: Mesh,
    pub steps: Vec<Step>,
    depth: DepthUse,
    scratch: Vec<Vec2>,
}

/// Where a list lies on the target.
#[derive(Clone, Copy)]
pub struct Placing {
    pub corner: Vec2,
    pub scale: f32,
    pub clip: Rect,
}

impl Placing {
    #[inline]
    fn point(&self, point: Vec2) -> Vec2 {
        self.corner + point * self.scale
    }

    /// On whole device pixels, and at least one wide.
    fn snapped(&self, rect: Rect) -> Rect {
        let corner = self.point(rect.corner()).round();
        Rect::at(corner, (self.point(rect.corner() + rect.size()).round() - corner).max(Vec2::ONE))
    }
}

impl Batches {
    pub fn new(size: Vec2) -> Self {
        Self { size, ..Self::default() }
    }

    #[inline]
    fn begin(&mut self, clip: Rect, texture: Option<(&Rc<Texture2d>, bool)>) {
        if let Some(Step::Triangles(_, last)) = self.steps.last()
            && (last.clip, last.depth) == (clip, self.depth)
            && last.texture.as_ref().map(|(own, repeats)| (Rc::as_ptr(own), *repeats))
                == texture.map(|(own, repeats)| (Rc::as_ptr(own), repeats))
        {
            return;
        }
        let texture = texture.map(|(texture, repeats)| (texture.clone(), repeats));
        self.steps.push(Step::Triangles(self.mesh.indices.len(), State { texture, clip, depth: self.depth }));
    }

    pub fn clear(&mut self, area: Rect, color: Rgba) {
        if area == Rect::sized(self.size) {
            self.steps.clear();
        }
        self.steps.push(Step::Clear(area, color));
    }

    /// Covers the box from `center` along `axes` with part of a tile.
    #[inline]
    pub fn tile(&mut self, clip: Rect, tile: &Tile, part: Rect, center: Vec2, axes: [Vec2; 2], radius: f32) {
        let area = Rect::at(tile.area.corner() + part.corner() * tile.area.size(), part.size() * tile.area.size());
        let matrix = Mat2::from_diagonal(area.size() / 2.0)
            * Mat2::from_cols(axes[0] / axes[0].length_squared(), axes[1] / axes[1].length_squared()).transpose();
        self.begin(clip, Some((&tile.texture, false)));
        self.mesh.to_uv = Some(Affine2::from_mat2_translation(matrix, area.center() - matrix * center));
        if radius <= 0.0 && axes[0].y == 0.0 {
            self.mesh.hard(&[
                center - axes[0] - axes[1],
                center + axes[0] - axes[1],
                center + axes[0] + axes[1],
                center - axes[0] + axes[1],
            ]);
        } else {
            let half = Vec2::from(axes.map(Vec2::length));
            self.mesh.rounded(center, axes[0] / half.x, half, radius.min(half.min_element()), 1.0);
        }
    }
}

fn ramp(gradient: &Gradient) -> Pixels {
    Pixels::from_fn(256, 1, |x, _| {
        let Rgba([red, green, blue, alpha]) = gradient.color_at(x as f32 / 255.0);
        let [red, green, blue] = [red, green, blue].map(|channel| (u32::from(channel) * u32::from(alpha) / 255) as u8);
        [red, green, blue, alpha].into()
    })
}

impl Renderer {
    pub(super) fn batch(&mut self, to: &mut Batches, list: &List, placing: Placing) -> Result<(), Failure> {
        let Placing { scale, clip, .. } = placing;
        let gather = |to: &mut Batches, points| {
            to.scratch.clear();
            to.scratch.extend(list.points(points).iter().map(|point| placing.point(*point)));
        };
        for draw in &list.draws {
            match draw {
                Draw::Box { brush: Brush::Solid(Rgba([.., 0])), .. }
                | Draw::Fill { brush: Brush::Solid(Rgba([.., 0])), .. } => {}
                Draw::Box { rect, radius, blur, brush } => {
                    let is_crisp = *radius == 0.0
                        && *blur == 0.0
                        && [rect.x, rect.y, rect.w, rect.h].iter().all(|side| *side == *side as i32 as f32);
                    let rect = if is_crisp {
                        placing.snapped(*rect)
                    } else {
                        Rect::at(placing.point(rect.corner()), rect.size() * scale)
                    };
                    match brush {
                        Brush::Solid(color) if is_crisp && color.is_opaque() && rect.w * rect.h > CLEARED_AREA => {
                            to.clear(rect.within(clip), *color)
                        }
                        _ if self.dip(to, brush, placing)? => to.mesh.rounded(
                            rect.center(),
                            Vec2::X,
                            rect.size() / 2.0,
                            radius * scale,
                            (blur * scale).max(1.0),
                        ),
                        _ => {}
                    }
                }
                Draw::Stroke { points, width, ends, brush } => {
                    if self.dip(to, brush, placing)? {
                        gather(to, points);
                        to.mesh.stroke(&mut to.scratch, width * scale, *ends);
                    }
                }
                Draw::Fill { points, rule, grow, brush } => {
                    if self.dip(to, brush, placing)? {
                        gather(to, points);
                        match to.depth {
                            DepthUse::Write if convex_turn(&to.scratch).is_some() => to.mesh.hard(&to.scratch),
                            DepthUse::Write => to.mesh.fill(&mut to.scratch, *rule, -0.5),
                            _ => to.mesh.fill(&mut to.scratch, *rule, *grow),
                        }
                    }
                }
                Draw::Glyphs { shaped, at, size, effect, brush } => {
                    self.glyphs(to, shaped, *at, *size, *effect, brush, placing)?
                }
                Draw::Image(image) => self.image(to, image, placing)?,
                Draw::Flood { at, color } => to.steps.push(Step::Flood(placing.point(*at), *color)),
                Draw::Group { list, rect } => {
                    let rect = placing.snapped(*rect);
                    if !rect.within(clip).is_empty() {
                        self.batch(to, list, Placing { corner: rect.corner(), scale, clip: rect.within(clip) })?;
                    }
                }
                Draw::Depth(depth) => {
                    let on_device = |Nearness { plane, limits }: Nearness| {
                        let slope = plane.truncate() / scale;
                        Some(Nearness { plane: slope.extend(plane.z - slope.dot(placing.corner)), limits })
                    };
                    to.steps.extend(matches!(depth, Depth::Clear).then_some(Step::ClearDepth));
                    (to.depth, to.mesh.nearness) = match *depth {
                        Depth::Off | Depth::Clear => (DepthUse::Off, None),
                        Depth::Write(nearness) => (DepthUse::Write, on_device(nearness)),
                        Depth::Test(nearness) => (DepthUse::Test, on_device(nearness)),
                    };
                }
            }
        }
        Ok(())
    }

    /// Makes the next shapes take a brush. Tells whether it has anything to paint with.
    #[inline]
    fn dip(&mut self, to: &mut Batches, brush: &Brush, placing: Placing) -> Result<bool, Failure> {
        if let Brush::Solid(color) = brush {
            to.begin(placing.clip, None);
            (to.mesh.color, to.mesh.to_uv) = (*color, None);
            return Ok(true);
        }
        let to_list =
            Affine2::from_scale(Vec2::splat(1.0 / placing.scale)) * Affine2::from_translation(-placing.corner);
        let (tile, to_uv) = match brush {
            Brush::Gradient(gradient) => {
                let key = Key::Gradient(hash_of(
                    gradient.stops.iter().map(|(at, color)| (at.to_bits(), *color)).collect::<Vec<_>>(),
                ));
                let share = |point| vec2(gradient.share_at(point), 0.5);
                let to_share = Affine2::from_cols(
                    share(Vec2::X) - share(Vec2::ZERO),
                    share(Vec2::Y) - share(Vec2::ZERO),
                    share(Vec2::ZERO),
                );
                (
                    self.atlas.get(&key).map_or_else(|| self.atlas.add(key, Some((ramp(gradient), Vec2::ZERO))), Ok)?,
                    to_share,
                )
            }
            Brush::Pattern(picture) => {
                let (key, [width, height]) =
                    (Key::Pattern(picture.id), pictures::size_for(picture, 1.0, self.most_side));
                let tile = self.atlas.get(&key).map_or_else(
                    || self.atlas.add(key, picture.pixels(width, height).map(|pixels| (pixels, Vec2::ZERO))),
                    Ok,
                )?;
                (tile, Affine2::from_scale(1.0 / Source::File(picture.clone()).size()))
            }
            Brush::Solid(_) => (None, Affine2::IDENTITY),
        };
        let Some(tile) = tile else { return Ok(false) };
        to.begin(placing.clip, Some((&tile.texture, matches!(brush, Brush::Pattern(_)))));
        (to.mesh.color, to.mesh.to_uv) = (Rgba::WHITE, Some(to_uv * to_list));
        Ok(true)
    }

    #[expect(clippy::too_many_arguments, reason = "they are the fields of one command")]
    fn glyphs(
        &mut self,
        to: &mut Batches,
        shaped: &Shaped,
        at: Vec2,
        size: f32,
        effect: Effect,
        brush: &Brush,
        placing: Placing,
    ) -> Result<(), Failure> {
        let em = size * placing.scale;
        let stretch = (em / glyphs::MOST_SIZE).max(1.0);
        let (drawn_size, scale) = (em / stretch, placing.scale / stretch);
        let (effect, bits) = match effect {
            Effect::Plain => (effect, [drawn_size, 0.0, 0.0]),
            Effect::Outline(width) => (Effect::Outline(width * scale), [drawn_size, width * scale, 0.0]),
            Effect::Blur(deviation) => (Effect::Blur(deviation * scale), [drawn_size, 0.0, deviation * scale]),
        };
        for glyph in shaped.glyphs.iter().filter(|_| em >= 1.0) {
            let place = at + vec2(glyph.x, glyph.y) * size;
            let pen = placing.point(place);
            if !placing.clip.inset(-2.0 * em).contains(pen) {
                continue;
            }
            let quarters = (4.0 * pen.x).round();
            let shift = quarters.rem_euclid(4.0);
            let key = Key::Glyph(glyph.face.key.value(), glyph.id, shift as u8, bits.map(f32::to_bits));
            let tile = match self.atlas.get(&key) {
                Some(tile) => tile,
                None => {
                    self.atlas.add(key, glyphs::rasterize(&mut self.scaler, glyph, drawn_size, shift / 4.0, effect))?
                }
            };
            let Some(tile) = tile else { continue };
            let (half, corner) =
                (tile.size * stretch / 2.0, vec2((quarters - shift) / 4.0, pen.y.round()) + tile.offset * stretch);
            to.mesh.color = if let Brush::Gradient(gradient) = brush {
                gradient.color_at(gradient.share_at(place + vec2(0.3, -0.3) * size))
            } else {
                brush.color()
            };
            to.tile(
                placing.clip,
                &tile,
                Rect::sized(Vec2::ONE),
                corner + half,
                [Vec2::X * half.x, Vec2::Y * half.y],
                0.0,
            );
        }
        Ok(())
    }

    #[inline]
    fn image(&mut self, to: &mut Batches, image: &Image, placing: Placing) -> Result<(), Failure> {
        // A part that reaches past the picture is cut down to it.
        let part = image.part.within(Rect::sized(Vec2::ONE));
        let (shift, shrink) =
            (2.0 * (part.center() - image.part.center()) / image.part.size(), part.size() / image.part.size());
        let center = placing.point(image.center + image.axes[0] * shift.x + image.axes[1] * shift.y);
        let axes = [0, 1].map(|axis| image.axes[axis] * shrink[axis] * placing.scale);
        let half = Vec2::from(axes.map(Vec2::length));
        if part.is_empty() || half.min_element() < 0.01 {
            return Ok(());
        }
        let tile = match &image.source {
            Source::Layer(layer) => Some(self.layer(layer, placing.scale)?),
            Source::File(picture) => {
                let zoom = (2.0 * half / (part.size() * image.source.size())).max_element();
                let place = picture.id as usize % self.recent.len();
                if self.recent[place].as_ref().is_none_or(|(id, own, _)| *id != picture.id || (own - zoom).abs() > 1e-5)
                {
                    self.recent[place] = Some((picture.id, zoom, self.picture(picture, zoom)?));
                }
                self.recent[place].as_ref().and_then(|(.., tile)| tile.clone())
            }
        };
        match tile {
            Some(tile) => {
                to.mesh.color = Rgba::WHITE.faded(image.opacity);
                to.tile(placing.clip, &tile, part, center, axes, image.radius * placing.scale);
            }
            None => {
                self.dip(to, &Rgba::rgb(0xb0b8c0).faded(image.opacity).into(), placing)?;
                to.mesh.rounded(
                    center,
                    axes[0] / half.x,
                    half,
                    (image.radius * placing.scale).min(half.min_element()),
                    1.0,
                );
            }
        }
        Ok(())
    }

    /// `None` while it is being decoded, or if it is damaged.
    fn picture(&mut self, picture: &Arc<Picture>, zoom: f32) -> Result<Option<Tile>, Failure> {
        let size = pictures::size_for(picture, zoom, self.most_side);
        let key = Key::Picture(picture.id, size);
        match (self.atlas.get(&key), self.decoder.as_mut().filter(|_| picture.is_heavy())) {
            (Some(tile), _) => Ok(tile),
            (None, Some(decoder)) => Ok(decoder.request(picture, size, &mut self.atlas)),
            (None, None) => self.atlas.add(key, picture.pixels(size[0], size[1]).map(|pixels| (pixels, Vec2::ZERO))),
        }
    }
}
