//! What controls do to their variables: first values, limits and rounding, options, radio groups and answers.

use glam::{Vec2, vec2};

use super::{Format, Stage, constraint};
use crate::diagnostic::Report;
use crate::primitives::Rect;
use crate::scene::answer::Answer;
use crate::scene::control::{Control, Range, Region, Widget};
use crate::scene::graphic::{Edited, classify};
use crate::syntax::{self, Dialect, Snippet};
use crate::vm::{Data, Outcome, Text, number};

/// How far past a closed end an answer may be.
const ANSWER_TOLERANCE: f64 = 1e-9;

#[derive(Clone, Debug, Default)]
pub struct ControlState {
    pub shown: bool,
    pub active: bool,
    /// In its space's pixels if it is interior, else in the scene's.
    pub rect: Rect,
    /// Where a text has set it.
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
    /// What `number` was before its limits and rounding.
    exact: f64,
}

impl ControlState {
    pub(super) fn inherited(&self) -> Self {
        Self { placed: None, ..self.clone() }
    }
}

impl Stage {
    /// Stores a control's `value`.
    pub(super) fn take_value(&mut self, index: usize) -> Outcome<()> {
        let scene = self.scene.clone();
        let control = &scene.controls[index];
        match &control.widget {
            Widget::Handle(handle) => {
                let (position, _) = control.place.map_or(Ok(([0.0; 2], 0)), |unit| self.vm.point::<2>(unit))?;
                handle.position.iter().zip(position).for_each(|(var, number)| self.vm.set(*var, number));
            }
            Widget::Area { text, .. } => self.vm.set_text(control.var, &**text),
            _ => match control.value.map_or(Ok(Data::Number(0.0)), |unit| self.vm.data(unit))? {
                Data::Text(text) => self.vm.set_text(control.var, text),
                other => self.vm.set(control.var, other.number()),
            },
        }
        Ok(())
    }

    /// Constrains a value that has just been taken.
    pub(super) fn settle(&mut self, index: usize, is_last: bool) -> Outcome<()> {
        let scene = self.scene.clone();
        let control = &scene.controls[index];
        self.controls[index].first = Some(self.vm.get(control.var)).filter(|first| first.is_finite()).unwrap_or(0.0);
        self.constrain(index, control)?;
        match control.widget {
            Widget::Menu { .. } => self.choose(index, self.controls[index].chosen),
            Widget::Field { .. } if is_last => self.judge(index)?,
            _ => {}
        }
        Ok(())
    }

    pub fn refresh_controls(&mut self) -> Outcome<()> {
        let scene = self.scene.clone();
        for (index, control) in scene.controls.iter().enumerate() {
            let (shown, active) = (self.vm.holds(control.draw_if)?, self.vm.holds(control.active_if)?);
            (self.controls[index].shown, self.controls[index].active) = (shown, active);
            if control.region == Region::Interior && !matches!(control.widget, Widget::Handle(_)) {
                self.controls[index].rect = self.interior_box(index, control)?;
            }
            self.constrain(index, control)?;
        }
        self.choose_in_groups();
        Ok(())
    }

    fn interior_box(&mut self, index: usize, control: &Control) -> Outcome<Rect> {
        let (numbers, count) = control.place.map_or(Ok(([0.0; 4], 0)), |unit| self.vm.point::<4>(unit))?;
        let [x, y, w, h] =
            numbers.map(|number| if number.is_nan() { 0.0 } else { number::round(number).clamp(-1e5, 1e5) as f32 });
        let size = match &control.widget {
            _ if count >= 4 => vec2(w, h).max(Vec2::ZERO),
            Widget::Area { .. } => vec2(300.0, 200.0),
            Widget::Media(media) => vec2(200.0, if media.is_video { 150.0 } else { 32.0 }),
            _ => vec2(100.0, 23.0),
        };
        Ok(Rect::at(self.controls[index].placed.unwrap_or(vec2(x, y)), size))
    }

