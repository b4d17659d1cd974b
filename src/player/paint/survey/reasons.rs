//! Why one copy of a graphic cannot be seen, in plain words and with the values that are the cause.

use escena_lang::diagnostic::Language;
use escena_lang::primitives::{Rect, Rgba};
use escena_lang::scene::graphic::{Equation, Form, Graphic, Radius, Shape, Sweep, Values};
use escena_lang::scene::{Unit, solid};
use escena_vm::{Data, Outcome, Points};
use glam::{DVec2, Vec2};

use super::Subject;
use super::finding::{Verdict, Visibility};
use crate::paint::canvas::Canvas;
use crate::paint::list::List;
use crate::paint::{picking, space3d};
use crate::stage::sample::{self, GraphInput};
use crate::stage::{Stage, causes, words};
use crate::words::Remark;

/// Nothing is drawn further away than this many pixels.
const EVERYWHERE: f32 = 1e30;
/// An equation is tried at this many places on each side of the middle of the view.
const TRIALS: i32 = 32;
/// An implicit curve that is not in the view is looked for in views this many times wider.
const WIDER_VIEWS: [f64; 3] = [5.0, 25.0, 125.0];

/// A colour as a scene writes it.
pub fn hexadecimal(Rgba([red, green, blue, alpha]): Rgba) -> String {
    let transparency = if alpha == 255 { String::new() } else { format!("{:02x}", 255 - alpha) };
    format!("{transparency}{red:02x}{green:02x}{blue:02x}")
}

fn written_point(numbers: &[f64]) -> String {
    let rounded = |number: &f64| Data::Number(escena_vm::number::rounded(*number, 2.0));
    match numbers {
        [only] => rounded(only).brief(60),
        _ => Data::List(numbers.iter().map(rounded).collect()).brief(60),
    }
}

/// The units that say where a shape is, and those that say how large.
fn measures(shape: &Shape) -> (Vec<Unit>, Vec<Unit>) {
    match shape {
        Shape::Point { at, size } => (vec![*at], vec![*size]),
        Shape::Segment { ends: points, pen, .. }
        | Shape::Polygon { corners: points, pen, .. }
        | Shape::Line { through: points, pen, .. }
        | Shape::Angle { points, pen, .. } => (vec![*points], vec![pen.width]),
        Shape::Rectangle { bounds, pen, .. } => (vec![*bounds], vec![pen.width]),
        Shape::Arrow { ends, .. } => (vec![*ends], vec![]),
        Shape::Arc(arc) => {
            let (mut places, mut sizes) = (vec![arc.center, arc.ends[0], arc.ends[1]], vec![arc.pen.width]);
            match arc.radius {
                Radius::Length(length) => sizes.insert(0, length),
                Radius::Through(point) => places.push(point),
                Radius::OfCenter => {}
            }
            (places, sizes)
        }
        Shape::Curve { pen, .. } => (vec![], vec![pen.width]),
        Shape::Equation { width, .. } => (vec![], vec![*width]),
        Shape::Sequence { range, size, .. } => (vec![*range], vec![*size]),
        Shape::Text { at, .. } | Shape::Flood { at } => (vec![*at], vec![]),
        Shape::Image(image) => {
            ([Some(image.at), image.fit.map(|(size, _)| size)].into_iter().flatten().collect(), vec![])
        }
        Shape::Macro { turn, shift, .. } => (vec![*shift, *turn], vec![]),
    }
}

fn points_of(stage: &mut Stage, unit: Unit) -> Outcome<Points> {
    let mut points = Points::default();
    stage.vm.keeping_random_numbers(|vm| vm.points(unit, &mut points))?;
    Ok(points)
}

fn written(stage: &Stage, unit: Unit) -> String {
    causes::quoted(&stage.scene, stage.scene.code.span(unit))
}

#[derive(Clone, Copy)]
pub struct Reasons<'a> {
    pub subject: Subject<'a>,
    pub language: Language,
}

