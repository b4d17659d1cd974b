//! What every version of a scene shares with the others, and with the pages in its frames.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use escena_lang::assets::Assets;
use escena_lang::diagnostic::{Language, Sources, Worded};
use escena_lang::scene::{self, Medium, Scene};
use glam::Vec2;

use super::outside::Outside;
use crate::lead::Lead;
use crate::paint::Typesetter;
use crate::paint::popups::Sizing;

pub struct World {
    pub outside: Rc<Outside>,
    pub language: Language,
    pub typesetter: Rc<Typesetter>,
    /// The text of the input script, if there is one, so that a fault in a step can show its line.
    pub script: Sources,
    /// While the user works with a finger: how many of the scene's pixels make a point of the screen.
    pub finger_scale: Cell<Option<f32>>,
    /// How many passes have been painted, by any version.
    pub passes: Cell<u64>,
    /// The inspector or a teacher has stopped the animation, and `scene.time` with it.
    pub is_paused: Cell<bool>,
    pub lead: RefCell<Lead>,
}

/// One scene of a file.
#[derive(Clone, Copy)]
pub struct SceneText<'a> {
    /// The file's name, as messages show it.
    pub name: &'a str,
    pub text: &'a str,
    /// Which scene of a page, from 0.
    pub index: usize,
}

pub struct Compiled {
    /// `None` if the text has errors.
    pub scene: Option<Rc<Scene>>,
    pub diagnostics: Vec<Worded>,
}

impl World {
    /// How large the lines of a pop-up should be, if it opens now in a scene of this size.
    pub fn popup_sizing(&self, scene: Vec2) -> Sizing {
        self.finger_scale.get().map(|scale| Sizing::for_finger(scale, scene)).unwrap_or_default()
    }

    pub fn compile(&self, source: SceneText, assets: &Assets) -> Compiled {
        self.compile_for(Medium::Screen, source, assets)
    }

    pub fn compile_for(&self, medium: Medium, source: SceneText, assets: &Assets) -> Compiled {
        let (mut scene, mut report) =
            scene::load_for(medium, source.name, source.text, source.index, assets, self.language);
        scene.sources.share_script(&self.script);
        let is_playable = !report.has_errors();
        let diagnostics = report.take().iter().map(|fault| fault.word(&scene.sources, self.language)).collect();
        let scene = is_playable.then(|| Rc::new(scene));
        Compiled { scene, diagnostics }
    }
}
