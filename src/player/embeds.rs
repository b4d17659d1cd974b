//! The parts of a scene that a browser shows by itself: the frames that hold web pages or pictures, and the videos. In its
//! own page also a scene's sounds, and the buttons that the page's stylesheet draws.

use std::rc::Rc;

use escena_lang::primitives::{Rect, Rgba};
use escena_lang::scene::control::{Region, Widget};

use super::live::Live;
use crate::paint::List;
use crate::stage::layout;

/// Something that lies over the scene's picture, and under what the scene draws later.
pub struct Embed {
    pub content: Content,
    /// The box in the scene's pixels, or `None` while the content is hidden.
    pub rect: Option<Rect>,
    /// The box of the content's space, which clips it.
    pub clip: Rect,
    /// All that is drawn later.
    pub above: List,
}

#[derive(Clone, PartialEq)]
pub enum Content {
    Frame {
        space: usize,
        address: Rc<str>,
    },
    /// `id` is the id in the video's sound commands.
    Video {
        id: u64,
        file: Rc<str>,
        repeats: bool,
    },
    Audio {
        id: u64,
        file: Rc<str>,
        repeats: bool,
    },
    /// An element with the id of a space or a button, for the page's stylesheet and scripts. It takes no input of its own.
    Named {
        id: Rc<str>,
        look: Option<Look>,
    },
}

/// What a stylesheet goes by to draw a button.
#[derive(Clone, PartialEq)]
pub struct Look {
    pub class: Rc<str>,
    pub color: Rgba,
    pub is_active: bool,
}

/// A scene's embeds, lowest first. Hidden frames are included, since their pages stay loaded and receive calls.
/// With `names_all`, every space and every button has an element, also while it is hidden.
pub fn of(live: &Live, names_all: bool) -> Vec<Embed> {
    let stage = &live.stage;
    let is_own_page = stage.vm.assets().own_page.is_some();
    let mut embeds = Vec::new();
    for (index, (space, state)) in stage.scene.spaces.iter().zip(&stage.spaces).enumerate() {
        let mut add = |content: Content, rect: Rect, is_shown: bool, label: Option<List>| {
            let rect = Some(rect).filter(|rect| is_shown && state.shown && !rect.is_empty());
            let is_seen = rect.is_some() && !matches!(content, Content::Named { look: None, .. });
            let mut above = if is_seen { live.compose_from(index + 1) } else { List::default() };
            if let Some(mut label) = label {
                label.group(above, label.bounds);
                above = label;
            }
            embeds.push(Embed { content, rect, clip: state.rect, above });
        };
        if let Some(name) = live.frames.name(index).filter(|name| !name.is_empty() && live.frames.page(index).is_none())
        {
            let content = Content::Frame { space: index, address: name.into() };
            add(content, state.rect.inset(space.border.width as f32), true, None);
        } else if names_all {
            add(Content::Named { id: space.key.id.clone(), look: None }, state.rect, true, None);
        }
        for (number, control) in stage.scene.controls.iter().enumerate().rev() {
            if stage.space_of(number) != index || control.region != Region::Interior {
                continue;
            }
            let (rect, own) = (layout::control_box(stage, number), &stage.controls[number]);
            match &control.widget {
                Widget::Media(media)
                    if let Some((id, file)) = live.sounds.id_of(number).zip(live.painter.media_file(number)) =>
                {
                    let (file, repeats): (Rc<str>, _) = (file.into(), media.repeats);
                    if media.is_video && !file.is_empty() {
                        add(Content::Video { id, file, repeats }, rect, own.shown, None);
                    } else if is_own_page && own.shown && !file.is_empty() {
                        add(Content::Audio { id, file, repeats }, rect, true, None);
                    }
                }
                Widget::Button(button) if is_own_page && (names_all || (own.shown && button.class.is_some())) => {
                    let drawn = button
                        .class
                        .clone()
                        .filter(|_| own.shown)
                        .and_then(|class| Some((class, live.painter.button_alone(stage, number, &live.ui())?)));
                    let (look, label) = drawn
                        .map(|(class, (label, color))| (Look { class, color, is_active: own.active }, label))
                        .unzip();
                    add(Content::Named { id: control.key.id.clone(), look }, rect, own.shown, label);
                }
                _ => {}
            }
        }
    }
    embeds
}
