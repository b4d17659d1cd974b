//! The names that a scene sets, defines and uses, and whether one use of a name is a likely slip.

use std::collections::{HashMap, HashSet};

use crate::diagnostic::Message;
use crate::scene::builtins::{self, Builtin};
use crate::scene::code::Code;
use crate::scene::entries::settings::is_published;
use crate::scene::habits::Habits;
use crate::syntax::{Dialect, Expr, Kind};

/// The names of all parameters, locals and counters.
pub fn bound_names(code: &Code) -> HashSet<&str> {
    let of_functions = code.functions.iter().flat_map(|function| function.parameters.iter().chain(&function.locals));
    let mut names: HashSet<_> = of_functions.map(|name| &**name).collect();
    for block in code.blocks() {
        block.walk(&mut |statement| names.extend(statement.bound_name().map(|name| &**name)));
    }
    names
}

/// How many arguments a built-in function of numbers takes. One more is usually a decimal comma.
fn most_arguments(name: &str, dialect: Dialect) -> Option<usize> {
    match builtins::function(name, dialect)? {
        Builtin::Math(_) => Some(1),
        Builtin::Atan2 | Builtin::Random | Builtin::RandomInt if dialect == Dialect::Scene => Some(2),
        _ => None,
    }
}

/// A name as far as its first point.
fn owner_of(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

#[derive(Default)]
pub struct Names<'a> {
    pub set: HashSet<&'a str>,
    /// What the code reads or calls, each as far as its first point.
    pub used: HashSet<&'a str>,
    /// What comes before the point in the names that the scene sets or defines.
    owners: HashSet<&'a str>,
    /// Parameters, locals and counters, which hide a formula.
    bound: HashSet<&'a str>,
    formulas: HashSet<&'a str>,
    /// Names that may have cells besides a formula.
    vectors: HashSet<&'a str>,
    pub arities: HashMap<&'a str, usize>,
    /// The names that the pages in the scene's frames set.
    from_frames: HashSet<&'a str>,
    /// The prefixes of the names that those pages build while playing.
    starts_from_frames: &'a [String],
    /// Any name may be set from a file, or by another scene.
    pub is_open: bool,
    /// With `is_open`, even a name that looks like a product, such as `ax`, gets no warning.
    trusts_products: bool,
}

impl<'a> Names<'a> {
    pub fn of(code: &'a Code) -> Self {
        let mut names =
            Self { set: code.vars.iter().chain(&code.declared).map(|name| &**name).collect(), ..Self::default() };
        names.vectors.extend(code.vars.iter().map(|name| &**name));
        names.bound = bound_names(code);
        for function in &code.functions {
            if function.is_formula {
                names.formulas.insert(&function.name);
            } else {
                names.arities.insert(&function.name, function.parameters.len());
            }
        }
        code.each_expr(&mut |tree, dialect| tree.walk(&mut |node| names.note(node, dialect)));
        code.each_expr(&mut |tree, _| names.note_uses(tree));
        names.set.extend(&names.bound);
        let known =
            names.set.iter().chain(names.arities.keys()).copied().chain(code.methods.keys().map(|name| &**name));
        names.owners = known.filter(|name| name.contains('.')).map(owner_of).collect();
        names.from_frames = code.uses.from_frames.names.iter().map(String::as_str).collect();
        names.starts_from_frames = &code.uses.from_frames.starts;
        names.is_open |= names.starts_from_frames.contains(&String::new());
        names.trusts_products = code.habits.ignores_likely_slips;
        names
    }

