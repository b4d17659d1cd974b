//! The text and selection of an `<input>` or a `<textarea>`. The browser counts UTF-16 units, and the core bytes.

use escena_player::paint::editing::Editor;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement};

/// The properties used here are the same in both kinds of element.
fn as_input(element: &HtmlElement) -> &HtmlInputElement {
    element.unchecked_ref()
}

pub fn read(element: &HtmlElement) -> Editor {
    let input = as_input(element);
    let text = input.value();
    let [start, end] = [input.selection_start(), input.selection_end()]
        .map(|units| byte_offset(&text, units.ok().flatten().unwrap_or(0)));
    let is_backward = input.selection_direction().ok().flatten().as_deref() == Some("backward");
    if is_backward { Editor::with_selection(&text, end, start) } else { Editor::with_selection(&text, start, end) }
}

/// Sets the text if it differs. Setting even the same text would end a composition or a dictation.
pub fn write_text(element: &HtmlElement, text: &str) {
    if as_input(element).value() != text {
        as_input(element).set_value(text);
    }
}

pub fn write_selection(element: &HtmlElement, editor: &Editor) {
    if read(element) != *editor {
        let selection = editor.selection();
        let [start, end] = [selection.start, selection.end].map(|at| editor.text[..at].encode_utf16().count() as u32);
        let direction = if editor.caret < selection.end { "backward" } else { "forward" };
        _ = as_input(element).set_selection_range_with_direction(start, end, direction);
    }
}

fn byte_offset(text: &str, units: u32) -> usize {
    let mut passed = 0;
    for (offset, character) in text.char_indices() {
        if passed >= units as usize {
            return offset;
        }
        passed += character.len_utf16();
    }
    text.len()
}
