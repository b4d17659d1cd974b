//! The stage to draw commands and hit areas.
//!
//! `Painter::paint` ends a pass: it evaluates all that is shown. `Painter::compose` and `Painter::target` evaluate
//! nothing, so the pointer can hover, and a picture can be taken, without the scene noticing.

mod compose;
pub mod editing;
mod ink;
mod layer;
mod list;
pub mod notices;
mod plane;
pub mod popups;
mod room;
mod shapes;
mod space;
mod text;
mod widgets;

use std::rc::Rc;

use glam::Vec2;

pub use compose::{Focus, Target, Ui};
pub use ink::MOST_WEIGHT;
pub use layer::Layer;
pub use list::{Brush, Depth, Draw, Effect, Ends, Gradient, Image, List, Nearness, Rule, Source, Text};
pub use space::{Hit, Owner};
pub use text::Typesetter;
pub use widgets::Part;

use self::space::SpacePicture;
use self::widgets::Face;
use crate::diagnostic::Language;
use crate::stage::Stage;
use crate::vm::Outcome;

/// What a mouse button is holding, which changes how a space is drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Held {
    pub space: Option<usize>,
    /// In that space's pixels, if the button is the left one.
    pub pointer: Option<Vec2>,
    pub handle: Option<usize>,
}

pub struct Painter {
    pub typesetter: Rc<Typesetter>,
    language: Language,
    spaces: Vec<SpacePicture>,
    faces: Vec<Option<Face>>,
}

impl Painter {
    pub fn new(stage: &Stage, typesetter: Rc<Typesetter>, language: Language) -> Self {
        Self {
            typesetter,
            language,
            spaces: stage.spaces.iter().map(|_| SpacePicture::default()).collect(),
            faces: stage.controls.iter().map(|_| None).collect(),
        }
    }

    /// Takes over the traces of the scene's previous version.
    pub fn inherit(&mut self, stage: &Stage, old: &Painter, old_stage: &Stage) {
        for (space, picture) in stage.scene.spaces.iter().zip(&mut self.spaces) {
            if let Some(index) = old_stage.scene.spaces.iter().position(|other| other.key == space.key) {
                *picture = old.spaces[index].inherited();
            }
        }
    }

    /// The `clear` action.
    pub fn clear(&mut self) {
        self.spaces.iter_mut().for_each(SpacePicture::clear);
    }

    pub fn paint(&mut self, stage: &mut Stage, held: Held) -> Outcome<()> {
        stage.lay_out_scene(false)?;
        for index in 0..self.spaces.len() {
            stage.lay_out_space(index, false)?;
            if stage.spaces[index].shown {
                self.paint_space(stage, index, held)?;
            }
        }
        self.update_faces(stage)
    }

    pub fn update_faces(&mut self, stage: &mut Stage) -> Outcome<()> {
        (0..self.faces.len()).try_for_each(|index| self.update_face(stage, index))
    }
}
