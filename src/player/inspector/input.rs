//! What the pointer, a finger and the keys do in the inspector.

use escena_lang::primitives::Rect;
use escena_lang::scene::keystroke::{Key, Keystroke};
use glam::Vec2;

use super::sheet::{field_box, zoom_of};
use super::{Field, Inspector, PanelPart};
use crate::input::{Button, Cursor, Input, Touch, TouchPhase};
use crate::paint::editing::Editor;
use crate::typing;

const PIXELS_PER_NOTCH: f32 = 60.0;
/// A finger that moves further than this is scrolling, and presses nothing.
const TAP_REACH: f32 = 8.0;

/// What the inspector has done with an input.
pub enum Response {
    ForTheScene,
    Taken,
    /// The pointer has left the scene for the panel.
    PointerCame,
    Pressed(PanelPart),
    /// This line is to be run.
    Entered(String),
}

#[derive(Default)]
pub struct PanelPointer {
    /// In the scene's pixels.
    pub at: Option<Vec2>,
    /// How many held buttons were pressed in the scene. While there are any, the pointer's inputs go to the scene.
    held_in_scene: usize,
    /// The left button is held after a press in a field.
    is_selecting: bool,
    /// The finger that is down on the panel, and where it came down.
    finger: Option<(u64, Vec2)>,
}

/// The lines that have been entered, which the arrow keys bring back.
#[derive(Default)]
pub struct History {
    lines: Vec<String>,
    /// How many entries back in the history the field's line is.
    back: usize,
}

impl Inspector {
    /// Whether a point of the scene's pixels is on the panel.
    pub fn holds(&self, point: Vec2) -> bool {
        self.place.contains(point)
    }

    fn has_pointer(&self) -> bool {
        self.pointer.held_in_scene == 0 && self.pointer.at.is_some_and(|at| self.holds(at))
    }

    /// The parts under the pointer, from the top.
    fn parts_pointed_at(&self) -> impl Iterator<Item = PanelPart> {
        let at = self.pointer.at.filter(|_| self.has_pointer());
        self.cells.iter().rev().filter(move |cell| at.is_some_and(|at| cell.rect.contains(at))).map(|cell| cell.part)
    }

    pub(super) fn hovered(&self) -> Option<PanelPart> {
        self.parts_pointed_at().next()
    }

    /// The pointer's shape, if it is over the panel.
    pub fn cursor(&self) -> Option<Cursor> {
        self.has_pointer().then(|| match self.hovered() {
            Some(PanelPart::Field(_)) => Cursor::Text,
            Some(PanelPart::Tab(_) | PanelPart::Close | PanelPart::Pause | PanelPart::Step | PanelPart::Value(_)) => {
                Cursor::Hand
            }
            _ => Cursor::Arrow,
        })
    }

    /// Handles F12 going down or coming up. Holding it toggles the panel only once.
    pub fn take_own_key(&mut self, is_down: bool) {
        if !std::mem::replace(&mut self.is_key_down, is_down) && is_down {
            self.toggle();
        }
    }

    /// `place` is the panel's box in the scene's pixels.
    pub fn input(&mut self, input: Input, place: Rect) -> Response {
        self.place = if self.is_open { place } else { Rect::default() };
        let had_pointer = self.has_pointer();
        match input {
            Input::Move(point) => {
                self.pointer.at = Some(point);
                if self.pointer.is_selecting {
                    self.move_caret(Editor::select_to);
                }
                match (had_pointer, self.has_pointer()) {
                    (_, false) => Response::ForTheScene,
                    (false, true) => Response::PointerCame,
                    (true, true) => Response::Taken,
                }
            }
            Input::Press(Button::Left) if had_pointer => {
                self.pointer.is_selecting = matches!(self.hovered(), Some(PanelPart::Field(_)));
                self.hovered().map_or(Response::Taken, Response::Pressed)
            }
            Input::Press(_) if !had_pointer => {
                self.pointer.held_in_scene += 1;
                self.focus = None;
                Response::ForTheScene
            }
            Input::Release(_) if self.pointer.held_in_scene > 0 || !self.is_open => {
                self.pointer.held_in_scene = self.pointer.held_in_scene.saturating_sub(1);
                Response::ForTheScene
            }
            Input::Press(_) | Input::Release(_) => {
                self.pointer.is_selecting = false;
                Response::Taken
            }
            Input::Wheel(notches) if had_pointer => {
                self.scroll(-notches as f32 * PIXELS_PER_NOTCH);
                Response::Taken
            }
            Input::Touch(touch) => self.touch(touch),
            Input::Key(stroke) if stroke.shortcut().is_none() => match self.focus {
                Some(field) => self.key(field, stroke),
                None => Response::ForTheScene,
            },
            // A scene that follows its window keeps its size while the inspector is open.
            Input::Resize(_) if self.is_open => Response::Taken,
            _ => Response::ForTheScene,
        }
    }

