//! The painter, which holds a scene's picture between passes, and is all that the player calls.

use std::rc::Rc;

use escena_lang::diagnostic::{Language, Span};
use escena_lang::holds;
use escena_lang::primitives::Rect;
use escena_lang::primitives::Rgba;
use escena_lang::scene::command::Handlers;
use escena_lang::scene::flow::PAGE;
use escena_vm::Outcome;
use glam::Vec2;

use super::areas::{Hit, Link, Owner, PlacedText};
use super::compose::Composition;
use super::contents::PlacedGraphic;
use super::dragging::{self, DragPiece};
use super::editing::TextBox;
use super::flow::{FlowPicture, ShownCopy};
use super::keypad::Keypad;
use super::list::List;
use super::plane::HandleArea;
use super::space::{self, SpacePicture};
use super::survey::{self, Survey, Surveyor};
use super::text::Typesetter;
use super::ui::{Focus, GraphicId, Held, Target, Ui};
use super::widgets::{self, Details, Face, Track};
use crate::stage::Stage;
use crate::stage::layout::Anchor;
use crate::stage::looking::Stopwatch;

pub struct Painter {
    pub typesetter: Rc<Typesetter>,
    language: Language,
    spaces: Vec<SpacePicture>,
    /// For each control, its face. A graphic control has none.
    faces: Vec<Option<Face>>,
    flow: FlowPicture,
}

impl Painter {
    pub fn new(stage: &Stage, typesetter: Rc<Typesetter>, language: Language) -> Self {
        Self {
            typesetter,
            language,
            spaces: stage.spaces.iter().map(|_| SpacePicture::default()).collect(),
            faces: stage.controls.iter().map(|_| None).collect(),
            flow: FlowPicture::default(),
        }
    }

    /// Shares the traces of the scene's previous version, and adds nothing to them until `release_traces`.
    pub fn inherit(&mut self, stage: &Stage, old: &Painter, old_stage: &Stage) {
        for (space, picture) in stage.scene.spaces.iter().zip(&mut self.spaces) {
            if let Some(index) = old_stage.scene.spaces.iter().position(|other| other.key == space.key) {
                *picture = old.spaces[index].inherited();
            }
        }
    }

    /// Starts adding to the inherited traces, once this version has been accepted.
    pub fn release_traces(&mut self) {
        for picture in &mut self.spaces {
            picture.release_traces();
        }
    }

    /// Carries out the `clear` action.
    pub fn clear(&mut self) {
        for picture in &mut self.spaces {
            picture.clear();
        }
    }

    /// Gives all that flows its box, and paints what is neither a space nor a control. It does nothing in a fixed scene.
    pub fn lay_out_flow(&mut self, stage: &mut Stage) -> Outcome<()> {
        if holds::SCENE_FILES
            && let Some(flow) = &stage.scene.clone().flow
        {
            self.spaces[PAGE].flow = self.flow.lay_out(stage, flow, &self.typesetter)?;
        }
        Ok(())
    }

    /// Whether something has gone from one box to another since the last call.
    pub fn take_glide(&mut self) -> bool {
        std::mem::take(&mut self.flow.glides.has_begun)
    }

    /// The stretches of the page that a sheet of paper of this height must not cut.
    pub fn blocks_of_page(&self, most_height: f32) -> Vec<std::ops::Range<f32>> {
        self.flow.blocks(most_height)
    }

    pub fn flowing_copies(&self) -> impl Iterator<Item = ShownCopy> {
        self.flow.shown_copies()
    }

    /// Evaluates and paints a space that has been laid out. Its texts add to `anchors`, even if a later graphic fails.
    pub fn paint_space(
        &mut self,
        stage: &mut Stage,
        index: usize,
        held: Held,
        anchors: &mut Vec<Anchor>,
    ) -> Outcome<()> {
        space::paint(&mut self.spaces, index, stage, &self.typesetter, held, anchors)
    }

    /// Finds out, for each graphic, whether it can be seen and why not. The stage is left as it was.
    pub fn survey(&self, stage: &mut Stage, stopwatch: Stopwatch) -> Survey {
        let surveyor = Surveyor {
            pictures: &self.spaces,
            flow: &self.flow,
            typesetter: &self.typesetter,
            language: self.language,
            stopwatch,
        };
        stage.look(|stage| surveyor.survey(stage))
    }

    /// Whether the scene has graphics, and the last pass has shown none of them.
    pub fn is_blank(&self, stage: &Stage) -> bool {
        survey::is_blank(&self.spaces, stage)
    }

    /// Evaluates how the controls look.
    pub fn update_faces(&mut self, stage: &mut Stage) -> Outcome<()> {
        for (index, face) in self.faces.iter_mut().enumerate() {
            widgets::update_face(face, stage, &self.typesetter, index)?;
        }
        Ok(())
    }

    fn composition<'p, 's>(&'p self, stage: &'s Stage) -> Composition<'p, 's> {
        let Self { typesetter, language, spaces, faces, flow } = self;
        Composition { stage, typesetter, language: *language, spaces, faces, flow }
    }

    /// The picture of the scene without the spaces before `first_space`. `frame` gives the picture of a frame's page.
    pub fn compose(&self, stage: &Stage, first_space: usize, ui: &Ui, frame: &dyn Fn(usize) -> Option<List>) -> List {
        self.composition(stage).draw(first_space, ui, frame)
    }

