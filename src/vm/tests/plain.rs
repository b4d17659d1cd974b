//! A plain evaluator of trees, which copies every value. It shares only the arithmetic of numbers with the machine.

use std::collections::HashMap;

use escena_lang::diagnostic::Message;
use escena_lang::scene::builtins::{self, Builtin};
use escena_lang::scene::{Code, Function};
use escena_lang::syntax::{Binary, Dialect, Expr, Kind, Name, Stmt, Unary};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::Data;
use crate::bounds::limits;
use crate::values::number;
use crate::words::VmMessage;

pub struct Plain<'a> {
    code: &'a Code,
    pub variables: HashMap<Name, Data>,
    /// Of the matrices and the separate vectors.
    pub cells: HashMap<(Name, Vec<usize>), Data>,
    /// The variables that are hidden, innermost last.
    hidden: Vec<(Name, Option<Data>)>,
    calls: usize,
    pub random: Xoshiro256PlusPlus,
    /// A value grew too large to go on copying, as one does that a loop doubles, and the run was given up.
    pub has_given_up: bool,
}

/// Why something was not run to its end.
enum Leave {
    Break,
    Continue,
    Return(Data),
    Fault(Message),
    GiveUp,
}

type Evaluated<T = Data> = Result<T, Leave>;

/// The most cells and bytes that one value may have.
const MOST_WEIGHT: usize = 5000;

const ZERO: Data = Data::Number(0.0);

fn is_truthy(data: &Data) -> bool {
    match data {
        Data::Text(text) => !text.plain.is_empty(),
        other => other.number() != 0.0 && !other.number().is_nan(),
    }
}

fn truth(holds: bool) -> Data {
    Data::Number(holds.into())
}

fn items(data: &Data) -> &[Data] {
    if let Data::List(items) = data { items } else { &[] }
}

fn depth(data: &Data) -> usize {
    if let Data::List(items) = data { 1 + items.iter().map(depth).max().unwrap_or(0) } else { 0 }
}

fn weight(data: &Data) -> usize {
    match data {
        Data::Number(_) => 1,
        Data::Text(text) => text.plain.len(),
        Data::List(items) => 1 + items.iter().map(weight).sum::<usize>(),
    }
}

/// The value, if it may go inside a vector.
fn nested(data: Data) -> Evaluated {
    if depth(&data) >= limits::NESTED_VECTORS {
        return Err(Leave::Fault(Message::TooDeep { limit: limits::NESTED_VECTORS }));
    }
    Ok(data)
}

fn list(cells: impl IntoIterator<Item = Data>) -> Evaluated {
    cells.into_iter().map(nested).collect::<Evaluated<_>>().map(Data::List)
}

