//! The element that stands for one item of an outline.

use escena_player::outline::{Item, Role};
use web_sys::HtmlElement;

use super::field;
use crate::dom;

/// This overrides what a page's CSS would do to the element. An iPhone zooms in on a field whose font is under 16
/// pixels.
const STYLE: &str = "display:block;position:absolute;box-sizing:border-box;margin:0;border:0;padding:0;min-width:0;\
                     min-height:0;overflow:hidden;font-size:16px;cursor:inherit;";
/// This lets a finger that explores the screen find the element, whose events bubble up to the scene's box.
const USABLE: &str = "pointer-events:auto;";
const FIELD: &str = "pointer-events:auto;touch-action:none;-webkit-user-select:text;user-select:text;";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tag {
    Div,
    Input,
    TextArea,
}

pub fn tag_of(item: &Item) -> Tag {
    match item.role {
        Role::TextArea => Tag::TextArea,
        _ if item.is_field => Tag::Input,
        _ => Tag::Div,
    }
}

pub fn create(item: &Item) -> HtmlElement {
    let (tag, style) = match tag_of(item) {
        Tag::Input => ("input", FIELD),
        Tag::TextArea => ("textarea", FIELD),
        Tag::Div if can_have_focus(item.role) => ("div", USABLE),
        Tag::Div => ("div", ""),
    };
    let element: HtmlElement = dom::create(tag, &format!("{STYLE}{style}"));
    if tag_of(item) != Tag::Div {
        // Turn off the browser's corrections, since the spelling of an answer is the pupil's.
        for (name, value) in
            [("autocomplete", "off"), ("autocapitalize", "off"), ("autocorrect", "off"), ("spellcheck", "false")]
        {
            _ = element.set_attribute(name, value);
        }
    }
    element
}

fn can_have_focus(role: Role) -> bool {
    !matches!(role, Role::Group | Role::Text | Role::Img | Role::Dialog | Role::Alert | Role::Status)
}

fn aria_role(role: Role) -> Option<&'static str> {
    Some(match role {
        Role::Text | Role::TextBox | Role::TextArea => return None,
        Role::Group => "group",
        Role::Link => "link",
        Role::Img => "img",
        Role::Button => "button",
        Role::Checkbox => "checkbox",
        Role::Radio => "radio",
        Role::Slider => "slider",
        Role::SpinButton => "spinbutton",
        Role::ComboBox => "combobox",
        Role::Menu => "menu",
        Role::MenuItem => "menuitem",
        Role::ListBox => "listbox",
        Role::Option => "option",
        Role::Dialog => "dialog",
        Role::Alert => "alert",
        Role::Status => "status",
    })
}

/// Whether an element of this role is named by its content, and not by a label.
fn is_named_by_content(role: Role) -> bool {
    matches!(role, Role::Text | Role::Link | Role::Button | Role::MenuItem | Role::Option | Role::Alert | Role::Status)
}

fn content(item: &Item) -> Option<&str> {
    match item.role {
        Role::ComboBox => item.value.as_deref(),
        role => is_named_by_content(role).then_some(&item.name),
    }
}

/// Every attribute that an item can have, always in the same order. `list_id` is the id of the scene's open list.
fn attributes(item: &Item, list_id: &str) -> [(&'static str, Option<String>); 15] {
    let only_if = |holds: bool, value: &str| holds.then(|| value.to_owned());
    let finite = |number: Option<f64>| number.filter(|number| number.is_finite()).map(|number| number.to_string());
    let state = match item.role {
        Role::Checkbox | Role::Radio => "aria-checked",
        Role::Option => "aria-selected",
        Role::ComboBox => "aria-expanded",
        _ => "aria-pressed",
    };
    [
        ("role", aria_role(item.role).map(str::to_owned)),
        ("aria-label", only_if(!is_named_by_content(item.role) && !item.name.is_empty(), &item.name)),
        ("tabindex", only_if(can_have_focus(item.role), if item.is_stop { "0" } else { "-1" })),
        (state, item.is_on.map(|is_on| is_on.to_string())),
        ("aria-disabled", only_if(item.is_disabled, "true")),
        ("aria-valuenow", item.number.map(|number| finite(Some(number.value)).unwrap_or("0".into()))),
        ("aria-valuemin", finite(item.number.map(|number| number.min))),
        ("aria-valuemax", finite(item.number.map(|number| number.max))),
        ("aria-valuetext", item.number.and(item.value.clone())),
        ("aria-modal", only_if(item.role == Role::Dialog, "true")),
        ("aria-controls", only_if(item.role == Role::ComboBox && item.is_on == Some(true), list_id)),
        ("id", only_if(item.role == Role::ListBox && item.id.frames.is_empty(), list_id)),
        ("readonly", only_if(item.is_field && item.is_read_only, "")),
        ("inputmode", only_if(item.has_keypad, "none")),
        ("enterkeyhint", only_if(tag_of(item) == Tag::Input, "done")),
    ]
}

/// Makes an element stand for `item`, which has the same role and tag as the one that it stood for `before`.
pub fn update(element: &HtmlElement, before: Option<&Item>, item: &Item, list_id: &str) {
    let old = before.map(|before| attributes(before, list_id));
    for (index, (name, value)) in attributes(item, list_id).into_iter().enumerate() {
        if old.as_ref().and_then(|old| old[index].1.as_ref()) != value.as_ref() {
            _ = match value {
                Some(value) => element.set_attribute(name, &value),
                None => element.remove_attribute(name),
            };
        }
    }
    if item.is_field {
        field::write_text(element, item.value.as_deref().unwrap_or_default());
    } else if before.and_then(content) != content(item) {
        element.set_text_content(content(item));
    }
}
