//! Reads one entry's attributes, by their English names, as flags, choices, names, formulas and statements.

use super::draft::Draft;
use super::given::Given;
use crate::diagnostic::{Diagnostic, Hint, Message, Precedence, Report, Span, suggest};
use crate::holds;
use crate::scene::attributes::ValueKind;
use crate::scene::class::Class;
use crate::scene::code::{Body, Method, Unit, Var};
use crate::scene::entries::screens;
use crate::scene::habits::Habits;
use crate::scene::prefix::add_prefix;
use crate::syntax::keywords::{keyword, spellings, usual_spelling};
use crate::syntax::{self, Binary, Dialect, Entry, Expr, Kind, Name, Notation, ShortForm, Snippet, Stmt};

/// The English names of the keywords that an attribute may take, each with what it stands for.
pub type Choices<T> = [(&'static str, T)];

/// One entry while it is being read.
pub struct Reader<'r, 'd> {
    pub draft: &'r mut Draft<'d>,
    pub dialect: Dialect,
    /// The habits of this entry, which may differ from those of its file.
    pub habits: Habits,
    /// The entry's label.
    pub span: Span,
    pub short_form: Option<&'r ShortForm>,
    /// The span of the whole entry.
    extent: Span,
    given: Given,
    /// How many faults were pending before this entry's own.
    earlier_faults: usize,
    /// The variables that the player sets for this entry, such as a curve's `t`.
    scalars: Vec<Name>,
}

/// Reads an entry with `read`, and then reports the attributes that it had no use for.
pub fn read_entry<T>(draft: &mut Draft, class: Class, entry: &Entry, read: impl FnOnce(&mut Reader) -> T) -> T {
    let habits = draft.habits_of_entry(entry.dialect);
    let earlier_faults = draft.report.pending().len();
    let mut reader = Reader {
        given: Given::of(class, entry, &habits, draft.report),
        draft,
        dialect: entry.dialect,
        habits,
        span: entry.label.span(),
        short_form: entry.short_form.as_ref(),
        extent: entry.span,
        earlier_faults,
        scalars: Vec::new(),
    };
    let first_unit = reader.draft.code.units.len();
    if !habits.shares_no_attributes {
        reader.share_attributes(class);
    }
    let result = read(&mut reader);
    if matches!(class, Class::Graphic | Class::Solid) && !habits.separate_vectors {
        reader.note_hidden_vectors(first_unit);
    }
    reader.finish(class);
    result
}

impl Reader<'_, '_> {
    /// Borrows the attributes of the earlier entry that `like` names, and offers this entry's to later ones.
    fn share_attributes(&mut self, class: Class) {
        if let Some(name) = self.text("like") {
            let models = &self.draft.models;
            if let Some(model) = models.get(&self.model_key(class, &name)) {
                self.given.borrow_from(model);
            } else {
                let of_class = models.keys().filter(|(other, _)| *other == class);
                let ids = of_class.filter_map(|(_, id)| id.strip_prefix(&self.draft.scope().prefix));
                let hint = suggest(&name, ids).unwrap_or(Hint::EarlierEntry);
                self.bad_value("like", &name, hint);
            }
        }
        if matches!(class, Class::Control | Class::Space | Class::Graphic | Class::Solid | Class::Box)
            && let Some(id) = self.given.peek("id")
        {
            self.draft.models.insert(self.model_key(class, &id.value), self.given.clone());
        }
    }

    fn model_key(&self, class: Class, id: &str) -> (Class, String) {
        (class, format!("{}{}", self.draft.scope().prefix, id.trim()))
    }

    /// Notes each cell such as the `v[0]` of a surface, whose own `v` hides the vector, in the units from `first_unit` on.
    fn note_hidden_vectors(&mut self, first_unit: usize) {
        let code = &mut self.draft.code;
        for source in &code.units[first_unit..] {
            source.body.each_expr(&mut |tree| {
                tree.walk(&mut |node| {
                    if let Kind::Element(name, _) = &node.kind
                        && self.scalars.contains(name)
                    {
                        code.uses.hidden_vectors.push((name.clone(), node.span));
                    }
                })
            });
        }
    }

    fn finish(mut self, class: Class) {
        let damaged_entry = self.damaged_entry().filter(|_| !self.habits.ignores_idle_attributes);
        if damaged_entry.is_some() {
            // The attributes that seem to have no use may be the rest of a value, or belong to the `type` that was meant.
            self.skip_rest();
            let declared = ["id", "family"].into_iter().filter_map(|key| Some(&self.given.peek(key)?.value));
            self.draft.unread.extend(declared.chain(self.short_form.map(ShortForm::id)).map(Snippet::span));
            if let Some(key) = self.given.peek("id").map(|id| self.model_key(class, &id.value))
                && let Some(model) = self.draft.models.get_mut(&key)
            {
                model.damaged_entry = damaged_entry;
            }
        }
        let mut owners = Vec::new();
        for name in self.given.unread().map(|attribute| &attribute.name) {
            let owner = name.rsplit_once('.').map(|(owner, _)| owner);
            if self.habits.ignores_idle_attributes {
                self.draft.unused.push(name.span());
            } else if owner.is_none() || !owners.contains(&owner) {
                // `k.interval`, `k.steps` and each use of `k` all lack the same `family=k`.
                owners.push(owner);
                self.draft.unread.extend(owner.map(|owner| name.part(owner).span()));
                let message = Message::MisplacedAttribute { name: name.to_string() };
                let hint = owner.map(|owner| Hint::NeedsFamily { name: owner.into() });
                self.draft.report.push(Diagnostic::warning(name.span(), message).hint(hint));
            }
        }
    }

    /// The span of this entry if a syntax error has damaged it so far, or else that of a damaged entry that it is `like`.
    pub fn damaged_entry(&mut self) -> Option<Span> {
        let has_own_damage = self.draft.report.pending()[self.earlier_faults..].iter().any(|own| own.damage.is_some());
        has_own_damage.then_some(self.extent).or(self.given.damaged_entry)
    }

    // Faults

    pub fn warn(&mut self, span: Span, message: Message, hint: impl Into<Option<Hint>>) {
        self.draft.report.push(Diagnostic::warning(span, message).hint(hint));
    }

    /// Warns of what is well formed but probably not meant, unless the entry's habits ignore such slips.
    pub fn warn_of_slip(&mut self, span: Span, message: Message, hint: Hint) {
        if !self.habits.ignores_likely_slips {
            self.warn(span, message, hint);
        }
    }

    /// An error, or a warning where the entry's habits forgive it.
    fn diagnostic(&self, span: Span, message: Message) -> Diagnostic {
        let fault = if self.habits.forgives_bad_values { Diagnostic::warning } else { Diagnostic::error };
        fault(span, message)
    }

    /// Reports an error, or a warning where the entry's habits forgive it.
    pub fn fault(&mut self, span: Span, message: Message, hint: impl Into<Option<Hint>>) {
        self.draft.report.push(self.diagnostic(span, message).hint(hint));
    }

    /// Like [`fault`](Self::fault), for a syntax error that makes the text at `extent` unreliable.
    pub fn syntax_fault(&mut self, span: Span, extent: Span, message: Message, hint: Hint) {
        self.draft.report.push(self.diagnostic(span, message).hint(hint).damaging(extent, Precedence::Code));
    }

    /// Reports that the entry cannot be built without the attribute `key`.
    pub fn lacks(&mut self, key: &'static str, example: &'static str) {
        let extent = self.damaged_entry().unwrap_or(self.extent);
        let fault = self.diagnostic(self.span, Message::MissingAttribute { name: usual_spelling(key) });
        self.draft.report.push(fault.hint(Hint::Write { example }).damaging(extent, Precedence::MissingAttribute));
        self.skip_rest();
    }

    pub fn bad_value(&mut self, key: &str, value: &Snippet, hint: Hint) {
        let name = self.given.peek(key).map_or(key.into(), |attribute| attribute.name.to_string());
        let message = Message::BadValue { name, value: value.chars().take(40).collect() };
        let fault = self.diagnostic(value.span(), message).hint(hint);
        let decides_the_others = matches!(key, "type" | "gui" | "like");
        self.draft.report.push(if decides_the_others {
            fault.damaging(value.span(), Precedence::Attribute)
        } else {
            fault
        });
    }

    /// Marks an attribute as read, without using it.
    pub fn skip(&mut self, key: &str) {
        self.given.read(key);
    }

    /// Marks all attributes as read, so that those of an entry that is not built are not reported one by one.
    pub fn skip_rest(&mut self) {
        self.draft.unread.extend(self.given.unread().map(|attribute| attribute.value.span()));
        self.given.mark_all_read();
    }

    // Plain values

    /// Whether the attribute is there and not empty.
    pub fn has(&self, key: &str) -> bool {
        self.given.peek(key).is_some_and(|attribute| !attribute.value.trim().is_empty())
    }

    /// The attribute's text, even if it is empty.
    pub fn raw(&mut self, key: &str) -> Option<Snippet> {
        self.given.read(key)
    }

    /// The attribute's text. An empty text counts as absent, here and in the methods below.
    pub fn text(&mut self, key: &str) -> Option<Snippet> {
        self.raw(key).filter(|value| !value.trim().is_empty())
    }

    /// The attribute's text, without the spaces round it.
    pub fn word(&mut self, key: &str) -> Option<Name> {
        self.text(key).map(|value| value.trim().into())
    }

    /// Whether `value` spells the keyword whose English name is `name`.
    pub fn spells(&self, value: &str, name: &str) -> bool {
        keyword(value, self.dialect) == Some(name)
            || (!self.habits.exact_switches && keyword(&value.to_lowercase(), self.dialect) == Some(name))
    }

    /// Whether the attribute is there, and is the keyword `name`.
    pub fn says(&mut self, key: &str, name: &str) -> bool {
        self.text(key).is_some_and(|value| self.spells(&value, name))
    }

    /// A yes or a no.
    pub fn optional_flag(&mut self, key: &str) -> Option<bool> {
        let value = self.text(key)?;
        let is_yes = self.spells(&value, "yes") || (!self.habits.exact_switches && &*value == "1");
        if !is_yes && !self.spells(&value, "no") && &*value != "0" {
            self.bad_value(key, &value, Hint::OneOf { choices: "yes (sí), no".into() });
        }
        Some(is_yes)
    }

    /// A yes or a no, and no if it is absent.
    pub fn flag(&mut self, key: &str) -> bool {
        self.optional_flag(key).unwrap_or(false)
    }

    /// One keyword of several. Any other text is reported, and counts as absent.
    pub fn choice<T: Copy>(&mut self, key: &str, choices: &Choices<T>) -> Option<T> {
        let value = self.text(key)?;
        let dialect = self.dialect;
        let spelled = keyword(&value, dialect);
        if let Some((_, choice)) = choices.iter().find(|(name, _)| *name == &*value || Some(*name) == spelled) {
            return Some(*choice);
        }
        let hint =
            suggest(&value, choices.iter().flat_map(|(name, _)| spellings(name, dialect))).unwrap_or_else(|| {
                let names: Vec<_> = choices.iter().map(|(name, _)| usual_spelling(name).replace(' ', "_")).collect();
                Hint::OneOf { choices: names.join(", ") }
            });
        self.bad_value(key, &value, hint);
        None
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

    // Names

    /// `name` as the scene knows it: inside an activity or a macro, with its prefix.
    pub fn scoped(&self, name: &str) -> Name {
        format!("{}{name}", self.draft.prefix).into()
    }

    /// The variable that `name` means here.
    pub fn var(&mut self, name: &str) -> Var {
        let name = self.scoped(name);
        self.draft.code.var(&name)
    }

    /// The variable of a control, a family or a plot, in which the player puts a number or a text.
    pub fn scalar(&mut self, name: &str) -> Var {
        let name = self.scoped(name);
        self.draft.code.scalars.insert(name.clone());
        self.scalars.push(name.clone());
        self.draft.code.var(&name)
    }

    /// The variable `owner.name`.
    pub fn var_of(&mut self, owner: &str, name: &str) -> Var {
        self.var(&format!("{owner}.{name}"))
    }

    /// Lets the scene call `owner.name()`.
    pub fn add_method(&mut self, owner: &str, name: &str, method: Method) {
        let name = self.scoped(&format!("{owner}.{name}"));
        self.draft.code.methods.insert(name, method);
    }

    /// A name that an attribute declares.
    pub fn identifier(&mut self, key: &str) -> Option<Name> {
        let value = self.text(key)?.trimmed();
        self.declare(&value);
        Some((*value).into())
    }

    /// Notes where a name is declared, and reports it if no expression could spell it.
    pub fn declare(&mut self, name: &Snippet) {
        self.check_name(name);
        let scoped = self.scoped(name);
        self.draft.code.uses.declarations.entry(scoped).or_insert(name.span());
    }

    /// Reports a name that no expression could spell.
    fn check_name(&mut self, name: &Snippet) {
        if !self.habits.accepts_any_name && !syntax::is_name(name) {
            let is_list = name.split(' ').all(syntax::is_name);
            let hint = if is_list { Hint::CommaOrUnderscore } else { Hint::Write { example: "total  k2  row_count" } };
            self.syntax_fault(name.span(), name.span(), Message::BadName { name: name.to_string() }, hint);
        }
    }

    /// The names in a list joined by `,` or `;`, less any first value written after them.
    pub fn parse_names(&mut self, list: &Snippet) -> Vec<Name> {
        let mut names = Vec::new();
        for item in list.split([',', ';']) {
            let name = item.split([':', '=']).next().unwrap_or(item).trim();
            if !name.is_empty() {
                self.check_name(&list.part(name));
                names.push(self.scoped(name));
            }
        }
        names
    }

    pub fn names(&mut self, key: &str) -> Vec<Name> {
        self.text(key).map(|list| self.parse_names(&list)).unwrap_or_default()
    }

    // Formulas

    pub fn notation(&self) -> Notation {
        self.habits.notation(self.dialect)
    }

    /// Puts the prefix of the activity or macro being read before each name that is not built in.
    pub fn add_prefix(&self, tree: &mut Expr) {
        add_prefix(tree, &self.draft.prefix, self.dialect);
    }

    pub fn parse_formula(&mut self, text: &Snippet) -> Expr {
        let (notation, may_repeat) = (self.notation(), self.may_repeat(text));
        let mut tree =
            self.draft.repeats.formulas.get(text, may_repeat, || syntax::formula(text, notation, self.draft.report));
        self.add_prefix(&mut tree);
        tree
    }

    /// Whether a text is of a bundled file, in a scene that has two activities or more besides itself.
    fn may_repeat(&self, text: &Snippet) -> bool {
        holds::SCENE_FILES && self.draft.parts.len() > 2 && self.draft.sources.is_bundled(text.span())
    }

    /// The attribute as a formula that is not yet in the scene's code.
    pub fn tree(&mut self, key: &str) -> Option<Expr> {
        let text = self.text(key)?;
        // A macro's attribute that is wholly a keyword, such as `x`, escapes the prefix.
        let is_length = matches!(key, "radius" | "width" | "height" | "length");
        if self.dialect == Dialect::Page && !is_length && keyword(&text, Dialect::Page).is_some() {
            return Some(syntax::formula(&text, Notation::Page, self.draft.report));
        }
        Some(self.parse_formula(&text))
    }

    /// Adds a formula to the scene's code.
    pub fn add(&mut self, tree: Expr) -> Unit {
        let span = tree.span;
        self.draft.code.add(Body::Formula(tree), self.dialect, span)
    }

    /// Adds a formula that is only part of an attribute.
    pub fn compile(&mut self, text: &Snippet) -> Unit {
        let tree = self.parse_formula(text);
        self.add(tree)
    }

    /// Adds a formula that is only a number.
    pub fn constant(&mut self, value: f64) -> Unit {
        self.add(Expr::number(value, self.span))
    }

    pub fn formula(&mut self, key: &str) -> Option<Unit> {
        let tree = self.tree(key);
        let tree = if key == "draw-if" { self.on_inner_screen(tree) } else { tree };
        let unit = self.add(tree?);
        if self.given.kind(key) == Some(ValueKind::Condition) {
            self.draft.code.uses.conditions.push(unit);
        } else if self.dialect == Dialect::Scene {
            self.draft.code.uses.attributes.push(unit);
        }
        Some(unit)
    }

    /// A condition that also needs the entry's screen to be shown, if that is one of an activity's own screens.
    pub fn on_inner_screen(&self, condition: Option<Expr>) -> Option<Expr> {
        let Some(id) = &self.draft.place.inner_screen else { return condition };
        let text = |text: &str| Expr { kind: Kind::Text(text.into()), span: self.span };
        let shown = Expr::binary(Binary::Add, text(""), Expr::name(screens::VARIABLE, self.span));
        let is_shown = Expr::binary(Binary::Equal, shown, text(id));
        Some(match condition {
            Some(condition) => {
                Expr { span: condition.span, kind: Kind::Binary(Binary::AndWord, Box::new([is_shown, condition])) }
            }
            None => is_shown,
        })
    }

    /// A formula that may well be a text, which then needs no quotes of its own: `petal`, or `"sepal and petal"`.
    pub fn formula_or_words(&mut self, key: &str) -> Option<Unit> {
        let text = self.text(key)?.trimmed();
        let are_words =
            text.contains(' ') && text.chars().all(|character| character.is_alphabetic() || character == ' ');
        let mut faults = Report::default();
        if are_words {
            syntax::formula(&text, self.notation(), &mut faults);
        }
        if faults.has_errors() {
            return Some(self.add(Expr { kind: Kind::Text((*text).into()), span: text.span() }));
        }
        let unit = self.formula(key)?;
        self.draft.code.uses.texts.push(unit);
        Some(unit)
    }

    /// A formula, or the number `default` if it is absent.
    pub fn number(&mut self, key: &str, default: f64) -> Unit {
        self.formula(key).unwrap_or_else(|| self.constant(default))
    }

    /// A usual size: `fixed` in a fixed scene, and in a fluid one `fluid` times `scene.zoom`.
    pub fn usual_size(&mut self, fixed: f64, fluid: f64) -> Unit {
        if self.draft.flow.is_none() || self.draft.is_in_macro() {
            return self.constant(fixed);
        }
        let zoom = Expr { kind: Kind::Name("scene.zoom".into()), span: self.span };
        self.add(Expr::binary(Binary::Multiply, Expr::number(fluid, self.span), zoom))
    }

    /// A formula, or if it is absent a usual size.
    pub fn size(&mut self, key: &str, fixed: f64, fluid: f64) -> Unit {
        self.formula(key).unwrap_or_else(|| self.usual_size(fixed, fluid))
    }

    /// A formula, or if it is absent `default`, which must name nothing.
    pub fn formula_or(&mut self, key: &str, default: &str) -> Unit {
        self.formula(key).unwrap_or_else(|| self.compile(&Snippet::made_up(default, self.span)))
    }

    // Statements

    pub fn parse_statements(&mut self, text: &Snippet) -> Stmt {
        let (notation, may_repeat) = (self.notation(), self.may_repeat(text));
        let mut block =
            self.draft.repeats.blocks.get(text, may_repeat, || syntax::statements(text, notation, self.draft.report));
        if !self.draft.prefix.is_empty() {
            block.each_tree_mut(&mut |tree| self.add_prefix(tree));
        }
        block
    }

    /// The attribute as statements that are not yet in the scene's code.
    pub fn block(&mut self, key: &str) -> Option<Stmt> {
        self.text(key).map(|text| self.parse_statements(&text))
    }

    /// Adds statements to the scene's code.
    pub fn add_block(&mut self, block: Stmt) -> Unit {
        self.draft.code.add(Body::Statements(block), self.dialect, self.span)
    }

    pub fn statements(&mut self, key: &str) -> Option<Unit> {
        self.block(key).map(|block| self.add_block(block))
    }

    /// Statements, or an empty run of them if they are absent.
    pub fn statements_or_none(&mut self, key: &str) -> Unit {
        let block = self.block(key).unwrap_or(Stmt::Block(Vec::new()));
        self.add_block(block)
    }
}
