//! The pointer: what it is over, what a press takes hold of, and where moves and releases go.

use glam::{DVec2, Vec2};

use super::spaces::SpaceGrab;
use super::{Button, Cursor, Input, Live};
use crate::paint::{Focus, Held, Owner, Part, Target};
use crate::scene::Scene;
use crate::scene::command::Handlers;
use crate::scene::control::Widget;
use crate::scene::space::SpaceKind;
use crate::vm::Outcome;

#[derive(Clone, Copy, Debug)]
pub enum Grab {
    /// A button, an arrow, a checkbox, or a scrollbar away from its thumb.
    Part(usize, Part),
    /// With the offset from the pointer to the thumb's centre.
    Thumb(usize, Vec2),
    Text(Focus),
    /// With the offset from the pointer to the control.
    Handle(usize, DVec2),
    Space(SpaceGrab),
    Frame(usize),
}

#[derive(Clone, Debug, Default)]
pub struct Pointer {
    pub at: Vec2,
    /// With the button that made it.
    pub grab: Option<(Button, Grab)>,
    /// The space under it, and the graphic there, that were last told of a move.
    pub hovered: Option<(usize, Option<Owner>)>,
    /// When what is held acts again.
    pub repeat: Option<f64>,
    /// When a dragged graphic control may next cause a pass.
    pub quiet_until: f64,
    /// When a text was last pressed, to tell a double click.
    pub text_pressed: Option<f64>,
}

/// The graphics of a space that have handlers, in order.
fn owners(scene: &Scene, space: usize) -> Vec<Owner> {
    let owner = |handlers: Handlers, span, family: Option<crate::scene::graphic::Sweep>| {
        handlers.any().then(|| Owner { handlers, span, copy: family.map(|family| (family.var, 0.0)) })
    };
    match &scene.spaces[space].kind {
        SpaceKind::Plane(plane) => {
            plane.graphics.iter().filter_map(|own| owner(own.handlers, own.span, own.family)).collect()
        }
        SpaceKind::Space3d(room) => {
            room.solids.iter().filter_map(|own| owner(own.handlers, own.span, own.family)).collect()
        }
        SpaceKind::Frame(_) => Vec::new(),
    }
}

impl Pointer {
    pub fn held(&self) -> Held {
        match self.grab {
            Some((button, Grab::Space(grab))) => {
                Held { space: Some(grab.space), pointer: (button == Button::Left).then_some(grab.last), handle: None }
            }
            Some((_, Grab::Handle(index, _))) => Held { handle: Some(index), ..Held::default() },
            _ => Held::default(),
        }
    }

    /// For a new version of the scene with the same spaces and controls: a drag goes on with the new handlers.
    pub fn carried_over(&self, old: &Scene, new: &Scene) -> Self {
        let mut pointer = Self { hovered: None, ..self.clone() };
        if let Some((_, Grab::Space(grab))) = &mut pointer.grab {
            grab.owner = grab.owner.and_then(|held| {
                let own = *owners(new, grab.space)
                    .get(owners(old, grab.space).iter().position(|other| other.span == held.span)?)?;
                Some(Owner { copy: own.copy.zip(held.copy).map(|((var, _), (_, value))| (var, value)), ..own })
            });
        }
        pointer
    }
}

impl Live {
    fn look_under_pointer(&mut self) -> Target {
        self.ui.hover = self.painter.target(&self.stage, &self.ui, self.pointer.at);
        self.ui.hover
    }

    pub(super) fn pointer_moves(&mut self, point: Vec2) -> Outcome<()> {
        if std::mem::replace(&mut self.pointer.at, point) == point && self.pointer.grab.is_some() {
            return Ok(());
        }
        let target = self.look_under_pointer();
        match (self.pointer.grab, target) {
            (Some((_, Grab::Part(index, part))), _) if target != Target::Control(index, part) => {
                self.pointer.repeat = None
            }
            (Some((_, Grab::Part(..))), _) => {}
            (Some((_, Grab::Thumb(index, offset))), _) => self.drag_thumb(index, offset)?,
            (Some((_, Grab::Text(focus))), _) => self.place_caret(focus, true),
            (Some((_, Grab::Handle(index, offset))), _) => self.drag_handle(index, offset)?,
            (Some((button, Grab::Space(grab))), _) => self.drag_space(button, grab)?,
            (Some((_, Grab::Frame(index))), _) => drop(self.frame_input(index, &Input::Move(point))?),
            (None, Target::Space(index)) if self.frame_input(index, &Input::Move(point))? => self.hover(None)?,
            (None, Target::Space(index)) => self.hover(Some(index))?,
            (None, _) => self.hover(None)?,
        }
        Ok(())
    }

