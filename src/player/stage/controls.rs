//! What controls do to their variables: first values, limits and rounding, and radio groups.

use escena_lang::primitives::Rect;
use escena_lang::scene::Unit;
use escena_lang::scene::control::{Control, Range, Widget};
use escena_lang::syntax::markup;
use escena_vm::{Data, Outcome, Text, number};
use glam::Vec2;

use super::answers::{TypedNumber, forget_replaced_text, judge};
use super::math_field::{self, Judged};
use super::options::{option_text, option_values, select_option};
use super::{Stage, constraint, layout, rounding, screens};

#[derive(Clone, Debug, Default)]
pub struct ControlState {
    pub shown: bool,
    /// The control's screen and its `draw-if` would show it.
    pub is_wanted: bool,
    /// The control flows, in a box that is not shown.
    pub is_left_out: bool,
    pub active: bool,
    /// The box, in the space's pixels for an interior control, and otherwise in the scene's.
    pub rect: Rect,
    /// The corner that a text has given the control, if it is one of that text's components.
    pub placed: Option<Vec2>,
    pub number: f64,
    pub limits: [f64; 2],
    pub step: f64,
    pub decimals: f64,
    /// A menu's chosen option.
    pub chosen: usize,
    /// The options that `setOptions` gave, with their values.
    pub options: Option<Vec<(String, f64)>>,
    /// A text area shows its answer.
    pub shows_answer: bool,
    /// How far a text area is scrolled down.
    pub scroll: f32,
    /// The value from which a discrete spinner counts its steps.
    first: f64,
    /// The value before limits and rounding made it `number`. NaN if the value was not a number.
    pub(super) exact: f64,
    /// The user has committed something in the control's field.
    pub(super) is_typed_in: bool,
    pub(super) typed: Option<TypedNumber>,
    /// A maths field's last verdict.
    pub judged: Judged,
    pub(super) seat: Option<constraint::Seat>,
}

impl ControlState {
    /// Whether it slides on a figure that has shrunk to almost nothing.
    pub fn is_cramped(&self) -> bool {
        self.seat.is_some_and(|seat| seat.is_cramped)
    }

    pub(super) fn inherited(&self) -> Self {
        Self { placed: None, is_left_out: false, judged: Judged::default(), ..self.clone() }
    }
}

/// Whether the auxiliaries may have given a control's variable a value since the control was created.
///
/// If they have not, a number must be set again, because it was first clamped to limits that were not yet known.
pub(super) fn may_have_been_assigned(stage: &Stage, index: usize) -> bool {
    let control = &stage.scene.controls[index];
    let is_number = control.widget.range().is_some() && stage.vm.as_str(stage.vm.raw(control.var)).is_none();
    !is_number || stage.vm.get(control.var) != stage.controls[index].number
}

/// Stores a control's `value`.
pub(super) fn take_value(stage: &mut Stage, index: usize) -> Outcome<()> {
    let scene = stage.scene.clone();
    let control = &scene.controls[index];
    match &control.widget {
        Widget::Handle(handle) => {
            stage.controls[index].seat = None;
            let (position, _) = control.place.map_or(Ok(([0.0; 2], 0)), |unit| stage.vm.point::<2>(unit))?;
            for (var, number) in handle.position.into_iter().zip(position) {
                stage.vm.set(var, number);
            }
        }
        Widget::Area { text, .. } => stage.vm.set_text(control.var, &**text),
        _ => match control.value.map_or(Ok(Data::Number(0.0)), |unit| stage.vm.data(unit))? {
            Data::Text(text) => stage.vm.set_text(control.var, text),
            other => stage.vm.set(control.var, other.number()),
        },
    }
    Ok(())
}

/// Constrains a value that has just been taken.
pub(super) fn settle(stage: &mut Stage, index: usize, is_last: bool) -> Outcome<()> {
    let scene = stage.scene.clone();
    let control = &scene.controls[index];
    stage.controls[index].first = Some(stage.vm.get(control.var)).filter(|first| first.is_finite()).unwrap_or(0.0);
    constrain(stage, index, control)?;
    match control.widget {
        Widget::Menu { .. } => select_option(stage, index, stage.controls[index].chosen),
        Widget::Field { .. } if is_last => judge(stage, index)?,
        _ => {}
    }
    Ok(())
}

/// Follows `scene.screen`, and then evaluates each control's conditions and box and constrains its variable.
pub fn refresh_controls(stage: &mut Stage) -> Outcome<()> {
    let scene = stage.scene.clone();
    screens::follow(stage)?;
    if stage.regions.screen != stage.screen {
        layout::lay_out_regions(stage);
    }
    for (index, control) in scene.controls.iter().enumerate() {
        let is_wanted = stage.is_on_screen(control.screen) && stage.vm.holds(control.draw_if)?;
        let active = stage.vm.holds(control.active_if)?;
        let state = &mut stage.controls[index];
        (state.is_wanted, state.shown, state.active) = (is_wanted, is_wanted && !state.is_left_out, active);
        layout::lay_out_control(stage, index, control)?;
        constrain(stage, index, control)?;
        if let Some(field) = control.widget.math() {
            math_field::judge(stage, index, field)?;
        }
    }
    choose_in_groups(stage);
    Ok(())
}