fn are_equal(a: &Data, b: &Data) -> bool {
    match (a, b) {
        (Data::List(a), Data::List(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| are_equal(a, b)),
        (Data::Text(_), _) | (_, Data::Text(_)) => a == b,
        _ => (a.number() - b.number()).abs() < 1e-8,
    }
}

fn operate(operator: Binary, a: &Data, b: &Data) -> Data {
    let (x, y) = (a.number(), b.number());
    let texts = [a, b].iter().filter(|side| matches!(side, Data::Text(_))).count();
    let order = if texts == 2 { Some(a.text().plain.cmp(&b.text().plain)) } else { x.partial_cmp(&y) };
    match operator {
        Binary::Add if texts > 0 => (a.text().plain + &b.text().plain).as_str().into(),
        Binary::Add => (x + y).into(),
        Binary::Subtract => (x - y).into(),
        Binary::Multiply => (x * y).into(),
        Binary::Divide => (x / y).into(),
        Binary::Modulo => (x - (x / y).floor() * y).into(),
        Binary::Power => number::real_power(x, y).into(),
        Binary::Less => truth(order.is_some_and(|order| order.is_lt())),
        Binary::AtMost => truth(order.is_some_and(|order| order.is_le())),
        Binary::Greater => truth(order.is_some_and(|order| order.is_gt())),
        Binary::AtLeast => truth(order.is_some_and(|order| order.is_ge())),
        _ => truth(are_equal(a, b) == (operator == Binary::Equal)),
    }
}

fn item(vector: &Data, index: usize) -> Data {
    items(vector).get(index).cloned().unwrap_or(ZERO)
}

fn builtin(builtin: Builtin, arguments: Vec<Data>) -> Evaluated {
    let numbers: Vec<_> = arguments.iter().map(Data::number).collect();
    let extreme = |beats: fn(f64, f64) -> bool| {
        let cells = arguments
            .iter()
            .flat_map(|own| if let Data::List(cells) = own { cells } else { std::slice::from_ref(own) });
        let numbers: Vec<_> = cells.map(Data::number).collect();
        let best = numbers.iter().copied().reduce(|best, next| if beats(next, best) { next } else { best });
        best.filter(|_| !numbers.iter().any(|number| number.is_nan())).unwrap_or(f64::NAN).into()
    };
    Ok(match builtin {
        Builtin::Math(function) => number::math(function, numbers[0]).into(),
        Builtin::Ind => truth(is_truthy(&arguments[0])),
        Builtin::Atan2 => numbers[0].atan2(numbers[1]).into(),
        Builtin::Min => extreme(|a, b| a < b),
        Builtin::Max => extreme(|a, b| a > b),
        Builtin::Vector => list(arguments)?,
        Builtin::Zeros => Data::List(vec![ZERO; numbers[0] as usize]),
        Builtin::Append => list([items(&arguments[0]), &arguments[1..]].concat())?,
        Builtin::Slice => list(items(&arguments[0]).iter().skip(numbers[1] as usize).cloned())?,
        other => unreachable!("{other:?}"),
    })
}

impl<'a> Plain<'a> {
    pub fn new(code: &'a Code, seed: u64) -> Self {
        let random = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self {
            code,
            variables: HashMap::new(),
            cells: HashMap::new(),
            hidden: Vec::new(),
            calls: 0,
            random,
            has_given_up: false,
        }
    }

    /// Runs an algorithm, and gives its fault if it has one.
    pub fn run_algorithm(&mut self, body: &Stmt) -> Option<Message> {
        match self.run(body) {
            Err(Leave::Fault(message)) => Some(message),
            _ => None,
        }
    }

    fn function(&self, name: &str, is_formula: bool) -> Option<&'a Function> {
        self.code.functions.iter().find(|function| *function.name == *name && function.is_formula == is_formula)
    }

    fn means_formula(&self, name: &str) -> bool {
        self.function(name, true).is_some() && !self.variables.contains_key(name)
    }

    fn holds(&mut self, tree: &Expr) -> Evaluated<bool> {
        Ok(self.value(tree)?.number() > 0.0)
    }

    fn values(&mut self, trees: &[Expr]) -> Evaluated<Vec<Data>> {
        trees.iter().map(|tree| self.value(tree)).collect()
    }

    fn indices(&mut self, trees: &[Expr]) -> Evaluated<Vec<usize>> {
        Ok(self.values(trees)?.iter().map(|index| index.number() as usize).collect())
    }

    fn bind(&mut self, name: &Name, value: Data) {
        self.hidden.push((name.clone(), self.variables.insert(name.clone(), value)));
    }

    /// Runs `body`, and then ends the bindings that it has made.
    fn in_scope<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.hidden.len();
        let result = body(self);
        for (name, before) in self.hidden.split_off(mark).into_iter().rev() {
            match before {
                Some(held) => self.variables.insert(name, held),
                None => self.variables.remove(&name),
            };
        }
        result
    }

    fn call(&mut self, name: &Name, arguments: Vec<Data>) -> Evaluated {
        let Some(function) = self.function(name, false) else {
            return builtin(builtins::function(name, Dialect::Scene).unwrap(), arguments);
        };
        if arguments.len() < function.parameters.len() {
            return Ok(ZERO);
        }
        if self.calls >= limits::CALLS {
            return Err(Leave::Fault(VmMessage::RecursionTooDeep { limit: limits::CALLS }.into()));
        }
        self.calls += 1;
        let result = self.in_scope(|plain| {
            for (name, value) in function.parameters.iter().zip(arguments) {
                plain.bind(name, value);
            }
            stacker::maybe_grow(1 << 18, 1 << 23, || {
                plain.run(&function.body).and_then(|()| plain.value(&function.result))
            })
        });
        self.calls -= 1;
        match result {
            Err(Leave::Return(value)) => Ok(value),
            other => other,
        }
    }

    fn name(&mut self, name: &str) -> Evaluated {
        if name == "rnd" {
            return Ok(self.random.random::<f64>().into());
        }
        if let Some(Data::List(cells)) = name.strip_suffix(".long").and_then(|owner| self.variables.get(owner)) {
            return Ok((cells.len() as f64).into());
        }
        match (self.variables.get(name), self.function(name, true)) {
            (Some(held), _) => Ok(held.clone()),
            (None, Some(formula)) => self.value(&formula.result),
            (None, None) => Ok(ZERO),
        }
    }

    fn has_separate_cells(&self, name: &Name, indices: &[usize]) -> bool {
        indices.len() == 2 || self.code.vectors.contains(name)
    }

    fn cell(&self, name: &Name, indices: Vec<usize>) -> Data {
        let cell = match self.has_separate_cells(name, &indices) {
            true => self.cells.get(&(name.clone(), indices)),
            false => self.variables.get(name).and_then(|held| items(held).get(indices[0])),
        };
        cell.cloned().unwrap_or(ZERO)
    }

    fn set_cell(&mut self, name: &Name, indices: Vec<usize>, value: Data) -> Evaluated<()> {
        if indices.iter().any(|index| *index >= limits::CELLS) {
            return Err(Leave::Fault(VmMessage::VectorTooBig { limit: limits::CELLS }.into()));
        }
        let value = nested(value)?;
        if self.has_separate_cells(name, &indices) {
            self.cells.insert((name.clone(), indices), value);
            return Ok(());
        }
        let mut cells = self.variables.get(name).map(items).unwrap_or_default().to_vec();
        cells.resize(cells.len().max(indices[0] + 1), ZERO);
        cells[indices[0]] = value;
        self.variables.insert(name.clone(), Data::List(cells));
        Ok(())
    }

    /// Tells whether `name` is the `.long` of a vector, and resizes that if so.
    fn set_length(&mut self, name: &str, length: &Data) -> bool {
        let owner = name.strip_suffix(".long").and_then(|owner| self.variables.get_mut(owner));
        let Some(Data::List(cells)) = owner else { return false };
        cells.resize(length.number() as usize, ZERO);
        true
    }

    /// The indices of a cell: those of its name, and those of the vectors inside that.
    fn path(&mut self, target: &Expr) -> Evaluated<(Vec<usize>, Vec<usize>)> {
        match &target.kind {
            Kind::Element(_, indices) => Ok((self.indices(indices)?, Vec::new())),
            Kind::Index(parts) => {
                let (indices, mut inner) = self.path(&parts[0])?;
                inner.push(self.value(&parts[1])?.number() as usize);
                Ok((indices, inner))
            }
            _ => unreachable!(),
        }
    }

    /// Gives a cell at any depth what `change` makes of it, and gives that.
    fn change_cell(&mut self, target: &Expr, change: impl FnOnce(&Data) -> Data) -> Evaluated {
        let name = target.assigned_name().unwrap();
        let (indices, inner) = self.path(target)?;
        let mut held = vec![self.cell(name, indices.clone())];
        for &index in &inner {
            held.push(item(held.last().unwrap(), index));
        }
        let result = change(held.last().unwrap());
        let mut value = result.clone();
        for (vector, &index) in held.iter().zip(&inner).rev() {
            let mut cells = items(vector).to_vec();
            cells.resize(cells.len().max(index + 1), ZERO);
            cells[index] = value;
            value = list(cells)?;
        }
        self.set_cell(name, indices, value)?;
        Ok(result)
    }

    fn assign(&mut self, target: &Expr, value: Data) -> Evaluated {
        match &target.kind {
            Kind::Element(..) | Kind::Index(_) => _ = self.change_cell(target, |_| value.clone())?,
            Kind::Name(name) if self.means_formula(name) => return Ok(ZERO),
            Kind::Name(name) if self.set_length(name, &value) => {}
            Kind::Name(name) => _ = self.variables.insert(name.clone(), value.clone()),
            _ => unreachable!(),
        }
        Ok(value)
    }

    fn logic(&mut self, operator: Binary, sides: &[Expr; 2]) -> Evaluated {
        let settles = matches!(operator, Binary::Or | Binary::OrWord);
        for side in sides {
            let is_true = if matches!(operator, Binary::And | Binary::Or) {
                is_truthy(&self.value(side)?)
            } else {
                self.holds(side)?
            };
            if is_true == settles {
                return Ok(truth(settles));
            }
        }
        Ok(truth(!settles))
    }

    fn value(&mut self, tree: &Expr) -> Evaluated {
        let value = self.value_of_any_size(tree)?;
        self.has_given_up |= weight(&value) > MOST_WEIGHT;
        if self.has_given_up { Err(Leave::GiveUp) } else { Ok(value) }
    }

    fn value_of_any_size(&mut self, tree: &Expr) -> Evaluated {
        Ok(match &tree.kind {
            Kind::Number(number) => number.0.into(),
            Kind::Text(text) => (**text).into(),
            Kind::Name(name) => self.name(name)?,
            Kind::Element(name, indices) => {
                let indices = self.indices(indices)?;
                self.cell(name, indices)
            }
            Kind::Call(name, arguments) => {
                let arguments = self.values(arguments)?;
                self.call(name, arguments)?
            }
            Kind::Unary(Unary::Negate, inner) => (-self.value(inner)?.number()).into(),
            Kind::Unary(Unary::Length, inner) => (items(&self.value(inner)?).len() as f64).into(),
            Kind::Unary(Unary::Not, inner) => truth(!is_truthy(&self.value(inner)?)),
            Kind::Unary(Unary::NotWord, inner) => truth(!self.holds(inner)?),
            Kind::Binary(operator, sides) if operator.is_logic() => self.logic(*operator, sides)?,
            Kind::Binary(operator, sides) => operate(*operator, &self.value(&sides[0])?, &self.value(&sides[1])?),
            Kind::Comparisons(operators, sides) => {
                let sides = self.values(sides)?;
                let mut links = operators.iter().zip(sides.windows(2));
                truth(links.all(|(operator, pair)| operate(*operator, &pair[0], &pair[1]) == truth(true)))
            }
            Kind::Choice(parts) => {
                let chosen = if self.holds(&parts[0])? { 1 } else { 2 };
                self.value(&parts[chosen])?
            }
            Kind::Assign(parts) => match &parts[1].kind {
                Kind::Binary(operator, sides) if matches!(sides[0].kind, Kind::Current) => {
                    let change = self.value(&sides[1])?;
                    self.change_cell(&parts[0], |current| operate(*operator, current, &change))?
                }
                _ => {
                    let value = self.value(&parts[1])?;
                    self.assign(&parts[0], value)?
                }
            },
            Kind::Index(parts) => {
                let vector = self.value(&parts[0])?;
                item(&vector, self.value(&parts[1])?.number() as usize)
            }
            Kind::Points(_) | Kind::Current | Kind::Missing => unreachable!(),
        })
    }

    /// Runs the body of a loop, and tells whether the loop goes on.
    fn round(&mut self, body: &Stmt) -> Evaluated<bool> {
        match self.run(body) {
            Ok(()) | Err(Leave::Continue) => Ok(true),
            Err(Leave::Break) => Ok(false),
            Err(leave) => Err(leave),
        }
    }

    /// The bounds are literals, and the body leaves the counter alone.
    fn count(&mut self, counter: &Name, [from, to, step]: [f64; 3], body: &Stmt) -> Evaluated<()> {
        self.bind(counter, ZERO);
        for round in 0..=((to - from) / step).round() as i32 {
            let value = if round == 0 { from } else { from + f64::from(round) * step };
            self.variables.insert(counter.clone(), Data::Number(value.clamp(from.min(to), from.max(to))));
            if !self.round(body)? {
                break;
            }
        }
        Ok(())
    }

    fn run(&mut self, statement: &Stmt) -> Evaluated<()> {
        match statement {
            Stmt::Expr(tree) => _ = self.value(tree)?,
            Stmt::Block(body) => self.in_scope(|plain| body.iter().try_for_each(|inner| plain.run(inner)))?,
            Stmt::If { arms, otherwise } => {
                for (condition, body) in arms {
                    if self.holds(condition)? {
                        return self.run(body);
                    }
                }
                if let Some(body) = otherwise {
                    self.run(body)?;
                }
            }
            Stmt::For { counter: Expr { kind: Kind::Name(counter), .. }, from, to, by, body } => {
                let step = by.as_ref().map_or(Ok(1.0.into()), |step| self.value(step))?;
                let bounds = [self.value(from)?, self.value(to)?, step].map(|bound| bound.number());
                self.in_scope(|plain| plain.count(counter, bounds, body))?;
            }
            Stmt::ForEach { item: Expr { kind: Kind::Name(name), .. }, items: tree, body } => {
                let all = match self.value(tree)? {
                    Data::Text(text) => {
                        text.plain.chars().map(|character| character.to_string().as_str().into()).collect()
                    }
                    other => items(&other).to_vec(),
                };
                for value in all {
                    let goes_on = self.in_scope(|plain| {
                        plain.bind(name, value);
                        plain.round(body)
                    })?;
                    if !goes_on {
                        break;
                    }
                }
            }
            Stmt::While { condition, body } => while self.holds(condition)? && self.round(body)? {},
            Stmt::Local(Expr { kind: Kind::Name(name), .. }, value) => {
                let value = self.value(value)?;
                self.bind(name, value);
            }
            Stmt::Return(tree) => return Err(Leave::Return(self.value(tree)?)),
            Stmt::Break => return Err(Leave::Break),
            Stmt::Continue => return Err(Leave::Continue),
            other => unreachable!("{other:?}"),
        }
        Ok(())
    }
}
