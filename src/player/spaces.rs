//! The pointer on a space: its mouse variables, panning, zooming and orbiting, handlers, and graphic controls.

use glam::{DVec2, Vec2};

use super::pointer::Grab;
use super::{Button, Live};
use crate::paint::{Hit, Owner};
use crate::scene::Unit;
use crate::scene::command::Handlers;
use crate::scene::control::Widget;
use crate::scene::settings::Published;
use crate::scene::space::SpaceKind;
use crate::vm::Outcome;

/// How far the pointer may stray, in pixels, for a press on a space to end as a click.
const CLICK_SLACK: f32 = 5.0;
const DEGREES_PER_PIXEL: f64 = 0.25;
const WHEEL_ZOOM: f64 = 1.15;

/// Points are in the space's pixels.
#[derive(Clone, Copy, Debug)]
pub struct SpaceGrab {
    pub space: usize,
    pub owner: Option<Owner>,
    pub first: Vec2,
    pub last: Vec2,
    pub has_moved: bool,
    /// It ends because a menu opens, so it is no click.
    pub is_cancelled: bool,
    origin: DVec2,
    scale: f64,
    /// A page's orbit lags: the point before the last, and the displacement that was applied last.
    lag: [Vec2; 2],
}

impl Live {
    pub(super) fn in_space(&self, space: usize) -> Vec2 {
        self.pointer.at - self.stage.spaces[space].rect.corner()
    }

    fn pointer_units(&self, space: usize) -> DVec2 {
        self.stage.view(space).units(self.in_space(space).trunc().as_dvec2())
    }

    fn set_mouse(&mut self, space: usize) {
        let (vars, units) = (self.stage.scene.spaces[space].vars.mouse, self.pointer_units(space));
        (0..2).for_each(|axis| self.stage.vm.set(vars[axis], units[axis]));
    }

    fn set_clicked(&mut self, space: usize, is_clicked: bool) {
        self.stage.scene.spaces[space]
            .vars
            .clicked
            .into_iter()
            .for_each(|var| self.stage.vm.set(var, is_clicked.into()));
    }

    /// Marks a graphic control or a text field as the one in use, and no other.
    pub(super) fn activate(&mut self, chosen: Option<usize>) {
        for (index, control) in self.stage.scene.clone().controls.iter().enumerate() {
            let vars = match &control.widget {
                Widget::Handle(handle) => handle.active,
                Widget::Field { active, .. } => *active,
                _ => continue,
            };
            vars.into_iter().for_each(|var| self.stage.vm.set(var, f64::from(chosen == Some(index))));
        }
    }

    fn publish_pointer(&mut self, space: usize, moved: Vec2, hit: Option<Hit>) {
        let pixel = self.in_space(space).as_dvec2();
        let (point, face) = hit
            .and_then(|hit| hit.surface)
            .map_or((self.stage.view(space).units(pixel).extend(0.0), -1.0), |(point, face)| (point, face as f64));
        let values = [
            (Published::X, point.x),
            (Published::Y, point.y),
            (Published::Z, point.z),
            (Published::Face, face),
            (Published::PixelX, pixel.x),
            (Published::PixelY, pixel.y),
        ];
        values
            .into_iter()
            .chain([(Published::MovedX, moved.x.into()), (Published::MovedY, moved.y.into())])
            .for_each(|(name, value)| self.stage.publish(name, value));
    }

    /// Runs a graphic's handler with its family's variable set, or else the space's. Tells whether there was one.
    fn handle(
        &mut self,
        space: usize,
        owner: Option<Owner>,
        which: impl Fn(&Handlers) -> Option<Unit>,
    ) -> Outcome<bool> {
        let Some(unit) = which(&owner.map_or(self.stage.scene.spaces[space].handlers, |owner| owner.handlers)) else {
            return Ok(false);
        };
        self.stage.vm.run_for_copy(unit, owner.and_then(|owner| owner.copy))?;
        self.perform_effects()?;
        Ok(true)
    }

    /// The pointer has moved with no button down, over this space or none.
    pub(super) fn hover(&mut self, space: Option<usize>) -> Outcome<()> {
        let hit = space.and_then(|space| self.painter.hit(space, self.in_space(space), Handlers::takes_hover));
        let (owner, mut needs_pass) = (hit.map(|hit| hit.owner), false);
        if let Some((before, left)) = std::mem::replace(&mut self.pointer.hovered, space.map(|space| (space, owner))) {
            if left.is_some_and(|left| owner.is_none_or(|owner| !owner.is(&left))) {
                needs_pass |= self.handle(before, left, |handlers| handlers.leave)?;
            }
            if space != Some(before) {
                needs_pass |= self.handle(before, None, |handlers| handlers.leave)?;
            }
        }
        if let Some(space) = space {
            self.publish_pointer(space, Vec2::ZERO, hit);
            let own = &self.stage.scene.spaces[space];
            if own.sensitive && matches!(own.kind, SpaceKind::Plane(_)) {
                self.set_mouse(space);
                self.set_clicked(space, false);
                needs_pass = true;
            }
            needs_pass |= self.handle(space, None, |handlers| handlers.hover)?;
            needs_pass |= owner.is_some() && self.handle(space, owner, |handlers| handlers.hover)?;
        }
        if needs_pass { self.pass() } else { Ok(()) }
    }