    fn note(&mut self, node: &'a Expr, dialect: Dialect) {
        match &node.kind {
            Kind::Assign(parts) => {
                if let Some(name) = parts[0].assigned_name() {
                    self.set.insert(name);
                    self.vectors.extend((!matches!(parts[0].kind, Kind::Name(_))).then_some(&**name));
                }
            }
            // `_Eval_` may be given this text.
            Kind::Text(text) => self.set.extend(text.split_inclusive(":=").filter_map(|piece| {
                piece
                    .strip_suffix(":=")?
                    .trim_end()
                    .rsplit(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '.'))
                    .next()
            })),
            Kind::Call(name, _) => {
                self.is_open |= builtins::function(name, dialect).is_some_and(Builtin::may_set_any_name)
            }
            _ => {}
        }
    }

    /// Notes what a tree reads or calls. What it only assigns is not used, nor is the `n` of `n += 1`.
    fn note_uses(&mut self, tree: &'a Expr) {
        let mut target = None;
        tree.walk(&mut |node| match &node.kind {
            Kind::Assign(parts) => target = Some(parts[0].span),
            Kind::Name(name) | Kind::Element(name, _) | Kind::Call(name, _) if target != Some(node.span) => {
                self.used.insert(owner_of(name));
            }
            _ => {}
        });
    }

    /// Whether the scene itself, or the page in one of its frames, surely sets a name.
    pub fn is_surely_set(&self, name: &str) -> bool {
        self.set.contains(name)
            || self.from_frames.contains(name)
            || builtins::is_predefined(name)
            || is_published(name)
    }

    fn is_only_a_formula(&self, name: &str) -> bool {
        self.formulas.contains(name) && !self.bound.contains(name) && !self.vectors.contains(name)
    }

    /// The letters of a name such as `ax`, if each of them is a variable. `dx` is a step, and no product.
    pub fn factors(&self, name: &str) -> Option<Vec<String>> {
        let letters: Vec<_> = name.chars().take(4).map(String::from).collect();
        let are_set = letters.iter().all(|letter| self.set.contains(&**letter));
        ((2..=3).contains(&letters.len()) && !name.starts_with('d') && are_set).then_some(letters)
    }

    fn is_set(&self, name: &str) -> bool {
        let is_size = |(owner, part)| matches!(part, "long" | "filas" | "columnas") && self.set.contains(owner);
        (self.is_open && (self.trusts_products || self.factors(name).is_none()))
            || self.set.contains(name)
            || self.from_frames.contains(name)
            || self.from_frames.contains(owner_of(name))
            || self.starts_from_frames.iter().any(|start| !start.is_empty() && name.starts_with(start))
            || builtins::is_predefined(name)
            || name.rsplit_once('.').is_some_and(is_size)
    }

    /// The name before the point of `reply.ok`, if the scene has no such control or space. All its uses are then one slip.
    pub fn unknown_owner<'n>(&self, name: &'n str) -> Option<&'n str> {
        Some(owner_of(name)).filter(|owner| !self.owners.contains(owner))
    }

    pub fn slip(&self, node: &Expr, dialect: Dialect, code: &Code) -> Option<Message> {
        let is_strict = !Habits::of_code(dialect).forgives_loose_code;
        let keeps_cells_apart = code.habits.separate_vectors;
        match &node.kind {
            Kind::Name(name) | Kind::Element(name, _) if !self.is_set(name) => {
                Some(Message::NeverSet { name: name.to_string() })
            }
            Kind::Element(name, _) if is_strict && keeps_cells_apart && self.is_only_a_formula(name) => {
                Some(Message::IndexedFormula { name: name.to_string() })
            }
            Kind::Name(name) if is_strict && keeps_cells_apart => name
                .strip_suffix(".long")
                .filter(|owner| self.is_only_a_formula(owner))
                .map(|owner| Message::IndexedFormula { name: owner.into() }),
            Kind::Call(name, arguments) => match self.arities.get(&**name) {
                Some(&needed) if arguments.len() > needed && is_strict => {
                    Some(Message::TooManyArguments { name: name.to_string(), needed })
                }
                None if let Some(needed) = most_arguments(name, dialect).filter(|most| arguments.len() > *most) => {
                    Some(Message::TooManyArguments { name: name.to_string(), needed })
                }
                Some(&needed) => {
                    (arguments.len() < needed).then(|| Message::TooFewArguments { name: name.to_string(), needed })
                }
                None if code.methods.contains_key(name) || builtins::function(name, dialect).is_some() => None,
                None => Some(Message::UnknownFunction { name: name.to_string() }),
            },
            Kind::Assign(parts) => {
                let name = parts[0].assigned_name()?;
                let has_own_cells =
                    keeps_cells_apart || !is_strict || code.vectors.contains(name) || code.matrices.contains(name);
                let is_refused = matches!(parts[0].kind, Kind::Name(_)) || !has_own_cells;
                (is_refused && self.formulas.contains(&**name) && !self.bound.contains(&**name))
                    .then(|| Message::AssignsFormula { name: name.to_string() })
            }
            _ => None,
        }
    }
}
