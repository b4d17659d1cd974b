//! The order in which spaces, regions and controls stack: drawn from the bottom, and searched from the top.

use escena_lang::algebra;
use escena_lang::assets::{Family, Font};
use escena_lang::diagnostic::{Language, Span};
use escena_lang::primitives::{Rect, Rgba};
use escena_lang::scene::Medium;
use escena_lang::scene::control::Region;
use escena_lang::scene::flow::PAGE;
use escena_lang::scene::theme::Role;
use glam::Vec2;

use super::editing::{ACCENT, TextBox};
use super::flow::FlowPicture;
use super::keypad::{self, Keypad, KeypadSetting};
use super::list::List;
use super::popups::card;
use super::space::SpacePicture;
use super::text::Typesetter;
use super::ui::{Focus, GraphicId, Part, Target, Ui};
use super::widgets::{ControlView, Face, MathView};
use super::{banner, dragging};
use crate::stage::fields::{field_text, sent_back};
use crate::stage::{Stage, layout};

/// The controls that are drawn together.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ControlGroup {
    Space(usize),
    /// The four regions round the scene.
    Edges,
    /// The panel of external controls.
    Panel,
}

fn group_of(stage: &Stage, control: usize) -> ControlGroup {
    match stage.scene.controls[control].region {
        Region::Interior => ControlGroup::Space(stage.space_of(control)),
        Region::External => ControlGroup::Panel,
        _ => ControlGroup::Edges,
    }
}

/// What the last pass painted, with the stage that says where it all stands. Nothing here evaluates.
pub struct Composition<'p, 's> {
    pub stage: &'s Stage,
    pub typesetter: &'p Typesetter,
    pub language: Language,
    pub spaces: &'p [SpacePicture],
    pub faces: &'p [Option<Face>],
    pub flow: &'p FlowPicture,
}

