//! The size that a control needs in a fluid scene, and how its box is divided there.

use std::rc::Rc;

use escena_lang::primitives::Rect;
use escena_lang::scene::control::{Region, Widget};
use escena_lang::syntax::rich::Align;
use escena_vm::Outcome;
use glam::{Vec2, vec2};

use super::parts::Parts;
use crate::paint::text::{Block, Setting, Typesetter};
use crate::stage::layout::Metrics;
use crate::stage::{Format, Stage, Words, words};

/// In ems: a label wider than this goes above its control, and a narrower one gets at least this much beside it.
const WIDEST_SIDE_LABEL: f32 = 3.0;
const LEAST_SIDE_LABEL: f32 = 1.0;
/// In ems: the room on each side of a button's label, on a wide button and on a narrow one.
const BUTTON_MARGINS: [f32; 2] = [1.0, 0.3];
/// In ems: the width of a slider's number, and of a checkbox's box with the gap after it.
const NUMBER_WIDTH: f32 = 3.2;
const CHECKBOX_WIDTH: f32 = 2.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Button,
    Checkbox,
    Field,
    Menu,
    Spinner,
    Slider { shows_number: bool },
    Area,
    Sound,
    Video,
}

/// A control's kind and its label, which decide its size.
#[derive(Clone, PartialEq)]
pub struct ControlShape {
    kind: Kind,
    label: Option<Words>,
    pub(super) setting: Setting,
}

/// Whether a control has the look of its scene's theme.
pub fn is_themed(stage: &Stage, index: usize) -> bool {
    stage.theme().is_some() && stage.scene.controls[index].region == Region::Interior
}

impl ControlShape {
    pub fn of(stage: &mut Stage, index: usize) -> Outcome<Self> {
        let scene = stage.scene.clone();
        let (control, metrics) = (&scene.controls[index], Metrics::of(stage.size));
        let kind = match &control.widget {
            Widget::Button(_) | Widget::Handle(_) => Kind::Button,
            Widget::Checkbox { .. } => Kind::Checkbox,
            Widget::Field { .. } => Kind::Field,
            Widget::Menu { .. } => Kind::Menu,
            Widget::Spinner { .. } => Kind::Spinner,
            Widget::Bar { range, .. } => Kind::Slider { shows_number: range.shows_field },
            Widget::Area { .. } => Kind::Area,
            Widget::Media(media) if media.is_video => Kind::Video,
            Widget::Media(_) => Kind::Sound,
        };
        let size = match control.font_size.map(|unit| stage.vm.number(unit)).transpose()?.filter(|size| *size > 0.0) {
            Some(size) => (size.min(500.0) as f32 * if control.flows { metrics.zoom } else { 1.0 }).round(),
            None if control.flows => metrics.em,
            None => metrics.em.min(0.6 * stage.controls[index].rect.h).floor(),
        };
        let format = Format { fixed: false, ..words::format(stage, control.format)? };
        let label = control.label.as_ref().map(|label| words::evaluate(stage, label, format)).transpose()?;
        let mut setting = Setting::new(control.font, size);
        if kind == Kind::Button {
            (setting.font.bold, setting.align) = (true, Align::Center);
        }
        Ok(Self { kind, label: label.filter(|words| *words != Words::Markup(String::new())), setting })
    }

    pub fn is_button(&self) -> bool {
        self.kind == Kind::Button
    }

    pub fn is_field(&self) -> bool {
        self.kind == Kind::Field
    }

    /// The label, wrapped for a control of this width.
    pub(super) fn label(&self, typesetter: &Typesetter, width: f32) -> Option<Rc<Block>> {
        let em = self.setting.size;
        let room = match self.kind {
            Kind::Button => width - 2.0 * BUTTON_MARGINS[1] * em,
            Kind::Checkbox => width - CHECKBOX_WIDTH * em,
            Kind::Sound | Kind::Video => return None,
            _ => width,
        };
        let wrap = if room.is_finite() { (room + 1.0).max(20.0) } else { 0.0 };
        Some(typesetter.block(self.label.clone()?, Setting { wrap, ..self.setting }))
    }

