//! Functions that make or take vectors, rotations among them.

use glam::{DMat3, DVec3};
use rand::seq::SliceRandom;

use crate::scene::builtins::Listing;
use crate::scene::camera::{Camera, cells_of, rotation_of};
use crate::vm::value::{Text, Value};
use crate::vm::{Machine, Outcome, cost};

impl Machine {
    fn rotation(&self, value: Option<&Value>) -> DMat3 {
        let cells = value.and_then(|value| self.cells(*value)).unwrap_or_default();
        rotation_of(&cells.iter().take(10).map(|cell| self.to_number(*cell)).collect::<Vec<_>>())
    }

    pub(super) fn listing(&mut self, function: Listing, arguments: &[Value]) -> Outcome<Value> {
        let first = arguments.first().copied().unwrap_or_default();
        let cells = self.cells(first).unwrap_or_default();
        let number = |index| self.number_or(arguments, index, 0.0);
        let point = |from: usize| DVec3::new(number(from), number(from + 1), number(from + 2));
        let cells = match function {
            Listing::Vector => arguments.to_vec(),
            Listing::Zeros => vec![Value::ZERO; self.check_cells(number(0))?],
            Listing::Shuffle => {
                let mut cells = match self.cells(first) {
                    Some(cells) => cells.to_vec(),
                    None => (0..self.check_cells(number(0))?).map(|index| Value(index as f64)).collect(),
                };
                self.fuel -= 10 * cells.len() as i64;
                cells.shuffle(&mut self.random);
                cells
            }
            Listing::Append => [cells, arguments.get(1..).unwrap_or_default()].concat(),
            Listing::Slice => {
                let to = (self.number_or(arguments, 2, f64::INFINITY) as usize).min(cells.len());
                cells[(number(1) as usize).min(to)..to].to_vec()
            }
            Listing::Find => {
                let wanted = arguments.get(1).copied().unwrap_or_default();
                if wanted.is_vector() {
                    self.pay_for(first, cost::COMPARED_CELLS)?;
                }
                let cells = self.cells(first).unwrap_or_default();
                return Ok(cells
                    .iter()
                    .position(|cell| self.equal(*cell, wanted))
                    .map_or(-1.0, |index| index as f64)
                    .into());
            }
            Listing::Split => {
                let (text, separator) =
                    (self.text_at(arguments, 0), arguments.get(1).map(|separator| self.to_text(*separator).plain));
                self.pay(u32::try_from(40 * text.plain.len()).unwrap_or(u32::MAX), None)?;
                let pieces: Vec<String> = match separator.as_deref() {
                    None => text.plain.split_whitespace().map(Into::into).collect(),
                    Some("") => text.plain.chars().map(Into::into).collect(),
                    Some(_) if text.plain.is_empty() => Vec::new(),
                    Some(separator) => text.plain.split(separator).map(Into::into).collect(),
                };
                pieces.iter().map(|piece| self.new_text(Text::made_from(piece, [&text]))).collect()
            }
            Listing::Join => {
                let (separator, mut length) = (self.text_at(arguments, 1), 0);
                let measured = |text: Text| {
                    length += text.plain.len() + separator.plain.len();
                    self.check_text(length).map(|()| text)
                };
                let texts = cells.iter().map(|cell| self.to_text(*cell)).map(measured).collect::<Outcome<Vec<_>>>()?;
                self.fuel -= 80 * texts.len() as i64;
                let joined = texts.iter().map(|text| &*text.plain).collect::<Vec<_>>().join(&separator.plain);
                return Ok(self.new_text(Text::made_from(&joined, &texts)));
            }
            Listing::Rotation => {
                let turn = point(0).try_normalize().map(|axis| DMat3::from_axis_angle(axis, number(3).to_radians()));
                cells_of(turn.unwrap_or(DMat3::IDENTITY)).map(Value::from).into()
            }
            Listing::Compose => {
                let whole = arguments.iter().fold(DMat3::IDENTITY, |before, next| self.rotation(Some(next)) * before);
                cells_of(whole).map(Value::from).into()
            }
            Listing::Rotate => (self.rotation(arguments.first()) * point(1)).to_array().map(Value::from).into(),
            Listing::ProjectX | Listing::ProjectY => {
                let camera =
                    Camera::new(std::array::from_fn(|index| number(3 + index)), self.rotation(arguments.get(13)));
                let pixel = camera.project(camera.rotation * point(0));
                return Ok(if function == Listing::ProjectX { pixel.x } else { pixel.y }.into());
            }
        };
        self.new_list(cells)
    }
}
