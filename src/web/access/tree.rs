//! Elements for a tree of items. Each lasts as long as its item, so that it keeps the focus and a reader's place.

use escena_lang::primitives::Rect;
use escena_player::outline::Item;
use glam::Vec2;
use rustc_hash::FxHashMap;
use web_sys::{Element, HtmlElement};

use super::element::{self, tag_of};
use crate::dom;

pub struct Node {
    /// The item, without its children.
    pub item: Item,
    pub element: HtmlElement,
    /// The element's box from its parent's corner, in the page's pixels.
    placed: Option<Rect>,
    children: Vec<Node>,
}

/// What is the same for a whole tree.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    /// How many of the page's pixels make one of the scene's.
    pub scale: f32,
    pub list_id: &'a str,
}

/// The first node, at any depth, that is wanted.
pub fn find<'a>(nodes: &'a [Node], is_wanted: &impl Fn(&Node) -> bool) -> Option<&'a Node> {
    nodes.iter().find_map(|node| if is_wanted(node) { Some(node) } else { find(&node.children, is_wanted) })
}

pub fn find_element<'a>(nodes: &'a [Node], element: &Element) -> Option<&'a Node> {
    find(nodes, &|node| *node.element == *element)
}

fn can_stand_for(node: &Node, item: &Item) -> bool {
    node.item.id == item.id && node.item.role == item.role && tag_of(&node.item) == tag_of(item)
}

/// Makes `nodes`, the children of an element whose corner is at `corner`, stand for `items`.
pub fn update(parent: &HtmlElement, corner: Vec2, nodes: &mut Vec<Node>, items: Vec<Item>, setting: Setting) {
    if nodes.len() != items.len() || !nodes.iter().zip(&items).all(|(node, item)| can_stand_for(node, item)) {
        rearrange(parent, nodes, &items, setting);
    }
    for (node, mut item) in nodes.iter_mut().zip(items) {
        let children = std::mem::take(&mut item.children);
        update(&node.element, item.rect.corner(), &mut node.children, children, setting);
        let placed = Rect::at((item.rect.corner() - corner) * setting.scale, item.rect.size() * setting.scale);
        if node.placed.replace(placed) != Some(placed) {
            dom::place(&node.element, placed, 1.0);
        }
        node.item.rect = item.rect;
        if node.item != item {
            element::update(&node.element, Some(&node.item), &item, setting.list_id);
            node.item = item;
        }
    }
}

/// Leaves one node for each item, in order. An element that is moved loses the focus, so none is moved needlessly.
fn rearrange(parent: &HtmlElement, nodes: &mut Vec<Node>, items: &[Item], setting: Setting) {
    let mut old = FxHashMap::default();
    for node in nodes.drain(..) {
        if let Some(twin) = old.insert(node.item.id.clone(), node) {
            twin.element.remove();
        }
    }
    for item in items {
        let is_kept = old.get(&item.id).is_some_and(|node| can_stand_for(node, item));
        let kept = if is_kept { old.remove(&item.id) } else { None };
        nodes.push(kept.unwrap_or_else(|| new_node(item, setting)));
    }
    for node in old.values() {
        node.element.remove();
    }
    let mut next = parent.first_element_child();
    for node in nodes {
        if next.as_ref() == Some(&*node.element) {
            next = node.element.next_element_sibling();
        } else {
            _ = parent.insert_before(&node.element, next.as_deref());
        }
    }
}

fn new_node(item: &Item, setting: Setting) -> Node {
    let element = element::create(item);
    element::update(&element, None, item, setting.list_id);
    Node { item: Item { children: Vec::new(), ..item.clone() }, element, placed: None, children: Vec::new() }
}
