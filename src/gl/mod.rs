//! Draw commands to pixels, with OpenGL 2.1. It knows nothing of scenes, and serves the window and pictures alike.

mod atlas;
mod batches;
pub mod context;
mod glyphs;
mod layers;
mod mesh;
mod pictures;

use std::rc::Rc;

use glam::{UVec2, Vec2};
use glium::backend::Context;
use glium::framebuffer::DepthRenderBuffer;
use glium::index::PrimitiveType;
use glium::program::ProgramCreationInput;
use glium::texture::Texture2d;
use glium::{
    Blend, BlendingFunction, CapabilitiesSource, DepthTest, DrawParameters, IndexBuffer, LinearBlendingFactor, Program,
    Surface, VertexBuffer, uniform,
};
use rustc_hash::FxHashMap;

pub use batches::Batches;

use self::atlas::{Atlas, Tile};
use self::batches::{DepthUse, Placing, State, Step};
use self::pictures::Decoder;
pub use crate::assets::Pixels;
use crate::paint::{Layer, List};
use crate::primitives::{Rect, Rgba};

pub type Failure = Box<dyn std::error::Error>;

pub struct Renderer {
    context: Rc<Context>,
    /// Plain, and textured.
    programs: [Program; 2],
    atlas: Atlas,
    scaler: swash::scale::ScaleContext,
    decoder: Option<Decoder>,
    /// The ids, zooms and tiles of pictures in this frame, since a family draws a few many times.
    recent: [Option<(u64, f32, Option<Tile>)>; 32],
    layers: FxHashMap<*const Layer, layers::LayerCopy>,
    spare_textures: Vec<Rc<Texture2d>>,
    depth: Option<DepthRenderBuffer>,
    /// Where pictures are drawn when there is no window.
    canvas: Option<Rc<Texture2d>>,
    most_side: f32,
    /// The last frame's, whose memory is used again.
    pub spent: Batches,
}

fn program(context: &Rc<Context>, definitions: &str) -> Result<Program, Failure> {
    let [vertex_shader, fragment_shader] =
        &[include_str!("shape.vert"), include_str!("shape.frag")].map(|source| source.replacen('\n', definitions, 1));
    let input = ProgramCreationInput::SourceCode {
        vertex_shader,
        fragment_shader,
        tessellation_control_shader: None,
        tessellation_evaluation_shader: None,
        geometry_shader: None,
        transform_feedback_varyings: None,
        // Scenes blend in sRGB, so OpenGL must convert nothing.
        outputs_srgb: true,
        uses_point_size: false,
    };
    Ok(Program::new(context, input)?)
}

impl Renderer {
    pub fn new(context: Rc<Context>) -> Result<Self, Failure> {
        Ok(Self {
            programs: [program(&context, "\n")?, program(&context, "\n#define TEXTURED\n")?],
            atlas: Atlas::new(context.clone()),
            scaler: swash::scale::ScaleContext::new(),
            decoder: None,
            recent: Default::default(),
            layers: FxHashMap::default(),
            spare_textures: Vec::new(),
            depth: None,
            canvas: None,
            most_side: context.get_capabilities().max_texture_size.min(4096) as f32,
            spent: Batches::default(),
            context,
        })
    }

    /// From now on, a frame does not wait for photos. `wake` asks for another when one is ready.
    pub fn decode_in_background(&mut self, wake: impl Fn() + Send + 'static) {
        self.decoder = Some(Decoder::start(wake));
    }

    /// The most pixels that a picture can have each way.
    pub fn most_pixels(&self) -> u32 {
        self.context.get_capabilities().max_texture_size as u32
    }

    /// The triangles of a list that is enlarged by `scale` to fill a target.
    pub fn prepare(&mut self, list: &List, size: UVec2, scale: f32) -> Result<Batches, Failure> {
        let (mut batches, whole) = (Batches::new(size.as_vec2()), Rect::sized(size.as_vec2()));
        let spent = std::mem::take(&mut self.spent).mesh;
        (batches.mesh.vertices, batches.mesh.indices, self.recent) =
            (spent.vertices, spent.indices, Default::default());
        batches.mesh.vertices.clear();
        batches.mesh.indices.clear();
        self.recycle_layers();
        self.atlas.start_frame();
        self.decoder.iter_mut().try_for_each(|decoder| decoder.collect(&mut self.atlas))?;
        batches.clear(whole, Rgba::WHITE);
        self.batch(&mut batches, list, Placing { corner: Vec2::ZERO, scale, clip: whole })?;
        Ok(batches)
    }

