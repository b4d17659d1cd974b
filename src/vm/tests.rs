//! Random programs give the same on the machine, with and without its fast paths, as on a plain evaluator of trees.

use std::collections::HashMap;
use std::rc::Rc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Data, Machine, number};
use crate::assets::Assets;
use crate::diagnostic::{Language, Report};
use crate::scene::auxiliary::AuxiliaryKind;
use crate::scene::builtins::{self, Builtin};
use crate::scene::{self, Body, Code, Function};
use crate::syntax::{Binary, Expr, Kind, Name, Stmt, Unary};

/// Shares only the arithmetic of plain numbers with the machine.
struct Plain<'a> {
    code: &'a Code,
    scalars: HashMap<Name, Data>,
    cells: HashMap<(Name, Vec<usize>), Data>,
    /// The variables that calls have hidden, innermost last.
    hidden: Vec<(Name, Option<Data>)>,
    random: Xoshiro256PlusPlus,
}

enum Leave {
    Break,
    Continue,
    Return(Data),
}

fn is_truthy(data: &Data) -> bool {
    match data {
        Data::Text(text) => !text.plain.is_empty(),
        other => other.number() != 0.0 && !other.number().is_nan(),
    }
}

fn truth(holds: bool) -> Data {
    Data::Number(holds.into())
}

fn operate(operator: Binary, a: &Data, b: &Data) -> Data {
    let (x, y, texts) = (a.number(), b.number(), [a, b].iter().filter(|side| matches!(side, Data::Text(_))).count());
    let order = if texts == 2 { Some(a.text().plain.cmp(&b.text().plain)) } else { x.partial_cmp(&y) };
    let is_equal = if texts == 0 { (x - y).abs() < 1e-8 } else { a == b };
    match operator {
        Binary::Add if texts > 0 => Data::Text(a.text().joined(&b.text())),
        Binary::Add => (x + y).into(),
        Binary::Subtract => (x - y).into(),
        Binary::Multiply => (x * y).into(),
        Binary::Divide => (x / y).into(),
        Binary::Modulo => (x - (x / y).floor() * y).into(),
        Binary::Power => number::power(x, y).into(),
        Binary::Less => truth(order.is_some_and(|order| order.is_lt())),
        Binary::AtMost => truth(order.is_some_and(|order| order.is_le())),
        Binary::Greater => truth(order.is_some_and(|order| order.is_gt())),
        Binary::AtLeast => truth(order.is_some_and(|order| order.is_ge())),
        _ => truth(is_equal == (operator == Binary::Equal)),
    }
}

