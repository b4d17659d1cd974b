//! Operating controls: buttons, spinners, bars, menus, checkboxes and sounds.

use glam::Vec2;

use super::animation::FRAME;
use super::host::SoundCommand;
use super::pointer::Grab;
use super::{Button, Live};
use crate::paint::{Part, Target};
use crate::scene::command::Action;
use crate::scene::control::Widget;
use crate::vm::{Data, Outcome};

impl Live {
    /// What follows a change that the user has made to a control's variable.
    pub(super) fn operated(&mut self, index: usize) -> Outcome<()> {
        let scene = self.stage.scene.clone();
        let action = &scene.controls[index].action;
        self.stage.refresh_controls()?;
        action.iter().try_for_each(|action| self.act(action))?;
        if self.wants_restart {
            self.restart();
        }
        self.stage.refresh_controls()?;
        // A page runs no pass after `animate`, but its controls are still redrawn.
        if matches!(action, Some(Action::Animate)) && scene.habits.animate_skips_pass {
            return self.painter.update_faces(&mut self.stage);
        }
        self.pass()?;
        self.stage.refresh_controls()
    }

    pub(super) fn fire_button(&mut self, index: usize) -> Outcome<()> {
        let scene = self.stage.scene.clone();
        let control = &scene.controls[index];
        match control.value.map_or(Ok(Data::Number(0.0)), |unit| self.stage.vm.data(unit))? {
            _ if control.key.id.is_empty() => {}
            Data::Text(text) => self.stage.vm.set_text(control.var, text),
            other => self.stage.vm.set(control.var, other.number()),
        }
        self.operated(index)
    }

    pub(super) fn press_control(&mut self, index: usize, part: Part) -> Outcome<()> {
        let scene = self.stage.scene.clone();
        let (control, state) = (&scene.controls[index], &self.stage.controls[index]);
        let at = self.pointer.at - self.stage.control_box(index).corner();
        (self.pointer.grab, self.ui.pressed) =
            (Some((Button::Left, Grab::Part(index, part))), Target::Control(index, part));
        let first_repeat = match (&control.widget, self.painter.track(&self.stage, index)) {
            _ if part == Part::Label => return Ok(()),
            (Widget::Bar { is_slider, .. }, Some(track)) => {
                let thumb = track.thumb_at(state.number, state.limits);
                if *is_slider || thumb.contains(at) {
                    self.pointer.grab = Some((
                        Button::Left,
                        Grab::Thumb(index, if *is_slider { Vec2::ZERO } else { thumb.center() - at }),
                    ));
                    return if *is_slider { self.drag_thumb(index, Vec2::ZERO) } else { Ok(()) };
                }
                350.0
            }
            (Widget::Spinner { .. }, _) => 200.0,
            (Widget::Button(_), _) => {
                self.activate(None);
                if !matches!(control.action, Some(Action::Calculate(_))) {
                    return Ok(());
                }
                1000.0
            }
            _ => return Ok(()),
        };
        self.repeat()?;
        self.pointer.repeat = self.pointer.repeat.map(|_| self.now + first_repeat);
        Ok(())
    }

    /// Acts once for what is held, and sets when it acts again.
    pub(super) fn repeat(&mut self) -> Outcome<()> {
        self.pointer.repeat = None;
        let (index, part) = match self.pointer.grab {
            Some((_, Grab::Part(index, part))) => (index, part),
            Some((_, Grab::Handle(index, offset))) => return self.drag_handle(index, offset),
            _ => return Ok(()),
        };
        let (state, at) = (&self.stage.controls[index], self.pointer.at - self.stage.control_box(index).corner());
        if !state.shown || !state.active {
            return Ok(());
        }
        match self.painter.track(&self.stage, index) {
            Some(track) => {
                let (thumb, [min, max]) = (track.thumb_at(state.number, state.limits), state.limits);
                let sign = (track.share_at(at) - track.share_at(thumb.center())).signum();
                self.pointer.repeat = (!thumb.contains(at)).then_some(self.now + 30.0);
                let step = if track.is_on_end(at) { self.step_of(index) } else { (max - min) / 10.0 };
                if thumb.contains(at) { Ok(()) } else { self.set_bar(index, state.number + sign * step) }
            }
            None if part == Part::Main => {
                self.pointer.repeat = Some(self.now + 100.0);
                self.fire_button(index)
            }
            None => {
                self.pointer.repeat = Some(self.now + FRAME);
                self.step_control(index, if part == Part::Plus { 1.0 } else { -1.0 })
            }
        }
    }