/// Brings a control's variable to a value that the control can have.
pub(super) fn constrain(stage: &mut Stage, index: usize, control: &Control) -> Outcome<()> {
    let var = control.var;
    match &control.widget {
        Widget::Field { only_text: true, .. } | Widget::Area { .. } => {
            let text = stage.vm.to_text(stage.vm.raw(var));
            let inner = text.plain.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
            let inner = inner
                .filter(|_| matches!(control.widget, Widget::Field { .. }) && stage.scene.habits.fields_drop_quotes);
            stage.vm.set_text(var, inner.map_or_else(|| text.clone(), |inner| text.derived(inner)));
        }
        Widget::Spinner { range, .. } | Widget::Field { range, .. } | Widget::Bar { range, .. } => {
            keep_in_range(stage, index, control, range)?;
            forget_replaced_text(stage, index);
        }
        Widget::Menu { chosen_text, answer, .. } => {
            let value = Some(stage.vm.get(var)).filter(|value| !value.is_nan()).unwrap_or(0.0);
            stage.vm.set(var, value);
            let distances = option_values(stage, index).into_iter().map(|own| (own - value).abs()).enumerate();
            let chosen = distances.rev().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(chosen, _)| chosen);
            let decimals = stage.vm.number(control.format.decimals)?;
            let state = &mut stage.controls[index];
            (state.number, state.chosen, state.decimals) = (value, chosen, decimals);
            let text = markup::plain_label(&option_text(stage, index, chosen)?);
            // What `setOptions` gave may have been typed.
            let is_data = stage.controls[index].options.is_some() && !stage.scene.habits.trusts_typed_text;
            stage.vm.set_text(*chosen_text, if is_data { Text::typed(&text) } else { text.into() });
            if let Some((right, ok)) = answer {
                stage.vm.set(*ok, f64::from(value == *right));
            }
        }
        Widget::Checkbox { .. } => {
            let value = f64::from(stage.vm.get(var) != 0.0);
            stage.vm.set(var, value);
            stage.controls[index].number = value;
        }
        Widget::Handle(handle) => constraint::keep_on_constraint(stage, index, handle)?,
        Widget::Button(_) | Widget::Media(_) => {}
    }
    Ok(())
}

/// Evaluates a `min` or a `max`. The empty text gives `endless`, except on a bar, which needs both ends.
fn limit(stage: &mut Stage, control: &Control, unit: Unit, endless: f64) -> Outcome<f64> {
    let value = stage.vm.value(unit)?;
    let is_absent = stage.vm.as_str(value) == Some("") && !matches!(control.widget, Widget::Bar { .. });
    Ok(if is_absent { endless } else { stage.vm.to_number(value) })
}

fn keep_in_range(stage: &mut Stage, index: usize, control: &Control, range: &Range) -> Outcome<()> {
    let [min, max, step, decimals] = [
        limit(stage, control, range.min, f64::NEG_INFINITY)?,
        limit(stage, control, range.max, f64::INFINITY)?,
        stage.vm.number(range.step)?,
        stage.vm.number(control.format.decimals)?,
    ];
    let state = &mut stage.controls[index];
    let decimals =
        if range.widens_decimals { rounding::decimals_for([state.first, step, min, max], decimals) } else { decimals };
    (state.limits, state.step, state.decimals) =
        ([min, max], if step == 0.0 || step.is_nan() { 1.0 } else { step }, decimals);
    let (first, step, is_bar) = (state.first, state.step, matches!(control.widget, Widget::Bar { .. }));
    let is_field = matches!(control.widget, Widget::Field { .. });
    let held = stage.vm.raw(control.var);
    let mut value = match stage.vm.as_str(held).map(|text| text.replace(&*stage.scene.settings.decimal_symbol, ".")) {
        Some(text) if is_field && text.is_empty() => return Ok(()),
        Some(text) if is_bar => number::parse(&text),
        // A typed assignment is refused, and the control keeps the number that it had.
        Some(text) => match stage.vm.evaluate_text(&stage.vm.to_text(held).derived(&text), control.span)? {
            Some(result) => result.number(),
            None => stage.controls[index].number,
        },
        None => stage.vm.get(control.var),
    };
    stage.controls[index].exact = value;
    if value.is_nan() {
        value = 0.0;
    }
    // Where the limits cross, the upper one wins.
    value = value.max(min).min(max);
    if range.discrete && !is_bar && value.is_finite() {
        let from = if is_field { 0.0 } else { first };
        value = from + step * number::round((value - from) / step);
        if range.has_firm_limits {
            value = rounding::stepped_within(value, step, [min, max]);
        }
    }
    // With a step such as 1/3, rounding the variable would make three steps 0.99. Only what is shown is rounded.
    let stays_exact = range.widens_decimals && rounding::written_decimals(step).is_none();
    if (!is_bar || control.format.fixed) && !stays_exact {
        value = if range.has_firm_limits {
            rounding::rounded_within(value, decimals, [min, max])
        } else {
            number::rounded(value, decimals)
        };
    }
    stage.vm.set(control.var, value);
    stage.controls[index].number = value;
    Ok(())
}

/// Clears all but the first checked member of each radio group, and stores that member's id in the group's variable.
pub(super) fn choose_in_groups(stage: &mut Stage) {
    let mut chosen = rustc_hash::FxHashMap::default();
    for (control, state) in stage.scene.controls.iter().zip(&mut stage.controls) {
        if let Widget::Checkbox { group: Some(group), .. } = control.widget {
            match chosen.entry(group).or_insert(None) {
                Some(_) => {
                    stage.vm.set(control.var, 0.0);
                    state.number = 0.0;
                }
                none => *none = (state.number != 0.0).then_some(&control.key.id),
            }
        }
    }
    for (group, id) in chosen {
        match id {
            Some(id) => stage.vm.set_text(group, &**id),
            None => stage.vm.set(group, 0.0),
        }
    }
}
