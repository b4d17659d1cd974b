//! The items of a scene's controls and of its editable strip, in the order of Tab.

use escena_lang::algebra;
use escena_lang::primitives::Rect;
use escena_lang::scene::control::{Handle, Region, Widget};
use escena_lang::syntax::{latex, markup};

use super::item::{Bounded, Item, Role, Thing};
use crate::live::Live;
use crate::paint::{Focus, advice};
use crate::stage::fields::{field_text, number_text, sent_back};
use crate::stage::{Format, layout, words};
use crate::words::Label;

pub fn items(live: &Live) -> Vec<Item> {
    let stage = &live.stage;
    let keypad = live.painter.keypad(stage, &live.ui());
    let mut items = Vec::new();
    for index in (0..stage.controls.len()).filter(|index| stage.offers_control(*index)) {
        let control = control(live, index);
        let companion = companion(live, index, &control);
        items.push(Item { has_keypad: control.is_focused && keypad.is_some(), ..control });
        items.extend(companion);
    }
    items.extend((0..stage.strip.len()).filter_map(|index| strip_field(live, index)));
    for (index, key) in keypad.iter().flat_map(|keypad| &keypad.keys).enumerate() {
        items.push(Item::new(Thing::Key(index), Role::Button, key.name(live.world.language), key.rect));
    }
    items
}

/// What it is called: by its `spoken` name or its label, or else by its id, or else by its number.
pub fn name(live: &Live, index: usize) -> String {
    let id = &live.stage.scene.controls[index].key.id;
    let name = live.painter.control_name(&live.stage, index).unwrap_or_else(|| id.to_string());
    if name.is_empty() { Label::UnnamedControl { number: index + 1 }.words(live.world.language) } else { name }
}

/// A control of the closed panel has no box on the screen, and must not stand in the way of what has.
fn on_screen(live: &Live, index: usize, rect: Rect) -> Rect {
    let is_put_away = live.stage.scene.controls[index].region == Region::External && !live.focus.shows_panel();
    if is_put_away { Rect { w: 1.0, h: 1.0, ..rect } } else { rect }
}

fn control(live: &Live, index: usize) -> Item {
    let stage = &live.stage;
    let state = &stage.controls[index];
    let focus = Focus::Control(index);
    let is_focused = live.focus.current() == Some(focus);
    let field = live.painter.text_box(stage, focus).map(|field| field.rect);
    let whole = layout::control_box(stage, index);
    let main = live.painter.main_part(index).moved(whole.corner());
    let item = |role, rect| Item {
        is_disabled: !state.active,
        is_stop: state.active,
        is_focused,
        ..Item::new(Thing::Control(index), role, name(live, index), on_screen(live, index, rect))
    };
    let typed_in = |role| {
        let editor = live.focus.editor().filter(|_| is_focused);
        item(role, field.unwrap_or(whole)).with_text(field_text(stage, index), editor)
    };
    let [min, max] = state.limits;
    let number = Some(Bounded { value: state.number, min, max });
    let numeric =
        |role, rect| Item { number, value: Some(number_text(stage, index, state.number)), ..item(role, rect) };

    match &stage.scene.controls[index].widget {
        Widget::Button(_) => item(Role::Button, whole),
        Widget::Checkbox { group, .. } => {
            let role = if group.is_some() { Role::Radio } else { Role::Checkbox };
            Item { is_on: Some(state.number != 0.0), ..item(role, main) }
        }
        Widget::Spinner { .. } if field.is_some() => Item { number, ..typed_in(Role::SpinButton) },
        Widget::Spinner { .. } => numeric(Role::SpinButton, whole),
        Widget::Bar { .. } => numeric(Role::Slider, main),
        Widget::Field { .. } => typed_in(Role::TextBox),
        Widget::Area { .. } => Item { is_read_only: !state.active || state.shows_answer, ..typed_in(Role::TextArea) },
        Widget::Menu { .. } => Item {
            value: live.painter.chosen_option(index).map(markup::plain_label),
            is_on: Some(live.popups.menu().and_then(|menu| menu.control()) == Some(index)),
            ..item(Role::ComboBox, main)
        },
        Widget::Media(media) => Item { is_on: Some(stage.vm.get(media.playing) > 0.0), ..item(Role::Button, whole) },
        Widget::Handle(handle) => graphic_control(live, index, handle, item(Role::Slider, whole)),
    }
}

