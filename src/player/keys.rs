//! The keyboard: the focus, typing in fields, and the keys that a scene names.

use glam::dvec2;

use super::pointer::Grab;
use super::{Button, Input, Live};
use crate::paint::Focus;
use crate::paint::editing::Editor;
use crate::scene::control::{Region, Widget};
use crate::scene::keystroke::Keystroke;
use crate::scene::settings::Published;
use crate::vm::Outcome;

/// Two presses within this many milliseconds select a field's text.
const DOUBLE_CLICK: f64 = 400.0;

impl Live {
    fn text_of(&self, focus: Focus) -> Option<String> {
        match focus {
            Focus::Control(index) => self.painter.text_box(&self.stage, focus).map(|_| self.stage.field_text(index)),
            Focus::Strip(index) => Some(self.stage.strip[index].clone()),
            Focus::Frame(_) => None,
        }
    }

    fn area_in_focus(&self) -> Option<usize> {
        let Some(Focus::Control(index)) = self.ui.focus else { return None };
        matches!(self.stage.scene.controls[index].widget, Widget::Area { .. }).then_some(index)
    }

    /// Keeps the field that has the focus in step with its variable, and takes the focus from a control that has gone.
    pub(super) fn follow_field(&mut self) {
        if let Some(Focus::Control(index)) = self.ui.focus
            && !(self.stage.controls[index].shown && self.stage.controls[index].active)
        {
            (self.ui.focus, self.ui.editor) = (None, None);
        }
        let Some(text) = self.ui.focus.and_then(|focus| self.text_of(focus)).filter(|text| *text != self.field_text)
        else {
            return;
        };
        if self.ui.editor.as_ref().is_none_or(|editor| editor.text != text) {
            self.ui.editor = Some(Editor { caret: text.len(), anchor: text.len(), text: text.clone() });
        }
        self.field_text = text;
    }

    fn is_edited(&self) -> bool {
        self.ui.editor.as_ref().is_some_and(|editor| editor.text != self.field_text)
    }

    /// In a page, a field that loses the focus commits even if nothing was typed.
    pub(super) fn set_focus(&mut self, focus: Option<Focus>) -> Outcome<()> {
        if focus == self.ui.focus {
            return Ok(());
        }
        let is_edited =
            self.is_edited() || (self.ui.editor.is_some() && self.stage.scene.habits.leaving_a_field_commits);
        let committed = if is_edited && self.area_in_focus().is_none() { self.commit() } else { Ok(()) };
        self.ui.focus = focus;
        self.ui.editor = focus.and_then(|focus| self.text_of(focus)).map(Editor::new);
        self.field_text = self.ui.editor.as_ref().map(|editor| editor.text.clone()).unwrap_or_default();
        committed
    }

    fn commit(&mut self) -> Outcome<()> {
        let (Some(focus), Some(typed)) = (self.ui.focus, self.ui.editor.as_ref().map(|editor| editor.text.clone()))
        else {
            return Ok(());
        };
        // Whatever the variable makes of it then replaces what was typed.
        self.field_text = typed.clone();
        match focus {
            Focus::Control(index) => self.stage.commit(index, &typed).and_then(|()| self.operated(index))?,
            Focus::Strip(index) => self.stage.edit_strip(index, &typed).and_then(|()| self.pass())?,
            Focus::Frame(_) => {}
        }
        self.follow_field();
        Ok(())
    }

    pub(super) fn press_text(&mut self, focus: Focus, is_new: bool) -> Outcome<()> {
        let is_double = self
            .pointer
            .text_pressed
            .replace(self.now)
            .is_some_and(|before| (1.0..DOUBLE_CLICK).contains(&(self.now - before)));
        // In a scene file the first click selects a number, so that typing does not add to its `0.00`.
        let widget =
            if let Focus::Control(index) = focus { Some(&self.stage.scene.controls[index].widget) } else { None };
        let is_number = matches!(widget, Some(Widget::Field { only_text: false, .. } | Widget::Spinner { .. }));
        if is_double || (is_new && is_number && !self.stage.scene.habits.first_click_places_caret) {
            self.ui.editor = self.ui.editor.take().map(|editor| Editor::new(editor.text));
        } else {
            self.place_caret(focus, false);
            self.pointer.grab = Some((Button::Left, Grab::Text(focus)));
        }
        match focus {
            Focus::Control(index) if matches!(self.stage.scene.controls[index].widget, Widget::Field { .. }) => {
                self.activate(Some(index));
                self.pass()
            }
            _ => Ok(()),
        }
    }

    pub(super) fn place_caret(&mut self, focus: Focus, selects: bool) {
        if let (Some(editor), Some(text_box)) = (&mut self.ui.editor, self.painter.text_box(&self.stage, focus)) {
            editor.caret = text_box.offset_at(editor, self.pointer.at);
            editor.anchor = if selects { editor.anchor } else { editor.caret };
        }
    }

    pub(super) fn scroll_area(&mut self, index: usize, pixels: f32) {
        let overflow = self
            .painter
            .text_box(&self.stage, Focus::Control(index))
            .map_or(0.0, |area| area.overflow(&self.stage.field_text(index)));
        let scroll = &mut self.stage.controls[index].scroll;
        *scroll = (*scroll + pixels).min(overflow).max(0.0);
    }

