//! The page of a fluid scene: the part of the window that it has, how large things are on it, and how far it is scrolled.

use escena_lang::primitives::Rect;
use escena_lang::scene::flow::PAGE;
use glam::Vec2;

use crate::stage::Stage;

/// The size of ordinary text on a phone, in points.
const PHONE_TEXT: f32 = 17.0;
/// The least height of what a finger has to hit.
const FINGER: f32 = 44.0;
/// Things grow once a window is both wider and taller than this.
const SMALL_WINDOW: Vec2 = Vec2::new(640.0, 540.0);
const MOST_ZOOM: f32 = 3.6;

/// The sizes that suit a window, in points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Metrics {
    /// 1 on a phone, and more on a large screen, which is read from further away.
    pub zoom: f32,
    /// The size of ordinary text.
    pub em: f32,
    /// The height of a control.
    pub finger: f32,
    pub gap: f32,
}

impl Metrics {
    pub fn of(window: Vec2) -> Self {
        let zoom = (window / SMALL_WINDOW).min_element().clamp(1.0, MOST_ZOOM);
        let [em, finger, gap] = [PHONE_TEXT, FINGER, 10.0].map(|length| (length * zoom).round());
        Self { zoom, em, finger, gap }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct PageState {
    /// How many points of the page are above the window.
    pub scroll: f32,
    /// The screen that was last laid out. Another one starts at its top.
    pub screen: usize,
    /// The part of the window that a keypad has taken from the page.
    pub keypad: Option<Rect>,
}

/// The part of the window in which the page is seen.
pub fn page_view(stage: &Stage) -> Rect {
    let middle = stage.regions.middle;
    match stage.page.keypad {
        Some(keypad) if keypad.h >= stage.size.y => Rect { w: keypad.x - middle.x, ..middle },
        Some(keypad) => Rect { h: keypad.y - middle.y, ..middle },
        None => middle,
    }
}

/// How much taller the page is than its view. It is 0 in a scene that is not fluid.
pub fn page_overflow(stage: &Stage) -> f32 {
    let page = stage.spaces.get(PAGE).and_then(|page| page.on_page);
    page.map_or(0.0, |page| (page.h - page_view(stage).h).max(0.0))
}

/// Scrolls the page as near to a position as it goes, and moves the spaces on it. That needs no pass.
pub fn scroll_to(stage: &mut Stage, scroll: f32) {
    stage.page.scroll = scroll.round().max(0.0).min(page_overflow(stage));
    if let Some(flow) = &stage.scene.flow {
        stage.vm.set(flow.scroll, stage.page.scroll.into());
    }
    let shift = page_view(stage).corner() - Vec2::Y * stage.page.scroll;
    for space in &mut stage.spaces {
        space.rect = space.on_page.map_or(space.rect, |rect| rect.moved(shift));
    }
}

/// Scrolls no further than it takes to show a box of the scene, with a gap round it.
pub fn scroll_into_view(stage: &mut Stage, rect: Rect) {
    let (view, rect) = (page_view(stage), rect.inset(-Metrics::of(stage.size).gap));
    let below = (rect.bottom() - view.bottom()).max(0.0);
    scroll_to(stage, stage.page.scroll + below.min(rect.y - view.y));
}

/// The track of the page's scrollbar and its thumb, if the page scrolls.
pub fn scrollbar(stage: &Stage) -> Option<[Rect; 2]> {
    const WIDTH: f32 = 12.0;
    let (view, overflow) = (page_view(stage), page_overflow(stage));
    let track = Rect { x: view.right() - WIDTH, w: WIDTH, ..view };
    let height = (view.h * view.h / (view.h + overflow)).max(FINGER.min(view.h / 2.0));
    let thumb = Rect { y: view.y + (view.h - height) * stage.page.scroll / overflow, h: height, ..track };
    (overflow > 0.0).then_some([track, thumb])
}
