//! The built-in functions that have no instruction of their own.

mod files;
mod lists;
mod text;

use rand::RngExt;

use super::value::{Kind, Text, Value};
use super::{Effect, Machine, Outcome, limits, number};
use crate::diagnostic::{Hint, Message};
use crate::scene::builtins::Builtin;
use crate::vm::cost;

impl Machine {
    fn number_or(&self, arguments: &[Value], index: usize, absent: f64) -> f64 {
        arguments.get(index).map_or(absent, |argument| self.to_number(*argument))
    }

    fn text_at(&self, arguments: &[Value], index: usize) -> Text {
        arguments.get(index).map(|argument| self.to_text(*argument)).unwrap_or_default()
    }

    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &[Value]) -> Outcome<Value> {
        let size = |argument: &Value| {
            self.as_text(*argument).map(|text| text.plain.len()).or(self.cells(*argument).map(<[_]>::len))
        };
        self.fuel -= 30 + arguments.iter().filter_map(size).sum::<usize>() as i64;
        let first = arguments.first().copied().unwrap_or(f64::NAN.into());
        let extreme = |start: f64, beats: fn(f64, f64) -> bool| {
            let numbers = arguments.iter().map(|argument| self.to_number(*argument));
            numbers.fold(start, |best, number| if number.is_nan() || beats(number, best) { number } else { best })
        };
        Ok(match builtin {
            Builtin::Math(function) => number::math(function, self.to_number(first)).into(),
            Builtin::Atan2 => self.to_number(first).atan2(self.number_or(arguments, 1, f64::NAN)).into(),
            Builtin::Min => extreme(f64::INFINITY, |a, b| a < b).into(),
            Builtin::Max => extreme(f64::NEG_INFINITY, |a, b| a > b).into(),
            Builtin::Ind => self.is_truthy(first).into(),
            Builtin::IsNumber => first.0.is_finite().into(),
            Builtin::Random => {
                let (a, b) = (self.number_or(arguments, 0, 0.0), self.number_or(arguments, 1, 1.0));
                (a.min(b) + (a - b).abs() * self.random.random::<f64>()).into()
            }
            Builtin::TypeOf => self.new_text(match first.kind() {
                Kind::Text(_) => "string",
                Kind::Vector(_) | Kind::List(_) => "vector",
                Kind::Matrix(_) => "matrix",
                Kind::Object(_) => "object",
                Kind::Number(_) | Kind::Formula(_) => "number",
            }),
            Builtin::Print => {
                let words: Vec<_> = arguments.iter().map(|argument| self.to_text(*argument).plain).collect();
                self.log
                    .extend((self.log.len() < limits::EFFECTS).then(|| words.join(" ").chars().take(2000).collect()));
                Value::ZERO
            }
            Builtin::Eval => Value::ZERO,
            Builtin::Text(function) => self.textual(function, arguments)?,
            Builtin::File(function) => self.filing(function, arguments)?,
            Builtin::List(function) => self.listing(function, arguments)?,
            Builtin::Method(method) => {
                if self.effects.len() >= limits::EFFECTS {
                    return Err(self.limit(Message::Runaway, Hint::CheckTheEnd));
                }
                arguments.iter().try_for_each(|argument| self.pay_for(*argument, cost::REQUEST_CELLS))?;
                let arguments = arguments.iter().map(|argument| self.to_data(*argument)).collect();
                self.effects.push(Effect { method, arguments, span: self.place });
                Value::ZERO
            }
        })
    }
}