    /// Moves the focus to the next control that can be used, or after the last to none.
    fn tab(&mut self, is_backward: bool) -> Outcome<()> {
        let (scene, stage) = (self.stage.scene.clone(), &self.stage);
        let is_usable = |index: &usize| {
            let (control, state) = (&scene.controls[*index], &stage.controls[*index]);
            state.shown && state.active && (control.region != Region::Interior || stage.spaces[control.space].shown)
        };
        let fields = (0..scene.strip.len()).filter(|index| scene.strip[*index].editable).map(Focus::Strip);
        let has_place = |index: &usize| scene.settings.has_panel || scene.controls[*index].region != Region::External;
        let stops: Vec<_> = (0..scene.controls.len())
            .filter(is_usable)
            .filter(has_place)
            .map(Focus::Control)
            .chain(fields)
            .chain(
                (0..self.frames.len())
                    .filter(|index| stage.spaces[*index].shown && self.framed(*index).is_some_and(Self::has_stops))
                    .map(Focus::Frame),
            )
            .map(Some)
            .chain([None])
            .collect();
        let place = stops.iter().position(|stop| *stop == self.ui.focus).unwrap_or(stops.len() - 1);
        let next = stops[(place + if is_backward { stops.len() - 1 } else { 1 }) % stops.len()];
        self.ui.shows_panel =
            matches!(next, Some(Focus::Control(index)) if scene.controls[index].region == Region::External);
        self.set_focus(next)?;
        let Some(Focus::Frame(index)) = next else { return Ok(()) };
        self.with_frame(index, |frame| {
            frame.guarded(|frame| frame.set_focus(None).and_then(|()| frame.tab(is_backward)))
        });
        self.hear_frames()
    }

    /// Whether Tab may find something in it.
    fn has_stops(&self) -> bool {
        let has_framed = (0..self.frames.len()).any(|index| self.framed(index).is_some_and(Self::has_stops));
        !self.stage.scene.controls.is_empty() || !self.stage.scene.strip.is_empty() || has_framed
    }

    /// Tells whether what has the focus took the key.
    fn focused_key(&mut self, focus: Focus, key: &Keystroke) -> Outcome<bool> {
        let (scene, name) = (self.stage.scene.clone(), key.name.as_str());
        let direction = [
            ("ArrowRight", (1.0, 0.0)),
            ("ArrowLeft", (-1.0, 0.0)),
            ("ArrowUp", (0.0, 1.0)),
            ("ArrowDown", (0.0, -1.0)),
        ]
        .into_iter()
        .find(|(own, _)| *own == name);
        let (direction, area, is_typing) =
            (direction.map(|(_, (x, y))| dvec2(x, y)), self.area_in_focus(), self.ui.editor.is_some());
        match (focus, direction) {
            (Focus::Frame(index), _) => {
                let is_taken = self.frame_input(index, &Input::Key(key.clone()))?;
                let is_past_end = |frame: &Self| frame.ui.focus.is_none() && frame.popup.is_none();
                if name != "Tab" || !self.framed(index).is_none_or(is_past_end) {
                    return Ok(is_taken);
                }
                self.tab(key.shift)?;
            }
            _ if name == "Tab" => self.tab(key.shift)?,
            _ if name == "Escape" => (self.ui.focus, self.ui.editor, self.ui.shows_panel) = (None, None, false),
            (Focus::Control(index), Some(direction)) if matches!(scene.controls[index].widget, Widget::Handle(_)) => {
                self.nudge_handle(index, 4.0 * direction)?
            }
            (Focus::Control(index), Some(direction))
                if scene.controls[index].widget.range().is_some()
                    && (direction.y != 0.0
                        || !is_typing
                        || self.painter.track(&self.stage, index).is_some_and(|_| !self.is_edited())) =>
            {
                self.step_control(index, direction.element_sum())?;
            }
            _ if name == "Enter" && is_typing && area.is_none() => self.commit()?,
            _ if is_typing => self.type_key(focus, key, area),
            (Focus::Control(index), _) if matches!(name, "Enter" | "Space") => self.use_control(index)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// A text area's variable follows its text at once, with no pass. Its answer cannot be changed.
    fn type_key(&mut self, focus: Focus, key: &Keystroke, area: Option<usize>) {
        let (Some(editor), Some(text_box)) = (&mut self.ui.editor, self.painter.text_box(&self.stage, focus)) else {
            return;
        };
        if area.is_some_and(|index| self.stage.controls[index].shows_answer) {
            return;
        }
        editor.edit(key, &text_box, &*self.world.host);
        if let Some(index) = area {
            let (top, inside) = (text_box.caret_at(editor).y, text_box.rect.inset(4.0));
            let pixels = (top - inside.y).min(0.0) + (top + text_box.size - inside.bottom()).max(0.0);
            self.stage.set_area_text(index, &editor.text);
            self.scroll_area(index, pixels);
        }
    }

    pub(super) fn key(&mut self, key: &Keystroke) -> Outcome<()> {
        if self.ui.focus.map_or(Ok(false), |focus| self.focused_key(focus, key))? {
            return Ok(());
        }
        let scene = self.stage.scene.clone();
        for command in scene.commands.iter().filter(|command| command.keys.iter().any(|own| own.matches(key))) {
            if self.stage.vm.holds(command.active_if)? {
                self.stage.publish_text(Published::Key, &key.spelled(&key.name));
                return self.run_then_pass(command.run);
            }
        }
        match (key.name.as_str(), scene.settings.on_key) {
            ("Tab", _) if self.has_stops() => self.tab(key.shift),
            ("F10" | "ContextMenu", _) => self.show_commands(),
            ("Escape", _) if std::mem::take(&mut self.ui.shows_panel) => Ok(()),
            (_, Some(handler)) => {
                self.stage.publish_text(Published::Key, &key.spelled(&key.name));
                self.run_then_pass(handler)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn run_then_pass(&mut self, unit: crate::scene::Unit) -> Outcome<()> {
        self.stage.vm.run(unit)?;
        self.perform_effects()?;
        self.pass()
    }
}
