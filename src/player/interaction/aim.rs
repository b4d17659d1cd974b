//! What a finger comes down on. A finger is wider than a pointer, so it also hits a small target that is nearby.

use escena_lang::primitives::Rect;
use escena_lang::scene::command::Handlers;
use escena_lang::scene::control::Widget;
use escena_lang::scene::space::SpaceKind;
use glam::Vec2;

use super::route::PIXELS_PER_NOTCH;
use super::scrolling;
use crate::fingers::{Aim, Touched};
use crate::input::Button;
use crate::live::Live;
use crate::paint::{Focus, Painter, Part, Target, Ui};
use crate::parts::frames;
use crate::stage::fields::field_text;
use crate::stage::{Stage, layout};

/// How far a finger reaches from its middle, in points of the screen.
const REACH: f32 = 22.0;

/// `point_size` is how many of the scene's pixels make a point of the screen.
pub fn aim(live: &Live, point: Vec2, point_size: f32) -> Aim {
    if let Some(scroller) = live.user.popups.scroller() {
        return Aim::plain(point, scroller);
    }
    if live.fault().is_some() {
        return Aim::plain(point, Touched::Nothing);
    }
    let direct = aim_exactly(live, point, point_size);
    let reach = REACH * point_size;
    let (stage, painter, ui) = (&live.stage, &live.painter, &live.ui());
    let nearby = match (direct.touched, painter.target(stage, ui, point)) {
        (_, Target::Space(space)) if live.frames.page(space).is_some() => None,
        (Touched::Nothing, Target::Space(space)) => near_small_thing(stage, painter, ui, space, point, reach)
            .or_else(|| near_control(stage, painter, ui, point, reach / 2.0)),
        (Touched::Nothing, _) => near_control(stage, painter, ui, point, reach / 2.0),
        (Touched::Space { .. } | Touched::Sideways, Target::Space(space)) => {
            near_small_thing(stage, painter, ui, space, point, reach)
        }
        _ => None,
    };
    nearby.map_or(direct, |at| aim_exactly(live, at, point_size))
}

fn aim_exactly(live: &Live, at: Vec2, point_size: f32) -> Aim {
    let mut aim = match live.painter.target(&live.stage, &live.ui(), at) {
        Target::Control(index, part) => Aim::plain(at, on_control(&live.stage, &live.painter, index, part)),
        Target::Handle(_) => Aim::plain(at, Touched::Handle),
        Target::Key(_) => Aim::plain(at, Touched::Button),
        Target::Strip(index) if live.stage.scene.strip[index].editable => Aim::plain(at, Touched::Button),
        Target::Space(space) => match live.frames.page(space) {
            Some(page) => in_frame(page, live.stage.spaces[space].rect, at, point_size),
            None => on_space(&live.stage, &live.painter, space, at),
        },
        Target::Strip(_) | Target::Panel | Target::Scrollbar | Target::Nothing => Aim::plain(at, Touched::Nothing),
    };
    if live.stage.scene.has_menu() && matches!(aim.touched, Touched::Nothing | Touched::Space { .. }) {
        aim.long_press = Some(Button::Middle);
    }
    aim.scrolls = scrolling::can_scroll(&live.stage) && layout::page_view(&live.stage).contains(at);
    aim
}

fn in_frame(page: &Live, frame: Rect, at: Vec2, point_size: f32) -> Aim {
    let scale = frames::scale(frame.size(), page.stage.size);
    let in_page = (at - frame.corner()) / scale;
    let mut inner = aim(page, in_page, point_size / scale);
    inner.at = at + (inner.at - in_page) * scale;
    if let Touched::Scroller { pixels, .. } = &mut inner.touched {
        *pixels *= scale;
    }
    inner
}

fn on_control(stage: &Stage, painter: &Painter, index: usize, part: Part) -> Touched {
    let overflows = || {
        let area = painter.text_box(stage, Focus::Control(index));
        area.is_some_and(|area| area.overflow(&field_text(stage, index)) > 0.0)
    };
    match (&stage.scene.controls[index].widget, part) {
        (Widget::Area { .. }, Part::Field) if overflows() => {
            Touched::Scroller { pixels: 1.0, notches: 1.0 / f64::from(PIXELS_PER_NOTCH) }
        }
        _ if part == Part::Label || !stage.controls[index].active => Touched::Nothing,
        (Widget::Bar { .. }, Part::Main) if stage.scene.controls[index].flows && scrolling::can_scroll(stage) => {
            Touched::Sideways
        }
        (Widget::Bar { .. }, Part::Main) | (_, Part::Plus | Part::Minus) => Touched::Handle,
        _ => Touched::Button,
    }
}