    /// `texture` is what the surface draws on, if it is not a window.
    pub fn submit(
        &self,
        batches: &Batches,
        surface: &mut impl Surface,
        texture: Option<&Texture2d>,
    ) -> Result<(), Failure> {
        let Batches { size, mesh, steps, .. } = batches;
        let buffers = match mesh.indices.is_empty() {
            true => None,
            false => Some((
                VertexBuffer::new(&self.context, &mesh.vertices)?,
                IndexBuffer::new(&self.context, PrimitiveType::TrianglesList, &mesh.indices)?,
            )),
        };
        let scissor = |clip: &Rect| {
            (*clip != Rect::sized(*size)).then(|| glium::Rect {
                left: clip.x as u32,
                bottom: (size.y - clip.bottom()) as u32,
                width: clip.w as u32,
                height: clip.h as u32,
            })
        };
        let starts =
            steps.iter().filter_map(|step| if let Step::Triangles(start, _) = step { Some(*start) } else { None });
        let mut ends = starts.chain([mesh.indices.len()]).skip(1);
        for step in steps {
            match step {
                Step::Clear(area, _) if area.is_empty() => {}
                Step::Clear(area, color) => surface.clear(
                    scissor(area).as_ref(),
                    Some(color.0.map(|channel| f32::from(channel) / 255.0).into()),
                    true,
                    None,
                    None,
                ),
                Step::ClearDepth => surface.clear_depth(1.0),
                Step::Flood(at, color) => texture.into_iter().for_each(|texture| layers::flood(texture, *at, *color)),
                Step::Triangles(start, State { texture, clip, depth }) => {
                    let range = *start..ends.next().unwrap_or(*start);
                    let Some((vertices, indices)) = buffers
                        .as_ref()
                        .filter(|_| !range.is_empty())
                        .and_then(|(vertices, indices)| Some((vertices, indices.slice(range)?)))
                    else {
                        continue;
                    };
                    let over = BlendingFunction::Addition {
                        source: LinearBlendingFactor::One,
                        destination: LinearBlendingFactor::OneMinusSourceAlpha,
                    };
                    let test = if *depth == DepthUse::Off { DepthTest::Overwrite } else { DepthTest::IfLessOrEqual };
                    let parameters = DrawParameters {
                        blend: Blend { color: over, alpha: over, ..Blend::default() },
                        depth: glium::Depth { test, write: *depth == DepthUse::Write, ..Default::default() },
                        scissor: scissor(clip),
                        dithering: false,
                        multisampling: false,
                        ..DrawParameters::default()
                    };
                    match texture {
                        None => surface.draw(
                            vertices,
                            indices,
                            &self.programs[0],
                            &uniform! { size: size.to_array() },
                            &parameters,
                        )?,
                        Some((texture, repeats)) => {
                            // OpenGL 2.1 has no sampler objects, so every texture repeats, and the shader keeps inside it.
                            let margin = if *repeats {
                                Vec2::splat(-1e6)
                            } else {
                                0.5 / UVec2::from(texture.dimensions()).as_vec2()
                            };
                            let uniforms =
                                uniform! { size: size.to_array(), picture: &**texture, margin: margin.to_array() };
                            surface.draw(vertices, indices, &self.programs[1], &uniforms, &parameters)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Draws with no window, and waits until OpenGL has finished.
    pub fn draw_offscreen(&mut self, batches: Batches) -> Result<(), Failure> {
        let size = batches.size.as_uvec2();
        let canvas = self
            .canvas
            .take()
            .filter(|canvas| UVec2::from(canvas.dimensions()) == size)
            .map_or_else(|| self.texture_of_size(size), Ok)?;
        self.draw_on_texture(&batches, &canvas)?;
        self.context.finish();
        (self.canvas, self.spent) = (Some(canvas), batches);
        Ok(())
    }

    /// A list as a picture, over white.
    pub fn picture_of(&mut self, list: &List, scale: f32) -> Result<Pixels, Failure> {
        let batches = self.prepare(list, (list.bounds.size() * scale).round().max(Vec2::ONE).as_uvec2(), scale)?;
        self.draw_offscreen(batches)?;
        let mut pixels = self.canvas.as_deref().map(layers::read).unwrap_or_default();
        image::imageops::flip_vertical_in_place(&mut pixels);
        Ok(pixels)
    }
}