    fn touch(&mut self, Touch { finger, phase, at }: Touch) -> Response {
        let before = self.pointer.at.replace(at).unwrap_or(at);
        if phase == TouchPhase::Start && self.holds(at) {
            self.pointer.finger = Some((finger, at));
        }
        let Some((_, start)) = self.pointer.finger.filter(|(own, _)| *own == finger) else {
            self.focus = None;
            return Response::ForTheScene;
        };
        match phase {
            TouchPhase::Start => {}
            TouchPhase::Move => self.scroll((before.y - at.y) / zoom_of(self.place)),
            TouchPhase::End | TouchPhase::Cancel => self.pointer.finger = None,
        }
        let is_tap = phase == TouchPhase::End && at.distance(start) < TAP_REACH;
        self.hovered().filter(|_| is_tap).map_or(Response::Taken, Response::Pressed)
    }

    /// Scrolls what is under the pointer. Drawing then clamps the scroll to its limits.
    fn scroll(&mut self, downward: f32) {
        if self.parts_pointed_at().any(|part| part == PanelPart::Journal) {
            self.journal_scroll -= downward;
        } else {
            self.rows_scroll += downward;
        }
    }

    /// Handles a click on a part of the panel. For `PanelPart::Step` the caller must also step the animation.
    pub fn press(&mut self, part: PanelPart) {
        self.focus = None;
        match part {
            PanelPart::Tab(tab) => {
                self.tab = tab;
                self.rows_scroll = 0.0;
            }
            PanelPart::Close => self.toggle(),
            PanelPart::Field(field) => {
                self.focus = Some(field);
                self.move_caret(Editor::place_caret);
            }
            PanelPart::Pause => self.world.is_paused.update(|is_paused| !is_paused),
            PanelPart::Step => self.world.is_paused.set(true),
            PanelPart::Value(name) => {
                if !self.opened.remove(&name) {
                    self.opened.insert(name);
                }
            }
            PanelPart::Entry(_) | PanelPart::Rows | PanelPart::Journal | PanelPart::Words(_) => {}
        }
    }

    fn box_of(&self, field: Field) -> Rect {
        self.cells.iter().find(|cell| cell.part == PanelPart::Field(field)).map(|cell| cell.rect).unwrap_or_default()
    }

    /// Takes the caret to the pointer.
    fn move_caret(&mut self, how: fn(&mut Editor, usize)) {
        let (Some(field), Some(at)) = (self.focus, self.pointer.at) else { return };
        let text_box = field_box(&self.world.typesetter, self.box_of(field), zoom_of(self.place));
        let editor = &mut self.editors[field as usize];
        how(editor, text_box.offset_at(editor, at));
    }

    fn key(&mut self, field: Field, stroke: Keystroke) -> Response {
        let text_box = field_box(&self.world.typesetter, self.box_of(field), zoom_of(self.place));
        let (editor, history) = (&mut self.editors[field as usize], &mut self.history);
        match (stroke.key, field) {
            (Key::Escape, _) => self.focus = None,
            (Key::Tab | Key::Enter, Field::Filter) => self.focus = Some(Field::Line),
            (Key::Tab, Field::Line) => self.focus = Some(Field::Filter),
            (Key::Enter, Field::Line) if !editor.text.trim().is_empty() => {
                let line = std::mem::take(editor).text;
                history.lines.retain(|earlier| *earlier != line);
                history.lines.push(line.clone());
                history.back = 0;
                self.journal_scroll = 0.0;
                return Response::Entered(line);
            }
            (Key::ArrowUp | Key::ArrowDown, Field::Line) => {
                let further = if stroke.key == Key::ArrowUp { 1 } else { -1 };
                history.back = history.back.saturating_add_signed(further).min(history.lines.len());
                let line = history.lines.get(history.lines.len() - history.back).cloned();
                *editor = Editor::with_caret_at_end(line.unwrap_or_default());
            }
            _ => typing::edit(editor, stroke, &text_box, &*self.world.outside),
        }
        Response::Taken
    }
}