    /// A button of a space by itself, in the scene's pixels, and the colour of its face.
    pub fn button_alone(&self, stage: &Stage, index: usize, ui: &Ui) -> Option<(List, Rgba)> {
        let space = stage.spaces[stage.space_of(index)].rect;
        let (mut inner, mut list) = (List::new(space.size()), List::new(stage.size));
        self.composition(stage).draw_control(&mut inner, index, ui);
        list.group(inner, space);
        Some((list, self.faces[index].as_ref()?.label_background.color()))
    }

    /// What lies at a pixel of the scene.
    pub fn target(&self, stage: &Stage, ui: &Ui, point: Vec2) -> Target {
        self.composition(stage).target(ui, point)
    }

    /// The field of what has the focus, in the scene's pixels.
    pub fn text_box(&self, stage: &Stage, focus: Focus) -> Option<TextBox<'_>> {
        self.composition(stage).text_box(focus)
    }

    /// The keypad, if a maths field has the focus and the user is working with a finger.
    pub fn keypad(&self, stage: &Stage, ui: &Ui) -> Option<Keypad> {
        self.composition(stage).keypad(ui)
    }

    /// The topmost graphic, at a pixel of a space, whose handlers are `wanted`.
    pub fn hit(&self, space: usize, point: Vec2, wanted: impl Fn(&Handlers) -> bool) -> Option<Hit> {
        self.spaces[space].hit(point, wanted)
    }

    /// The address of the link at a pixel of a space.
    pub fn link(&self, space: usize, point: Vec2) -> Option<&str> {
        self.spaces[space].link(point)
    }

    /// The links of a space. Like its texts, graphics and handles, they are in the space's own pixels.
    pub fn links(&self, space: usize) -> impl Iterator<Item = &Link> {
        self.spaces[space].links()
    }

    pub fn texts(&self, space: usize) -> Vec<PlacedText> {
        self.spaces[space].texts()
    }

    /// The entry of a text that lies wholly outside a space, if there is one.
    pub fn text_outside(&self, space: usize) -> Option<Span> {
        self.spaces[space].sheets().find_map(|sheet| sheet.areas.text_outside)
    }

    /// The graphics of a space that have handlers or a `spoken` name.
    pub fn graphics(&self, space: usize) -> Vec<PlacedGraphic> {
        self.spaces[space].graphics()
    }

    /// The graphics in sight that can be dragged or dropped on, from the bottom.
    pub fn pieces(&self, stage: &Stage) -> Vec<DragPiece> {
        let mut pieces = Vec::new();
        for (space, state) in stage.spaces.iter().enumerate().filter(|(_, state)| state.shown) {
            for sheet in self.spaces[space].sheets().rev() {
                pieces.extend(dragging::pieces(sheet, space, state.rect));
            }
        }
        pieces
    }

    /// A graphic that can be dragged or dropped on, if it is still shown.
    pub fn find(&self, stage: &Stage, id: GraphicId) -> Option<DragPiece> {
        self.pieces(stage).into_iter().find(|piece| piece.id == id)
    }

    /// The topmost graphic at a pixel of the scene that takes a drop, other than those that are carried.
    pub fn target_of_drop(&self, stage: &Stage, point: Vec2, carried: &[GraphicId]) -> Option<GraphicId> {
        let space = stage.space_at(point)?;
        let id = |owner: &Owner| GraphicId { space, key: owner.key() };
        let takes_it = |owner: &Owner| owner.handlers.drop.is_some() && !carried.contains(&id(owner));
        let point = point - stage.spaces[space].rect.corner();
        self.spaces[space].sheets().find_map(|sheet| sheet.hit(point, takes_it)).map(|hit| id(&hit.owner))
    }

    pub fn handles(&self, space: usize) -> &[HandleArea] {
        &self.spaces[space].handles
    }

    /// Whether a space hides what is beneath it.
    pub fn is_opaque(&self, space: usize) -> bool {
        self.spaces[space].is_opaque()
    }

    /// What a control is called, if it has a `spoken` name, a label or a text beside it.
    pub fn control_name(&self, stage: &Stage, index: usize) -> Option<String> {
        let name = match &self.faces[index] {
            Some(face) => face.name(),
            None => {
                let handles = &self.spaces.get(stage.space_of(index))?.handles;
                handles.iter().find(|handle| handle.control == index)?.name.clone()
            }
        };
        name.filter(|name| !name.trim().is_empty())
    }

    /// The text of the option that a menu shows.
    pub fn chosen_option(&self, index: usize) -> Option<&str> {
        match &self.faces[index].as_ref()?.details {
            Details::Menu { chosen } => Some(chosen),
            _ => None,
        }
    }

    /// The box of a control's `Part::Main`, in the control's own pixels.
    pub fn main_part(&self, index: usize) -> Rect {
        self.faces[index].as_ref().map(|face| face.parts.main).unwrap_or_default()
    }

    /// The file that an audio or video control named in the last pass.
    pub fn media_file(&self, index: usize) -> Option<&str> {
        self.faces[index].as_ref()?.media_file()
    }

    /// The track of a scrollbar or a slider, in the control's own pixels.
    pub fn track(&self, stage: &Stage, index: usize) -> Option<Track> {
        self.faces[index].as_ref()?.track(&stage.scene.controls[index].widget)
    }

    /// Fills a list with a sign that names what only a browser could show there.
    pub fn placeholder(&self, list: &mut List, name: &str) {
        widgets::placeholder(list, &self.typesetter, self.language, name);
    }
}
