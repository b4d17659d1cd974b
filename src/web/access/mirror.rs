//! The elements of a scene's outline, and the page's focus among them.

use escena_player::Player;
use escena_player::outline::{Item, ItemId, Thing};
use escena_player::paint::editing::Editor;
use glam::Vec2;
use wasm_bindgen::JsValue;
use web_sys::{Element, Event, FocusOptions, HtmlElement};

use super::field;
use super::tree::{self, Node, Setting};
use crate::dom;
use crate::view::View;

const ROOT: &str = "position:absolute;left:0;top:0;width:100%;height:100%;margin:0;border:0;padding:0;contain:strict;\
                    opacity:0;pointer-events:none";

/// Why the mirror is brought up to date, which decides whether it moves the page's focus.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// A click or a tap, which takes the focus from wherever it was, and prefers a field.
    Pointer,
    /// A key in the scene. The focus follows the scene's, and is scrolled into sight.
    Key,
    /// The browser has moved the focus or is about to, and the mirror leaves the focus where it goes.
    Browser,
    /// Anything else. The focus follows the scene's, unless it is somewhere else in the page.
    Scene,
}

pub struct Mirror {
    /// The scene's box, which has the focus when no item has.
    holder: HtmlElement,
    root: HtmlElement,
    nodes: Vec<Node>,
    list_id: String,
    /// What the scene last had focused, and what it was last editing.
    focused: Option<ItemId>,
    editor: Option<Editor>,
    /// What the box and the group of texts were last given.
    title: String,
    is_stop: Option<bool>,
    announces: Option<bool>,
}

impl Mirror {
    pub fn new(view: &View) -> Result<Self, JsValue> {
        let root: HtmlElement = dom::create("div", ROOT);
        dom::add_to_box(&view.element, &root)?;
        view.surface.canvas.set_attribute("aria-hidden", "true")?;
        view.element.set_attribute("role", "group")?;
        Ok(Self {
            holder: view.element.clone(),
            root,
            nodes: Vec::new(),
            list_id: format!("escena-list-{}", (js_sys::Math::random() * 1e15) as u64),
            focused: None,
            editor: None,
            title: String::new(),
            is_stop: None,
            announces: None,
        })
    }

    /// The item that an element stands for.
    pub fn item_of(&self, element: &Element) -> Option<&Item> {
        tree::find_element(&self.nodes, element).map(|node| &node.item)
    }

    /// Whether an element is the scene's box or one of its items.
    pub fn holds(&self, element: &Element) -> bool {
        *self.holder == *element || self.root.contains(Some(element))
    }

    pub fn has_focus(&self) -> bool {
        dom::document().active_element().is_some_and(|active| self.holds(&active))
    }

    fn editing(&self) -> Option<&Node> {
        tree::find(&self.nodes, &|node| node.item.editor.is_some())
    }

    /// The field that is being edited, if it has the page's focus.
    pub fn active_field(&self) -> Option<&HtmlElement> {
        let element = &self.editing()?.element;
        (dom::document().active_element().as_ref() == Some(&**element)).then_some(element)
    }

    /// Whether an event's target is the `active_field`.
    pub fn is_active_field(&self, event: &Event) -> bool {
        self.active_field().is_some_and(|field| dom::target(event).as_ref() == Some(&**field))
    }

    /// Gives the page's focus to the field that is being edited, and tells whether there is one.
    pub fn focus_field(&self) -> bool {
        let Some(node) = self.editing() else { return false };
        if self.active_field().is_none() {
            focus(&node.element, Cause::Key);
            self.write_selection();
        }
        true
    }

    /// The browser's text and selection in the field that is being edited, if they differ from the scene's.
    pub fn unheard_edit(&self) -> Option<Editor> {
        Some(field::read(self.active_field()?)).filter(|editor| Some(editor) != self.editor.as_ref())
    }

    pub fn update(&mut self, player: &Player, scale: f32, cause: Cause) {
        let had_focus = self.has_focus();
        let setting = Setting { scale, list_id: &self.list_id };
        tree::update(&self.root, Vec2::ZERO, &mut self.nodes, player.outline(), setting);
        self.update_whole(player);

        let editor = self.editing().and_then(|node| node.item.editor.clone());
        let is_edited = std::mem::replace(&mut self.editor, editor) != self.editor;
        // A phone shows its keyboard only for a field that gets the focus as the finger lifts.
        let has_moved = !player.is_touched() && self.follow_focus(had_focus, cause);
        if is_edited || has_moved || cause == Cause::Browser {
            self.write_selection();
        }
    }

    /// Sets what belongs to the scene as a whole.
    fn update_whole(&mut self, player: &Player) {
        let title = player.title();
        if title != self.title {
            _ = self.holder.set_attribute("aria-label", &title);
            self.title = title;
        }
        // A scene that has keys of its own must be focusable, so that they work while no control has the focus.
        let is_stop = player.scene().is_some_and(|scene| scene.takes_keys());
        if self.is_stop.replace(is_stop) != Some(is_stop) {
            self.holder.set_tab_index(if is_stop { 0 } else { -1 });
        }
        // A text that changes is read out, but not one that an animation may be changing all the time.
        let announces = !player.is_animating();
        if let Some(texts) = self.nodes.first().filter(|node| node.item.id.thing == Thing::Texts)
            && self.announces.replace(announces) != Some(announces)
        {
            _ = texts.element.set_attribute("aria-live", if announces { "polite" } else { "off" });
        }
    }

    /// Moves the page's focus to where the scene has it, if it should, and tells whether it did.
    fn follow_focus(&mut self, had_focus: bool, cause: Cause) -> bool {
        let focused = tree::find(&self.nodes, &|node| node.item.is_focused);
        let id = focused.map(|node| node.item.id.clone());
        let has_changed = std::mem::replace(&mut self.focused, id) != self.focused;
        let is_in_popup = |item: &Item| matches!(item.id.thing, Thing::Popup(_));
        let is_behind_popup = || {
            let active = dom::document().active_element();
            focused.is_some_and(|node| is_in_popup(&node.item))
                && !active.and_then(|active| self.item_of(&active)).is_some_and(is_in_popup)
        };
        let should_move = match cause {
            Cause::Pointer => true,
            Cause::Browser => had_focus && is_behind_popup(),
            _ if had_focus => has_changed || !self.has_focus(),
            Cause::Key => true,
            Cause::Scene => has_changed && focused.is_some() && dom::is_focus_free(),
        };
        if should_move {
            let node = self.editing().filter(|_| cause == Cause::Pointer).or(focused);
            focus(node.map_or(&self.holder, |node| &node.element), if node.is_some() { cause } else { Cause::Scene });
        }
        should_move
    }

    fn write_selection(&self) {
        if let (Some(element), Some(editor)) = (self.active_field(), &self.editor) {
            field::write_selection(element, editor);
        }
    }
}

fn focus(element: &HtmlElement, cause: Cause) {
    let options = FocusOptions::new();
    options.set_prevent_scroll(cause != Cause::Key);
    _ = element.focus_with_options(&options);
}
