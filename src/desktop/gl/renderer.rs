//! Carries out batches and their jobs with glium.

use std::rc::Rc;

use escena_lang::primitives::{Rect, Rgba};
use escena_media::Pixels;
use escena_player::paint::{List, changes};
use escena_player::raster::flood;
use glam::{UVec2, Vec2, uvec2};
use glium::backend::Context;
use glium::framebuffer::{DepthRenderBuffer, SimpleFrameBuffer};
use glium::index::{IndexBufferSlice, PrimitiveType};
use glium::texture::{DepthFormat, MipmapsOption, RawImage2d, Texture2d, UncompressedFloatFormat};
use glium::{
    Blend, BlendingFunction, CapabilitiesSource, DepthTest, DrawParameters, IndexBuffer, LinearBlendingFactor, Program,
    Surface, VertexBuffer, uniform,
};
use rustc_hash::FxHashMap;

use super::batcher::Batcher;
use super::batches::{Batches, DepthUse, DrawState, DrawStep, Sampling, Texture};
use super::context::GlError;
use super::mesh::{FADING, Vertex};
use super::pictures::DecodingThread;
use super::shaders::program;
use super::textures::TextureJob;

pub struct Renderer {
    context: Rc<Context>,
    plain_program: Program,
    textured_program: Program,
    batcher: Batcher,
    /// The texture behind each of the batcher's handles.
    textures: FxHashMap<Texture, Texture2d>,
    /// The depth buffer of the last texture that needed one.
    depth: Option<DepthRenderBuffer>,
    /// The offscreen texture, which is drawn on when there is no window, or when little of a window changes.
    canvas: Option<Texture>,
    /// The last frame.
    last: Option<DrawnFrame>,
    /// The last frame's batches, whose buffers the next frame reuses.
    spent: Batches,
}

/// A frame that has been drawn, kept for comparing with the next.
struct DrawnFrame {
    list: List,
    size: UVec2,
    scale: f32,
    is_on_canvas: bool,
    /// Less than half of the frame differed from the frame before.
    has_changed_little: bool,
}

/// The most indices in one draw call. A software driver holds most of a kilobyte for each queued triangle, so the queue
/// is flushed after every 100,000.
const MOST_INDICES: usize = 300_000;
/// The canvas's texture id, which the batcher never reaches.
const CANVAS_ID: u64 = u64::MAX;

impl Renderer {
    pub fn new(context: Rc<Context>) -> Result<Self, GlError> {
        Ok(Self {
            plain_program: program(&context, "")?,
            textured_program: program(&context, "#define TEXTURED\n")?,
            batcher: Batcher::new(context.get_capabilities().max_texture_size.min(4096) as f32),
            textures: FxHashMap::default(),
            depth: None,
            canvas: None,
            last: None,
            spent: Batches::default(),
            context,
        })
    }

    /// Starts decoding photos on another thread, so that frames do not wait. `wake` is called when one is ready to be
    /// drawn.
    pub fn decode_in_background(&mut self, wake: impl Fn() + Send + 'static) {
        self.batcher.decoding_thread = Some(DecodingThread::start(wake));
    }

    /// The longest side that a rendered picture can have, in pixels.
    pub fn most_pixels(&self) -> u32 {
        self.context.get_capabilities().max_texture_size as u32
    }

    /// The batches of a list that is enlarged by `scale` to fill a target. Their textures last until the next call. If
    /// the canvas holds the last frame, the batches may cover only the area that has changed.
    pub fn prepare(&mut self, list: &List, size: UVec2, scale: f32) -> Result<Batches, GlError> {
        let last = self.last.take().filter(|last| (last.size, last.scale) == (size, scale));
        let area = last.as_ref().and_then(|last| changes::small_area(&last.list, list, size.as_vec2(), scale, FADING));
        let is_on_canvas = last.is_some_and(|last| last.is_on_canvas);
        self.last = Some(DrawnFrame {
            list: list.clone(),
            size,
            scale,
            is_on_canvas: false,
            has_changed_little: area.is_some(),
        });
        let spent = std::mem::take(&mut self.spent).mesh;
        let batches = self.batcher.frame(list, size.as_vec2(), scale, area.filter(|_| is_on_canvas), spent);
        for job in self.batcher.take_jobs() {
            self.carry_out(job)?;
        }
        Ok(batches)
    }

