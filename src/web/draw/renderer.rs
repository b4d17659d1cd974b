//! Goes through a display list, and draws each of its commands on a canvas.

use std::rc::Rc;

use escena_lang::primitives::{Rect, Rgba};
use escena_player::paint::{Brush, Draw, Image, Layer, List, Source, changes};
use escena_player::raster::backgrounds;
use escena_player::raster::layers::{self, LayerCopies, LayerCopy};
use escena_player::raster::outline::simplify;
use escena_player::raster::software::{self, Rasterizer};
use escena_player::raster::{Placing, flood, is_crisp};
use glam::Vec2;
use wasm_bindgen::JsValue;
use web_sys::HtmlCanvasElement;

use super::groups::{GroupPictures, Plan};
use super::picture_cache::{Lookup, PictureCache};
use super::surface::{Ink, MOST_SIDE, Surface};
use super::{images, outlines, shapes, text};
use crate::pictures;

/// The outcome of drawing a frame.
#[derive(Clone, Copy, Default)]
pub struct Drawn {
    /// A flood fill or the depth buffer needed pixels that the browser refused, because a picture had tainted the
    /// canvas.
    pub could_not_read_pixels: bool,
}

/// Edges are smoothed, and texts are moved to whole pixels, by no more pixels than this.
const FADING: f32 = 2.0;

/// What a canvas shows.
struct Shown {
    list: List,
    size: Vec2,
    scale: f32,
}

pub struct Renderer {
    surface: Surface,
    drawer: Drawer,
    /// `None` while the canvas may lack something.
    shown: Option<Shown>,
}

impl Renderer {
    pub fn new(canvas: HtmlCanvasElement) -> Result<Self, JsValue> {
        Ok(Self { surface: Surface::of(canvas)?, drawer: Drawer::default(), shown: None })
    }

    /// Forgets all that has been drawn, as the browser has when it takes a canvas's memory away.
    pub fn forget(&mut self) {
        (self.drawer, self.shown) = Default::default();
    }

    /// Replaces the canvas's picture with a list that is enlarged by `scale`. Only the part that differs is drawn again. A
    /// picture that is still being decoded is left out.
    pub fn draw(&mut self, list: List, scale: f32) -> Drawn {
        let Self { surface, drawer, shown } = self;
        surface.start_afresh();
        let size = surface.size;
        let earlier = shown.take().filter(|own| (own.size, own.scale) == (size, scale));
        let changed = earlier.and_then(|own| changes::small_area(&own.list, &list, size, scale, FADING));
        let omissions = drawer.omissions;
        if changed.is_none_or(|area| !area.is_empty()) {
            surface.changed = changed;
            surface.save();
            changed.inspect(|area| surface.clip(*area));
            surface.clear(changed.unwrap_or(surface.bounds()));
            drawer.layers.start_frame();
            drawer.draw_list(surface, &list, Placing::filling(size, scale));
            surface.restore();
            drawer.layers.drain_unused().for_each(Surface::discard);
            drawer.groups.end_frame();
            drawer.picture_cache.end_frame();
        }
        *shown = (drawer.omissions == omissions).then_some(Shown { list, size, scale });
        std::mem::take(&mut drawer.drawn)
    }
}

/// Draws lists on any surface, with what is kept from one frame to the next.
#[derive(Default)]
struct Drawer {
    picture_cache: PictureCache,
    layers: LayerCopies<Surface>,
    groups: GroupPictures,
    rasterizer: Rasterizer,
    /// A scratch canvas through which the rasteriser's pixels are copied to a surface.
    transfer: Option<Surface>,
    /// A scratch canvas on which the browser draws what the rasteriser cannot, so that its pixels can be read back.
    readback: Option<Surface>,
    /// A scratch buffer for the points of the current stroke or fill, in the surface's pixels.
    points: Vec<Vec2>,
    /// How many times a picture has been skipped because it was still being decoded. A group or a layer is not cached
    /// as complete if this grew while it was drawn.
    omissions: u64,
    drawn: Drawn,
}