impl<'p> Composition<'p, '_> {
    /// The numbers of the controls in a group, from the bottom.
    fn controls_in(&self, group: ControlGroup) -> impl DoubleEndedIterator<Item = usize> {
        let count = self.stage.controls.len();
        let is_reversed = self.stage.scene.habits.earlier_controls_on_top && matches!(group, ControlGroup::Space(_));
        (0..count)
            .map(move |index| if is_reversed { count - 1 - index } else { index })
            .filter(move |index| group_of(self.stage, *index) == group)
    }

    /// The box of a field of the editable strip.
    fn strip_box(&self, index: usize) -> Rect {
        let strip = self.stage.regions.strip;
        let edge = |index: usize| (strip.w * index as f32 / self.stage.strip.len() as f32).round();
        Rect { x: edge(index), w: edge(index + 1) - edge(index), ..strip }
    }

    fn strip_field(&self, index: usize) -> TextBox<'p> {
        TextBox {
            typesetter: self.typesetter,
            rect: self.strip_box(index),
            font: Font::plain(Family::Monospace),
            size: 12.0,
            is_centered: false,
            margin: TextBox::FIELD_MARGIN,
            scroll: None,
            radius: None,
        }
    }

    /// The field of what has the focus, in the scene's pixels.
    pub fn text_box(&self, focus: Focus) -> Option<TextBox<'p>> {
        match focus {
            Focus::Control(index) => {
                let field = self.faces[index].as_ref()?.field(self.stage, self.typesetter, index)?;
                Some(TextBox { rect: field.rect.moved(layout::control_box(self.stage, index).corner()), ..field })
            }
            Focus::Strip(index) => Some(self.strip_field(index)),
            Focus::Frame(_) | Focus::Graphic(_) => None,
        }
    }

    /// The picture of the scene without the spaces before `first_space`. `frame` gives the picture of a frame's page.
    pub fn draw(&self, first_space: usize, ui: &Ui, frame: &dyn Fn(usize) -> Option<List>) -> List {
        let stage = self.stage;
        let is_on_paper = stage.scene.medium == Medium::Paper;
        let mut list = List::new(stage.size + Vec2::Y * if is_on_paper { layout::page_overflow(stage) } else { 0.0 });
        for (index, state) in stage.spaces.iter().enumerate().skip(first_space) {
            if state.shown && !state.rect.is_empty() {
                list.group(self.draw_space(index, ui, frame(index)), state.rect);
            }
        }
        if let (Some([_, thumb]), Some(theme)) = (layout::scrollbar(stage).filter(|_| !is_on_paper), stage.theme()) {
            list.rounded(thumb.inset(3.5), thumb.w, theme.color(Role::Quiet).faded(0.6));
        }
        banner::draw(&mut list, stage, self.typesetter);
        for edge in stage.regions.edges {
            list.rect(edge, Rgba::rgb(0xc0c0c0));
        }
        self.draw_controls(&mut list, ControlGroup::Edges, ui);
        for (index, text) in stage.strip.iter().enumerate() {
            let editor = ui.editor.as_ref().filter(|_| ui.focus == Some(Focus::Strip(index)));
            self.strip_field(index).draw(&mut list, text, editor, true);
        }
        if ui.shows_panel {
            card(&mut list, stage.regions.panel, Rgba::rgb(0xf4f6f8));
            self.draw_controls(&mut list, ControlGroup::Panel, ui);
        }
        if let Some(carried) = &ui.carried
            && let Some(GraphicId { space, .. }) = carried.parts.first()
        {
            for sheet in self.spaces[*space].sheets().rev() {
                dragging::draw_carried(&mut list, sheet, stage.spaces[*space].rect, carried);
            }
        }
        for index in 0..stage.controls.len() {
            self.draw_reading(&mut list, index, ui);
        }
        if let Some(keypad) = self.keypad(ui) {
            keypad.draw(&mut list, self.typesetter, self.language);
        }
        list
    }

    /// The field of a control, if it is a maths field.
    fn math_box(&self, index: usize) -> Option<TextBox<'p>> {
        self.stage.scene.controls[index].widget.math()?;
        self.text_box(Focus::Control(index)).filter(|_| self.stage.offers_control(index))
    }

    /// Shows how the maths field with the focus is read, and why the answer of any field has been sent back.
    fn draw_reading(&self, list: &mut List, index: usize, ui: &Ui) {
        let is_math = self.stage.scene.controls[index].widget.math().is_some();
        if !self.stage.offers_control(index) || !(is_math || sent_back(self.stage, index).is_some()) {
            return;
        }
        let Some(field) = self.text_box(Focus::Control(index)) else { return };
        let committed = field_text(self.stage, index);
        let editor = ui.editor.as_ref().filter(|_| ui.focus == Some(Focus::Control(index)));
        let view = MathView::new(self.stage, index, field, editor.map_or(&committed, |editor| &editor.text));
        let has_bubble = match editor {
            // Once an answer is given, a bubble would hide what the scene says of it.
            Some(_) if is_math => view.is_typing || !view.draw_beside_text(list),
            Some(_) => view.doubt.is_some(),
            None => view.doubt.is_some() && self.target(ui, field.rect.center()) == Target::Control(index, Part::Field),
        };
        if has_bubble {
            view.draw_bubble(list, self.language);
        }
    }

    /// The keypad, if a maths field has the focus and the user is working with a finger.
    pub fn keypad(&self, ui: &Ui) -> Option<Keypad> {
        let (Some(point_size), Some(Focus::Control(index))) = (ui.finger_scale, ui.focus) else { return None };
        let field = self.math_box(index)?;
        let question = &self.stage.controls[index].judged.question;
        let own_text = || algebra::read(&field_text(self.stage, index), &question.notation).ok();
        let model = question.answer.clone().or_else(own_text);
        let setting = KeypadSetting {
            point_size,
            shows_letters: ui.shows_letters,
            decimal_symbol: &self.stage.scene.settings.decimal_symbol,
            model: model.as_ref(),
        };
        let rect = match self.stage.theme() {
            Some(_) => self.stage.page.keypad?,
            None => keypad::place_by_field(&field, Rect::sized(self.stage.size), point_size)?,
        };
        Some(Keypad::new(rect, setting))
    }

    fn draw_space(&self, index: usize, ui: &Ui, page: Option<List>) -> List {
        let picture = &self.spaces[index];
        let lifted: Vec<_> =
            ui.carried.iter().flat_map(|carried| &carried.parts).copied().filter(|part| part.space == index).collect();
        let (space, size) = (&self.stage.scene.spaces[index], self.stage.spaces[index].rect.size());
        let gliding = (index == PAGE && ui.glide_left > 0.0).then(|| {
            self.flow.glides.drawn(&picture.flow.list, &dragging::draws_of(&picture.flow, &lifted), ui.glide_left)
        });
        let mut list = picture.compose(space, size, page, &lifted, gliding);
        if index != PAGE && space.flows && !self.flow.is_edge_to_edge() {
            self.round_corners(&mut list, space.span);
        }
        for sheet in picture.sheets() {
            match (&ui.carried, ui.focus) {
                (Some(carried), _) if carried.is_held => dragging::light_targets(&mut list, sheet, index, carried),
                (_, Some(Focus::Graphic(graphic))) if graphic.space == index => {
                    dragging::ring(&mut list, sheet, graphic)
                }
                _ => {}
            }
        }
        self.draw_controls(&mut list, ControlGroup::Space(index), ui);
        if let Some(focused) = picture.handles.iter().find(|handle| ui.focus == Some(Focus::Control(handle.control))) {
            list.frame(focused.rect.inset(-4.0), focused.rect.w + 8.0, 2.0, ACCENT);
        }
        list
    }

    /// Paints over the corners of a space that flows, which costs less than clipping its picture.
    fn round_corners(&self, list: &mut List, space: Span) {
        let (Some(theme), Some(background)) = (self.stage.theme(), self.flow.background_of(space)) else { return };
        let radius = theme.corners * layout::Metrics::of(self.stage.size).zoom;
        list.frame(list.bounds.inset(-radius / 2.0), 1.5 * radius, radius / 2.0, background);
        list.frame(list.bounds, radius, 1.0, theme.color(Role::Line));
    }

    /// The colour that a control stands on.
    fn background_of(&self, index: usize) -> Rgba {
        let control = &self.stage.scene.controls[index];
        let in_flow = control.flows.then(|| self.flow.background_of(control.span)).flatten();
        in_flow.or_else(|| self.spaces.get(self.stage.space_of(index))?.background_color()).unwrap_or(Rgba::WHITE)
    }

    fn draw_controls(&self, list: &mut List, group: ControlGroup, ui: &Ui) {
        self.controls_in(group).for_each(|index| self.draw_control(list, index, ui));
    }

    /// Adds a control to the list of its space or region.
    pub fn draw_control(&self, list: &mut List, index: usize, ui: &Ui) {
        let Self { stage, typesetter, language, .. } = *self;
        if let Some(face) = &self.faces[index] {
            ControlView { stage, typesetter, language, ui, index, face, background: self.background_of(index) }
                .draw(list);
        }
    }

    /// What lies at a pixel of the scene.
    pub fn target(&self, ui: &Ui, point: Vec2) -> Target {
        let stage = self.stage;
        let control_at = |index: usize| {
            let face = self.faces[index].as_ref()?;
            let rect = layout::control_box(stage, index);
            let is_hit = stage.controls[index].shown && rect.contains(point);
            is_hit.then(|| Target::Control(index, face.parts.at(point - rect.corner())))
        };
        if let Some(key) = self.keypad(ui).and_then(|keypad| keypad.key_at(point)) {
            return Target::Key(key);
        }
        if ui.shows_panel && stage.regions.panel.contains(point) {
            return self.controls_in(ControlGroup::Panel).find_map(control_at).unwrap_or(Target::Panel);
        }
        if !Rect::sized(stage.size).contains(point) || stage.regions.edges.iter().any(|edge| edge.contains(point)) {
            return self.controls_in(ControlGroup::Edges).rev().find_map(control_at).unwrap_or_default();
        }
        if let Some(index) = (0..stage.strip.len()).find(|index| self.strip_box(*index).contains(point)) {
            return Target::Strip(index);
        }
        if ui.finger_scale.is_none() && layout::scrollbar(stage).is_some_and(|[track, _]| track.contains(point)) {
            return Target::Scrollbar;
        }
        let Some(space) = stage.space_at(point) else {
            return Target::Nothing;
        };
        if let Some(control) = self.controls_in(ControlGroup::Space(space)).rev().find_map(control_at) {
            return control;
        }
        let in_space = point - stage.spaces[space].rect.corner();
        let handles = self.spaces[space].handles.iter().rev();
        let pointed = handles.filter(|handle| stage.controls[handle.control].active && handle.contains(in_space));
        // The topmost is taken, unless it is cramped: only the points beneath can make its figure large again.
        match pointed.min_by_key(|handle| stage.controls[handle.control].is_cramped()) {
            Some(handle) => Target::Handle(handle.control),
            None => Target::Space(space),
        }
    }
}
