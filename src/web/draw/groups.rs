//! Pictures of heavy groups that stay the same, such as a background, or any space while only the pointer moves.

use std::rc::{Rc, Weak};

use escena_lang::primitives::Rect;
use escena_player::paint::{Draw, List, Source};
use escena_player::raster::Placing;
use rustc_hash::FxHashMap;

use super::surface::Surface;

/// All the pictures together have no more pixels than this.
const MOST_PIXELS: usize = 12_000_000;
/// A group of fewer commands is always drawn anew.
const LEAST_DRAWS: usize = 50;
/// Copying this many pixels takes about as long as one command.
const PIXELS_FOR_A_DRAW: usize = 5000;

/// What a group's picture depends on, apart from its list.
#[derive(Clone, Copy, PartialEq)]
struct View {
    /// The part that is seen, from the group's corner.
    clip: Rect,
    scale: f32,
}

struct Seen {
    /// Keeps the list's address from going to another.
    _list: Weak<List>,
    view: View,
    picture: Option<Surface>,
}

/// How a group is to be drawn.
pub enum Plan {
    Directly,
    /// On a new picture, which then goes to `keep`.
    OnNew(Surface),
    /// From its picture, which then goes back to `keep`.
    From(Surface),
}

#[derive(Default)]
pub struct GroupPictures {
    this_frame: FxHashMap<*const List, Seen>,
    last_frame: FxHashMap<*const List, Seen>,
    pixels: usize,
}

impl GroupPictures {
    /// A group gets a picture in the second frame running that shows it in the same way.
    pub fn plan(&mut self, list: &Rc<List>, placing: Placing) -> Plan {
        let pixels = placing.clip.w as usize * placing.clip.h as usize;
        let is_light = list.draws.len() < LEAST_DRAWS.max(pixels / PIXELS_FOR_A_DRAW);
        if is_light || self.this_frame.contains_key(&Rc::as_ptr(list)) {
            return Plan::Directly;
        }
        let view = View { clip: placing.clip.moved(-placing.corner), scale: placing.scale };
        self.this_frame.insert(Rc::as_ptr(list), Seen { _list: Rc::downgrade(list), view, picture: None });
        let Some(before) = self.last_frame.get_mut(&Rc::as_ptr(list)).filter(|before| before.view == view) else {
            return Plan::Directly;
        };
        if let Some(picture) = before.picture.take() {
            self.pixels -= picture.pixel_count();
            return Plan::From(picture);
        }
        if self.pixels + pixels > MOST_PIXELS || !is_still(list) {
            return Plan::Directly;
        }
        Surface::offscreen(placing.clip.size()).map_or(Plan::Directly, Plan::OnNew)
    }

    pub fn keep(&mut self, list: &Rc<List>, picture: Surface) {
        if let Some(seen) = self.this_frame.get_mut(&Rc::as_ptr(list)) {
            self.pixels += picture.pixel_count();
            seen.picture = Some(picture);
        }
    }

    /// Forgets the groups that this frame has not shown.
    pub fn end_frame(&mut self) {
        for picture in self.last_frame.drain().filter_map(|(_, seen)| seen.picture) {
            self.pixels -= picture.pixel_count();
            picture.discard();
        }
        std::mem::swap(&mut self.this_frame, &mut self.last_frame);
    }
}

/// Whether a list always gives the same picture, and changes nothing under it.
fn is_still(list: &List) -> bool {
    list.draws.iter().all(|draw| match draw {
        Draw::Image(image) => matches!(&image.source, Source::File(picture) if picture.film().is_none()),
        Draw::Group { list, .. } => is_still(list),
        Draw::Flood { .. } => false,
        _ => true,
    })
}