    /// Draws the last prepared batches in a window. A window keeps nothing between frames, so a picture that changes
    /// little is updated on the canvas, and copied from there.
    pub fn draw_in_window(&mut self, batches: Batches, window: &mut impl Surface) -> Result<(), GlError> {
        if !self.last.as_ref().is_some_and(|last| last.has_changed_little) {
            self.submit(&batches, window, None)?;
            self.spent = batches;
            return Ok(());
        }
        let mut copying = Batches::new(batches.size);
        copying.clear(Rect::sized(batches.size), Rgba::WHITE);
        copying.cover_with(self.draw_on_canvas(batches)?);
        self.submit(&copying, window, None)
    }

    /// Draws batches on a surface. `texture` is what the surface draws on, if it is not a window.
    fn submit(
        &self,
        batches: &Batches,
        surface: &mut impl Surface,
        texture: Option<&Texture2d>,
    ) -> Result<(), GlError> {
        let Batches { size, mesh, steps, .. } = batches;
        let buffers = if mesh.indices.is_empty() {
            None
        } else {
            let vertices = VertexBuffer::new(&self.context, &mesh.vertices)?;
            Some((vertices, IndexBuffer::new(&self.context, PrimitiveType::TrianglesList, &mesh.indices)?))
        };
        let starts = steps.iter().filter_map(|step| match step {
            DrawStep::Triangles { first, .. } => Some(*first),
            _ => None,
        });
        let mut ends = starts.chain([mesh.indices.len()]).skip(1);
        for step in steps {
            match step {
                DrawStep::Clear { area, .. } if area.is_empty() => {}
                DrawStep::Clear { area, color } => {
                    let channels = color.0.map(|channel| f32::from(channel) / 255.0);
                    surface.clear(scissor(*area, *size).as_ref(), Some(channels.into()), true, None, None);
                }
                DrawStep::ClearDepth => surface.clear_depth(1.0),
                DrawStep::Flood { at, color } => {
                    if let Some(texture) = texture {
                        flood_texture(texture, *at, *color);
                    }
                }
                DrawStep::Triangles { first, state } => {
                    let range = *first..ends.next().unwrap_or(*first);
                    let Some((vertices, indices)) = &buffers else { continue };
                    for start in range.clone().step_by(MOST_INDICES) {
                        if start > range.start {
                            self.context.finish();
                        }
                        if let Some(indices) = indices.slice(start..range.end.min(start + MOST_INDICES)) {
                            self.draw_triangles(surface, *size, vertices, indices, state)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Draws with no window, and waits until OpenGL has finished.
    pub fn draw_offscreen(&mut self, batches: Batches) -> Result<(), GlError> {
        self.draw_on_canvas(batches)?;
        self.context.finish();
        Ok(())
    }

    fn draw_on_canvas(&mut self, batches: Batches) -> Result<Texture, GlError> {
        let canvas = Texture { id: CANVAS_ID, size: batches.size.as_uvec2() };
        if self.canvas != Some(canvas) {
            self.carry_out(TextureJob::Create(canvas))?;
            if let Some(outgrown) = self.canvas.replace(canvas) {
                self.carry_out(TextureJob::Delete(outgrown))?;
            }
        }
        self.prepare_depth(&batches)?;
        self.draw_on_texture(&batches, self.texture(canvas)?)?;
        self.spent = batches;
        if let Some(last) = &mut self.last {
            last.is_on_canvas = true;
        }
        Ok(canvas)
    }

    /// Renders a list over white, and reads back its pixels.
    pub fn picture_of(&mut self, list: &List, scale: f32) -> Result<Pixels, GlError> {
        let batches = self.prepare(list, (list.bounds.size() * scale).round().max(Vec2::ONE).as_uvec2(), scale)?;
        let canvas = self.draw_on_canvas(batches)?;
        let mut pixels = read(self.texture(canvas)?);
        image::imageops::flip_vertical_in_place(&mut pixels);
        Ok(pixels)
    }

    fn texture(&self, handle: Texture) -> Result<&Texture2d, GlError> {
        self.textures.get(&handle).ok_or_else(|| "a texture could not be made".into())
    }

    fn carry_out(&mut self, job: TextureJob) -> Result<(), GlError> {
        match job {
            TextureJob::Create(texture) => {
                self.textures.insert(texture, blank_texture(&self.context, texture.size)?);
            }
            TextureJob::Upload { texture, corner, pixels } => upload(self.texture(texture)?, corner, pixels),
            TextureJob::Draw { texture, batches } => {
                self.prepare_depth(&batches)?;
                self.draw_on_texture(&batches, self.texture(texture)?)?;
            }
            TextureJob::Delete(texture) => {
                self.textures.remove(&texture);
            }
        }
        Ok(())
    }

    /// Gives the depth buffer the size of these batches, if they use it.
    fn prepare_depth(&mut self, batches: &Batches) -> Result<(), GlError> {
        let size = batches.size.as_uvec2();
        if batches.uses_depth() && self.depth.as_ref().is_none_or(|depth| UVec2::from(depth.get_dimensions()) != size) {
            self.depth = Some(DepthRenderBuffer::new(&self.context, DepthFormat::I24, size.x, size.y)?);
        }
        Ok(())
    }

    fn draw_on_texture(&self, batches: &Batches, texture: &Texture2d) -> Result<(), GlError> {
        let mut surface = match &self.depth {
            Some(depth) if batches.uses_depth() => SimpleFrameBuffer::with_depth_buffer(&self.context, texture, depth)?,
            _ => SimpleFrameBuffer::new(&self.context, texture)?,
        };
        self.submit(batches, &mut surface, Some(texture))
    }

    fn draw_triangles(
        &self,
        surface: &mut impl Surface,
        size: Vec2,
        vertices: &VertexBuffer<Vertex>,
        indices: IndexBufferSlice<u32>,
        state: &DrawState,
    ) -> Result<(), GlError> {
        let parameters = parameters(state, size);
        // OpenGL 2.1 has no sampler objects, so every texture repeats, and the shader keeps a margin inside it.
        let (texture, margin) = match state.sampling {
            Sampling::None => {
                let uniforms = uniform! { size: size.to_array() };
                return Ok(surface.draw(vertices, indices, &self.plain_program, &uniforms, &parameters)?);
            }
            Sampling::Clamped(texture) => (texture, 0.5 / texture.size.as_vec2()),
            Sampling::Repeated(texture) => (texture, Vec2::splat(-1e6)),
        };
        let uniforms = uniform! { size: size.to_array(), picture: self.texture(texture)?, margin: margin.to_array() };
        Ok(surface.draw(vertices, indices, &self.textured_program, &uniforms, &parameters)?)
    }
}

fn parameters(state: &DrawState, size: Vec2) -> DrawParameters<'static> {
    let over = BlendingFunction::Addition {
        source: LinearBlendingFactor::One,
        destination: LinearBlendingFactor::OneMinusSourceAlpha,
    };
    let test = if state.depth == DepthUse::Off { DepthTest::Overwrite } else { DepthTest::IfLessOrEqual };
    DrawParameters {
        blend: Blend { color: over, alpha: over, ..Blend::default() },
        depth: glium::Depth { test, write: state.depth == DepthUse::Write, ..Default::default() },
        scissor: scissor(state.clip, size),
        dithering: false,
        multisampling: false,
        ..DrawParameters::default()
    }
}

/// A clip as OpenGL measures it, from the bottom of a target of this size. `None` if it is the whole target.
fn scissor(clip: Rect, size: Vec2) -> Option<glium::Rect> {
    (clip != Rect::sized(size)).then(|| glium::Rect {
        left: clip.x as u32,
        bottom: (size.y - clip.bottom()) as u32,
        width: clip.w as u32,
        height: clip.h as u32,
    })
}

fn blank_texture(context: &Rc<Context>, size: UVec2) -> Result<Texture2d, GlError> {
    let format = UncompressedFloatFormat::U8U8U8U8;
    Ok(Texture2d::empty_with_format(context, format, MipmapsOption::NoMipmap, size.x, size.y)?)
}

fn upload(texture: &Texture2d, corner: UVec2, pixels: Pixels) {
    let (width, height) = pixels.dimensions();
    texture.write(
        glium::Rect { left: corner.x, bottom: corner.y, width, height },
        RawImage2d::from_raw_rgba(pixels.into_raw(), (width, height)),
    );
}

/// A texture's pixels. If it was drawn on, its top row comes last.
fn read(texture: &Texture2d) -> Pixels {
    let image: RawImage2d<u8> = texture.read();
    Pixels::from_raw(image.width, image.height, image.data.into_owned()).unwrap_or_default()
}

fn flood_texture(texture: &Texture2d, at: Vec2, color: Rgba) {
    let mut pixels = read(texture);
    let seed = uvec2(at.x as u32, texture.height().saturating_sub(1 + at.y as u32));
    flood::fill(pixels.as_chunks_mut().0, texture.width() as usize, seed, color.premultiplied());
    upload(texture, UVec2::ZERO, pixels);
}