impl Drawer {
    fn draw_list(&mut self, to: &mut Surface, list: &List, placing: Placing) {
        let area = to.changed.map_or(placing.clip, |changed| changed.within(placing.clip));
        let mut next = backgrounds::hidden_count(list, placing, area);
        while next < list.draws.len() {
            let stretch = software::stretch_from(list, next, placing);
            next = stretch.draws.end;
            let draws = &list.draws[stretch.draws];
            match stretch.rasterized.map(|area| to.changed.map_or(area, |changed| area.within(changed))) {
                Some(area) if area.is_empty() => {}
                Some(area) => self.rasterize(to, list, draws, area, placing),
                None => {
                    for draw in draws {
                        self.draw_command(to, list, draw, placing);
                    }
                }
            }
        }
    }

    fn draw_command(&mut self, to: &mut Surface, list: &List, draw: &Draw, placing: Placing) {
        // Pictures and groups are always visited, so that what is kept for them is not dropped as unused.
        let may_be_skipped = !matches!(draw, Draw::Image(_) | Draw::Group { .. });
        if may_be_skipped
            && to.changed.is_some_and(|area| !placing.rect(list.ink_bounds(draw)).inset(-FADING).meets(area))
        {
            return;
        }
        match draw {
            Draw::Box { rect, radius, blur, brush } => {
                let rect = if is_crisp(*rect, *radius, *blur) { placing.snapped(*rect) } else { placing.rect(*rect) };
                let [radius, blur] = [radius, blur].map(|length| length * placing.scale);
                if blur > 1.0 {
                    shapes::blurred_box(to, rect, radius, blur, brush.color());
                } else if let Some(ink) = self.ink(to, brush, placing) {
                    shapes::rounded_box(to, rect, radius, &ink);
                }
            }
            Draw::Stroke { points, width, ends, brush } => {
                if let Some(ink) = self.ink(to, brush, placing) {
                    shapes::stroke(to, self.placed(list.points(points), placing), width * placing.scale, *ends, &ink);
                }
            }
            Draw::Fill { points, rule, grow, brush } => {
                if let Some(ink) = self.ink(to, brush, placing) {
                    shapes::fill(to, self.placed(list.points(points), placing), *rule, *grow, &ink);
                }
            }
            Draw::Text(line) => {
                if let Some(ink) = self.ink(to, &line.brush, placing) {
                    text::draw(to, line, &ink, placing);
                }
            }
            Draw::Outline(traced) => {
                if let Some(ink) = self.ink(to, &traced.brush, placing) {
                    outlines::draw(to, traced, &ink, placing);
                }
            }
            Draw::Image(image) => self.draw_image(to, image, placing),
            Draw::Flood { at, color } => self.flood(to, placing.point(*at), *color),
            Draw::Group { list, rect } => {
                if let Some(inner) = placing.inside(*rect) {
                    self.draw_group(to, list, inner, placing.clip);
                }
            }
            Draw::Depth(_) => {}
        }
    }

    /// A list's points, mapped to the surface and simplified.
    fn placed(&mut self, points: &[Vec2], placing: Placing) -> &[Vec2] {
        self.points.clear();
        self.points.extend(points.iter().map(|point| placing.point(*point)));
        simplify(&mut self.points);
        &self.points
    }

    /// A brush as the canvas takes it. `None` if the brush has nothing to paint with.
    fn ink(&mut self, to: &Surface, brush: &Brush, placing: Placing) -> Option<Ink> {
        match brush {
            Brush::Solid(Rgba([.., 0])) => None,
            Brush::Solid(color) => Some(Ink::Color(*color)),
            Brush::Gradient(gradient) => Some(shapes::gradient(to, gradient, placing)),
            Brush::Pattern(picture) => match self.picture_cache.find(picture, placing.scale) {
                Lookup::Pixels(tile) => images::pattern(to, tile, picture.natural_size(), placing),
                Lookup::Damaged => None,
                Lookup::NotYet => {
                    self.omissions += 1;
                    None
                }
            },
        }
    }

    fn draw_image(&mut self, to: &mut Surface, image: &Image, placing: Placing) {
        let Some(placed) = placing.image(image) else { return };
        match &image.source {
            Source::File(picture) if image.opacity <= 0.0 => pictures::decode_later(picture),
            Source::File(picture) => match self.picture_cache.find(picture.shown(), placed.zoom_of(picture)) {
                Lookup::Pixels(pixels) => images::draw(to, Some(pixels), placed, image.opacity),
                Lookup::Damaged => images::draw(to, None, placed, image.opacity),
                Lookup::NotYet => self.omissions += 1,
            },
            Source::Layer(layer) => {
                if let Some(copy) = self.updated_copy(layer, placing.scale) {
                    images::draw(to, Some(&copy.target), placed, image.opacity);
                    self.layers.put_back(layer, copy);
                }
            }
        }
    }