impl Reasons<'_> {
    fn say(&self, visibility: Visibility, remark: Remark) -> Verdict {
        Verdict { visibility, reason: remark.words(self.language) }
    }

    /// The verdict on a copy whose `draw-if` is false.
    pub fn unwanted(&self, stage: &mut Stage) -> Verdict {
        let condition = match self.subject {
            Subject::Flat(graphic, _) => graphic.draw_if,
            Subject::Solid(solid, _) => solid.draw_if,
        };
        let condition = condition.map(|unit| causes::with_values(stage, unit, self.language)).unwrap_or_default();
        self.say(Visibility::Hidden, Remark::ConditionIsFalse { condition })
    }

    /// The verdict on a family that has no copies.
    pub fn no_copies(&self, stage: &mut Stage) -> Outcome<Verdict> {
        let mut verdict = self.say(Visibility::Empty, Remark::NoCopies);
        if let Some(Sweep { values: Values::Count(unit) | Values::Steps { steps: unit, .. }, .. }) =
            self.subject.family()
        {
            if let Some(verdict) = self.not_finite(stage, unit)? {
                return Ok(verdict);
            }
            verdict.reason += &format!(": {}", causes::with_values(stage, unit, self.language));
        }
        Ok(verdict)
    }

    /// The verdict on a copy that was drawn, but has left no mark in the view.
    pub fn unseen(&self, canvas: &mut Canvas) -> Outcome<Verdict> {
        let graphic = match self.subject {
            Subject::Flat(graphic, _) => graphic,
            Subject::Solid(solid, camera) => {
                if let Some(verdict) = self.points_not_finite(canvas.stage)? {
                    return Ok(verdict);
                }
                let (list, drawn) = anywhere(canvas, |canvas| space3d::draw_alone(canvas, solid, camera))?;
                let at = drawn.first_vertex.map(|vertex| written_point(&vertex.to_array()));
                return Ok(match (self.clear(&list), at.filter(|_| !list.draws.is_empty())) {
                    (Some(verdict), _) => verdict,
                    (None, Some(at)) => self.say(Visibility::OffScreen, Remark::OutsideIn3d { at }),
                    (None, None) if matches!(solid.form, solid::Form::Point { .. }) => {
                        self.say(Visibility::Empty, Remark::PointNeedsWidth)
                    }
                    (None, None) => self.say(Visibility::Empty, Remark::NothingToDraw),
                });
            }
        };
        let (places, sizes) = measures(&graphic.shape);
        for unit in places.iter().chain(&sizes).copied().chain(graphic.text.as_ref().map(|text| text.size)) {
            if let Some(verdict) = self.not_finite(canvas.stage, unit)? {
                return Ok(verdict);
            }
        }
        if let Shape::Equation { equation, .. } = &graphic.shape
            && let Some(verdict) = self.undefined_equation(canvas, graphic, equation)?
        {
            return Ok(verdict);
        }
        let (list, _) = anywhere(canvas, |canvas| self.subject.draw(canvas))?;
        if list.draws.is_empty() {
            return self.nothing_drawn(canvas, graphic, &sizes);
        }
        if let Some(verdict) = self.clear(&list) {
            return Ok(verdict);
        }
        let at = match (&graphic.shape, places.first()) {
            (Shape::Equation { equation, .. }, _) => point_of_graph(canvas, equation, None)?,
            (Shape::Sequence { .. } | Shape::Macro { .. }, _) | (_, None) => None,
            (_, Some(unit)) => Some(canvas.stage.vm.point::<2>(*unit)?.0.into()),
        };
        Ok(self.outside(canvas, graphic, at.unwrap_or_else(|| middle_of(&list, canvas, graphic))))
    }

    /// The verdict on a graphic with a point that is not a number, though its other points may have left a mark. Points
    /// whose expressions assign are not evaluated again.
    pub fn points_not_finite(&self, stage: &mut Stage) -> Outcome<Option<Verdict>> {
        use solid::Form::{Face, Line, Point};
        let unit = match self.subject {
            Subject::Solid(
                solid::Solid { form: Point { at: unit, .. } | Line { points: unit, .. } | Face(unit), .. },
                _,
            ) => *unit,
            Subject::Flat(
                Graphic {
                    shape:
                        Shape::Segment { ends: unit, .. }
                        | Shape::Arrow { ends: unit, .. }
                        | Shape::Polygon { corners: unit, .. },
                    ..
                },
                _,
            ) => *unit,
            _ => return Ok(None),
        };
        if stage.vm.only_gives_a_value(&stage.scene.code, unit) { self.not_finite(stage, unit) } else { Ok(None) }
    }

    /// The verdict on a unit that gives a NaN or an infinity.
    fn not_finite(&self, stage: &mut Stage, unit: Unit) -> Outcome<Option<Verdict>> {
        let points = points_of(stage, unit)?;
        let Some(point) = points.iter().find(|point| point.iter().any(|number| !number.is_finite())) else {
            return Ok(None);
        };
        let (what, value) = (written(stage, unit), written_point(point));
        if !point.iter().any(|number| number.is_nan()) {
            return Ok(Some(self.say(Visibility::NotANumber, Remark::IsInfinite { what, value })));
        }
        let mut verdict = self.say(Visibility::NotANumber, Remark::IsNotANumber { what, value });
        verdict.reason += &causes::nan_cause(stage, unit, self.language);
        Ok(Some(verdict))
    }

    /// The verdict on commands that are all transparent.
    fn clear(&self, list: &List) -> Option<Verdict> {
        let last = list.draws.last().filter(|_| list.draws.iter().all(picking::is_clear))?;
        let remark = match picking::brush_of(last) {
            Some(brush) => Remark::ClearColor { color: hexadecimal(brush.color()) },
            None => Remark::ClearPicture,
        };
        Some(self.say(Visibility::Transparent, remark))
    }

    fn outside(&self, canvas: &Canvas, graphic: &Graphic, point: DVec2) -> Verdict {
        let view = canvas.coordinates.view;
        let at = written_point(&point.to_array());
        let may_be_pixels = !graphic.absolute
            && !matches!(graphic.shape, Shape::Equation { .. })
            && point.min_element() >= 0.0
            && point.cmple(view.size).all();
        let corners = match graphic.absolute {
            true => [DVec2::ZERO, view.size],
            false => [DVec2::Y, DVec2::X].map(|corner| view.units(corner * view.size)),
        };
        let [from, to] = corners.map(|corner| written_point(&corner.to_array()));
        if canvas.list.bounds.contains(canvas.coordinates.pixel(graphic, point).as_vec2()) {
            return self.say(Visibility::OffScreen, Remark::RoundTheView { from, to });
        }
        self.say(
            Visibility::OffScreen,
            if may_be_pixels { Remark::MayBePixels { at } } else { Remark::Outside { at, from, to } },
        )
    }

    /// The verdict on an equation that has no value in the view, or whose `draw-if` holds nowhere in it.
    fn undefined_equation(
        &self,
        canvas: &mut Canvas,
        graphic: &Graphic,
        equation: &Equation,
    ) -> Outcome<Option<Verdict>> {
        let is_implicit = form_of(canvas, equation) == Form::Implicit;
        if is_implicit && !canvas.stage.vm.holds(graphic.draw_if)? {
            return Ok(Some(self.unwanted(canvas.stage)));
        }
        let is_defined = point_of_graph(canvas, equation, None)?.is_some();
        if is_defined && (is_implicit || point_of_graph(canvas, equation, graphic.draw_if)?.is_some()) {
            return Ok(None);
        }
        // The values that are quoted are those at the middle of the view.
        let view = canvas.coordinates.view;
        sample::with_equation(canvas.stage, equation, |stage, sampler| {
            sampler.at(&mut stage.vm, view.units(view.size / 2.0))?;
            if is_defined {
                return Ok(Some(self.unwanted(stage)));
            }
            let mut verdict = self.say(Visibility::NotANumber, Remark::UndefinedInView);
            verdict.reason += &causes::nan_cause(stage, equation.unit, self.language);
            Ok(Some(verdict))
        })
    }

    /// The verdict on a copy that has produced no draw command.
    fn nothing_drawn(&self, canvas: &mut Canvas, graphic: &Graphic, sizes: &[Unit]) -> Outcome<Verdict> {
        let stage = &mut *canvas.stage;
        let no_size = |stage: &Stage, unit, numbers: &[f64]| {
            self.say(Visibility::Empty, Remark::NoSize { what: written(stage, unit), value: written_point(numbers) })
        };
        let remark = match &graphic.shape {
            Shape::Segment { ends: unit, .. }
            | Shape::Line { through: unit, .. }
            | Shape::Arrow { ends: unit, .. }
            | Shape::Polygon { corners: unit, .. }
                if points_of(stage, *unit)?.iter().count() < 2 =>
            {
                Some(Remark::NeedsTwoPoints { what: written(stage, *unit) })
            }
            Shape::Angle { points, .. } => Some(Remark::NeedsThreePoints { what: written(stage, *points) }),
            Shape::Rectangle { bounds, .. } => {
                let numbers = points_of(stage, *bounds)?.numbers;
                if numbers.iter().skip(2).any(|side| *side <= 0.0) {
                    return Ok(no_size(stage, *bounds, &numbers));
                }
                None
            }
            Shape::Text { .. } => Some(Remark::NoText),
            Shape::Image(image) => match words::file_name(stage, &image.file)? {
                Some(file) if canvas.source(&image.file)?.is_none() => {
                    Some(Remark::NoPicture { file: file.to_string() })
                }
                Some(_) => None,
                None => Some(Remark::NoPictureName),
            },
            _ => None,
        };
        if let Some(remark) = remark {
            return Ok(self.say(Visibility::Empty, remark));
        }
        for &unit in sizes {
            let size = canvas.stage.vm.number(unit)?;
            if size < 0.5 {
                return Ok(no_size(canvas.stage, unit, &[size]));
            }
        }
        let verdict = match &graphic.shape {
            Shape::Equation { equation, .. } => Some(self.unsolved_equation(canvas, graphic, equation)?),
            Shape::Curve { point, sweep, .. } => self.undefined_curve(canvas.stage, *point, sweep)?,
            Shape::Sequence { point, var, range, .. } => {
                let values = Values::Steps { interval: *range, steps: sizes[0] };
                self.undefined_curve(canvas.stage, *point, &Sweep { var: *var, values })?
            }
            _ => None,
        };
        Ok(verdict.unwrap_or(self.say(Visibility::Empty, Remark::NothingToDraw)))
    }

    /// The verdict on the first point of a curve that is no number.
    fn undefined_curve(&self, stage: &mut Stage, point: Unit, sweep: &Sweep) -> Outcome<Option<Verdict>> {
        let mut verdict = None;
        sample::copies(stage, Some(sweep), self.subject.span(), |stage, _| {
            if verdict.is_none() {
                verdict = self.not_finite(stage, point)?;
            }
            Ok(())
        })?;
        Ok(verdict)
    }

    /// The verdict on an implicit equation with no solution in the view.
    fn unsolved_equation(&self, canvas: &mut Canvas, graphic: &Graphic, equation: &Equation) -> Outcome<Verdict> {
        let what = written(canvas.stage, equation.unit);
        if !what.contains(['=', '<', '>', '…']) {
            return Ok(self.say(Visibility::Empty, Remark::NoEqualsSign { what }));
        }
        let view = canvas.coordinates.view;
        for times in WIDER_VIEWS {
            canvas.coordinates.view.scale = view.scale / times;
            let drawn = anywhere(canvas, |canvas| self.subject.draw(canvas));
            let at = drawn.map(|(list, _)| (!list.draws.is_empty()).then(|| middle_of(&list, canvas, graphic)));
            canvas.coordinates.view = view;
            if let Some(at) = at? {
                return Ok(self.outside(canvas, graphic, at));
            }
        }
        Ok(self.say(Visibility::Empty, Remark::NoSolution { what }))
    }
}

