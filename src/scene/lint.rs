//! Likely slips that only the whole scene shows: names never set, unknown functions, calls that do nothing.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::builtins::{self, Builtin, Filing};
use super::code::{Body, Code, Method, Symbol};
use super::habits::Habits;
use super::lint_calls;

use crate::diagnostic::{Diagnostic, Hint, Message, Report, Span, suggest};
use crate::syntax::keywords::{color_names, css_color, css_colors};
use crate::syntax::{Binary, Dialect, Expr, Kind, Name, Stmt};

/// Looking for the nearest name takes time in proportion to all names, so only the first slips get a hint.
const MOST_HINTS: usize = 50;

/// Functions of other languages and of spreadsheets, and how each is said here.
const HABITS: [(&str, &str); 7] = [
    ("len length size count largo longitud", "v.long    strLength(s)"),
    ("int entero", "ent(x)"),
    ("pow power potencia", "x^3"),
    ("mod resto residuo", "a % b"),
    ("ln", "log(x)"),
    ("rand randint", "ent(6*rnd) + 1"),
    ("push add", "v = append(v, x)"),
];

#[derive(Default)]
struct Names<'a> {
    set: HashSet<&'a str>,
    /// Parameters, locals and counters, which hide a formula.
    bound: HashSet<&'a str>,
    formulas: HashSet<&'a str>,
    /// Names that may have cells besides a formula.
    vectors: HashSet<&'a str>,
    arities: HashMap<&'a str, usize>,
    /// Names can also be set from files, or by another scene, and then nothing is known about them.
    is_open: bool,
}

