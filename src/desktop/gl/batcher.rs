//! A display list to batches of triangles, and to the jobs that make their textures.

use std::rc::Rc;
use std::sync::Arc;

use escena_lang::assets::{Picture, hash_of};
use escena_lang::primitives::{Rect, Rgba};
use escena_media::Pixels;
use escena_player::paint::{Brush, Depth, Draw, Gradient, Image, Layer, List, Source, Text, Traced};
use escena_player::raster::layers::{self, LayerCopies};
use escena_player::raster::outline::convex_turn;
use escena_player::raster::pictures::{NO_PICTURE, size_for};
use escena_player::raster::{Placing, Quad, is_crisp};
use glam::{Affine2, Vec2, vec2};
use swash::scale::ScaleContext;

use super::atlas::{Atlas, Sprite, TileKey};
use super::batches::{Batches, DepthUse, DrawStep, Sampling, Texture, Tile};
use super::glyphs::{self, GlyphStyle};
use super::mesh::{FADING, Mesh};
use super::pictures::{self, DecodingThread};
use super::textures::{TextureJob, Textures};

/// An opaque box of this many pixels is quicker to clear than to draw.
const CLEARED_AREA: f32 = 20_000.0;

/// A picture that this frame has drawn. A family draws a few of them many times.
#[derive(Clone, Copy)]
struct RecentPicture {
    id: u64,
    zoom: f32,
    tile: Option<Tile>,
}

pub struct Batcher {
    textures: Textures,
    atlas: Atlas,
    layers: LayerCopies<Texture>,
    scaler: ScaleContext,
    /// Decodes large photos. Without this thread, a frame waits for them.
    pub decoding_thread: Option<DecodingThread>,
    /// A direct-mapped cache: a picture's id picks its slot.
    recent: [Option<RecentPicture>; 32],
    /// The longest side of a texture.
    most_side: f32,
    /// A scratch buffer for the points of the current stroke or fill, in the target's pixels.
    points: Vec<Vec2>,
    was_last_frame_whole: bool,
}

impl Batcher {
    pub fn new(most_side: f32) -> Self {
        Self {
            textures: Textures::default(),
            atlas: Atlas::default(),
            layers: LayerCopies::default(),
            scaler: ScaleContext::new(),
            decoding_thread: None,
            recent: Default::default(),
            most_side,
            points: Vec::new(),
            was_last_frame_whole: true,
        }
    }

    /// The batches of a list that is enlarged by `scale` to fill a white target. They reuse the buffers of `spent`.
    ///
    /// If `area` is given, the batches may draw only there, and leave the rest of the target unchanged.
    pub fn frame(&mut self, list: &List, size: Vec2, scale: f32, mut area: Option<Rect>, spent: Mesh) -> Batches {
        self.recent.fill(None);
        for texture in self.layers.drain_unused() {
            self.textures.delete(texture);
        }
        self.layers.start_frame();
        self.atlas.start_frame(&mut self.textures, self.was_last_frame_whole);
        if self.atlas.is_overgrown() {
            area = None;
        }
        while let Some(decoded) = self.decoding_thread.as_mut().and_then(DecodingThread::take) {
            let key = TileKey::Picture { id: decoded.id, size: decoded.size };
            self.atlas.tile(&mut self.textures, key, || decoded.pixels.map(Sprite::from));
            // A layer may have been drawn without this picture.
            self.layers.redraw_all();
            area = None;
        }
        self.was_last_frame_whole = area.is_none();
        let mut batches = Batches { area, mesh: spent.emptied(), ..Batches::new(size) };
        let clip = area.unwrap_or(Rect::sized(size));
        if !clip.is_empty() {
            batches.clear(clip, Rgba::WHITE);
            self.add_list(&mut batches, list, Placing { clip, ..Placing::filling(size, scale) });
        }
        batches
    }

    /// What must be done to textures before the last frame's batches can be drawn.
    pub fn take_jobs(&mut self) -> Vec<TextureJob> {
        std::mem::take(&mut self.textures.jobs)
    }

