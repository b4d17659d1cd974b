//! What an author meant by a name that the scene never sets, or by a function that it lacks.

use super::colors;
use super::names::Names;
use crate::diagnostic::{Diagnostic, Hint, Message, Span, suggest};
use crate::scene::builtins;
use crate::scene::code::{Code, Unit};
use crate::scene::name_use::NameUse;
use crate::syntax::Dialect;

/// Functions of other languages, of spreadsheets and of Spanish textbooks, and how each is said here.
const FOREIGN_FUNCTIONS: [(&str, &str); 14] = [
    ("len length size count largo longitud", "v.long    strLength(s)"),
    ("int entero", "ent(x)"),
    ("pow power potencia", "x^3"),
    ("mod resto residuo", "a % b"),
    ("ln", "log(x)"),
    ("tg", "tan(x)"),
    ("arcsen arcsin arccos arctan arctg", "asin(x)    acos(x)    atan(x)"),
    ("rand randint", "ent(6*rnd) + 1"),
    ("push add", "v = append(v, x)"),
    ("si if", "n > 0 ? a : b"),
    ("y o", "a > 1 and (b > 2 or c > 3)"),
    ("rgb rgba", "ff8000    (1.0,0.5,0)"),
    ("print", "_Print_(x)"),
    ("str", "'' + x"),
];

/// Names of other languages, and how each is said here.
const FOREIGN_NAMES: [(&str, &str); 3] =
    [("true verdadero yes sí si", "1"), ("false falso no", "0"), ("random", "rnd")];

fn look_up(table: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    let name = name.to_lowercase();
    table.iter().find(|(words, _)| words.split(' ').any(|word| word == name)).map(|(_, own)| *own)
}

fn did_you_mean(name: impl Into<String>) -> Hint {
    Hint::DidYouMean { name: name.into() }
}

/// Chooses hints from what is known of the scene's names.
pub struct Hinter<'a> {
    pub code: &'a Code,
    pub names: &'a Names<'a>,
    pub name_use: &'a NameUse,
}

impl Hinter<'_> {
    /// Gives a warning its hint. If that offers a name which nothing uses, the slip may be in its declaration, so the
    /// warning points there too.
    pub fn add_hint(&self, warning: Diagnostic, dialect: Dialect) -> Diagnostic {
        let hint = match &warning.message {
            Message::NeverSet { name } if self.is_whole(&self.code.colors, warning.span) => {
                let hint = self.nearest_variable(name).or_else(|| colors::meant(name)).unwrap_or(Hint::ColorForms);
                return Diagnostic::warning(warning.span, Message::UnknownColor { name: name.clone() }).hint(hint);
            }
            Message::NeverSet { name } => self.for_variable(name, warning.span),
            Message::UnknownFunction { name } => self.for_function(name, warning.span, dialect),
            Message::TooManyArguments { name, .. } if name == "round" => {
                Hint::Write { example: "round(x)    toFixed(x, 2)" }
            }
            Message::TooManyArguments { .. } => Hint::RemoveOrPoint,
            Message::TooFewArguments { name, .. } => self.signature(name),
            Message::IndexedFormula { .. } => Hint::StoreItFirst,
            Message::AssignsFormula { .. } => Hint::MakeItConstant,
            _ => return warning,
        };
        match (&warning.message, hint) {
            (Message::NeverSet { .. } | Message::UnknownFunction { .. }, Hint::DidYouMean { name })
                if let Some(origin) = self.declaration_of_unused(&name) =>
            {
                Diagnostic { origin: Some(origin), ..warning }.hint(Hint::SpellAlike { name })
            }
            (Message::AssignsFormula { name }, hint) => {
                Diagnostic { origin: self.declaration(name), ..warning }.hint(hint)
            }
            (_, hint) => warning.hint(hint),
        }
    }

    fn declaration(&self, name: &str) -> Option<Span> {
        self.code.uses.declarations.get(name).or_else(|| self.name_use.assignments.get(name)?.first()).copied()
    }

    fn declaration_of_unused(&self, name: &str) -> Option<Span> {
        let owner = name.split('.').next()?;
        self.declaration(owner).filter(|_| !self.names.used.contains(owner))
    }

    fn is_whole(&self, units: &[Unit], span: Span) -> bool {
        units.iter().any(|unit| self.code.span(*unit) == span)
    }

    fn signature(&self, name: &str) -> Hint {
        let function = self.code.functions.iter().rfind(|function| !function.is_formula && *function.name == *name);
        let parameters = function.map(|function| function.parameters.join(", ")).unwrap_or_default();
        Hint::CallWith { call: format!("{name}({parameters})") }
    }

    fn nearest_variable(&self, name: &str) -> Option<Hint> {
        let known = || self.names.set.iter().copied().chain(["pi", "rnd"]);
        suggest(name, known()).or_else(|| match suggest(name.strip_suffix(".long")?, known())? {
            Hint::DidYouMean { name } => Some(did_you_mean(name + ".long")),
            _ => None,
        })
    }

    fn for_variable(&self, name: &str, span: Span) -> Hint {
        let names = self.names;
        if names.arities.contains_key(name) || self.code.methods.contains_key(name) {
            return did_you_mean(format!("{name}()"));
        }
        if let Some((owner, "length" | "len" | "size" | "count" | "longitud")) = name.rsplit_once('.') {
            return did_you_mean(format!("{owner}.long"));
        }
        if let Some(hint) = look_up(&FOREIGN_NAMES, name).map(did_you_mean).or_else(|| self.nearest_variable(name)) {
            return hint;
        }
        if let Some(letters) = names.factors(name) {
            let are_points =
                self.code.has_geometry || letters.iter().all(|own| names.set.contains(&*format!("{own}.x")));
            if are_points && name.chars().all(char::is_uppercase) {
                return did_you_mean(letters.join(","));
            }
            return Hint::Multiply { product: letters.join("*") };
        }
        if self.is_whole(&self.code.uses.shown, span) {
            Hint::SetOrShowBrackets { name: name.into() }
        } else if self.is_whole(&self.code.uses.attributes, span) {
            Hint::SetOrQuoteTwice { name: name.into() }
        } else {
            Hint::SetIt
        }
    }

    fn for_function(&self, name: &str, span: Span, dialect: Dialect) -> Hint {
        if self.code.uses.graph_names.contains(&span) && name.len() == 1 {
            return Hint::Write { example: "y = x^2 + 1" };
        }
        if self.code.methods.contains_key(&*format!("{name}.show")) {
            return did_you_mean(format!("{name}.show()"));
        }
        if self.names.set.contains(name) {
            return Hint::NotAFunction { name: name.into() };
        }
        match name {
            "x" | "y" if self.code.has_geometry => return Hint::Write { example: "A.x    A.y" },
            "length" | "longitud" if self.code.has_geometry => return Hint::Write { example: "distance(A, B)" },
            _ => {}
        }
        if let Some(example) = look_up(&FOREIGN_FUNCTIONS, name) {
            return Hint::Write { example };
        }
        if builtins::function(name, Dialect::Scene).is_some() {
            return Hint::OnlyInSceneFiles;
        }
        let own = self.names.arities.keys().copied().chain(self.code.methods.keys().map(|name| &**name));
        suggest(name, own.chain(builtins::functions(dialect).map(|(name, _)| -> &str { name })))
            .unwrap_or(Hint::DefineIt)
    }
}
