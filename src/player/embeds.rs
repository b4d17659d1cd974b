//! The parts of a scene that a browser shows by itself: the frames that hold web pages or pictures, and the videos.

use std::rc::Rc;

use escena_lang::primitives::Rect;
use escena_lang::scene::control::Widget;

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
}

/// A scene's embeds, lowest first. Hidden frames are included, since their pages stay loaded and receive calls.
pub fn of(live: &Live) -> Vec<Embed> {
    let stage = &live.stage;
    let mut embeds = Vec::new();
    for (index, (space, state)) in stage.scene.spaces.iter().zip(&stage.spaces).enumerate() {
        let mut add = |content, rect: Rect, is_shown: bool| {
            let rect = Some(rect).filter(|rect| is_shown && state.shown && !rect.is_empty());
            let above = if rect.is_some() { live.compose_from(index + 1) } else { List::default() };
            embeds.push(Embed { content, rect, clip: state.rect, above });
        };
        if let Some(name) = live.frames.name(index).filter(|name| !name.is_empty() && live.frames.page(index).is_none())
        {
            add(
                Content::Frame { space: index, address: name.into() },
                state.rect.inset(space.border.width as f32),
                true,
            );
        }
        for (number, control) in
            stage.scene.controls.iter().enumerate().filter(|(number, _)| stage.space_of(*number) == index)
        {
            if let Widget::Media(media) = &control.widget
                && media.is_video
                && let Some(file) = live.painter.media_file(number).filter(|file| !file.is_empty())
                && let Some(id) = live.sounds.id_of(number)
            {
                let content = Content::Video { id, file: file.into(), repeats: media.repeats };
                add(content, layout::control_box(stage, number), stage.controls[number].shown);
            }
        }
    }
    embeds
}
