//! Caches pictures of groups that are slow to draw and stay the same, such as a background, or any space while only the
//! pointer moves.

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
struct GroupView {
    /// The part that is seen, from the group's corner.
    clip: Rect,
    scale: f32,
}

struct Seen {
    /// Keeps the list's address, which is the key, from being reused.
    _list: Weak<List>,
    view: GroupView,
    picture: Option<Surface>,
}

/// How a group is to be drawn.
pub enum Plan {
    Directly,
    /// Draw the group on this blank surface, and then pass the surface to `keep`.
    OnNew(Surface),
    /// Copy this cached picture, and then pass it back to `keep`.
    From(Surface),
}

#[derive(Default)]
pub struct GroupPictures {
    this_frame: FxHashMap<*const List, Seen>,
    last_frame: FxHashMap<*const List, Seen>,
    pixels: usize,
}

impl GroupPictures {
    /// Decides how to draw a group. It is cached once two consecutive frames show it with the same clip and scale.
    pub fn plan(&mut self, list: &Rc<List>, placing: Placing) -> Plan {
        let pixels = placing.clip.w as usize * placing.clip.h as usize;
        let is_light = list.draws.len() < LEAST_DRAWS.max(pixels / PIXELS_FOR_A_DRAW);
        if is_light || self.this_frame.contains_key(&Rc::as_ptr(list)) {
            return Plan::Directly;
        }
        let view = GroupView { clip: placing.clip.moved(-placing.corner), scale: placing.scale };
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

/// Whether a list can be cached: it holds no layer or animated GIF, which may change, and no flood fill, which reads
/// the pixels under it.
fn is_still(list: &List) -> bool {
    list.draws.iter().all(|draw| match draw {
        Draw::Image(image) => matches!(&image.source, Source::File(picture) if picture.film().is_none()),
        Draw::Group { list, .. } => is_still(list),
        Draw::Flood { .. } => false,
        _ => true,
    })
}