impl<'a> Plain<'a> {
    fn function(&self, name: &Name, is_formula: bool) -> Option<&'a Function> {
        self.code.functions.iter().find(|function| function.name == *name && function.is_formula == is_formula)
    }

    fn holds(&mut self, tree: &Expr) -> bool {
        self.value(tree).number() > 0.0
    }

    fn cell(&mut self, name: &Name, indices: &[Expr]) -> (Name, Vec<usize>) {
        (name.clone(), indices.iter().map(|index| self.value(index).number() as usize).collect())
    }

    fn bind(&mut self, name: &Name, value: Data) {
        self.hidden.push((name.clone(), self.scalars.insert(name.clone(), value)));
    }

    fn unbind(&mut self, mark: usize) {
        for (name, before) in self.hidden.split_off(mark).into_iter().rev() {
            self.scalars.remove(&name);
            self.scalars.extend(before.map(|value| (name, value)));
        }
    }

    fn call(&mut self, name: &Name, arguments: Vec<Data>) -> Data {
        let numbers = || arguments.iter().map(Data::number);
        match (self.function(name, false), builtins::function(name, self.code.units[0].dialect)) {
            (Some(function), _) if arguments.len() < function.parameters.len() => 0.0.into(),
            (Some(function), _) => {
                let mark = self.hidden.len();
                function.parameters.iter().zip(arguments).for_each(|(name, value)| self.bind(name, value));
                let result = if let Err(Leave::Return(value)) = self.run(&function.body) {
                    value
                } else {
                    self.value(&function.result)
                };
                self.unbind(mark);
                result
            }
            (_, Some(Builtin::Math(function))) => number::math(function, arguments[0].number()).into(),
            (_, Some(Builtin::Ind)) => truth(is_truthy(&arguments[0])),
            (_, Some(Builtin::Atan2)) => arguments[0].number().atan2(arguments[1].number()).into(),
            _ if numbers().any(f64::is_nan) => f64::NAN.into(),
            (_, builtin) => numbers()
                .reduce(|a, b| {
                    if (b < a && builtin == Some(Builtin::Min)) || (b > a && builtin == Some(Builtin::Max)) {
                        b
                    } else {
                        a
                    }
                })
                .unwrap()
                .into(),
        }
    }

    fn value(&mut self, tree: &Expr) -> Data {
        match &tree.kind {
            Kind::Number(number) => number.0.into(),
            Kind::Text(text) => (**text).into(),
            Kind::Name(name) if &**name == "rnd" => self.random.random::<f64>().into(),
            Kind::Name(name) => self
                .scalars
                .get(name)
                .cloned()
                .or_else(|| Some(self.value(&self.function(name, true)?.result)))
                .unwrap_or(0.0.into()),
            Kind::Element(name, indices) => {
                let cell = self.cell(name, indices);
                self.cells.get(&cell).cloned().unwrap_or(0.0.into())
            }
            Kind::Call(name, arguments) => {
                let arguments = arguments.iter().map(|argument| self.value(argument)).collect();
                self.call(name, arguments)
            }
            Kind::Unary(Unary::Negate, inner) => (-self.value(inner).number()).into(),
            Kind::Unary(Unary::Not, inner) => truth(!is_truthy(&self.value(inner))),
            Kind::Unary(Unary::NotWord, inner) => truth(!self.holds(inner)),
            Kind::Binary(Binary::And, sides) => truth(sides.iter().all(|side| is_truthy(&self.value(side)))),
            Kind::Binary(Binary::Or, sides) => truth(sides.iter().any(|side| is_truthy(&self.value(side)))),
            Kind::Binary(Binary::AndWord, sides) => truth(sides.iter().all(|side| self.holds(side))),
            Kind::Binary(Binary::OrWord, sides) => truth(sides.iter().any(|side| self.holds(side))),
            Kind::Binary(operator, sides) => operate(*operator, &self.value(&sides[0]), &self.value(&sides[1])),
            Kind::Choice(parts) => {
                let chosen = if self.holds(&parts[0]) { 1 } else { 2 };
                self.value(&parts[chosen])
            }
            Kind::Assign(parts) => {
                let value = self.value(&parts[1]);
                match &parts[0].kind {
                    Kind::Element(name, indices) => {
                        let cell = self.cell(name, indices);
                        self.cells.insert(cell, value.clone());
                    }
                    Kind::Name(name) if self.function(name, true).is_some() && !self.scalars.contains_key(name) => {
                        return 0.0.into();
                    }
                    Kind::Name(name) => drop(self.scalars.insert(name.clone(), value.clone())),
                    _ => unreachable!(),
                }
                value
            }
            Kind::Points(_) | Kind::Missing => unreachable!(),
        }
    }

    fn run(&mut self, statement: &Stmt) -> Result<(), Leave> {
        match statement {
            Stmt::Expr(tree) => drop(self.value(tree)),
            Stmt::Block(statements) => statements.iter().try_for_each(|statement| self.run(statement))?,
            Stmt::If { arms, otherwise } => arms
                .iter()
                .find(|(condition, _)| self.holds(condition))
                .map(|(_, body)| body)
                .or(otherwise.as_deref())
                .map_or(Ok(()), |body| self.run(body))?,
            Stmt::For { counter: Expr { kind: Kind::Name(name), .. }, from, to, body, .. } => {
                let (from, to, mark) = (self.value(from).number(), self.value(to).number(), self.hidden.len());
                self.bind(name, from.into());
                while self.scalars[name].number() <= to {
                    match self.run(body) {
                        Err(Leave::Break) => break,
                        Err(leave @ Leave::Return(_)) => return Err(leave),
                        _ => self.scalars.insert(name.clone(), (self.scalars[name].number() + 1.0).into()),
                    };
                }
                self.unbind(mark);
            }
            Stmt::Return(tree) => return Err(Leave::Return(self.value(tree))),
            Stmt::Break => return Err(Leave::Break),
            Stmt::Continue => return Err(Leave::Continue),
            _ => unreachable!(),
        }
        Ok(())
    }
}

/// `extras` are the calls and formulas that it may use, with `@` for an argument.
fn expression(extras: &'static [&'static str]) -> BoxedStrategy<String> {
    let leaves = [
        "a", "b", "x", "y", "k", "a", "x", "rnd", "0", "1", "2", "2", "0.5", "7", "(0/0)", "(1/0)", "'3'", "'z'", "''",
    ];
    let forms = "@+@ @+@ @-@ @*@ @*@+@ @-@*@ @+@*@ @*@-@ @/@ @%@ @^@ @^2 -@ !@ @<@ @<=@ @>@ @>=@ @==@ @!=@ @&@ @|@ @?@:@ (@<@)&(@>@) (@==@)|@ \
                 @_and_@ @_or_@ not_@ a:=@ x:=@ V[abs(@)%4] V[@] M[@,@] V[abs(@)%4]:=@ M[abs(@)%3,abs(@)%3]:=@ sqrt(@) sin(@) ent(@) floor(@) min(@,@) max(@,@) min(@,@,@) max(@,@,@,@) ind(@) atan2(@,@)";
    let forms: Vec<_> = forms
        .split_whitespace()
        .map(|form| form.replace('_', " "))
        .chain(extras.iter().map(|extra| (*extra).into()))
        .collect();
    let grow = move |inner: BoxedStrategy<String>| {
        (prop::sample::select(forms.clone()), prop::collection::vec(inner, 4)).prop_map(|(form, parts)| {
            format!("({})", parts.iter().fold(form, |text, part| text.replacen('@', part, 1)))
        })
    };
    prop::sample::select(leaves.to_vec()).prop_map(String::from).prop_recursive(4, 24, 2, grow).boxed()
}

