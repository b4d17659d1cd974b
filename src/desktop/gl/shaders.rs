//! Compiles the shaders, in the version of GLSL that the context supports.

use std::rc::Rc;

use glium::backend::Context;
use glium::program::ProgramCreationInput;
use glium::{Api, Profile, Program, Version};

use super::context::GlError;

/// What comes before the text of each shader.
struct Preambles {
    vertex: &'static str,
    fragment: &'static str,
}

const GLSL_120: Preambles =
    Preambles { vertex: "#version 120\n", fragment: "#version 120\n#define fragment_color gl_FragColor\n" };

/// For a core profile, which has dropped GLSL 1.20. macOS gives one whatever version is asked for.
const GLSL_150: Preambles = Preambles {
    vertex: "#version 150 core\n#define attribute in\n#define varying out\n",
    fragment: "#version 150 core\n#define varying in\n#define texture2D texture\nout vec4 fragment_color;\n",
};

/// Compiles the shaders, with `definitions` before their text.
pub fn program(context: &Rc<Context>, definitions: &str) -> Result<Program, GlError> {
    let is_core = *context.get_opengl_version() >= Version(Api::Gl, 3, 2)
        && !matches!(context.get_opengl_profile(), Some(Profile::Compatibility));
    let preambles = if is_core { GLSL_150 } else { GLSL_120 };
    let input = ProgramCreationInput::SourceCode {
        vertex_shader: &[preambles.vertex, definitions, include_str!("shape.vert")].concat(),
        fragment_shader: &[preambles.fragment, definitions, include_str!("shape.frag")].concat(),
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