impl<'a> Names<'a> {
    fn of(code: &'a Code) -> Self {
        let mut names =
            Self { set: code.vars.iter().chain(&code.declared).map(|name| &**name).collect(), ..Self::default() };
        names.vectors.extend(code.vars.iter().map(|name| &**name));
        for function in &code.functions {
            names.bound.extend(function.parameters.iter().chain(&function.locals).map(|name| &**name));
            if function.is_formula {
                names.formulas.insert(&function.name);
            } else {
                names.arities.insert(&function.name, function.parameters.len());
            }
        }
        for block in code.blocks() {
            block.walk(&mut |statement| {
                if let Stmt::For { counter: name, .. } | Stmt::ForEach { item: name, .. } | Stmt::Local(name, _) =
                    statement
                    && let Kind::Name(name) = &name.kind
                {
                    names.bound.insert(name);
                }
            });
        }
        code.each_expr(&mut |tree, dialect| tree.walk(&mut |node| names.note(node, dialect)));
        names.set.extend(&names.bound);
        names.is_open |= code.methods.values().any(|method| matches!(method, Method::FrameSet(_)));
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
                use Filing::{ExecBlock, ExecStr, GetMatrix, GetValues, GetVector, StrToMatrix, StrToVector};
                self.is_open |= matches!(
                    builtins::function(name, dialect),
                    Some(Builtin::File(
                        ExecStr | ExecBlock | GetValues | StrToVector | GetVector | StrToMatrix | GetMatrix
                    )) | Some(Builtin::Method(Method::ParentSet | Method::ParentExec | Method::ParentUpdate))
                );
            }
            _ => {}
        }
    }

    fn is_only_a_formula(&self, name: &str) -> bool {
        self.formulas.contains(name) && !self.bound.contains(name) && !self.vectors.contains(name)
    }

    fn is_set(&self, name: &str) -> bool {
        let is_size = |(owner, part)| matches!(part, "long" | "filas" | "columnas") && self.set.contains(owner);
        self.is_open
            || self.set.contains(name)
            || builtins::is_predefined(name)
            || name.rsplit_once('.').is_some_and(is_size)
    }

    fn hint(&self, message: &Message, dialect: Dialect, code: &Code, in_color: bool) -> Option<Hint> {
        match message {
            Message::NeverSet { name } if in_color => {
                let colors = color_names().chain(css_colors().map(|(name, _)| name));
                suggest(name, colors.map(|name| -> &str { name }).chain(self.set.iter().copied()))
                    .or(Some(Hint::ColorForms))
            }
            Message::NeverSet { name } if self.arities.contains_key(&**name) => {
                Some(Hint::DidYouMean { name: format!("{name}()") })
            }
            Message::NeverSet { name }
                if let Some((owner, "length" | "len" | "size" | "count" | "longitud")) = name.rsplit_once('.') =>
            {
                Some(Hint::DidYouMean { name: format!("{owner}.long") })
            }
            Message::UnknownFunction { name }
                if let Some((_, example)) =
                    HABITS.iter().find(|(words, _)| words.split(' ').any(|word| word == name)) =>
            {
                Some(Hint::Write { example })
            }
            Message::TooManyArguments { .. } => Some(Hint::RemoveOrPoint),
            Message::NeverSet { name } => {
                suggest(name, self.set.iter().copied().chain(["pi", "rnd"])).or(Some(Hint::SetIt))
            }
            Message::UnknownFunction { name } if builtins::function(name, Dialect::Scene).is_some() => {
                Some(Hint::OnlyInSceneFiles)
            }
            Message::UnknownFunction { name } => {
                let own = self.arities.keys().copied().chain(code.methods.keys().map(|name| &**name));
                suggest(name, own.chain(builtins::functions(dialect).map(|(name, _)| -> &str { name })))
                    .or(Some(Hint::DefineIt))
            }
            Message::IndexedFormula { .. } => Some(Hint::StoreItFirst),
            Message::AssignsFormula { .. } => Some(Hint::MakeItConstant),
            _ => None,
        }
    }

    fn slip(&self, node: &Expr, dialect: Dialect, code: &Code) -> Option<Message> {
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
                None if arguments.len() > 1 && matches!(builtins::function(name, dialect), Some(Builtin::Math(_))) => {
                    Some(Message::TooManyArguments { name: name.to_string(), needed: 1 })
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

/// How a scene uses its names, from which a reload tells a slip.
#[derive(Default)]
pub struct NameUse {
    /// What a scene file uses and never sets or defines, each with its warning.
    pub unknown: BTreeMap<Symbol, Diagnostic>,
    /// Where its code assigns each name.
    pub assignments: BTreeMap<Name, Vec<Span>>,
    /// The names that its code reads, or that its entries hand to the player.
    pub read: HashSet<Name>,
}

impl NameUse {
    fn note(&mut self, tree: &Expr) {
        match &tree.kind {
            Kind::Assign(parts) if let Some(name) = parts[0].assigned_name() => {
                self.assignments.entry(name.clone()).or_default().push(parts[0].span);
                parts[0].each_part(|index| self.note(index));
                return self.note(&parts[1]);
            }
            Kind::Name(name) | Kind::Element(name, _) => {
                self.read.insert(name.clone());
                self.read.extend(name.strip_suffix(".long").map(Name::from));
            }
            _ => {}
        }
        tree.each_part(|part| self.note(part));
    }

    fn count_of_assignments(&self, name: &str) -> usize {
        self.assignments.get(name).map_or(0, Vec::len)
    }

    /// The warning for `name`, if nothing reads it and an edit of `before` seems to have misspelt another name so.
    pub fn misspelt_assignment(&self, name: &Name, before: &Self) -> Option<Diagnostic> {
        let place = *self.assignments.get(name).filter(|_| !self.read.contains(name))?.first()?;
        let has_lost_one = |other: &&Name| self.count_of_assignments(other) < before.count_of_assignments(other);
        let candidates = before.assignments.keys().filter(has_lost_one).filter(|other| self.read.contains(*other));
        let hint = suggest(name, candidates.map(|other| &**other))?;
        Some(Diagnostic::warning(place, Message::NeverRead { name: name.to_string() }).hint(hint))
    }
}

/// Makes each colour that is a bare name of CSS, such as `color=gold`, mean that colour, unless the scene has a variable
/// of that name.
pub fn settle_color_names(code: &mut Code) {
    let names = Names::of(code);
    let mut settled = Vec::new();
    for unit in &code.colors {
        if let Body::Formula(name @ Expr { kind: Kind::Name(word), span }) = &code.units[unit.0 as usize].body
            && css_color(word).is_some()
            && !names.set.contains(&**word)
        {
            let color = Expr { kind: Kind::Text(word.clone()), span: *span };
            let is_set = Expr::binary(Binary::Differ, name.clone(), Expr::number(0.0, *span));
            // A file may yet set the variable.
            let either = Expr { kind: Kind::Choice(Box::new([is_set, name.clone(), color.clone()])), span: *span };
            settled.push((*unit, if names.is_open { either } else { color }));
        }
    }
    for (unit, tree) in settled {
        code.units[unit.0 as usize].body = Body::Formula(tree);
    }
}

/// Reports the likely slips.
pub fn check(code: &Code, report: &mut Report) -> NameUse {
    lint_calls::check(code, report);
    let names = Names::of(code);
    // Each slip is reported once, where it first appears.
    let mut slips: HashMap<Message, (Span, Dialect)> = HashMap::new();
    code.each_expr(&mut |tree, dialect| {
        tree.walk(&mut |node| {
            if let Some(message) = names.slip(node, dialect, code) {
                let first = slips.entry(message).or_insert((node.span, dialect));
                *first = if node.span < first.0 { (node.span, dialect) } else { *first };
            }
        });
    });
    let mut slips: Vec<_> = slips.into_iter().collect();
    slips.sort_by_key(|(_, (span, _))| *span);
    let mut name_use = NameUse { read: code.vars.iter().cloned().collect(), ..NameUse::default() };
    code.each_expr(&mut |tree, _| name_use.note(tree));
    for (index, (message, (span, dialect))) in slips.into_iter().enumerate() {
        let in_color = || code.colors.iter().any(|unit| code.span(*unit) == span);
        let hint = (index < MOST_HINTS).then(|| names.hint(&message, dialect, code, in_color())).flatten();
        let symbol = match &message {
            Message::NeverSet { name } => Some(Symbol::Variable(name.as_str().into())),
            Message::UnknownFunction { name } => Some(Symbol::Function(name.as_str().into())),
            _ => None,
        };
        let warning = Diagnostic::warning(span, message).hint(hint);
        if let Some(symbol) = symbol.filter(|_| !Habits::of_code(dialect).forgives_loose_code) {
            name_use.unknown.insert(symbol, warning.clone());
        }
        report.push(warning);
    }
    name_use
}
