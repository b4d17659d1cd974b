//! The focus: what takes the keys, and the text that is being typed there.

use escena_lang::scene::control::{Region, Widget};
use escena_lang::scene::keystroke::Keystroke;
use escena_vm::Outcome;
use glam::Vec2;

use crate::host::Host;
use crate::paint::editing::{Editor, TextBox};
use crate::paint::{Focus, Painter};
use crate::stage::Stage;
use crate::stage::fields::{commit_field, field_text, set_area_text};
use crate::typing;

#[derive(Clone, Debug, Default)]
pub struct FocusState {
    current: Option<Focus>,
    /// The text being edited, if what has the focus is a field or a text area.
    editor: Option<Editor>,
    history: typing::History,
    /// The text of the field's variable as of the last `follow`. The editor differs from this once the user has typed.
    shown_text: String,
    /// Whether the panel of external controls is open.
    shows_panel: bool,
    /// Whether a keypad shows its letters.
    shows_letters: bool,
    /// The control whose `focus()` has been called, until the pass that follows has shown it.
    requested: Option<usize>,
}

/// The text that something shows, if it can be typed in.
fn text_of(focus: Focus, stage: &Stage, painter: &Painter) -> Option<String> {
    match focus {
        Focus::Control(index) => painter.text_box(stage, focus).map(|_| field_text(stage, index)),
        Focus::Strip(index) => Some(stage.strip[index].clone()),
        Focus::Frame(_) | Focus::Graphic(_) => None,
    }
}

/// Scrolls a text area down by some pixels, as far as its text goes.
pub fn scroll_area(stage: &mut Stage, painter: &Painter, control: usize, pixels: f32) {
    let area = painter.text_box(stage, Focus::Control(control));
    let overflow = area.map_or(0.0, |area| area.overflow(&field_text(stage, control)));
    let scroll = &mut stage.controls[control].scroll;
    *scroll = (*scroll + pixels).min(overflow).max(0.0);
}

impl FocusState {
    pub fn current(&self) -> Option<Focus> {
        self.current
    }

    pub fn editor(&self) -> Option<&Editor> {
        self.editor.as_ref()
    }

    /// The control that has the focus, if it is a text area.
    pub fn area(&self, stage: &Stage) -> Option<usize> {
        let Some(Focus::Control(index)) = self.current else { return None };
        matches!(stage.scene.controls[index].widget, Widget::Area { .. }).then_some(index)
    }

    /// Whether the user has typed something that the field's variable does not have yet.
    pub fn is_edited(&self) -> bool {
        self.editor.as_ref().is_some_and(|editor| editor.text != self.shown_text)
    }

    pub fn shows_panel(&self) -> bool {
        self.shows_panel
    }

    pub fn set_shows_panel(&mut self, is_shown: bool) {
        self.shows_panel = is_shown;
    }

    pub fn shows_letters(&self) -> bool {
        self.shows_letters
    }

    pub fn set_shows_letters(&mut self, is_shown: bool) {
        self.shows_letters = is_shown;
    }

    /// Gives something the focus, with all its text selected. What was typed and not committed is lost.
    pub fn move_to(&mut self, focus: Option<Focus>, stage: &Stage, painter: &Painter) {
        let text = focus.and_then(|focus| text_of(focus, stage, painter));
        self.current = focus;
        self.shows_letters = false;
        self.shown_text = text.clone().unwrap_or_default();
        self.editor = text.map(Editor::new);
        self.history = typing::History::default();
    }

    pub fn ask_for(&mut self, control: usize) {
        self.requested = Some(control);
    }

    /// Carries out `focus()`, if that control can be used. A field that is left keeps what was typed, and runs no action.
    pub fn grant_request(&mut self, stage: &mut Stage, painter: &Painter) -> Outcome<()> {
        let Some(requested) = self.requested.take() else { return Ok(()) };
        // Each screen may have a control of that id.
        let controls = &stage.scene.controls;
        let can_have_it = |index: &usize| {
            controls[*index].var == controls[requested].var
                && stage.offers_control(*index)
                && stage.controls[*index].active
        };
        let Some(index) = (0..controls.len()).find(can_have_it) else { return Ok(()) };
        let wanted = Some(Focus::Control(index));
        if self.current == wanted && self.is_edited() {
            return Ok(());
        }
        if let (Some(Focus::Control(left)), Some(editor)) = (self.current, &self.editor)
            && self.is_edited()
            && self.area(stage).is_none()
        {
            commit_field(stage, left, &editor.text)?;
        }
        self.shows_panel = stage.scene.controls[index].region == Region::External;
        self.move_to(wanted, stage, painter);
        Ok(())
    }

