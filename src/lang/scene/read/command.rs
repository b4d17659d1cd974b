//! Reads keys with their menu lines, and dialogs.

use super::reader::Reader;
use super::text::template;
use crate::diagnostic::{Hint, Message};
use crate::scene::code::Method;
use crate::scene::entries::command::{Command, Dialog};
use crate::scene::entries::keystroke::{Keystroke, key_meant, listed_names};
use crate::syntax::Snippet;

/// Reads a `K_` entry.
pub fn read_command(reader: &mut Reader) -> Option<Command> {
    let keys = keystrokes(reader);
    let Some(run) = reader.statements("do") else {
        reader.lacks("do", "K_01 key=n name=\"New game\" do=\"deal()\"");
        return None;
    };
    Some(Command {
        screen: reader.draft.place.screen,
        repeats: reader.optional_flag("repeat").unwrap_or(true),
        keys,
        name: template(reader, "name"),
        active_if: if reader.draft.place.inner_screen.is_some() {
            let condition = reader.tree("active-if");
            reader.on_inner_screen(condition).map(|tree| reader.add(tree))
        } else {
            reader.formula("active-if")
        },
        run,
    })
}

fn keystrokes(reader: &mut Reader) -> Vec<Keystroke> {
    let Some(list) = reader.text("key") else { return Vec::new() };
    listed_names(&list).into_iter().filter_map(|name| keystroke(reader, &list.part(name))).collect()
}

fn keystroke(reader: &mut Reader, name: &Snippet) -> Option<Keystroke> {
    let Some(keystroke) = Keystroke::parse(name) else {
        let hint = key_meant(name).unwrap_or(Hint::Write { example: "w  Enter  ArrowLeft  Ctrl+z" });
        reader.fault(name.span(), Message::UnknownKey { key: name.to_string() }, hint);
        return None;
    };
    if keystroke.is_reserved() {
        let hint = Hint::OneOf { choices: "F4, F6, F7, F8, F9, F12".into() };
        reader.warn(name.span(), Message::ReservedKey { key: name.to_string() }, hint);
    }
    Some(keystroke)
}

/// Reads a `D_` entry, which will be the scene's dialog number `index`.
pub fn read_dialog(reader: &mut Reader, index: usize) -> Option<Dialog> {
    let id = reader.identifier("id");
    let text = template(reader, "text");
    let (Some(id), Some(text)) = (&id, text) else {
        let lacking = if id.is_none() { "id" } else { "text" };
        reader.lacks(lacking, "D_01 id=rename text=\"Your name?\" value=name do=\"name = dialog.text\"");
        return None;
    };
    reader.add_method(id, "show", Method::ShowDialog(index));
    Some(Dialog {
        text,
        value: reader.formula_or_words("value"),
        options: reader.formula("options"),
        run: reader.statements("do"),
    })
}
