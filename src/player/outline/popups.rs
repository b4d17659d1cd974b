//! The item of the menu or the dialog that is open.

use escena_lang::primitives::Rect;
use escena_lang::syntax::markup::plain_label;

use super::controls::ControlOutline;
use super::item::{Item, Role, Thing};
use crate::paint::Typesetter;
use crate::paint::popups::{Choices, Dialog};
use crate::parts::menus::OpenMenu;
use crate::parts::popups::{PopupPart, Popups};
use crate::words::Label;

/// How many lines of a list are given on each side of the first one in sight.
const MOST_LINES: usize = 200;

pub fn item(popups: &Popups, controls: &ControlOutline) -> Option<Item> {
    let (typesetter, bounds) = (&controls.painter.typesetter, Rect::sized(controls.stage.size));
    match popups.menu() {
        Some(open) => Some(menu(open, open.shown().rect(typesetter, bounds), controls)),
        None => popups.dialog().map(|open| dialog(open, typesetter, bounds)),
    }
}

/// The lines of a list that is shown in `rect`. Those that are scrolled out of sight have no height.
fn lines(choices: &Choices, rect: Rect, role: Role) -> Vec<Item> {
    let lines = choices.lines.iter().enumerate().skip(choices.first.saturating_sub(MOST_LINES)).take(2 * MOST_LINES);
    let items = lines.map(|(index, line)| Item {
        is_disabled: !line.is_active,
        is_on: (role == Role::Option).then_some(choices.chosen == Some(index)),
        ..Item::new(Thing::Popup(PopupPart::Line(index)), role, plain_label(&line.text), choices.line_box(rect, index))
    });
    items.collect()
}

fn menu(open: &OpenMenu, rect: Rect, controls: &ControlOutline) -> Item {
    let choices = &open.shown().choices;
    let (role, line_role, name) = match open.control() {
        Some(control) => (Role::ListBox, Role::Option, controls.name(control)),
        None => (Role::Menu, Role::MenuItem, Label::Menu.words(controls.language)),
    };
    let mut children = lines(choices, rect, line_role);
    let chosen = choices.chosen.map(|line| Thing::Popup(PopupPart::Line(line)));
    for line in &mut children {
        line.is_focused = Some(line.id.thing) == chosen;
    }
    Item { children, is_focused: chosen.is_none(), ..Item::new(Thing::Popup(PopupPart::Whole), role, name, rect) }
}

fn dialog(dialog: &Dialog, typesetter: &Typesetter, bounds: Rect) -> Item {
    let parts = dialog.parts(typesetter, bounds);
    let item = |part, role, name: &str, rect| Item::new(Thing::Popup(part), role, plain_label(name), rect);
    // Enter in the field presses the first button, so the two are one stop.
    let is_in_field = dialog.editor.is_some() && dialog.default == 0;

    let mut children = vec![item(PopupPart::Text, Role::Text, &dialog.text, parts.text_box)];
    if let Some(field) = parts.field {
        let field = item(PopupPart::Field, Role::TextBox, &dialog.text, field.rect);
        children.push(Item { is_focused: is_in_field, ..field.with_text(String::new(), dialog.editor.as_ref()) });
    }
    if !dialog.choices.lines.is_empty() {
        let list = item(PopupPart::List, Role::ListBox, &dialog.text, parts.choices);
        children.push(Item { children: lines(&dialog.choices, parts.choices, Role::Option), ..list });
    }
    for (index, (name, rect)) in dialog.buttons.iter().zip(&parts.buttons).enumerate() {
        let button = item(PopupPart::Button(index), Role::Button, name, *rect);
        children.push(Item { is_focused: index == dialog.default && !is_in_field, ..button });
    }
    Item { children, ..item(PopupPart::Whole, Role::Dialog, &dialog.text, parts.whole) }
}