    pub fn clear(&mut self) {
        self.current = None;
        self.editor = None;
    }

    /// Keeps the field in step with its variable, and takes the focus from a control that has gone.
    pub fn follow(&mut self, stage: &Stage, painter: &Painter) {
        if let Some(Focus::Control(index)) = self.current
            && !(stage.controls[index].shown && stage.controls[index].active)
        {
            self.clear();
        }
        if let Some(Focus::Graphic(graphic)) = self.current
            && painter.find(stage, graphic).is_none()
        {
            self.clear();
        }
        let Some(text) = self.current.and_then(|focus| text_of(focus, stage, painter)) else { return };
        if text == self.shown_text {
            return;
        }
        if self.editor.as_ref().is_none_or(|editor| editor.text != text) {
            self.editor = Some(Editor::with_caret_at_end(text.clone()));
            self.history = typing::History::default();
        }
        self.shown_text = text;
    }

    /// Returns what was typed, to be committed. `follow` then replaces it with the variable's new text.
    pub fn submit(&mut self) -> Option<String> {
        self.shown_text = self.editor.as_ref()?.text.clone();
        Some(self.shown_text.clone())
    }

    pub fn select_all(&mut self) {
        if let Some(editor) = &mut self.editor {
            editor.select_all();
        }
    }

    /// Puts the caret at a point of the scene, with nothing selected.
    pub fn place_caret(&mut self, field: Focus, point: Vec2, stage: &Stage, painter: &Painter) {
        if let (Some(editor), Some(text_box)) = (&mut self.editor, painter.text_box(stage, field)) {
            editor.place_caret(text_box.offset_at(editor, point));
        }
    }

    /// Selects from where the caret was placed to a point of the scene.
    pub fn select_to(&mut self, field: Focus, point: Vec2, stage: &Stage, painter: &Painter) {
        if let (Some(editor), Some(text_box)) = (&mut self.editor, painter.text_box(stage, field)) {
            editor.select_to(text_box.offset_at(editor, point));
        }
    }

    pub fn type_key(&mut self, stroke: Keystroke, stage: &mut Stage, painter: &Painter, host: &dyn Host) {
        self.edit(stage, painter, |editor, text_box, history| {
            if !history.obey(stroke, editor) {
                let before = editor.clone();
                typing::edit(editor, stroke, text_box, host);
                history.note(before, editor);
            }
        });
    }

    /// Takes the text and the selection from a platform that does the editing itself.
    pub fn replace_text(&mut self, new: &Editor, stage: &mut Stage, painter: &Painter) {
        self.edit(stage, painter, |editor, text_box, history| {
            let before = std::mem::replace(editor, if text_box.is_area() { new.clone() } else { new.on_one_line() });
            history.note(before, editor);
        });
    }

    /// Edits the text. A text area's variable follows at once, with no pass, and its answer cannot be changed.
    fn edit(
        &mut self,
        stage: &mut Stage,
        painter: &Painter,
        change: impl FnOnce(&mut Editor, &TextBox, &mut typing::History),
    ) {
        let area = self.area(stage);
        let text_box = self.current.and_then(|focus| painter.text_box(stage, focus));
        let (Some(editor), Some(text_box)) = (&mut self.editor, text_box) else { return };
        if area.is_some_and(|index| stage.controls[index].shows_answer) {
            return;
        }
        change(editor, &text_box, &mut self.history);
        if let Some(index) = area {
            let out_of_sight = text_box.caret_overshoot(editor);
            set_area_text(stage, index, &editor.text);
            scroll_area(stage, painter, index, out_of_sight);
        }
    }

    /// `insertAtCursor`. In a text area that does not have the focus, the text goes at the end.
    pub fn insert_in_area(&mut self, control: usize, text: &str, stage: &mut Stage) {
        match &mut self.editor {
            Some(editor) if self.current == Some(Focus::Control(control)) => {
                editor.insert(text);
                set_area_text(stage, control, &editor.text);
            }
            _ => {
                let whole = field_text(stage, control) + text;
                set_area_text(stage, control, &whole);
            }
        }
    }
}