    /// The size of the label, and whether it goes above the control.
    fn label_size(&self, typesetter: &Typesetter, width: f32) -> (Vec2, bool) {
        let size =
            |width| self.label(typesetter, width).map_or(Vec2::ZERO, |label| vec2(label.size.x, label.full_height));
        let is_long = self.kind == Kind::Area || size(f32::INFINITY).x > WIDEST_SIDE_LABEL * self.setting.size;
        (size(width).ceil(), is_long && self.label.is_some())
    }

    /// The size that the control needs if it is given this width, which may be 0 or endless.
    pub fn size(&self, typesetter: &Typesetter, metrics: Metrics, width: f32) -> Vec2 {
        let (em, (label, is_above)) = (self.setting.size, self.label_size(typesetter, width));
        let row = metrics.finger.max(1.9 * em);
        let [least, usual] = match self.kind {
            Kind::Button => {
                let [wide, narrow] = BUTTON_MARGINS.map(|margin| label.x + 2.0 * margin * em);
                return vec2(wide.min(width).max(narrow), label.y + 0.6 * em).max(Vec2::splat(metrics.finger));
            }
            Kind::Checkbox => return vec2(label.x + CHECKBOX_WIDTH * em, label.y.max(metrics.finger)),
            Kind::Video => return vec2(1.0, 9.0 / 16.0) * width.clamp(10.0 * em, 30.0 * em),
            Kind::Field => [4.0, 12.0],
            Kind::Menu | Kind::Spinner => [8.0, 9.0],
            Kind::Slider { .. } | Kind::Area | Kind::Sound => [8.0, 14.0],
        };
        let own = vec2(width.clamp(least * em, usual * em), if self.kind == Kind::Area { 7.0 * em } else { row });
        if is_above { vec2(own.x.max(label.x), own.y + label.y + 4.0) } else { own + Vec2::X * label.x }
    }

    /// Divides a box of this size among the control's parts.
    pub(super) fn parts(&self, typesetter: &Typesetter, size: Vec2) -> Parts {
        let (em, whole) = (self.setting.size, Rect::sized(size));
        let (own, is_long) = self.label_size(typesetter, size.x);
        let (label, rest) = if is_long && size.y >= own.y + 1.5 * em {
            (Rect { h: own.y, ..whole }, Rect { y: own.y + 4.0, h: size.y - own.y - 4.0, ..whole })
        } else {
            let width =
                if own.x > 0.0 { (own.x.max(LEAST_SIDE_LABEL * em) + 0.4 * em).min(0.6 * size.x).round() } else { 0.0 };
            (Rect { w: width, ..whole }, Rect { x: width, w: size.x - width, ..whole })
        };
        let left = |width: f32| Rect { w: width, ..rest };
        let right = |width: f32| Rect { x: rest.right() - width, w: width, ..rest };
        let parts = Parts { label, ..Parts::default() };
        match self.kind {
            Kind::Button | Kind::Sound | Kind::Video => Parts { main: whole, ..Parts::default() },
            Kind::Checkbox => Parts { main: whole, label: Rect { x: CHECKBOX_WIDTH * em, ..whole }, ..parts },
            Kind::Field | Kind::Area => Parts { field: rest, ..parts },
            Kind::Menu | Kind::Slider { shows_number: false } => Parts { main: rest, ..parts },
            Kind::Slider { .. } if size.x < size.y => Parts { main: whole, ..Parts::default() },
            Kind::Slider { .. } => {
                let number = (NUMBER_WIDTH * em).round().min(rest.w / 2.0);
                Parts { main: left(rest.w - number), field: right(number), ..parts }
            }
            Kind::Spinner => {
                let arrow = rest.h.min(rest.w / 3.0).floor();
                let field = Rect { x: rest.x + arrow + 4.0, w: rest.w - 2.0 * arrow - 8.0, ..rest };
                Parts { minus: left(arrow), plus: right(arrow), field, ..parts }
            }
        }
    }
}
