//! The outline of a whole scene, in the order in which it is read: texts, graphics, controls, frames and the pop-up.

use std::collections::HashMap;

use escena_lang::diagnostic::Language;
use escena_lang::primitives::Rect;
use escena_lang::scene::command::Handlers;

use super::controls::ControlOutline;
use super::item::{Item, Role, Thing, for_all};
use super::popups;
use crate::live::Live;
use crate::paint::{Focus, GraphicId, Owner, Painter, PlacedGraphic};
use crate::parts::menus::OpenMenu;
use crate::parts::user::User;
use crate::parts::{carry, frames};
use crate::stage::Stage;
use crate::words::Label;

/// The items of a scene. Nothing is evaluated, so being read does not change the scene.
pub fn outline(live: &Live) -> Vec<Item> {
    let Live { stage, painter, user, .. } = live;
    let (language, open_menu) = (live.world.language, user.popups.menu().and_then(OpenMenu::control));
    let controls = ControlOutline { stage, painter, ui: &live.ui(), open_menu, language };
    let mut texts = Item::new(Thing::Texts, Role::Group, String::new(), Rect::sized(stage.size));
    texts.children.extend(banner(stage));
    let mut items = Vec::new();
    let spaces = (0..stage.spaces.len()).filter(|space| stage.spaces[*space].shown);
    for space in spaces.clone() {
        let mut own_texts = texts_of(stage, painter, space);
        items.extend(graphics_of(stage, painter, user, language, space, &mut own_texts));
        items.extend(links_of(stage, painter, space));
        texts.children.extend(own_texts);
    }
    items.insert(0, texts);
    items.extend(controls.items());
    items.extend(spaces.filter_map(|space| frame_of(live, space)));
    if let Some(popup) = popups::item(&user.popups, &controls) {
        for_all(&mut items, &|item| item.is_focused = false);
        items.push(popup);
    }
    items
}

/// The text of the banner, whose id uses a space number after the last.
fn banner(stage: &Stage) -> Option<Item> {
    let lines: Vec<_> = stage.banner.lines.iter().map(|line| line.text.as_str()).collect();
    let rect = Rect::new(0.0, 0.0, stage.size.x, stage.banner.height);
    let thing = Thing::Text { space: stage.spaces.len(), number: 0 };
    (!lines.is_empty()).then(|| Item::new(thing, Role::Text, lines.join(" "), rect))
}

/// Converts a box from a space's pixels to the scene's, and clips it. `None` if it is outside, or under a later space.
fn in_sight(stage: &Stage, painter: &Painter, space: usize, rect: Rect) -> Option<Rect> {
    let spaces = &stage.spaces;
    let own = spaces[space].rect;
    let rect = Some(rect.moved(own.corner())).filter(|rect| rect.meets(own))?;
    // All of a page that scrolls is read, whichever part of it is in sight.
    let is_on_page = stage.scene.spaces[space].flows;
    let rect = rect.within(own).within(if is_on_page { own } else { Rect::sized(stage.size) });
    let hides =
        |other: usize| spaces[other].shown && painter.is_opaque(other) && spaces[other].rect.contains(rect.center());
    (!rect.is_empty() && !(space + 1..spaces.len()).any(hides)).then_some(rect)
}

fn texts_of(stage: &Stage, painter: &Painter, space: usize) -> Vec<Item> {
    let mut items: Vec<Item> = Vec::new();
    for text in painter.texts(space) {
        let Some(rect) = in_sight(stage, painter, space, text.rect) else { continue };
        let name = text.block.spoken();
        // A text is often drawn twice, to give it a shadow.
        let is_repeated = items.last().is_some_and(|last| last.name == name && last.rect.contains(rect.center()));
        if !name.is_empty() && !is_repeated {
            items.push(Item::new(Thing::Text { space, number: items.len() }, Role::Text, name.into(), rect));
        }
    }
    items
}

fn links_of(stage: &Stage, painter: &Painter, space: usize) -> impl Iterator<Item = Item> {
    painter.links(space).enumerate().filter_map(move |(number, link)| {
        Some(Item::new(
            Thing::Link { space, number },
            Role::Link,
            link.url.clone(),
            in_sight(stage, painter, space, link.area)?,
        ))
    })
}

