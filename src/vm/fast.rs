//! The inner loop. It runs instructions for as long as all is numbers, and stops before the first that needs more.

use rand::RngExt;

use super::calls::Frame;
use super::number::{self, TOLERANCE};
use super::op::Op;
use super::value::{Slot, Value};
use super::{Machine, limits};

impl Machine {
    /// Returns the address of the instruction that it did not run. With `TRACING` it also stops at each first visit.
    #[inline(never)]
    pub(super) fn spin<const TRACING: bool>(&mut self, mut pc: usize) -> usize {
        let Self { code, slots, vectors, matrix_of, matrices, definitions, functions, bindings, frames, saved, .. } =
            self;
        let (code, slots) = (&code[..], &mut slots[..]);
        let mut fuel = self.fuel;

        macro_rules! at {
            ($slot:expr) => {
                slots[$slot as usize]
            };
        }
        // Whatever is not a number is a NaN, so only a NaN result can hide one.
        macro_rules! compute {
            ($d:expr, $result:expr) => {{
                let result: f64 = $result;
                if result.is_nan() {
                    break;
                }
                at!($d) = Value(result);
            }};
        }
        macro_rules! numbers {
            ($($slot:expr),*) => {{
                let numbers = [$(at!($slot).0),*];
                if numbers.iter().fold(false, |any, number| any | number.is_nan()) {
                    break;
                }
                numbers
            }};
        }
        macro_rules! jump_if {
            ($test:expr, $to:expr) => {
                if $test {
                    pc = $to as usize;
                    continue;
                }
            };
        }
        macro_rules! pay {
            ($cost:expr) => {
                if fuel < 0 {
                    break;
                }
                fuel -= i64::from($cost);
            };
        }
        macro_rules! enter {
            ($callee:expr, $live:expr, $d:expr) => {
                if frames.len() >= limits::CALLS {
                    break;
                }
                pay!($callee.cost);
                frames.push(Frame {
                    back: pc as u32 + 1,
                    d: $d,
                    mark: saved.len() as u32,
                    resets_domain: $callee.resets_domain,
                });
                for temporary in 0..Slot::from($live) {
                    saved.push((temporary, at!(temporary)));
                }
            };
        }
        macro_rules! restore_to {
            ($mark:expr) => {
                while saved.len() > $mark
                    && let Some((slot, value)) = saved.pop()
                {
                    at!(slot) = value;
                }
            };
        }

        loop {
            if TRACING && !self.tracer.has_seen(pc) {
                break;
            }
            match code[pc] {
                Op::Move { d, a } => at!(d) = at!(a),
                Op::Add { d, a, b } => compute!(d, at!(a).0 + at!(b).0),
                Op::Subtract { d, a, b } => compute!(d, at!(a).0 - at!(b).0),
                Op::Multiply { d, a, b } => compute!(d, at!(a).0 * at!(b).0),
                Op::Divide { d, a, b } => compute!(d, at!(a).0 / at!(b).0),
                Op::Modulo { d, a, b } => compute!(d, number::modulo(at!(a).0, at!(b).0)),
                Op::Power { d, a, b } => compute!(d, number::power(at!(a).0, at!(b).0)),
                Op::MultiplyAdd { d, a, b, c } => compute!(d, at!(a).0 * at!(b).0 + at!(c).0),
                Op::MultiplySubtract { d, a, b, c } => compute!(d, at!(a).0 * at!(b).0 - at!(c).0),
                Op::AddProduct { d, a, b, c } => compute!(d, at!(a).0 + at!(b).0 * at!(c).0),
                Op::SubtractProduct { d, a, b, c } => compute!(d, at!(a).0 - at!(b).0 * at!(c).0),
                Op::Negate { d, a } => compute!(d, -at!(a).0),
                Op::Sqrt { d, a } => compute!(d, at!(a).0.sqrt()),
                Op::Ent { d, a } => compute!(d, number::ent(at!(a).0)),
                Op::Math { function, d, a } => compute!(d, number::math(function, at!(a).0)),
                Op::Min { d, a, b } => {
                    let [a, b] = numbers!(a, b);
                    at!(d) = Value(if b < a { b } else { a });
                }
                Op::Max { d, a, b } => {
                    let [a, b] = numbers!(a, b);
                    at!(d) = Value(if b > a { b } else { a });
                }
                Op::Random { d } => at!(d) = Value(self.random.random()),
                Op::Less { d, a, b } => {
                    let [a, b] = numbers!(a, b);
                    at!(d) = (a < b).into();
                }
                Op::AtMost { d, a, b } => {
                    let [a, b] = numbers!(a, b);
                    at!(d) = (a <= b).into();
                }
                Op::Equal { when, d, a, b } => {
                    let [a, b] = numbers!(a, b);
                    at!(d) = (((a - b).abs() < TOLERANCE) == when).into();
                }

                Op::Jump { to } => jump_if!(true, to),
                Op::IfLess { when, a, b, to } => {
                    let [a, b] = numbers!(a, b);
                    jump_if!((a < b) == when, to);
                }
                Op::IfAtMost { when, a, b, to } => {
                    let [a, b] = numbers!(a, b);
                    jump_if!((a <= b) == when, to);
                }
                Op::IfEqual { when, a, b, to } => {
                    let [a, b] = numbers!(a, b);
                    jump_if!(((a - b).abs() < TOLERANCE) == when, to);
                }
                Op::IfPositive { when, a, to } => jump_if!((numbers!(a)[0] > 0.0) == when, to),
                Op::IfTruthy { when, a, to } => jump_if!((numbers!(a)[0] != 0.0) == when, to),
                Op::Loop { to, cost } => {
                    pay!(cost);
                    jump_if!(true, to);
                }
                Op::Again { count, to, cost } => {
                    let runs = at!(count).0 + 1.0;
                    if runs <= at!(self.iteration_limit).0 {
                        pay!(cost);
                        at!(count) = Value(runs);
                        jump_if!(true, to);
                    }
                    break;
                }
                Op::ForStart { counter, end, to } => {
                    let [from, end, step] = numbers!(counter, end, end + 1);
                    jump_if!(if step < 0.0 { from < end } else { from > end }, to);
                }
                Op::ForNext { counter, end, to, cost } => {
                    let [now, end, step] = numbers!(counter, end, end + 1);
                    pay!(cost);
                    let next = now + step;
                    at!(counter) = next.into();
                    jump_if!(if step < 0.0 { next >= end } else { next <= end }, to);
                }

                // The conversion floors an index, and makes a negative one 0.
                Op::Get { d, vector, i } => {
                    at!(d) = vectors[vector as usize].get(numbers!(i)[0] as u32 as usize).copied().unwrap_or_default();
                }
                Op::Set { vector, i, a } => match vectors[vector as usize].get_mut(numbers!(i)[0] as u32 as usize) {
                    Some(cell) if !at!(a).is_vector() => *cell = at!(a),
                    _ => break,
                },
                Op::Get2 { d, matrix, i, j } => {
                    let [i, j] = numbers!(i, j);
                    let column = matrices[matrix_of[matrix as usize] as usize].get(i as u32 as usize);
                    at!(d) = column.and_then(|column| column.get(j as u32 as usize)).copied().unwrap_or_default();
                }
                Op::Set2 { matrix, i, j, a } => {
                    let [i, j] = numbers!(i, j);
                    let column = matrices[matrix_of[matrix as usize] as usize].get_mut(i as u32 as usize);
                    match column.and_then(|column| column.get_mut(j as u32 as usize)) {
                        Some(cell) if !at!(a).is_vector() => *cell = at!(a),
                        _ => break,
                    }
                }
                Op::Store { d, a, .. } => compute!(d, at!(a).0),
                Op::Bind { d, a } if !at!(a).is_vector() => {
                    saved.push((d, at!(d)));
                    at!(d) = at!(a);
                }
                Op::Unbind { count } if self.shadows.is_empty() => {
                    let mark = saved.len() - count as usize;
                    restore_to!(mark);
                }

                Op::Call { live, function, count, d } => {
                    let callee = &functions[function as usize];
                    let arguments = usize::from(live)..usize::from(live) + count as usize;
                    if count < callee.parameters
                        || (callee.copies_vectors && slots[arguments].iter().any(|a| a.is_vector()))
                    {
                        break;
                    }
                    enter!(callee, live, d);
                    for (index, &slot) in
                        bindings[callee.bindings[0] as usize..callee.bindings[1] as usize].iter().enumerate()
                    {
                        saved.push((slot, at!(slot)));
                        at!(slot) = if index < callee.parameters as usize {
                            at!(usize::from(live) + index)
                        } else {
                            Value::ZERO
                        };
                    }
                    jump_if!(true, callee.entry);
                }
                Op::Formula { live, d, a } => match at!(a).formula() {
                    Some(definition) => {
                        let (callee, _) = &definitions[definition as usize];
                        enter!(callee, live, d);
                        jump_if!(true, callee.entry);
                    }
                    None => at!(d) = at!(a),
                },
                Op::Return { a } if self.shadows.is_empty() && !at!(a).is_vector() => {
                    let (result, Some(frame)) = (at!(a), frames.pop()) else { break };
                    restore_to!(frame.mark as usize);
                    at!(frame.d) = result;
                    self.in_domain |= frame.resets_domain;
                    jump_if!(true, frame.back);
                }
                Op::Push { a } => self.stack.push(at!(a)),
                _ => break,
            }
            pc += 1;
        }
        self.fuel = fuel;
        pc
    }
}