/// A point is given as a slider, since that is the role whose value the arrow keys change.
fn graphic_control(live: &Live, index: usize, handle: &Handle, item: Item) -> Item {
    let stage = &live.stage;
    let space = stage.scene.controls[index].space;
    let area = live.painter.handles(space).iter().find(|area| area.control == index);
    let rect = area.map(|area| area.rect).unwrap_or_default().moved(stage.spaces[space].rect.corner());
    let [x, y] = handle.position.map(|var| stage.vm.get(var));
    let view = layout::view(stage, space);
    let number = Bounded { value: x, min: view.units(glam::DVec2::ZERO).x.min(x), max: view.units(view.size).x.max(x) };
    let [x, y] = [x, y].map(|coordinate| words::number(stage, coordinate, Format::BRIEF));
    Item { value: Some(format!("x = {x}, y = {y}")), number: Some(number), rect, ..item }
}

/// The second item of a control that has two things to use or to read. Tab does not stop at it.
fn companion(live: &Live, index: usize, control: &Item) -> Option<Item> {
    let stage = &live.stage;
    let item = |thing, role, name, rect| Item {
        is_disabled: control.is_disabled,
        ..Item::new(thing, role, name, on_screen(live, index, rect))
    };
    match stage.scene.controls[index].widget {
        Widget::Bar { .. } | Widget::Menu { .. } => {
            let field = live.painter.text_box(stage, Focus::Control(index))?;
            let editor = live.focus.editor().filter(|_| control.is_focused);
            let item = item(Thing::Field(index), Role::TextBox, control.name.clone(), field.rect);
            Some(item.with_text(field_text(stage, index), editor))
        }
        Widget::Field { ref math, .. } => {
            let text = control.value.as_deref()?;
            let reading = match sent_back(stage, index).filter(|_| text == field_text(stage, index)) {
                Some(doubt) => Err(doubt.clone()),
                None if math.is_some() => algebra::read(text, &stage.controls[index].judged.question.notation),
                None => return None,
            };
            let words = match reading {
                Ok(statement) => latex::linear(&algebra::latex(&statement, stage.has_decimal_comma())),
                Err(doubt) => advice(doubt, stage.has_decimal_comma())?.words(live.world.language),
            };
            let line_below = Rect { y: control.rect.bottom(), h: 1.0, ..control.rect };
            Some(Item::new(Thing::Reading(index), Role::Status, words, line_below))
        }
        Widget::Area { answer: Some(_), .. } => {
            let rect = live.painter.main_part(index).moved(layout::control_box(stage, index).corner());
            let item = item(Thing::Answer(index), Role::Button, Label::ShowAnswer.words(live.world.language), rect);
            Some(Item { is_on: Some(stage.controls[index].shows_answer), ..item })
        }
        _ => None,
    }
}

fn strip_field(live: &Live, index: usize) -> Option<Item> {
    let focus = Focus::Strip(index);
    let rect = live.painter.text_box(&live.stage, focus)?.rect;
    let text = live.stage.strip[index].clone();
    if !live.stage.scene.strip[index].editable {
        return Some(Item::new(Thing::Strip(index), Role::Text, text, rect));
    }
    let name = Label::Expression { number: index + 1 }.words(live.world.language);
    let is_focused = live.focus.current() == Some(focus);
    let item = Item { is_stop: true, is_focused, ..Item::new(Thing::Strip(index), Role::TextBox, name, rect) };
    Some(item.with_text(text, live.focus.editor().filter(|_| is_focused)))
}