    fn add_list(&mut self, to: &mut Batches, list: &List, placing: Placing) {
        let in_sight = placing.clip.inset(-FADING);
        for draw in &list.draws {
            if to.area.is_some() && !placing.rect(list.ink_bounds(draw)).meets(in_sight) {
                continue;
            }
            match draw {
                Draw::Box { brush: Brush::Solid(Rgba([.., 0])), .. }
                | Draw::Fill { brush: Brush::Solid(Rgba([.., 0])), .. } => {}
                Draw::Box { rect, radius, blur, brush } => self.add_box(to, *rect, *radius, *blur, brush, placing),
                Draw::Stroke { points, width, ends, brush } => {
                    if self.begin_brush(to, brush, placing) {
                        to.mesh.stroke(self.placed(list.points(points), placing), width * placing.scale, *ends);
                    }
                }
                Draw::Fill { points, rule, grow, brush } => {
                    if self.begin_brush(to, brush, placing) {
                        let points = self.placed(list.points(points), placing);
                        match to.depth {
                            DepthUse::Write if convex_turn(points).is_some() => to.mesh.hard(points),
                            DepthUse::Write => to.mesh.fill(points, *rule, -0.5),
                            DepthUse::Off | DepthUse::Test => to.mesh.fill(points, *rule, *grow),
                        }
                    }
                }
                Draw::Text(text) => self.add_text(to, text, placing),
                Draw::Outline(traced) => self.add_outline(to, traced, placing),
                Draw::Image(image) => self.add_image(to, image, placing),
                Draw::Flood { at, color } => to.steps.push(DrawStep::Flood { at: placing.point(*at), color: *color }),
                Draw::Group { list, rect } => {
                    if let Some(inner) = placing.inside(*rect) {
                        self.add_list(to, list, inner);
                    }
                }
                Draw::Depth(depth) => set_depth(to, *depth, placing),
            }
        }
    }

    /// A list's points, on the target.
    #[inline]
    fn placed(&mut self, points: &[Vec2], placing: Placing) -> &mut Vec<Vec2> {
        self.points.clear();
        self.points.extend(points.iter().map(|point| placing.point(*point)));
        &mut self.points
    }

    #[inline]
    fn add_box(&mut self, to: &mut Batches, rect: Rect, radius: f32, blur: f32, brush: &Brush, placing: Placing) {
        let is_crisp = is_crisp(rect, radius, blur);
        let scale = placing.scale;
        let rect = if is_crisp { placing.snapped(rect) } else { placing.rect(rect) };
        if let Brush::Solid(color) = brush
            && is_crisp
            && color.is_opaque()
            && rect.w * rect.h > CLEARED_AREA
        {
            to.clear(rect.within(placing.clip), *color);
        } else if self.begin_brush(to, brush, placing) {
            to.mesh.rounded(rect.center(), Vec2::X, rect.size() / 2.0, radius * scale, (blur * scale).max(1.0));
        }
    }

    /// Selects the brush for the next shapes. Returns false if the brush has nothing to paint with.
    #[inline]
    fn begin_brush(&mut self, to: &mut Batches, brush: &Brush, placing: Placing) -> bool {
        match brush {
            Brush::Solid(color) => {
                to.begin_color(placing.clip, *color);
                true
            }
            Brush::Gradient(gradient) => self.begin_gradient(to, gradient, placing),
            Brush::Pattern(picture) => self.begin_pattern(to, picture, placing),
        }
    }

    fn begin_gradient(&mut self, to: &mut Batches, gradient: &Gradient, placing: Placing) -> bool {
        let stops: Vec<_> = gradient.stops.iter().map(|stop| (stop.share.to_bits(), stop.color)).collect();
        let key = TileKey::Gradient(hash_of(stops));
        let Some(tile) = self.atlas.tile(&mut self.textures, key, || Some(ramp(gradient).into())) else { return false };
        let uv = |point| vec2(gradient.share_at(point), 0.5);
        let origin = uv(Vec2::ZERO);
        let to_uv = Affine2::from_cols(uv(Vec2::X) - origin, uv(Vec2::Y) - origin, origin);
        begin_texture(to, Sampling::Clamped(tile.texture), to_uv, placing);
        true
    }

    fn begin_pattern(&mut self, to: &mut Batches, picture: &Picture, placing: Placing) -> bool {
        let size = size_for(picture, 1.0, self.most_side);
        let decode = || escena_media::pixels_of(picture, size).map(Sprite::from);
        let Some(tile) = self.atlas.tile(&mut self.textures, TileKey::Pattern(picture.id), decode) else {
            return false;
        };
        begin_texture(to, Sampling::Repeated(tile.texture), Affine2::from_scale(1.0 / picture.natural_size()), placing);
        true
    }

