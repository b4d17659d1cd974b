//! The items of a scene's controls and of its editable strip, in the order of Tab.

use escena_lang::algebra;
use escena_lang::diagnostic::Language;
use escena_lang::primitives::Rect;
use escena_lang::scene::control::{Handle, Region, Widget};
use escena_lang::syntax::{latex, markup};

use super::item::{Bounded, Item, Role, Thing};
use crate::paint::{Focus, Painter, Ui, advice};
use crate::stage::fields::{field_text, number_text, sent_back};
use crate::stage::{Format, Stage, layout, words};
use crate::words::Label;

/// What the items of controls are made from.
pub struct ControlOutline<'a> {
    pub stage: &'a Stage,
    pub painter: &'a Painter,
    pub ui: &'a Ui,
    /// The control whose list of options is open.
    pub open_menu: Option<usize>,
    pub language: Language,
}

impl ControlOutline<'_> {
    pub fn items(&self) -> Vec<Item> {
        let stage = self.stage;
        let keypad = self.painter.keypad(stage, self.ui);
        let mut items = Vec::new();
        for index in (0..stage.controls.len()).filter(|index| stage.offers_control(*index)) {
            let control = self.control(index);
            let companion = self.companion(index, &control);
            items.push(Item { has_keypad: control.is_focused && keypad.is_some(), ..control });
            items.extend(companion);
        }
        items.extend((0..stage.strip.len()).filter_map(|index| self.strip_field(index)));
        for (index, key) in keypad.iter().flat_map(|keypad| &keypad.keys).enumerate() {
            items.push(Item::new(Thing::Key(index), Role::Button, key.name(self.language), key.rect));
        }
        items
    }

    /// A control's name: its `spoken` name or its label, or else its id, or else its number.
    pub fn name(&self, index: usize) -> String {
        let id = &self.stage.scene.controls[index].key.id;
        let name = self.painter.control_name(self.stage, index).unwrap_or_else(|| id.to_string());
        if name.is_empty() { Label::UnnamedControl { number: index + 1 }.words(self.language) } else { name }
    }

    /// The box to report for a control. One in the closed panel is reduced to a pixel, so that it covers no visible
    /// item.
    fn on_screen(&self, index: usize, rect: Rect) -> Rect {
        let is_put_away = self.stage.scene.controls[index].region == Region::External && !self.ui.shows_panel;
        if is_put_away { Rect { w: 1.0, h: 1.0, ..rect } } else { rect }
    }

    fn control(&self, index: usize) -> Item {
        let stage = self.stage;
        let state = &stage.controls[index];
        let focus = Focus::Control(index);
        let is_focused = self.ui.focus == Some(focus);
        let field = self.painter.text_box(stage, focus).map(|field| field.rect);
        let whole = layout::control_box(stage, index);
        let main = self.painter.main_part(index).moved(whole.corner());
        let item = |role, rect| Item {
            is_disabled: !state.active,
            is_stop: state.active,
            is_focused,
            ..Item::new(Thing::Control(index), role, self.name(index), self.on_screen(index, rect))
        };
        let typed_in = |role| {
            let editor = self.ui.editor.as_ref().filter(|_| is_focused);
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
            Widget::Area { .. } => {
                Item { is_read_only: !state.active || state.shows_answer, ..typed_in(Role::TextArea) }
            }
            Widget::Menu { .. } => Item {
                value: self.painter.chosen_option(index).map(markup::plain_label),
                is_on: Some(self.open_menu == Some(index)),
                ..item(Role::ComboBox, main)
            },
            Widget::Media(media) => {
                Item { is_on: Some(stage.vm.get(media.playing) > 0.0), ..item(Role::Button, whole) }
            }
            Widget::Handle(handle) => self.graphic_control(index, handle, item(Role::Slider, whole)),
        }
    }

    /// A point is given as a slider, since that is the role whose value the arrow keys change.
    fn graphic_control(&self, index: usize, handle: &Handle, item: Item) -> Item {
        let stage = self.stage;
        let space = stage.space_of(index);
        let area = self.painter.handles(space).iter().find(|area| area.control == index);
        let rect = area.map(|area| area.rect).unwrap_or_default().moved(stage.spaces[space].rect.corner());
        let [x, y] = handle.position.map(|var| stage.vm.get(var));
        let view = layout::view(stage, space);
        let number =
            Bounded { value: x, min: view.units(glam::DVec2::ZERO).x.min(x), max: view.units(view.size).x.max(x) };
        let [x, y] = [x, y].map(|coordinate| words::number(stage, coordinate, Format::BRIEF));
        Item { value: Some(format!("x = {x}, y = {y}")), number: Some(number), rect, ..item }
    }

    /// The second item of a control that has two things to use or to read. Tab does not stop at it.
    fn companion(&self, index: usize, control: &Item) -> Option<Item> {
        let stage = self.stage;
        let item = |thing, role, name, rect| Item {
            is_disabled: control.is_disabled,
            ..Item::new(thing, role, name, self.on_screen(index, rect))
        };
        match stage.scene.controls[index].widget {
            Widget::Bar { .. } | Widget::Menu { .. } => {
                let field = self.painter.text_box(stage, Focus::Control(index))?;
                let editor = self.ui.editor.as_ref().filter(|_| control.is_focused);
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
                    Err(doubt) => advice(doubt, stage.has_decimal_comma())?.words(self.language),
                };
                let line_below = Rect { y: control.rect.bottom(), h: 1.0, ..control.rect };
                Some(Item::new(Thing::Reading(index), Role::Status, words, line_below))
            }
            Widget::Area { answer: Some(_), .. } => {
                let rect = self.painter.main_part(index).moved(layout::control_box(stage, index).corner());
                let item = item(Thing::Answer(index), Role::Button, Label::ShowAnswer.words(self.language), rect);
                Some(Item { is_on: Some(stage.controls[index].shows_answer), ..item })
            }
            _ => None,
        }
    }

    fn strip_field(&self, index: usize) -> Option<Item> {
        let focus = Focus::Strip(index);
        let rect = self.painter.text_box(self.stage, focus)?.rect;
        let text = self.stage.strip[index].clone();
        if !self.stage.scene.strip[index].editable {
            return Some(Item::new(Thing::Strip(index), Role::Text, text, rect));
        }
        let name = Label::Expression { number: index + 1 }.words(self.language);
        let is_focused = self.ui.focus == Some(focus);
        let item = Item { is_stop: true, is_focused, ..Item::new(Thing::Strip(index), Role::TextBox, name, rect) };
        Some(item.with_text(text, self.ui.editor.as_ref().filter(|_| is_focused)))
    }
}
