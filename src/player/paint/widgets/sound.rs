//! An audio control: a mark to play or pause, the time, and a bar on which a press goes to that part of the sound.

use escena_lang::primitives::{Rect, Rgba};
use escena_lang::scene::control::Media;
use glam::{Vec2, vec2};

use super::drawing::ControlView;
use crate::paint::List;

/// Where the bar starts, after the mark and the time.
const BAR_START: f32 = 76.0;
const END_MARGIN: f32 = 16.0;

/// How far along the bar of a control of this width `x` is, unless it is before the bar.
pub fn share_of_sound(x: f32, width: f32) -> Option<f64> {
    (x >= BAR_START - 4.0)
        .then(|| f64::from(((x - BAR_START) / (width - BAR_START - END_MARGIN).max(1.0)).clamp(0.0, 1.0)))
}

pub fn draw(view: &ControlView, list: &mut List, media: &Media, file: &str) {
    let [playing, time, duration] = [media.playing, media.time, media.duration].map(|var| view.stage.vm.get(var));
    let (bounds, ink) = (list.bounds, Rgba::rgb(0x20303a));
    list.rounded(bounds, bounds.h / 2.0, Rgba::rgb(0xe8ecef));
    let icon = Rect::around(vec2(20.0, bounds.h / 2.0), Vec2::splat(6.0));
    if playing > 0.0 {
        for x in [0.0, 8.0] {
            list.rect(Rect { x: icon.x + x, w: 4.0, ..icon }, ink);
        }
    } else {
        list.fill_icon(icon, &[(0.05, 0.0), (1.0, 0.5), (0.05, 1.0)], ink);
    }
    let words = Rect::new(36.0, 0.0, (bounds.w - 48.0).max(0.0), bounds.h);
    // A sound's length is known once it has started.
    if duration <= 0.0 || duration.is_nan() {
        return view.write_in(list, file.rsplit(['/', '\\']).next().unwrap_or_default(), words, 13.0, ink);
    }
    view.write_in(list, &format!("{}:{:02}", time as u32 / 60, time as u32 % 60), words, 13.0, ink);
    let bar = Rect::new(BAR_START, bounds.h / 2.0 - 2.0, (bounds.w - BAR_START - END_MARGIN).max(0.0), 4.0);
    let heard = Rect { w: bar.w * (time / duration).clamp(0.0, 1.0) as f32, ..bar };
    list.rounded(bar, 2.0, ink.faded(0.25));
    list.rounded(heard, 2.0, ink);
    list.disc(vec2(heard.right(), bounds.h / 2.0), 5.0, ink);
}