    fn add_text(&mut self, to: &mut Batches, text: &Text, placing: Placing) {
        let em = text.size * placing.scale;
        if em.is_nan() || em < 1.0 {
            return;
        }
        let stretch = (em / glyphs::MOST_SIZE).max(1.0);
        let style = GlyphStyle { size: em / stretch, effect: text.effect.scaled(placing.scale / stretch) };
        let in_sight = placing.clip.inset(-3.0 * em - text.effect.spread() * placing.scale);
        for glyph in &text.shaped.glyphs {
            let place = text.at + vec2(glyph.x, glyph.y) * text.size;
            let pen = placing.point(place);
            if !in_sight.contains(pen) {
                continue;
            }
            // The quad starts on a whole pixel. The remaining quarters of a pixel are drawn into the glyph's tile.
            let all_quarters = (4.0 * pen.x).round();
            let quarters = all_quarters.rem_euclid(4.0);
            let pixel = vec2((all_quarters - quarters) / 4.0, pen.y.round());
            let key = style.key(glyph, quarters as u8);
            let rasterize = || style.rasterize(&mut self.scaler, glyph, quarters as u8);
            let Some(tile) = self.atlas.tile(&mut self.textures, key, rasterize) else { continue };
            to.mesh.color = match &text.brush {
                Brush::Gradient(gradient) => gradient.color_at(gradient.share_at(place + vec2(0.3, -0.3) * text.size)),
                other => other.color(),
            };
            if style.keeps_colors_of(glyph) {
                to.mesh.color = Rgba([255, 255, 255, to.mesh.color.0[3]]);
            }
            let quad = Quad::upright(pixel + tile.offset * stretch, tile.size * stretch);
            to.tile(placing.clip, &tile, Rect::sized(Vec2::ONE), quad);
        }
    }

    fn add_outline(&mut self, to: &mut Batches, traced: &Traced, placing: Placing) {
        let em = traced.size * placing.scale;
        if em.is_nan() || em < 1.0 {
            return;
        }
        let stretch = (em * traced.outline.bounds.size().max_element() / glyphs::MOST_OUTLINE_SIDE).max(1.0);
        let style = GlyphStyle { size: em / stretch, effect: traced.effect.scaled(placing.scale / stretch) };
        let place = (4.0 * placing.origin_of(traced)).round() / 4.0;
        let quarters = (4.0 * (place - place.floor())).to_array().map(|quarters| quarters as u8);
        let key = TileKey::Outline { id: traced.outline.id, quarters, style: style.bits() };
        let rasterize = || style.rasterize_outline(&traced.outline, quarters);
        let Some(tile) = self.atlas.tile(&mut self.textures, key, rasterize) else { return };
        to.mesh.color = match &traced.brush {
            Brush::Gradient(gradient) => gradient.color_at(gradient.share_at(traced.extent().center())),
            other => other.color(),
        };
        let quad = Quad::upright(place.floor() + tile.offset * stretch, tile.size * stretch);
        to.tile(placing.clip, &tile, Rect::sized(Vec2::ONE), quad);
    }

    #[inline]
    fn add_image(&mut self, to: &mut Batches, image: &Image, placing: Placing) {
        let Some(placed) = placing.image(image) else { return };
        let tile = match &image.source {
            Source::Layer(layer) => self.layer_tile(layer, placing.scale),
            Source::File(picture) => self.recent_picture_tile(picture.shown(), placed.zoom_of(picture)),
        };
        if let Some(tile) = tile {
            to.mesh.color = Rgba::WHITE.faded(image.opacity);
            to.tile(placing.clip, &tile, placed.part, placed.quad);
        } else {
            to.begin_color(placing.clip, NO_PICTURE.faded(image.opacity));
            to.quad(placed.quad);
        }
    }

    /// Like `picture_tile`, but skips the look-up if this frame has just asked for the same picture at the same zoom.
    #[inline]
    fn recent_picture_tile(&mut self, picture: &Arc<Picture>, zoom: f32) -> Option<Tile> {
        let place = picture.id as usize % self.recent.len();
        if let Some(recent) = &self.recent[place]
            && recent.id == picture.id
            && (recent.zoom - zoom).abs() <= 1e-5
        {
            return recent.tile;
        }
        let tile = self.picture_tile(picture, zoom);
        self.recent[place] = Some(RecentPicture { id: picture.id, zoom, tile });
        tile
    }

    /// The tile of a picture that appears `zoom` times its natural size. `None` until it is decoded, or if it is
    /// damaged.
    fn picture_tile(&mut self, picture: &Arc<Picture>, zoom: f32) -> Option<Tile> {
        let size = size_for(picture, zoom, self.most_side);
        let key = TileKey::Picture { id: picture.id, size };
        if let Some(thread) = &mut self.decoding_thread
            && pictures::is_heavy(picture)
            && !self.atlas.contains(&key)
        {
            thread.request(picture, size);
            return self.atlas.any_size_of(picture.id);
        }
        self.atlas.tile(&mut self.textures, key, || escena_media::pixels_of(picture, size).map(Sprite::from))
    }

