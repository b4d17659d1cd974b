//! What the panel shows of a scene, as of its last refresh.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use escena_lang::arrange::Arrange;
use escena_lang::diagnostic::Span;
use escena_lang::geometry::Notation;
use escena_lang::scene::Scene;
use escena_lang::syntax::Name;
use escena_vm::{Data, number};

use crate::paint::Painter;
use crate::paint::survey::Survey;
use crate::stage::Stage;
use crate::stage::looking::{OwnValue, Stopwatch};

/// A change is marked for at least this many milliseconds, and until the next one.
const MARK_TIME: f64 = 1500.0;
/// The weight of a new timing in the running average. A browser's stopwatch is too coarse to show a single timing.
const NEW_TIME_SHARE: f64 = 0.25;

#[derive(Default)]
pub struct Facts {
    /// The version that the spans belong to.
    pub scene: Option<Rc<Scene>>,
    pub values: BTreeMap<Name, OwnValue>,
    /// When each value was last seen to change, and when any was.
    changed_at: HashMap<Name, f64>,
    last_change: f64,
    pub survey: Survey,
    /// How many milliseconds each entry takes.
    times: HashMap<Span, f64>,
}

/// Like `==`, except that NaN equals NaN.
fn is_same(a: &Data, b: &Data) -> bool {
    match (a, b) {
        (Data::Number(a), Data::Number(b)) => a == b || (a.is_nan() && b.is_nan()),
        (Data::List(a), Data::List(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b)),
        _ => a == b,
    }
}

impl Facts {
    pub fn refresh(&mut self, stage: &mut Stage, painter: &Painter, stopwatch: Stopwatch, now: f64) {
        let values = stage.own_values();
        for (name, value) in values.iter().filter(|_| self.scene.is_some()) {
            if !self.values.get(name).is_some_and(|old| is_same(&old.data, &value.data)) {
                self.changed_at.insert(name.clone(), now);
                self.last_change = now;
            }
        }
        self.changed_at.retain(|name, _| values.contains_key(name));
        self.values = values;

        let scene = stage.scene.clone();
        if !self.scene.replace(scene.clone()).is_some_and(|old| Rc::ptr_eq(&old, &scene)) {
            self.times.clear();
        }
        self.survey = painter.survey(stage, stopwatch);
        let graphics = self.survey.findings.iter().map(|finding| (finding.span, finding.milliseconds));
        for (span, time) in graphics.chain(stage.time_auxiliaries(stopwatch)) {
            let shown = self.times.entry(span).or_insert(time);
            *shown += NEW_TIME_SHARE * (time - *shown);
        }
    }

    /// A value on one line, cut short after about `room` characters. A figure is written as a textbook would.
    pub fn written(&self, data: &Data, room: usize) -> String {
        let has_geometry = self.scene.as_ref().is_some_and(|scene| scene.code.has_geometry);
        let notation =
            Notation { number: &|value| Data::Number(number::rounded(value, 4.0) + 0.0).brief(room), separator: "," };
        match has_geometry.then(|| data.figure()).flatten() {
            Some(figure) => notation.of(&figure).chars().take(room).collect(),
            None => data.brief(room),
        }
    }

    pub fn has_just_changed(&self, name: &Name, now: f64) -> bool {
        self.changed_at.get(name).is_some_and(|time| *time == self.last_change || now - time < MARK_TIME)
    }

    /// The entries with their milliseconds, the slowest first.
    pub fn slowest(&self) -> Vec<(Span, f64)> {
        let mut times: Vec<_> = self.times.iter().map(|(span, time)| (*span, *time)).collect();
        times.arrange_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        times
    }
}