    /// Takes out the copy of a layer, and brings it up to date.
    fn updated_copy(&mut self, layer: &Rc<Layer>, scale: f32) -> Option<LayerCopy<Surface>> {
        let placing = layers::placing_of(layer, scale, MOST_SIDE);
        let mut copy = self.layers.take(layer, placing, |spare, old| {
            let cleared = spare.inspect(|spare| spare.clear(placing.clip));
            let surface = cleared.or_else(|| Surface::offscreen(placing.clip.size()).ok())?;
            if let Some(old) = old {
                surface.draw_surface(old, old.bounds(), placing.clip);
            }
            Some(surface)
        })?;
        copy.update(layer, |surface, list| {
            let omissions = self.omissions;
            self.draw_list(surface, list, placing);
            self.omissions == omissions
        });
        self.omissions += u64::from(copy.lacks_pictures);
        Some(copy)
    }

    fn draw_group(&mut self, to: &mut Surface, list: &Rc<List>, placing: Placing, outer_clip: Rect) {
        let clip = placing.clip;
        let omissions = self.omissions;
        let picture = match self.groups.plan(list, placing) {
            Plan::Directly if clip == outer_clip => return self.draw_list(to, list, placing),
            Plan::Directly => {
                to.save();
                to.clip(clip);
                self.draw_list(to, list, placing);
                return to.restore();
            }
            Plan::OnNew(mut picture) => {
                self.draw_list(&mut picture, list, placing.cut_to(clip));
                picture
            }
            Plan::From(picture) => picture,
        };
        to.draw_surface(&picture, picture.bounds(), clip);
        if self.omissions == omissions {
            self.groups.keep(list, picture);
        }
    }

    fn flood(&mut self, to: &Surface, at: Vec2, color: Rgba) {
        let Some(mut channels) = to.read(to.size) else {
            self.drawn.could_not_read_pixels = true;
            return;
        };
        flood::fill(channels.as_chunks_mut().0, to.size.x as usize, at.as_uvec2(), color.0);
        to.write(&channels, to.size.x);
    }

    /// Draws commands with the rasteriser, and copies the result to `area` of the surface.
    fn rasterize(&mut self, to: &Surface, list: &List, draws: &[Draw], area: Rect, placing: Placing) {
        let mut rasterizer = std::mem::take(&mut self.rasterizer);
        let placing = placing.cut_to(area);
        rasterizer.start(area.size());
        for draw in draws {
            if !rasterizer.draw(list, draw, placing) {
                let extent = software::pixel_bounds(list, draw, placing);
                if let Some(channels) = self.draw_in_browser(list, draw, extent, placing) {
                    rasterizer.overlay(extent, &channels);
                }
            }
        }
        if let Some(mut transfer) = self.transfer.take().or_else(|| Surface::offscreen(area.size()).ok()) {
            transfer.make_room_for(area.size());
            transfer.write(rasterizer.finish(), area.w);
            to.draw_surface(&transfer, Rect::sized(area.size()), area);
            self.transfer = Some(transfer);
        }
        self.rasterizer = rasterizer;
    }

    /// The pixels within `extent` of one command, as the browser draws it.
    fn draw_in_browser(&mut self, list: &List, draw: &Draw, extent: Rect, placing: Placing) -> Option<Vec<u8>> {
        if extent.is_empty() {
            return None;
        }
        let mut readback = self.readback.take().or_else(|| Surface::readable(extent.size()).ok())?;
        readback.make_room_for(extent.size());
        readback.clear(Rect::sized(extent.size()));
        self.draw_command(&mut readback, list, draw, placing.cut_to(extent));
        let channels = readback.read(extent.size());
        // A tainted canvas can never be read again, so it is not kept.
        self.readback = channels.is_some().then_some(readback);
        self.drawn.could_not_read_pixels |= channels.is_none();
        channels
    }
}
