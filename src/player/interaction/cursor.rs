//! The pointer's shape, which tells what a press would do.

use escena_lang::scene::command::Handlers;

use super::variables::in_space;
use crate::input::Cursor;
use crate::live::Live;
use crate::paint::{Part, Target};

pub fn cursor(live: &Live) -> Cursor {
    let is_active = |control: usize| live.stage.controls[control].active;
    match live.user.pointer.over() {
        _ if live.user.popups.is_open() => Cursor::Arrow,
        Target::Control(control, Part::Field) if is_active(control) => Cursor::Text,
        Target::Strip(index) if live.stage.scene.strip[index].editable => Cursor::Text,
        Target::Control(control, part) if is_active(control) && part != Part::Label => Cursor::Hand,
        Target::Handle(_) => Cursor::Hand,
        Target::Space(space) => over_space(live, space),
        _ => Cursor::Arrow,
    }
}

fn over_space(live: &Live, space: usize) -> Cursor {
    if let Some(page) = live.frames.page(space) {
        return cursor(page);
    }
    let point = in_space(&live.stage, live.user.pointer.at(), space);
    let takes_press =
        live.painter.link(space, point).is_some() || live.painter.hit(space, point, Handlers::takes_buttons).is_some();
    if takes_press { Cursor::Hand } else { Cursor::Arrow }
}