/// Whether a click alone does something. A press that only begins a drag does not count.
fn takes_clicks(handlers: &Handlers) -> bool {
    handlers.click.is_some() || (handlers.takes_buttons() && handlers.drag.or(handlers.carries).is_none())
}

/// Removes from `texts` those that lie on a box, and returns them joined.
fn take_texts_on(rect: Rect, texts: &mut Vec<Item>) -> Option<String> {
    let written = texts.extract_if(.., |text| rect.contains(text.rect.center())).map(|text| text.name);
    Some(written.collect::<Vec<_>>().join(" ")).filter(|written| !written.is_empty())
}

/// The items of the graphics that take clicks, can be dragged or dropped on, or have a `spoken` name. Texts that lie on
/// a usable graphic are removed from `texts`, and name that graphic unless it has a `spoken` name.
fn graphics_of(
    stage: &Stage,
    painter: &Painter,
    user: &User,
    language: Language,
    space: usize,
    texts: &mut Vec<Item>,
) -> Vec<Item> {
    let graphics = painter.graphics(space);
    let stops = user.graphic_stops(stage, painter);
    let draggable = carry::draggable(&painter.pieces(stage));
    let carried = user.carry.as_ref().filter(|carry| carry.holder.is_some()).map(|carry| carry.piece.id);

    // A word that lies on a target names the card that it is written on, and not the target.
    let mut words_of_cards = HashMap::new();
    for PlacedGraphic { owner, rect, .. } in &graphics {
        if let (Some(owner), Some(rect)) = (owner, in_sight(stage, painter, space, *rect))
            && draggable.contains(&GraphicId { space, key: owner.key() })
        {
            words_of_cards.insert(owner.key(), take_texts_on(rect, texts));
        }
    }

    let mut items = Vec::new();
    let mut pictures = 0;
    for PlacedGraphic { owner, spoken_name, rect } in graphics {
        let Some(rect) = in_sight(stage, painter, space, rect) else { continue };
        let spoken_name = spoken_name.filter(|spoken_name| !spoken_name.is_empty());
        let is_usable = |owner: &Owner| {
            takes_clicks(&owner.handlers) || owner.handlers.drop.is_some() || words_of_cards.contains_key(&owner.key())
        };
        if let Some(owner) = owner.filter(is_usable) {
            let id = GraphicId { space, key: owner.key() };
            let is_card = draggable.contains(&id);
            let written = if is_card { words_of_cards[&id.key].clone() } else { take_texts_on(rect, texts) };
            let numbered = || Label::UnnamedGraphic { number: items.len() + 1 }.words(language);
            let name = spoken_name.or(written).unwrap_or_else(numbered);
            items.push(Item {
                is_stop: stops.contains(&id),
                is_focused: user.focus.current() == Some(Focus::Graphic(id)),
                is_on: is_card.then_some(carried == Some(id)),
                is_disabled: !is_card && !takes_clicks(&owner.handlers) && carried.is_none(),
                ..Item::new(Thing::Graphic { space, key: id.key }, Role::Button, name, rect)
            });
        } else if let Some(spoken_name) = spoken_name {
            items.push(Item::new(Thing::Picture { space, number: pictures }, Role::Img, spoken_name, rect));
            pictures += 1;
        }
    }
    items
}

fn frame_of(live: &Live, space: usize) -> Option<Item> {
    let page = live.frames.page(space)?;
    let frame = live.stage.spaces[space].rect;
    let scale = frames::scale(frame.size(), page.stage.size);
    let has_focus = live.user.focus.current() == Some(Focus::Frame(space));
    let mut children = outline(page);
    for_all(&mut children, &|item| {
        item.id.frames.insert(0, space);
        item.rect = Rect::at(frame.corner() + item.rect.corner() * scale, item.rect.size() * scale);
        item.is_focused &= has_focus;
    });
    Some(Item {
        children,
        ..Item::new(Thing::Frame(space), Role::Group, page.title().unwrap_or_default().into(), frame)
    })
}
