//! The messages by which pages call one another. The format is DescartesJS's, so either player may be at each end.

use escena_player::Call;
use escena_vm::{Data, Text, limits};
use js_sys::{Array, Object, Reflect};
use wasm_bindgen::JsValue;
use web_sys::Window;

use super::dom;

fn object(kind: &str, fields: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new();
    _ = Reflect::set(&object, &"type".into(), &kind.into());
    for (name, value) in fields {
        _ = Reflect::set(&object, &(*name).into(), value);
    }
    object.into()
}

pub fn to_script(data: &Data) -> JsValue {
    match data {
        Data::Number(number) => (*number).into(),
        Data::Text(text) => text.plain.as_str().into(),
        Data::List(items) => items.iter().map(to_script).collect::<Array>().into(),
    }
}

/// The value of a `set`. DescartesJS tells a matrix from a vector, and knows their sizes, by properties of the array.
fn value_to_set(data: &Data) -> JsValue {
    let value = to_script(data);
    let Data::List(items) = data else { return value };
    let properties: Vec<(&str, JsValue)> = match items.first() {
        Some(Data::List(column)) => {
            vec![("type", "matrix".into()), ("rows", column.len().into()), ("cols", items.len().into())]
        }
        _ => vec![("_size_", items.len().into())],
    };
    for (name, property) in properties {
        _ = Reflect::set(&value, &name.into(), &property);
    }
    value
}

/// An array may hold itself, so what is past `room` cells or `depth` levels is left out.
fn from_script(value: &JsValue, is_trusted: bool, room: &mut usize, depth: usize) -> Data {
    if let Some(text) = value.as_string() {
        return Data::Text(if is_trusted { text.into() } else { Text::typed(&text) });
    }
    if !Array::is_array(value) {
        return Data::Number(value.as_f64().or(value.as_bool().map(f64::from)).unwrap_or(0.0));
    }
    let items: &Array = wasm_bindgen::JsCast::unchecked_ref(value);
    let count = if depth == 0 { 0 } else { (items.length() as usize).min(*room) };
    *room -= count;
    Data::List(items.iter().take(count).map(|item| from_script(&item, is_trusted, room, depth - 1)).collect())
}

/// The arguments that a script of the scene's own page gives.
pub fn arguments_of(array: &Array) -> Vec<Data> {
    array.iter().map(|value| from_script(&value, true, &mut { limits::CELLS }, limits::NESTED_VECTORS)).collect()
}

pub fn of_call(call: &Call) -> JsValue {
    match call {
        Call::Set { name, value } => object("set", &[("name", (**name).into()), ("value", value_to_set(value))]),
        Call::Exec { function, arguments } => {
            let texts: Vec<_> = arguments.iter().map(|argument| argument.text().plain).collect();
            let value = if texts.is_empty() { JsValue::UNDEFINED } else { texts.join(",").into() };
            object("exec", &[("name", (**function).into()), ("value", value)])
        }
        Call::Update => object("update", &[]),
    }
}

/// The call that a message makes, if it is one. Unless `is_trusted`, its texts count as typed.
pub fn to_call(message: &JsValue, is_trusted: bool) -> Option<Call> {
    let kind = dom::property(message, "type").as_string()?;
    let name = || Some(Data::from(&*dom::property(message, "name").as_string()?));
    let value = dom::property(message, "value");
    let data = || from_script(&value, is_trusted, &mut { limits::CELLS }, limits::NESTED_VECTORS);
    match &*kind {
        "set" => Some(Call::set(&[name()?, data()])),
        "exec" if value.is_undefined() || value.is_null() => Some(Call::exec(&[name()?])),
        "exec" => Some(Call::exec(&[name()?, data()])),
        "update" => Some(Call::Update),
        _ => None,
    }
}

/// The window of the page round this one, if there is one.
pub fn parent() -> Option<Window> {
    dom::window().parent().ok()?.filter(|parent| *parent != dom::window())
}

/// Posts a message to any origin, since a lesson may be framed by any site, and a page from a disk has no origin.
pub fn tell(window: &Window, message: &JsValue) {
    _ = window.post_message(message, "*");
}

pub fn tell_parent(message: &JsValue) {
    if let Some(parent) = parent() {
        tell(&parent, message);
    }
}

/// Tells the page round this one that a scene of this size has started.
pub fn announce(size: glam::Vec2) {
    let address = JsValue::from(dom::window().location().href().unwrap_or_default());
    tell_parent(&object(
        "reportSize",
        &[("href", address.clone()), ("width", size.x.into()), ("height", size.y.into())],
    ));
    tell_parent(&object("ready", &[("value", address)]));
}
