//! Reads one entry's attributes by their English names, and reports those that are unknown or go unused.

use super::attributes::{self, ROWS};
use super::build::Builder;
use super::{Body, Unit, Var, builtins};
use crate::diagnostic::{Diagnostic, Hint, Message, Span, suggest};
use crate::syntax::keywords::{keyword, spellings, usual_spelling};
use crate::syntax::{self, Dialect, Entry, Expr, Kind, Name, Snippet, Stmt};

#[derive(Clone)]
pub struct Given {
    /// The English name, after the variable of `s.steps` if it has one.
    key: String,
    name: Snippet,
    value: Snippet,
    used: bool,
}

pub struct Reader<'r, 'b> {
    pub build: &'r mut Builder<'b>,
    pub dialect: Dialect,
    /// The entry's label.
    pub span: Span,
    given: Vec<Given>,
}

/// The English name of a keyword or of an extension.
pub fn english(word: &str, dialect: Dialect) -> String {
    keyword(word, dialect)
        .map_or_else(|| if dialect == Dialect::Scene { word.replace('_', "-") } else { word.into() }, Into::into)
}

impl<'r, 'b> Reader<'r, 'b> {
    /// `class` is the entry's column in the table of attributes.
    pub fn new(build: &'r mut Builder<'b>, class: &str, entry: &Entry) -> Self {
        let dialect = entry.dialect;
        let mut reader = Self { build, dialect, span: entry.label.span(), given: Vec::new() };
        for attribute in &entry.attributes {
            let (name, value) = (attribute.name.clone(), attribute.value.clone());
            let (owner, word) = match name.rsplit_once('.') {
                Some((owner, word)) if keyword(&name, dialect).is_none() => (&name[..=owner.len()], word),
                _ => ("", &*name),
            };
            let word = english(word, dialect);
            // The editor of Descartes writes `parámetro.fuente` and the like, which no player reads.
            if !owner.is_empty() && word == "font" {
                continue;
            }
            let takes_owner = owner.is_empty() || matches!(word.as_str(), "interval" | "steps" | "count");
            let Some(row) = attributes::find(class, &word, dialect).filter(|_| takes_owner) else {
                reader.unknown(class, &name, owner);
                continue;
            };
            let key = format!("{owner}{word}");
            if let Some(index) = reader.given.iter().position(|given| given.key == key) {
                let earlier = reader.given.remove(index);
                if dialect == Dialect::Scene {
                    reader.warn(
                        earlier.name.span(),
                        Message::RepeatedAttribute { name: earlier.name.to_string() },
                        None,
                    );
                }
            }
            reader.given.push(Given { key, name, value, used: row.is_inert });
        }
        if dialect == Dialect::Scene {
            reader.borrow_attributes(class);
        }
        reader
    }

    /// `like=id` gives an entry the attributes that it lacks of an earlier one of its kind.
    fn borrow_attributes(&mut self, class: &str) {
        if let Some(name) = self.text("like") {
            let models = self.build.models.iter().filter(|((own, _), _)| own == class).map(|((_, id), _)| id.as_str());
            match self.build.models.get(&(class.into(), name.trim().into())) {
                Some(model) => {
                    let lacking = model
                        .iter()
                        .filter(|lent| lent.key != "id" && self.given.iter().all(|own| own.key != lent.key));
                    self.given.extend(lacking.map(|lent| Given { used: true, ..lent.clone() }).collect::<Vec<_>>());
                }
                None => self.bad_value("like", &name, suggest(&name, models).unwrap_or(Hint::EarlierEntry)),
            }
        }
        if let Some(id) = self.given.iter().find(|given| given.key == "id" && matches!(class, "C" | "E" | "G" | "S")) {
            self.build.models.insert((class.into(), id.value.trim().into()), self.given.clone());
        }
    }

    fn unknown(&mut self, class: &str, name: &Snippet, owner: &str) {
        let dialect = self.dialect;
        let known = ROWS.iter().filter(|row| row.applies(class, dialect)).flat_map(|row| spellings(row.name, dialect));
        let known: Vec<_> = known
            .map(|word| {
                format!("{owner}{}", if dialect == Dialect::Scene { word.replace(' ', "_") } else { word.into() })
            })
            .collect();
        let shown: String = name.trim().chars().take(40).collect();
        let hint = match suggest(&shown, known.iter().map(String::as_str)) {
            _ if name.contains(['\'', '\n', '\t']) => Some(Hint::StrayCharacters),
            _ if class == "C" && shown.starts_with("on-") => Some(Hint::Write { example: "parameter=\"n = n + 1\"" }),
            _ if attributes::find(class, &english(&shown, Dialect::Scene), Dialect::Scene).is_some() => {
                Some(Hint::OnlyInSceneFiles)
            }
            nearest => nearest,
        };
        self.warn(name.trimmed().span(), Message::UnknownAttribute { name: shown }, hint);
    }