    pub(super) fn press(&mut self, button: Button) -> Outcome<()> {
        let held = self.pointer.grab.map(|(held, _)| held);
        let is_chord = held.is_some_and(|held| held != button && held != Button::Middle);
        if (is_chord || button == Button::Middle)
            && self.stage.scene.commands.iter().any(|command| command.name.is_some())
        {
            self.let_go()?;
            return self.show_commands();
        }
        if held.is_some() {
            return Ok(());
        }
        let target = self.look_under_pointer();
        let focus = match target {
            Target::Control(index, Part::Field) if self.stage.controls[index].active => Some(Focus::Control(index)),
            Target::Strip(index) if self.stage.scene.strip[index].editable => Some(Focus::Strip(index)),
            Target::Space(index) if self.frames[index].is_some() => Some(Focus::Frame(index)),
            _ => None,
        };
        let (scene, is_new) = (self.stage.scene.clone(), focus != self.ui.focus);
        self.set_focus(focus)?;
        if self.popup.is_some() {
            return Ok(());
        }
        let is_external = |index: usize| scene.controls[index].region == crate::scene::control::Region::External;
        self.ui.shows_panel &=
            target == Target::Panel || matches!(target, Target::Control(index, _) if is_external(index));
        let grab = match (target, focus) {
            (Target::Space(index), _) if self.frame_input(index, &Input::Move(self.pointer.at))? => {
                self.frame_input(index, &Input::Press(button))?;
                Some(Grab::Frame(index))
            }
            (Target::Space(index), _) => return self.press_space(index, button),
            (Target::Handle(index), _) if button != Button::Left => {
                return self.press_space(scene.controls[index].space, button);
            }
            _ if button != Button::Left => None,
            (Target::Handle(index), _) => return self.press_handle(index),
            (_, Some(focus)) => return self.press_text(focus, is_new),
            (Target::Control(index, part), _) if self.stage.controls[index].active => {
                return self.press_control(index, part);
            }
            _ => None,
        };
        self.pointer.grab = grab.map(|grab| (button, grab));
        Ok(())
    }

    pub(super) fn release(&mut self, button: Button) -> Outcome<()> {
        let Some((_, grab)) = self.pointer.grab.take_if(|(held, _)| *held == button) else { return Ok(()) };
        (self.ui.pressed, self.pointer.repeat) = (Target::Nothing, None);
        match grab {
            Grab::Part(index, part) if self.look_under_pointer() == Target::Control(index, part) => {
                self.click_control(index)
            }
            Grab::Handle(index, offset) => self.release_handle(index, offset),
            Grab::Space(grab) => self.release_space(button, grab),
            Grab::Frame(index) => self.frame_input(index, &Input::Release(button)).map(drop),
            Grab::Part(..) | Grab::Thumb(..) | Grab::Text(_) => Ok(()),
        }
    }

    /// Ends what the pointer holds, with no click, because the release will go to a pop-up.
    pub(super) fn let_go(&mut self) -> Outcome<()> {
        (self.ui.pressed, self.pointer.repeat) = (Target::Nothing, None);
        match self.pointer.grab.take() {
            Some((_, Grab::Space(grab))) if self.stage.scene.habits.popup_ends_drag_silently => {
                self.stage.vm.set(self.stage.scene.spaces[grab.space].vars.pressed, 0.0);
                Ok(())
            }
            Some((button, Grab::Space(mut grab))) => {
                (grab.has_moved, grab.is_cancelled) = (true, true);
                self.release_space(button, grab)
            }
            Some((_, Grab::Frame(index))) => {
                self.with_frame(index, |frame| frame.guarded(Self::let_go));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    pub(super) fn wheel(&mut self, notches: f64) -> Outcome<()> {
        match self.look_under_pointer() {
            Target::Space(index) if self.frame_input(index, &Input::Wheel(notches))? => {}
            Target::Space(index) => self.wheel_space(index, notches)?,
            Target::Handle(index) => self.wheel_space(self.stage.scene.controls[index].space, notches)?,
            Target::Control(index, _) if matches!(self.stage.scene.controls[index].widget, Widget::Area { .. }) => {
                self.scroll_area(index, -40.0 * notches as f32)
            }
            _ => {}
        }
        Ok(())
    }

    pub fn cursor(&self) -> Cursor {
        let is_active = |index: usize| self.stage.controls[index].active;
        match self.ui.hover {
            _ if self.popup.is_some() => Cursor::Arrow,
            Target::Control(index, Part::Field) if is_active(index) => Cursor::Text,
            Target::Strip(index) if self.stage.scene.strip[index].editable => Cursor::Text,
            Target::Control(index, part) if is_active(index) && part != Part::Label => Cursor::Hand,
            Target::Handle(_) => Cursor::Hand,
            Target::Space(index) => {
                let point = self.in_space(index);
                let page = self.framed(index);
                let answers = self.painter.link(index, point).is_some()
                    || self.painter.hit(index, point, Handlers::takes_buttons).is_some();
                page.map_or(if answers { Cursor::Hand } else { Cursor::Arrow }, |page| page.cursor())
            }
            _ => Cursor::Arrow,
        }
    }
}