    fn constrain(&mut self, index: usize, control: &Control) -> Outcome<()> {
        let var = control.var;
        match &control.widget {
            Widget::Field { only_text: true, .. } | Widget::Area { .. } => {
                let text = self.vm.to_text(self.vm.raw(var));
                let inner = text.plain.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
                let inner = inner
                    .filter(|_| matches!(control.widget, Widget::Field { .. }) && self.scene.habits.fields_drop_quotes);
                self.vm.set_text(var, inner.map_or_else(|| text.clone(), |inner| Text::made_from(inner, [&text])));
            }
            Widget::Spinner { range, .. } | Widget::Field { range, .. } | Widget::Bar { range, .. } => {
                self.keep_in_range(index, control, range)?
            }
            Widget::Menu { chosen_text, answer, .. } => {
                let value = Some(self.vm.get(var)).filter(|value| !value.is_nan()).unwrap_or(0.0);
                self.vm.set(var, value);
                let distances = self.option_values(index).into_iter().map(|own| (own - value).abs()).enumerate();
                let chosen = distances.rev().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(chosen, _)| chosen);
                let decimals = self.vm.number(control.format.decimals)?;
                let state = &mut self.controls[index];
                (state.number, state.chosen, state.decimals) = (value, chosen, decimals);
                let text = self.option_text(index, chosen)?;
                self.vm.set_text(*chosen_text, text.as_str());
                answer.iter().for_each(|(right, ok)| self.vm.set(*ok, f64::from(value == *right)));
            }
            Widget::Checkbox { .. } => {
                let value = f64::from(self.vm.get(var) != 0.0);
                self.vm.set(var, value);
                self.controls[index].number = value;
            }
            Widget::Handle(handle) => constraint::keep_on_constraint(self, handle, control.space)?,
            Widget::Button(_) | Widget::Media(_) => {}
        }
        Ok(())
    }

    fn keep_in_range(&mut self, index: usize, control: &Control, range: &Range) -> Outcome<()> {
        let [min, max, step, decimals] = [
            self.vm.number(range.min)?,
            self.vm.number(range.max)?,
            self.vm.number(range.step)?,
            self.vm.number(control.format.decimals)?,
        ];
        let state = &mut self.controls[index];
        (state.limits, state.step, state.decimals) =
            ([min, max], if step == 0.0 || step.is_nan() { 1.0 } else { step }, decimals);
        let (first, step, is_bar) = (state.first, state.step, matches!(control.widget, Widget::Bar { .. }));
        let is_field = matches!(control.widget, Widget::Field { .. });
        let mut value = match self
            .vm
            .as_text(self.vm.raw(control.var))
            .map(|text| text.plain.replace(&*self.vm.decimal_symbol, "."))
        {
            Some(text) if is_field && text.is_empty() => return Ok(()),
            Some(text) if is_bar => number::parse(&text),
            Some(text) => self.vm.evaluate_text(&text, control.span)?.number(),
            None => self.vm.get(control.var),
        };
        if value.is_nan() {
            value = 0.0;
        }
        self.controls[index].exact = value;
        // Where the limits cross, the upper one wins.
        value = value.max(min).min(max);
        if range.discrete && !is_bar && value.is_finite() {
            let from = if is_field { 0.0 } else { first };
            value = from + step * number::round((value - from) / step);
        }
        if !is_bar || control.format.fixed {
            value = number::rounded(value, decimals);
        }
        self.vm.set(control.var, value);
        self.controls[index].number = value;
        Ok(())
    }

    /// In each radio group only the first member that is set stays so, and the group's variable names it.
    pub(super) fn choose_in_groups(&mut self) {
        let mut chosen = rustc_hash::FxHashMap::default();
        for (control, state) in self.scene.controls.iter().zip(&mut self.controls) {
            if let Widget::Checkbox { group: Some(group), .. } = control.widget {
                match chosen.entry(group).or_insert(None) {
                    Some(_) => {
                        self.vm.set(control.var, 0.0);
                        state.number = 0.0;
                    }
                    none => *none = (state.number != 0.0).then_some(&control.key.id),
                }
            }
        }
        for (group, id) in chosen {
            match id {
                Some(id) => self.vm.set_text(group, &**id),
                None => self.vm.set(group, 0.0),
            }
        }
    }

    pub fn option_values(&self, index: usize) -> Vec<f64> {
        match (&self.controls[index].options, &self.scene.controls[index].widget) {
            (Some(options), _) => options.iter().map(|(_, value)| *value).collect(),
            (_, Widget::Menu { options, .. }) => options.iter().map(|option| option.value).collect(),
            _ => Vec::new(),
        }
    }

    pub fn option_text(&mut self, index: usize, option: usize) -> Outcome<String> {
        let scene = self.scene.clone();
        match (&self.controls[index].options, &scene.controls[index].widget) {
            (Some(options), _) => Ok(options.get(option).map(|(text, _)| text.clone()).unwrap_or_default()),
            (_, Widget::Menu { options, .. }) if option < options.len() => self.plain(&options[option].text),
            _ => Ok(String::new()),
        }
    }

    /// Gives a menu the value of one of its options.
    pub fn choose(&mut self, index: usize, option: usize) {
        if let Some(value) = self.option_values(index).get(option) {
            self.vm.set(self.scene.controls[index].var, *value);
        }
    }

    /// Stores what the user typed in a control's field.
    pub fn commit(&mut self, index: usize, typed: &str) -> Outcome<()> {
        let scene = self.scene.clone();
        let control = &scene.controls[index];
        let is_number = !matches!(control.widget, Widget::Field { only_text: true, .. });
        let text = match typed.replacen(',', ".", 1) {
            _ if self.scene.habits.trusts_typed_text => typed.into(),
            pointed if is_number && !number::parse(&pointed).is_nan() => Text::literal(&pointed),
            _ => Text::literal(typed),
        };
        self.vm.set_text(control.var, text);
        self.constrain(index, control)?;
        self.choose(index, self.controls[index].chosen);
        self.judge(index)
    }

    /// Stores the whole text of a text area, as the user sees it.
    pub fn set_area_text(&mut self, index: usize, text: &str) {
        self.vm.set_text(self.scene.controls[index].var, text.replace('\n', "\\n").as_str());
    }

    /// Sets a text field's `ok`.
    fn judge(&mut self, index: usize) -> Outcome<()> {
        let scene = self.scene.clone();
        let Control { var, widget: Widget::Field { answer: Some((answer, ok)), .. }, .. } = &scene.controls[index]
        else {
            return Ok(());
        };
        let (value, text) = (self.vm.get(*var), self.vm.to_text(self.vm.raw(*var)).plain);
        // A scene file forgives spaces round a text, and takes `1/3` for 1/3 whatever rounding makes of it.
        let (values, trimmed) = if !self.scene.habits.strict_answers {
            ([value, self.controls[index].exact], text.trim())
        } else {
            ([value; 2], &*text)
        };
        let mut is_right = false;
        match answer {
            Answer::Texts(alternatives) => {
                is_right = alternatives
                    .iter()
                    .any(|parts| parts.iter().all(|part| part.matches(&text) || part.matches(trimmed)))
            }
            Answer::Numbers(alternatives) => {
                for parts in alternatives {
                    let mut all = [!text.is_empty(); 2];
                    for interval in parts {
                        let (low, high) = (self.vm.number(interval.ends[0])?, self.vm.number(interval.ends[1])?);
                        let least = interval.closed.map(|closed| if closed { -ANSWER_TOLERANCE } else { 0.0 });
                        for (all, value) in all.iter_mut().zip(values) {
                            *all &= value - low > least[0] && high - value > least[1];
                        }
                    }
                    is_right |= all.contains(&true);
                }
            }
        }
        self.vm.set(*ok, f64::from(is_right));
        Ok(())
    }

    /// What a control's field or text area shows.
    pub fn field_text(&self, index: usize) -> String {
        let (control, state) = (&self.scene.controls[index], &self.controls[index]);
        match (&control.widget, self.vm.as_text(self.vm.raw(control.var))) {
            (Widget::Area { answer: Some(answer), .. }, _) if state.shows_answer => answer.replace("\\n", "\n"),
            (Widget::Area { .. }, Some(text)) => text.plain.replace("\\n", "\n"),
            (Widget::Field { .. }, Some(text)) => text.plain.to_string(),
            _ => self.number_text(index, state.number),
        }
    }

    pub fn number_text(&self, index: usize, value: f64) -> String {
        let control = &self.scene.controls[index];
        let format = Format { decimals: self.controls[index].decimals, fixed: control.format.fixed };
        if control.widget.range().is_some_and(|range| range.exponential) && value != 0.0 && value.is_finite() {
            let exponent = value.abs().log10().floor();
            return format!("{}E{exponent}", self.shown(value / 10f64.powf(exponent), format));
        }
        self.shown(value, format)
    }

    /// Replaces the expression that a field of the editable strip shows.
    pub fn edit_strip(&mut self, index: usize, typed: &str) -> Outcome<()> {
        let scene = self.scene.clone();
        let field = &scene.strip[index];
        let tree = syntax::formula(&Snippet::made_up(typed, field.span), Dialect::Page, &mut Report::default());
        self.strip[index] = typed.into();
        match &field.edits {
            Edited::Equation(unit) => {
                let (form, tree) = classify(tree, ["x", "y"]);
                self.retyped.insert(*unit, form);
                self.vm.recompile(*unit, tree)
            }
            Edited::Points(unit) => self.vm.recompile(*unit, tree),
            Edited::Formula(name) => self.vm.redefine(name, tree),
        }
    }
}