    /// Ends the reading. The editor of Descartes writes attributes that have no effect, so a page gets no warning.
    pub fn finish(mut self) {
        for given in std::mem::take(&mut self.given).into_iter().filter(|given| !given.used) {
            if self.dialect == Dialect::Scene {
                self.warn(given.name.span(), Message::MisplacedAttribute { name: given.name.to_string() }, None);
            } else {
                self.build.unused.push(given.name.span());
            }
        }
    }

    /// For an entry that is not built, so that its attributes are not reported one by one.
    pub fn skip_rest(&mut self) {
        self.given.iter_mut().for_each(|given| given.used = true);
    }

    pub fn is_scene_file(&self) -> bool {
        self.dialect == Dialect::Scene
    }

    /// Whether our defaults apply, and not those of Descartes.
    pub fn is_native(&self) -> bool {
        self.is_scene_file() && self.build.is_native
    }

    pub fn warn(&mut self, span: Span, message: Message, hint: impl Into<Option<Hint>>) {
        self.build.report.push(Diagnostic::warning(span, message).hint(hint));
    }

    /// An error in a scene file, and a warning in a page.
    pub fn fault(&mut self, span: Span, message: Message, hint: impl Into<Option<Hint>>) {
        self.build.report.push(self.dialect.fault(span, message).hint(hint));
    }

    pub fn lacks(&mut self, name: &'static str, example: &'static str) {
        self.fault(self.span, Message::MissingAttribute { name: usual_spelling(name) }, Hint::Write { example });
        self.skip_rest();
    }

    pub fn bad_value(&mut self, key: &str, value: &Snippet, hint: impl Into<Option<Hint>>) {
        let name = self.given.iter().find(|given| given.key == key).map_or(key.into(), |given| given.name.to_string());
        self.fault(value.span(), Message::BadValue { name, value: value.chars().take(40).collect() }, hint);
    }

    pub fn has(&self, key: &str) -> bool {
        self.given.iter().any(|given| given.key == key && !given.value.trim().is_empty())
    }

    /// The attribute's text, even if it is empty.
    pub fn raw(&mut self, key: &str) -> Option<Snippet> {
        let given = self.given.iter_mut().find(|given| given.key == key)?;
        given.used = true;
        Some(given.value.clone())
    }

    /// An empty attribute counts as absent.
    pub fn text(&mut self, key: &str) -> Option<Snippet> {
        self.raw(key).filter(|value| !value.trim().is_empty())
    }

    pub fn word(&mut self, key: &str) -> Option<Name> {
        self.text(key).map(|value| value.trim().into())
    }

    pub fn is(&self, value: &str, word: &str) -> bool {
        keyword(value, self.dialect) == Some(word)
            || (self.is_scene_file() && keyword(&value.to_lowercase(), self.dialect) == Some(word))
    }

    pub fn optional_flag(&mut self, key: &str) -> Option<bool> {
        let value = self.text(key)?;
        let yes = self.is(&value, "yes") || (self.is_scene_file() && &*value == "1");
        if !yes && !self.is(&value, "no") && &*value != "0" {
            self.bad_value(key, &value, Hint::OneOf { choices: "yes (sí), no".into() });
        }
        Some(yes)
    }

    pub fn flag(&mut self, key: &str, default: bool) -> bool {
        self.optional_flag(key).unwrap_or(default)
    }