    fn step_of(&self, index: usize) -> f64 {
        let state = &self.stage.controls[index];
        match self.stage.scene.controls[index].widget {
            Widget::Bar { is_slider: false, .. } if state.decimals == 0.0 => 1.0,
            Widget::Bar { is_slider: false, .. } => (state.limits[1] - state.limits[0]) / 100.0,
            _ => state.step,
        }
    }

    /// One step up or down, of a spinner, a bar or a menu.
    pub(super) fn step_control(&mut self, index: usize, sign: f64) -> Outcome<()> {
        let (control, state) = (&self.stage.scene.controls[index], &self.stage.controls[index]);
        let value = self.stage.vm.get(control.var) + sign * self.step_of(index);
        match control.widget {
            Widget::Bar { .. } => self.set_bar(index, value),
            Widget::Menu { .. } => self.choose_option(index, state.chosen.saturating_add_signed(-sign as isize)),
            Widget::Spinner { .. } => {
                self.stage.vm.set(control.var, value);
                self.operated(index)
            }
            _ => Ok(()),
        }
    }

    /// Nothing happens unless the value changes.
    fn set_bar(&mut self, index: usize, value: f64) -> Outcome<()> {
        let state = &self.stage.controls[index];
        let value = value.max(state.limits[0]).min(state.limits[1]);
        if (value - state.number).abs() < 1e-12 {
            return Ok(());
        }
        self.stage.vm.set(self.stage.scene.controls[index].var, value);
        self.operated(index)
    }

    pub(super) fn drag_thumb(&mut self, index: usize, offset: Vec2) -> Outcome<()> {
        let Some(track) = self.painter.track(&self.stage, index) else { return Ok(()) };
        let share = track.share_at(self.pointer.at - self.stage.control_box(index).corner() + offset).clamp(0.0, 1.0);
        let ([min, max], step) = (self.stage.controls[index].limits, self.step_of(index));
        // A scene file's slider takes the nearest step, so that it goes where it is put.
        let steps = share * (max - min) / step + if self.stage.scene.habits.sliders_round_down { 1e-9 } else { 0.5 };
        self.set_bar(index, min + steps.floor() * step)
    }

    pub(super) fn choose_option(&mut self, index: usize, option: usize) -> Outcome<()> {
        if option == self.stage.controls[index].chosen || option >= self.stage.option_values(index).len() {
            return Ok(());
        }
        self.stage.choose(index, option);
        self.operated(index)
    }

    /// The button has gone down and come up on a control's main part.
    pub(super) fn click_control(&mut self, index: usize) -> Outcome<()> {
        let scene = self.stage.scene.clone();
        let control = &scene.controls[index];
        match &control.widget {
            _ if self.ui.hover == Target::Control(index, Part::Label) => Ok(()),
            Widget::Button(_) if matches!(control.action, Some(Action::Calculate(_))) => Ok(()),
            _ => self.use_control(index),
        }
    }

    /// What a click does, and Enter or Space too.
    pub(super) fn use_control(&mut self, index: usize) -> Outcome<()> {
        let scene = self.stage.scene.clone();
        let control = &scene.controls[index];
        match &control.widget {
            Widget::Button(_) => self.fire_button(index),
            Widget::Menu { .. } => self.show_options(index),
            Widget::Checkbox { group, .. } => {
                let others = scene.controls.iter().filter(|other| {
                    group.is_some() && matches!(other.widget, Widget::Checkbox { group: own, .. } if own == *group)
                });
                others.for_each(|other| self.stage.vm.set(other.var, 0.0));
                self.stage.vm.set(control.var, f64::from(self.stage.vm.get(control.var) == 0.0));
                self.operated(index)
            }
            Widget::Area { .. } => {
                let state = &mut self.stage.controls[index];
                (state.shows_answer, state.scroll) = (!state.shows_answer, 0.0);
                Ok(())
            }
            Widget::Media(media) => {
                self.publish_sounds();
                if self.stage.vm.get(media.playing) > 0.0 {
                    self.command_media(index, SoundCommand::Pause);
                    return Ok(());
                }
                self.play_media(index)
            }
            _ => Ok(()),
        }
    }
}