/// Runs `draw` on a separate list that clips nothing, and then restores the random numbers.
fn anywhere<T>(canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas) -> Outcome<T>) -> Outcome<(List, T)> {
    let mut unbounded = List::default();
    unbounded.bounds = Rect::around(Vec2::ZERO, Vec2::splat(EVERYWHERE));
    let own = std::mem::replace(&mut canvas.list, unbounded);
    let random_numbers = canvas.stage.vm.random_numbers();
    let result = draw(canvas);
    canvas.stage.vm.set_random_numbers(random_numbers);
    Ok((std::mem::replace(&mut canvas.list, own), result?))
}

/// The middle of what a list holds, in a graphic's own coordinates.
fn middle_of(list: &List, canvas: &Canvas, graphic: &Graphic) -> DVec2 {
    let pixel = picking::extent(list, 0..list.draws.len()).unwrap_or_default().center().as_dvec2();
    if graphic.absolute { pixel } else { canvas.coordinates.view.units(pixel) }
}

fn form_of(canvas: &Canvas, equation: &Equation) -> Form {
    canvas.stage.retyped.get(&equation.unit).copied().unwrap_or(equation.form)
}

/// A point of a graph near the middle of the view, where `condition` holds. For an implicit equation, any point at
/// which the equation has a value.
fn point_of_graph(canvas: &mut Canvas, equation: &Equation, condition: Option<Unit>) -> Outcome<Option<DVec2>> {
    let (view, form) = (canvas.coordinates.view, form_of(canvas, equation));
    let from_the_middle =
        || (0..=TRIALS).flat_map(|step| [step, -step]).map(|step| 0.5 + 0.5 * f64::from(step) / f64::from(TRIALS));
    sample::with_equation(&mut canvas.stage.vm, equation, |vm, sampler| {
        for share in from_the_middle() {
            let at = view.units(share * view.size);
            let point = match form {
                Form::Graph => at.with_y(sampler.solve(vm, GraphInput::X, at.x, condition)?),
                Form::Sideways => at.with_x(sampler.solve(vm, GraphInput::Y, at.y, condition)?),
                Form::Implicit => {
                    let column = from_the_middle().map(|share| at.with_y(view.units(share * view.size).y));
                    let is_defined =
                        sampler.at_each(vm, &column.collect::<Vec<_>>())?.iter().any(|value| !value.is_nan());
                    if is_defined { at } else { DVec2::NAN }
                }
            };
            if point.is_finite() {
                return Ok(Some(point));
            }
        }
        Ok(None)
    })
}