    pub fn choice<T: Copy>(&mut self, key: &str, choices: &[(&'static str, T)]) -> Option<T> {
        let value = self.text(key)?;
        let dialect = self.dialect;
        let is_spelled = |name: &str| name == &*value || keyword(&value, dialect) == Some(name);
        let found = choices.iter().find(|(name, _)| is_spelled(name)).map(|(_, choice)| *choice);
        if found.is_none() {
            let all = || {
                choices.iter().map(|(name, _)| usual_spelling(name).replace(' ', "_")).collect::<Vec<_>>().join(", ")
            };
            let nearest = suggest(&value, choices.iter().flat_map(|(name, _)| spellings(name, dialect)));
            self.bad_value(key, &value, nearest.unwrap_or_else(|| Hint::OneOf { choices: all() }));
        }
        found
    }

    /// A number written outright.
    pub fn literal(&mut self, key: &str) -> Option<f64> {
        let value = self.text(key)?;
        let number = value.trim().parse().ok().filter(|number: &f64| number.is_finite());
        if number.is_none() {
            self.bad_value(key, &value, Hint::Write { example: "12  1.5" });
        }
        number
    }

    /// `name` as the scene knows it: inside a macro, with the macro's prefix.
    pub fn scoped(&self, name: &str) -> Name {
        format!("{}{name}", self.build.prefix).into()
    }

    pub fn var(&mut self, name: &str) -> Var {
        let name = self.scoped(name);
        self.build.code.var(&name)
    }

    /// A name that an attribute declares.
    pub fn identifier(&mut self, key: &str) -> Option<Name> {
        let value = self.text(key)?.trimmed();
        self.check_name(&value);
        Some((*value).into())
    }

    pub fn check_name(&mut self, name: &Snippet) {
        if self.is_scene_file() && !syntax::is_name(name) {
            self.fault(
                name.span(),
                Message::BadName { name: name.to_string() },
                Hint::Write { example: "total  k2  row_count" },
            );
        }
    }

    /// Names joined by `,` or `;`, less any first value written after them.
    pub fn names(&mut self, list: &Snippet) -> Vec<Name> {
        let names = list.split([',', ';']).flat_map(|item| item.split([':', '=']).next()).map(str::trim);
        let names: Vec<_> = names.filter(|name| !name.is_empty()).map(|name| list.part(name)).collect();
        names.iter().for_each(|name| self.check_name(name));
        names.iter().map(|name| self.scoped(name)).collect()
    }

    pub fn add_prefix(&self, tree: &mut Expr) {
        if self.build.prefix.is_empty() {
            return;
        }
        match &mut tree.kind {
            Kind::Name(name) if !builtins::is_predefined(name) => *name = self.scoped(name),
            Kind::Call(name, _) if builtins::function(name, Dialect::Page).is_none() => *name = self.scoped(name),
            Kind::Element(name, _) => *name = self.scoped(name),
            _ => {}
        }
        tree.each_part_mut(|part| self.add_prefix(part));
    }

    pub fn parse(&mut self, text: &Snippet) -> Expr {
        let mut tree = syntax::formula(text, self.dialect, self.build.report);
        self.add_prefix(&mut tree);
        tree
    }

    pub fn tree(&mut self, key: &str) -> Option<Expr> {
        let text = self.text(key)?;
        // A macro's attribute that is wholly a keyword, such as `x`, escapes the prefix.
        let escapes =
            !matches!(key, "radius" | "width" | "height" | "length") && keyword(&text, Dialect::Page).is_some();
        Some(if escapes { syntax::formula(&text, self.dialect, self.build.report) } else { self.parse(&text) })
    }

    pub fn add(&mut self, tree: Expr) -> Unit {
        let span = tree.span;
        self.build.code.add(Body::Formula(tree), self.dialect, span)
    }

    pub fn compile(&mut self, text: &Snippet) -> Unit {
        let tree = self.parse(text);
        self.add(tree)
    }

    pub fn formula(&mut self, key: &str) -> Option<Unit> {
        self.tree(key).map(|tree| self.add(tree))
    }

    pub fn constant(&mut self, value: f64) -> Unit {
        self.add(Expr::number(value, self.span))
    }

    pub fn number(&mut self, key: &str, default: f64) -> Unit {
        self.formula(key).unwrap_or_else(|| self.constant(default))
    }

    /// `default` is a formula that names nothing.
    pub fn formula_or(&mut self, key: &str, default: &str) -> Unit {
        self.formula(key).unwrap_or_else(|| self.compile(&Snippet::made_up(default, self.span)))
    }

    pub fn parse_statements(&mut self, text: &Snippet) -> Stmt {
        let mut block = syntax::statements(text, self.dialect, self.build.report);
        // Macros are in the page spelling, which has only plain statements.
        if let Stmt::Block(statements) = &mut block {
            for statement in statements {
                if let Stmt::Expr(tree) = statement {
                    self.add_prefix(tree);
                }
            }
        }
        block
    }

    pub fn block(&mut self, key: &str) -> Option<Stmt> {
        self.text(key).map(|text| self.parse_statements(&text))
    }

    pub fn add_block(&mut self, block: Stmt) -> Unit {
        self.build.code.add(Body::Statements(block), self.dialect, self.span)
    }

    pub fn statements(&mut self, key: &str) -> Option<Unit> {
        self.block(key).map(|block| self.add_block(block))
    }
}
