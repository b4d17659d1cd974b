//! What keys do to a text that is being edited.

use escena_lang::scene::keystroke::{Key, Keystroke};
use glam::vec2;
use unicode_segmentation::UnicodeSegmentation;

use super::host::Host;
use crate::paint::editing::{Editor, TextBox};

/// No more than this many edits can be undone.
const MOST_UNDOS: usize = 100;

/// The earlier texts of a field, and those that have been undone.
#[derive(Clone, Debug, Default)]
pub struct History {
    past: Vec<Editor>,
    future: Vec<Editor>,
    /// Where the caret was left by the last edit, if that only added to a word.
    typed_to: Option<usize>,
}

impl History {
    /// Notes an edit. The letters of one word are undone together.
    pub fn note(&mut self, before: Editor, after: &Editor) {
        if before.text == after.text {
            return;
        }
        let adds_to_word = after.text.len() > before.text.len() && !after.text[..after.caret].ends_with([' ', '\n']);
        let goes_on = adds_to_word && self.typed_to == Some(before.caret);
        self.typed_to = adds_to_word.then_some(after.caret);
        self.future.clear();
        if !goes_on {
            self.past.drain(..self.past.len().saturating_sub(MOST_UNDOS - 1));
            self.past.push(before);
        }
    }

    /// Undoes on Ctrl+Z, and redoes on Ctrl+Y or Ctrl+Shift+Z. Returns whether the key was one of those.
    pub fn obey(&mut self, stroke: Keystroke, editor: &mut Editor) -> bool {
        let (from, to) = match stroke.key.in_lower_case() {
            Key::Character('z') if stroke.control && !stroke.shift => (&mut self.past, &mut self.future),
            Key::Character('z' | 'y') if stroke.control => (&mut self.future, &mut self.past),
            _ => return false,
        };
        to.extend(from.pop().map(|other| std::mem::replace(editor, other)));
        self.typed_to = None;
        true
    }
}

/// Applies a key to the text that a box shows.
pub fn edit(editor: &mut Editor, stroke: Keystroke, text_box: &TextBox, host: &dyn Host) {
    match stroke.key {
        Key::Character(letter) if stroke.control => match letter.to_ascii_lowercase() {
            'a' => editor.select_all(),
            'c' => copy(editor, host),
            'x' => {
                copy(editor, host);
                editor.insert("");
            }
            'v' => paste(editor, text_box, host),
            _ => {}
        },
        Key::Backspace | Key::Delete => {
            if editor.selection().is_empty() {
                editor.select_to(if stroke.key == Key::Delete {
                    after(editor, stroke)
                } else {
                    before(editor, stroke)
                });
            }
            editor.insert("");
        }
        Key::Enter if text_box.is_area() => editor.insert("\n"),
        _ => match (stroke.character(), destination(editor, stroke, text_box)) {
            (Some(character), _) => editor.insert(&character.to_string().replace('\n', " ")),
            (None, Some(offset)) if stroke.shift => editor.select_to(offset),
            (None, Some(offset)) => editor.place_caret(offset),
            (None, None) => {}
        },
    }
}

fn copy(editor: &Editor, host: &dyn Host) {
    if !editor.selection().is_empty() {
        host.copy(&editor.text[editor.selection()]);
    }
}

fn paste(editor: &mut Editor, text_box: &TextBox, host: &dyn Host) {
    match host.paste() {
        Some(text) if text_box.is_area() => editor.insert(&text),
        Some(text) => editor.insert(&text.trim().replace("\r\n", " ").replace('\n', " ")),
        None => {}
    }
}

/// The offset one character before the caret, or with Ctrl one word.
fn before(editor: &Editor, stroke: Keystroke) -> usize {
    let text = &editor.text[..editor.caret];
    if stroke.control {
        text.trim_end().trim_end_matches(|character: char| !character.is_whitespace()).len()
    } else {
        text.grapheme_indices(true).next_back().map_or(0, |(start, _)| start)
    }
}

/// The offset one character after the caret, or with Ctrl one word.
fn after(editor: &Editor, stroke: Keystroke) -> usize {
    if stroke.control {
        let rest = editor.text[editor.caret..].trim_start_matches(|character: char| !character.is_whitespace());
        editor.text.len() - rest.trim_start().len()
    } else {
        editor.caret + editor.text[editor.caret..].graphemes(true).next().map_or(0, str::len)
    }
}

/// The offset to which a key moves the caret. `None` if the key does not move it.
fn destination(editor: &Editor, stroke: Keystroke, text_box: &TextBox) -> Option<usize> {
    let selection = editor.selection();
    let leaves_selection = !selection.is_empty() && !stroke.shift && !stroke.control;
    let line = || text_box.lines(&editor.text).into_iter().rfind(|line| line.start <= editor.caret).unwrap_or_default();
    let lines_down =
        |lines: f32| text_box.offset_at(editor, text_box.caret_at(editor) + vec2(0.0, (lines + 0.5) * text_box.size));
    Some(match stroke.key {
        Key::ArrowLeft if leaves_selection => selection.start,
        Key::ArrowRight if leaves_selection => selection.end,
        Key::ArrowLeft => before(editor, stroke),
        Key::ArrowRight => after(editor, stroke),
        Key::ArrowUp if text_box.is_area() => lines_down(-1.0),
        Key::ArrowDown if text_box.is_area() => lines_down(1.0),
        Key::Home if stroke.control => 0,
        Key::Home => line().start,
        Key::End if stroke.control => editor.text.len(),
        Key::End => line().end,
        _ => return None,
    })
}