fn on_space(stage: &Stage, painter: &Painter, index: usize, at: Vec2) -> Aim {
    let scene = &stage.scene;
    let space = &scene.spaces[index];
    let point = at - stage.spaces[index].rect.corner();
    if painter.link(index, point).is_some() {
        return Aim::plain(at, Touched::Button);
    }
    let hit = |is_wanted: fn(&Handlers) -> bool| painter.hit(index, point, is_wanted);
    let handlers = hit(Handlers::takes_buttons).map_or(space.handlers, |hit| hit.owner.handlers);
    // Resting a finger on a graphic before dragging it does not count as a long press.
    if handlers.carries.is_some() && handlers.click.is_none() {
        return Aim::plain(at, Touched::Handle);
    }
    // On a page that scrolls, a finger that moves off what only takes a click scrolls.
    if handlers.click.is_some()
        && handlers.press.or(handlers.drag).or(handlers.carries).is_none()
        && scrolling::can_scroll(stage)
    {
        return Aim::plain(at, Touched::Button);
    }
    let moves_view = !space.fixed && !matches!(space.kind, SpaceKind::Frame(_));
    let follows_pointer = space.sensitive || space.handlers.takes_hover() || hit(Handlers::takes_hover).is_some();
    let mut mouse_vars = space.vars.mouse.iter().chain(&space.vars.clicked).chain([&space.vars.pressed]);
    let reads_mouse = mouse_vars.any(|var| stage.mentions(scene.code.name(*var)));

    let has_own_use = handlers.takes_buttons() || follows_pointer || reads_mouse;
    let tells_buttons_apart = handlers.takes_buttons() && stage.mentions("pointer.button");
    Aim {
        at,
        touched: if moves_view && !has_own_use && scrolling::can_scroll(stage) {
            Touched::Sideways
        } else if moves_view || has_own_use {
            Touched::Space { acts_on_press: handlers.press.is_some() }
        } else {
            Touched::Nothing
        },
        long_press: (tells_buttons_apart || stage.has_panel()).then_some(Button::Right),
        scrolls: false,
        takes_pinch: moves_view || space.handlers.wheel.is_some() || hit(|own| own.wheel.is_some()).is_some(),
    }
}

/// The point of a box that is nearest to another point, kept just inside it.
fn nearest_in(rect: Rect, point: Vec2) -> Vec2 {
    let half = (rect.size() / 2.0 - 1.0).max(Vec2::ZERO);
    point.max(rect.center() - half).min(rect.center() + half)
}

fn nearest(places: impl Iterator<Item = Vec2>, point: Vec2) -> Option<Vec2> {
    places.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
}

/// A point on the nearest control within reach that can be used.
fn near_control(stage: &Stage, painter: &Painter, ui: &Ui, point: Vec2, reach: f32) -> Option<Vec2> {
    let places = (0..stage.controls.len()).filter_map(|index| {
        let at = nearest_in(layout::control_box(stage, index), point);
        let is_usable = |target| match target {
            Target::Control(own, part) => own == index && on_control(stage, painter, index, part) != Touched::Nothing,
            _ => false,
        };
        (at.distance(point) <= reach && is_usable(painter.target(stage, ui, at))).then_some(at)
    });
    nearest(places, point)
}

/// The middle of the nearest graphic control within reach, or else of the nearest small graphic that takes a press.
fn near_small_thing(stage: &Stage, painter: &Painter, ui: &Ui, space: usize, point: Vec2, reach: f32) -> Option<Vec2> {
    let corner = stage.spaces[space].rect.corner();
    let is_near = |rect: &Rect| rect.center().distance(point) <= reach + rect.size().min_element() / 4.0;
    let is_small = |rect: &Rect| rect.size().max_element() <= 2.0 * reach;
    let pressed_at = |at: Vec2| painter.hit(space, at - corner, Handlers::takes_buttons);

    let handles = painter.handles(space).iter().filter(|handle| stage.controls[handle.control].shown);
    let handles = handles.map(|handle| handle.rect.moved(corner)).filter(is_near).map(Rect::center);
    let handles = handles.filter(|at| matches!(painter.target(stage, ui, *at), Target::Handle(_)));
    nearest(handles, point).or_else(|| {
        if pressed_at(point).is_some() {
            return None;
        }
        let graphics = painter.graphics(space).into_iter().map(|graphic| graphic.rect.moved(corner));
        let graphics = graphics.filter(is_small).filter(is_near).map(Rect::center);
        nearest(
            graphics.filter(|at| pressed_at(*at).is_some() && painter.target(stage, ui, *at) == Target::Space(space)),
            point,
        )
    })
}