    pub(super) fn press_space(&mut self, space: usize, button: Button) -> Outcome<()> {
        let (scene, at) = (self.stage.scene.clone(), self.in_space(space));
        if let Some(link) = self.painter.link(space, at).filter(|_| button == Button::Left).map(str::to_owned) {
            self.open_link(&link, scene.spaces[space].span);
            return Ok(());
        }
        let (hit, vars) = (self.painter.hit(space, at, Handlers::takes_buttons), &scene.spaces[space].vars);
        let (origin, scale, owner) = (
            vars.origin.map(|var| self.stage.vm.get(var)).into(),
            self.stage.view(space).scale,
            hit.map(|hit| hit.owner),
        );
        let grab = SpaceGrab {
            space,
            owner,
            first: at,
            last: at,
            has_moved: false,
            is_cancelled: false,
            origin,
            scale,
            lag: [at, Vec2::ZERO],
        };
        self.pointer.grab = Some((button, Grab::Space(grab)));
        self.activate(None);
        if button == Button::Left {
            (0..scene.spaces.len())
                .filter(|other| *other == space || !scene.habits.press_clears_own_space_only)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|other| self.set_clicked(other, false));
            self.set_mouse(space);
            self.stage.vm.set(vars.pressed, 1.0);
        }
        self.publish_pointer(space, Vec2::ZERO, hit);
        self.stage.publish_text(Published::Button, ["left", "right", "middle"][button as usize]);
        if self.handle(space, owner, |handlers| handlers.press)? || button == Button::Left {
            self.pass()
        } else {
            Ok(())
        }
    }

    pub(super) fn drag_space(&mut self, button: Button, mut grab: SpaceGrab) -> Outcome<()> {
        let scene = self.stage.scene.clone();
        let (space, at) = (&scene.spaces[grab.space], self.in_space(grab.space));
        let moved = at - std::mem::replace(&mut grab.last, at);
        grab.has_moved |= at.distance(grab.first) > CLICK_SLACK;
        let (moves_view, whole) = (!space.fixed && grab.owner.is_none(), (at.trunc() - grab.first.trunc()).as_dvec2());
        let mut needs_pass = moves_view;
        match (&space.kind, button) {
            (_, Button::Right) if moves_view => {
                self.stage.vm.set(space.vars.scale, (grab.scale * (1.0 - whole.y / 450.0)).max(1e-6))
            }
            (SpaceKind::Space3d(room), Button::Left) if moves_view => {
                let mut turn = moved;
                if scene.habits.orbit_lags {
                    turn = grab.last - moved - grab.lag[0];
                    if turn == grab.lag[1] {
                        turn = Vec2::ZERO;
                    } else {
                        grab.lag = [grab.last - moved, turn];
                    }
                }
                (0..2).for_each(|axis| {
                    self.stage.vm.set(
                        room.turn[axis],
                        self.stage.vm.get(room.turn[axis]) + DEGREES_PER_PIXEL * f64::from(turn[axis]),
                    )
                });
            }
            (SpaceKind::Plane(_), Button::Left) => {
                (0..2)
                    .filter(|_| moves_view)
                    .for_each(|axis| self.stage.vm.set(space.vars.origin[axis], grab.origin[axis] + whole[axis]));
                self.set_mouse(grab.space);
                needs_pass = true;
            }
            _ => needs_pass = false,
        }
        self.pointer.grab = Some((button, Grab::Space(grab)));
        self.publish_pointer(grab.space, moved, self.painter.hit(grab.space, at, Handlers::any));
        if self.handle(grab.space, grab.owner, |handlers| handlers.drag)? || needs_pass { self.pass() } else { Ok(()) }
    }

    pub(super) fn release_space(&mut self, button: Button, grab: SpaceGrab) -> Outcome<()> {
        let scene = self.stage.scene.clone();
        let (space, hit) = (
            &scene.spaces[grab.space],
            self.painter.hit(grab.space, self.in_space(grab.space), Handlers::takes_buttons),
        );
        self.stage.vm.set(space.vars.pressed, 0.0);
        if matches!(space.kind, SpaceKind::Plane(_)) {
            self.set_clicked(grab.space, true);
        }
        self.publish_pointer(grab.space, Vec2::ZERO, hit);
        self.handle(grab.space, grab.owner, |handlers| handlers.release)?;
        let is_click = match grab.owner {
            Some(owner) => hit.map_or(!grab.has_moved, |hit| hit.owner.is(&owner) || !grab.has_moved),
            None => !grab.has_moved,
        };
        if is_click && !grab.is_cancelled && button == Button::Left {
            self.handle(grab.space, grab.owner, |handlers| handlers.click)?;
        }
        self.ui.shows_panel |= button == Button::Right
            && !grab.has_moved
            && scene.settings.has_panel
            && !self.stage.regions.panel.is_empty();
        self.pass()
    }

    /// In a page the wheel does nothing. In a scene file it zooms about the pointer, unless a handler takes it.
    pub(super) fn wheel_space(&mut self, index: usize, notches: f64) -> Outcome<()> {
        let scene = self.stage.scene.clone();
        let (space, hit) =
            (&scene.spaces[index], self.painter.hit(index, self.in_space(index), |handlers| handlers.wheel.is_some()));
        self.publish_pointer(index, Vec2::ZERO, hit);
        self.stage.publish(Published::Wheel, notches);
        if !self.handle(index, hit.map(|hit| hit.owner), |handlers| handlers.wheel)? {
            if space.fixed || scene.habits.ignores_wheel {
                return Ok(());
            }
            let (view, pivot, zoom) =
                (self.stage.view(index), self.in_space(index).as_dvec2(), WHEEL_ZOOM.powf(notches.clamp(-50.0, 50.0)));
            let origin = pivot + (view.center - pivot) * zoom - view.size / 2.0;
            self.stage.vm.set(space.vars.scale, view.scale * zoom);
            (0..2)
                .filter(|_| matches!(space.kind, SpaceKind::Plane(_)))
                .for_each(|axis| self.stage.vm.set(space.vars.origin[axis], origin[axis]));
        }
        self.pass()
    }

    fn handle_position(&self, index: usize) -> DVec2 {
        match &self.stage.scene.controls[index].widget {
            Widget::Handle(handle) => handle.position.map(|var| self.stage.vm.get(var)).into(),
            _ => DVec2::ZERO,
        }
    }

    fn place_handle(&mut self, index: usize, position: DVec2) {
        if let Widget::Handle(handle) = &self.stage.scene.controls[index].widget {
            (0..2).for_each(|axis| self.stage.vm.set(handle.position[axis], position[axis]));
        }
    }

    pub(super) fn press_handle(&mut self, index: usize) -> Outcome<()> {
        let space = self.stage.scene.controls[index].space;
        let offset =
            self.stage.view(space).pixel(self.handle_position(index)).trunc() - self.in_space(space).trunc().as_dvec2();
        (self.pointer.grab, self.pointer.quiet_until) = (Some((Button::Left, Grab::Handle(index, offset))), self.now);
        self.activate(Some(index));
        self.set_mouse(space);
        self.pass()
    }

    fn follow_pointer(&mut self, index: usize, offset: DVec2) {
        let space = self.stage.scene.controls[index].space;
        self.set_mouse(space);
        self.place_handle(index, self.stage.view(space).units(self.in_space(space).trunc().as_dvec2() + offset));
    }

    /// A page is written for few passes during such a drag, so it gets no more than one a frame.
    pub(super) fn drag_handle(&mut self, index: usize, offset: DVec2) -> Outcome<()> {
        self.follow_pointer(index, offset);
        if self.now < self.pointer.quiet_until && self.stage.scene.habits.throttles_handle_drags {
            self.pointer.repeat = Some(self.pointer.quiet_until);
            return Ok(());
        }
        (self.pointer.quiet_until, self.pointer.repeat) = (self.now + super::animation::FRAME, None);
        self.pass()
    }

    pub(super) fn release_handle(&mut self, index: usize, offset: DVec2) -> Outcome<()> {
        self.follow_pointer(index, offset);
        self.set_clicked(self.stage.scene.controls[index].space, true);
        self.pass().and_then(|()| self.pass())
    }

    /// Moves a graphic control by some pixels, for the keyboard.
    pub(super) fn nudge_handle(&mut self, index: usize, pixels: DVec2) -> Outcome<()> {
        self.activate(Some(index));
        self.place_handle(
            index,
            self.handle_position(index) + pixels / self.stage.view(self.stage.scene.controls[index].space).scale,
        );
        self.pass()
    }
}