fn block(extras: &'static [&'static str]) -> BoxedStrategy<String> {
    let assignment = (prop::sample::select(vec!["a", "b", "x", "y", "V[1]", "M[1,2]"]), expression(extras))
        .prop_map(|(target, value)| format!("{target} = {value}"));
    let forms = vec![
        "#; #",
        "#; #; #",
        "if (@) { # } else { # }",
        "for (k = 0 .. 2) { # }",
        "for (k = 1 .. 3) { if (@) { break }; # }",
        "for (k = 1 .. 2) { #; if (@) { continue }; # }",
    ];
    let grow = move |inner: BoxedStrategy<String>| {
        let fill = |(form, condition, parts): (&str, String, Vec<String>)| {
            parts.iter().fold(form.replace('@', &condition), |text, part| text.replacen('#', part, 1))
        };
        (prop::sample::select(forms.clone()), expression(extras), prop::collection::vec(inner, 3)).prop_map(fill)
    };
    assignment.prop_recursive(2, 6, 2, grow).boxed()
}

fn program() -> impl Strategy<Value = String> {
    const ALL: &[&str] =
        &["q", "q", "f(@)", "f(@)", "f(@,@)", "g(@,@)", "g(@,@)", "g(@)", "r(2,@)", "q:=@", "h(@)", "deep(70,@)"];
    let parts = (
        expression(&[]),
        expression(&["q", "q"]),
        block(&["q", "f(@)", "f(@)"]),
        expression(&["f(@)"]),
        expression(&["r(n-1,@)", "r(n-1,@)", "r(n-1,@)"]),
        block(ALL),
    );
    parts.prop_map(|(q, f, g, result, r, main)| {
        format!("A_1 q = {q}\nA_2 f(x) := {f}\nA_3 g(y, a) {{ {g}; if (b) {{ return {result} }} }}\nA_4 r(n, x) := n > 0 ? {r} : x\nA_5 main {{ {main} }}\nA_6 h(q) := f(q)\n\
                 A_7 deep(n, x) := n > 0 ? n + deep(n-1, n%9 ? x : f(n)) - x : x\n")
    })
}

/// NaN equals itself here, and the two zeros differ.
fn spelled(data: Option<&Data>) -> String {
    format!("{:?}", data.unwrap_or(&Data::Number(0.0)))
}

fn item(data: Option<&Data>, index: usize) -> Option<&Data> {
    if let Some(Data::List(items)) = data { items.get(index) } else { None }
}

#[test]
fn reloading_does_not_grow_the_heap() {
    let (assets, text) = (Rc::new(Assets::without_files()), "A_1 start { s = 'a' + 'b'; v = vector(s, 'c') }");
    let scene = scene::load("", text, 0, &assets, Language::English, &mut Report::default()).ok().unwrap();
    let AuxiliaryKind::Algorithm(start) = scene.auxiliaries[0].kind else { unreachable!() };
    let fresh = || Machine::new(&scene.code, assets.clone(), 1).unwrap();
    let mut vm = fresh();
    vm.run(start).unwrap();
    let state = format!("{:?}", vm.dump());
    let sizes = [(); 20].map(|()| {
        let old = std::mem::replace(&mut vm, fresh());
        vm.inherit(&old);
        vm.heap.objects.len()
    });
    assert_eq!((sizes[19], format!("{:?}", vm.dump())), (sizes[2], state));
}

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_machine_agrees_with_a_plain_evaluator(text in program()) {
        let (assets, mut report) = (Rc::new(Assets::without_files()), Report::default());
        let scene = scene::load("", &text, 0, &assets, Language::English, &mut report).unwrap_or_else(|_| panic!("{:?}", report.take()));
        let AuxiliaryKind::Algorithm(main) = scene.auxiliaries[4].kind else { unreachable!() };
        let Body::Statements(block) = &scene.code.units[main.0 as usize].body else { unreachable!() };
        let (scalars, cells, hidden) = Default::default();
        let mut plain = Plain { code: &scene.code, scalars, cells, hidden, random: Xoshiro256PlusPlus::seed_from_u64(1) };
        let mut machines = [false, true].map(|only_slow| Machine { only_slow, ..Machine::new(&scene.code, assets.clone(), 1).unwrap() });
        for vm in &mut machines {
            (0..).zip(&scene.code.functions).for_each(|(id, function)| _ = vm.define(scene::FunctionId(id), function));
            // A string that doubles, or a vast index, may meet a limit, which the plain evaluator does not have.
            prop_assume!(vm.run(main).and_then(|()| vm.run(main)).is_ok());
        }
        _ = (plain.run(block), plain.run(block));
        for vm in machines {
            let state = vm.dump();
            for name in ["a", "b", "x", "y", "k"] {
                prop_assert_eq!(spelled(state.get(name)), spelled(plain.scalars.get(name)), "{}", name);
            }
            for ((name, indices), value) in &plain.cells {
                prop_assert_eq!(spelled(indices.iter().fold(state.get(name), |data, index| item(data, *index))), spelled(Some(value)), "{}", name);
            }
            prop_assert_eq!(&vm.random, &plain.random);
        }
    }
}