    /// Brings the copy of a layer up to date, and gives its tile.
    fn layer_tile(&mut self, layer: &Rc<Layer>, scale: f32) -> Option<Tile> {
        let placing = layers::placing_of(layer, scale.max(self.layers.least_scale(layer)), self.most_side);
        let mut batches = Batches::new(placing.clip.size());
        let mut copy = self.layers.take(layer, placing, |spare, old| {
            batches.clear(placing.clip, Rgba::CLEAR);
            if let Some(old) = old {
                batches.cover_with(*old);
            }
            Some(spare.unwrap_or_else(|| self.textures.create(batches.size.as_uvec2())))
        })?;
        copy.update(layer, |_, list| {
            self.add_list(&mut batches, list, placing);
            true
        });
        let texture = copy.target;
        self.layers.put_back(layer, copy);
        if !batches.steps.is_empty() {
            self.textures.draw(texture, batches);
        }
        Some(Tile::of_target(texture))
    }
}

/// Selects a texture for the next shapes. `to_uv` maps the list's pixels to texture coordinates.
fn begin_texture(to: &mut Batches, sampling: Sampling, to_uv: Affine2, placing: Placing) {
    let to_list = Affine2::from_scale(Vec2::splat(1.0 / placing.scale)) * Affine2::from_translation(-placing.corner);
    to.begin(placing.clip, sampling);
    to.mesh.color = Rgba::WHITE;
    to.mesh.to_uv = Some(to_uv * to_list);
}

#[inline]
fn set_depth(to: &mut Batches, depth: Depth, placing: Placing) {
    if matches!(depth, Depth::Clear) {
        to.steps.push(DrawStep::ClearDepth);
    }
    to.depth = match depth {
        Depth::Off | Depth::Clear => DepthUse::Off,
        Depth::Write(_) => DepthUse::Write,
        Depth::Test(_) => DepthUse::Test,
    };
    to.mesh.nearness = match depth {
        Depth::Off | Depth::Clear => None,
        Depth::Write(nearness) | Depth::Test(nearness) => Some(placing.nearness(nearness)),
    };
}

/// A gradient's colours in one row.
fn ramp(gradient: &Gradient) -> Pixels {
    Pixels::from_fn(256, 1, |x, _| {
        let Rgba([red, green, blue, alpha]) = gradient.color_at(x as f32 / 255.0);
        let [red, green, blue] = [red, green, blue].map(|channel| (u32::from(channel) * u32::from(alpha) / 255) as u8);
        [red, green, blue, alpha].into()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: Vec2 = Vec2::splat(40.0);

    /// Batches a frame that shows a layer, if there is one, and names its jobs.
    fn jobs(batcher: &mut Batcher, layer: Option<&Rc<Layer>>, scale: f32) -> Vec<&'static str> {
        let mut list = List::new(SIZE);
        if let Some(layer) = layer {
            list.image(Image::filling(Source::Layer(layer.clone()), list.bounds));
        }
        batcher.frame(&list, SIZE * scale, scale, None, Mesh::default());
        let name = |job: &TextureJob| match job {
            TextureJob::Create(_) => "create",
            TextureJob::Upload { .. } => "upload",
            TextureJob::Draw { .. } => "draw",
            TextureJob::Delete(_) => "delete",
        };
        batcher.take_jobs().iter().map(name).collect()
    }

    #[test]
    fn a_layer_is_drawn_once_for_each_size_and_its_textures_go_when_it_does() {
        let mut batcher = Batcher::new(4096.0);
        let layer = Layer::of(List::new(SIZE), SIZE);
        assert_eq!(jobs(&mut batcher, Some(&layer), 1.0), ["create", "draw"]);
        assert!(jobs(&mut batcher, Some(&layer), 1.0).is_empty());
        assert_eq!(jobs(&mut batcher, Some(&layer), 2.0), ["create", "draw"]);
        drop(layer);
        let next = Layer::of(List::new(SIZE), SIZE);
        assert_eq!(jobs(&mut batcher, Some(&next), 2.0), ["delete", "draw"]);
        drop(next);
        assert!(jobs(&mut batcher, None, 2.0).is_empty());
        assert_eq!(jobs(&mut batcher, None, 2.0), ["delete"]);
    }

    #[test]
    fn traces_that_cannot_be_drawn_again_keep_their_texture_in_a_smaller_window() {
        let mut batcher = Batcher::new(4096.0);
        let layer = Layer::new(SIZE);
        let mut dots = List::new(SIZE);
        for _ in 0..5000 {
            dots.rect(Rect::sized(Vec2::ONE), Rgba::BLACK);
        }
        let dots = Rc::new(dots);
        while layer.pile().dropped == 0 {
            layer.add(dots.clone());
            jobs(&mut batcher, Some(&layer), 1.5);
        }
        assert!(jobs(&mut batcher, Some(&layer), 0.1).is_empty());
        assert!(jobs(&mut batcher, Some(&layer), 1.5).is_empty());
    }
}
