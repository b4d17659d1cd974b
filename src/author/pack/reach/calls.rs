//! Makes the flow of a call: what a built-in function gives, and which file it uses.

use escena_lang::assets::lists::{Request, Shape};
use escena_lang::diagnostic::Span;
use escena_lang::scene::Method;
use escena_lang::scene::builtins::{self, Builtin, Gives, Topic};
use escena_lang::syntax::{Binary, Expr, Kind};

use super::builder::Builder;
use super::flow::{Combination, Position, Purpose, Step, Term, TermId, position};
use super::pattern::Pattern;

impl<'a> Builder<'a> {
    pub fn call(&mut self, name: &str, trees: &'a [Expr], span: Span) -> TermId {
        let arguments = self.values(trees);
        if let Some(result) = self.call_own(name, &arguments) {
            return result;
        }
        let method = || self.scene.code.methods.get(name).copied().map(Builtin::Method);
        let Some(builtin) = builtins::function(name, self.dialect).or_else(method) else { return self.flow.number() };
        let Some(&first) = arguments.first() else {
            let is_empty_vector = builtin == Builtin::Vector;
            return if is_empty_vector { self.flow.add(Term::AnyOf(Vec::new())) } else { self.flow.number() };
        };
        match builtin {
            Builtin::Method(Method::PlayFile) => {
                self.add_use(span, Purpose::Sound, first);
                self.flow.number()
            }
            Builtin::Method(Method::SetOptions(menu)) => {
                self.menu_lists.push((menu, first));
                self.flow.number()
            }
            Builtin::Eval => {
                let either = vec![self.flow.number(), self.flow.unknown()];
                self.flow.add(Term::AnyOf(either))
            }
            Builtin::List => self.call_list(Shape::Items, trees, first, span),
            Builtin::Groups => self.call_list(Shape::Groups, trees, first, span),
            Builtin::Column => self.call_list(Shape::Column, trees, first, span),
            Builtin::PictureOf | Builtin::SoundOf => {
                self.flow.add(Term::Step(first, Step::Media { is_picture: builtin == Builtin::PictureOf }))
            }
            _ => match builtin.row().topic {
                Topic::Texts => self.call_textual(builtin, trees, &arguments),
                Topic::Vectors => self.call_listing(builtin, trees, &arguments),
                Topic::Files | Topic::Blocks => self.call_filing(builtin, first, span),
                _ => self.result_of(builtin),
            },
        }
    }

    /// The result of a function that is not followed. A name that comes from one is in doubt, unless it is a number.
    fn result_of(&mut self, function: Builtin) -> TermId {
        if function.row().gives == Gives::Number { self.flow.number() } else { self.flow.unknown() }
    }

    fn call_textual(&mut self, function: Builtin, trees: &'a [Expr], arguments: &[TermId]) -> TermId {
        let step = match function {
            Builtin::Lower => Step::Lower,
            Builtin::Upper => Step::Upper,
            Builtin::Trim => Step::Trim,
            Builtin::Stem => Step::Stem,
            Builtin::WithoutAccents => Step::WithoutAccents,
            Builtin::CharAt => Step::Character,
            Builtin::Substring => {
                let [from, to] = [1, 2].map(|place| trees.get(place).and_then(position));
                let adds_one = |tree: &'a Expr| match &tree.kind {
                    Kind::Binary(Binary::Add | Binary::Subtract, sides) => {
                        matches!(sides[0].kind, Kind::Name(_)) && position(&sides[1]) == Some(1)
                    }
                    _ => false,
                };
                Step::Substring { from, to, may_be_one_character: trees.iter().skip(1).any(adds_one) }
            }
            Builtin::Replace => {
                let Some((old, &new)) = self.fixed_text(trees.get(1)).zip(arguments.get(2)) else {
                    return self.flow.unknown();
                };
                return self.flow.add(Term::Combined([arguments[0], new], Combination::Replacing(old)));
            }
            Builtin::ToFixed => return self.flow.add(Term::Text(Pattern::number())),
            Builtin::Num => return self.flow.number(),
            _ => return self.result_of(function),
        };
        self.flow.add(Term::Step(arguments[0], step))
    }

    fn call_listing(&mut self, function: Builtin, trees: &'a [Expr], arguments: &[TermId]) -> TermId {
        let first = arguments[0];
        let cells: Vec<(TermId, Position)> = match function {
            Builtin::Vector => arguments.iter().enumerate().map(|(place, cell)| (*cell, Some(place))).collect(),
            Builtin::Append | Builtin::Insert | Builtin::WithCell => {
                let added = arguments.iter().skip(if function == Builtin::Append { 1 } else { 2 });
                added.copied().chain([self.flow.add(Term::Cell(first, None))]).map(|cell| (cell, None)).collect()
            }
            Builtin::Shuffle | Builtin::Slice | Builtin::Sort | Builtin::Reverse | Builtin::Remove | Builtin::Items => {
                vec![(self.flow.add(Term::Cell(first, None)), None)]
            }
            Builtin::Split => {
                let separator = self.fixed_text(trees.get(1));
                let is_known = separator.is_some() || trees.len() == 1;
                return if is_known {
                    self.flow.add(Term::Step(first, Step::Split(separator)))
                } else {
                    self.flow.unknown()
                };
            }
            Builtin::Join => return self.join(trees, arguments),
            Builtin::Zeros => return self.flow.number(),
            _ => return self.result_of(function),
        };
        let holding = cells.into_iter().map(|(cell, position)| self.flow.add(Term::Holding(cell, position))).collect();
        self.flow.add(Term::AnyOf(holding))
    }

    /// `join` can be followed only if the number of cells is plain to see.
    fn join(&mut self, trees: &'a [Expr], arguments: &[TermId]) -> TermId {
        let count = match &self.settled(&trees[0]).kind {
            Kind::Call(name, cells) if &**name == "vector" => cells.len(),
            _ => return self.flow.unknown(),
        };
        let mut parts = Vec::new();
        for place in 0..count {
            parts.extend(arguments.get(1).filter(|_| place > 0));
            parts.push(self.flow.add(Term::Cell(arguments[0], Some(place))));
        }
        self.flow.joined(parts)
    }

    /// A column or a sheet that is not plain to see counts as absent. The pack also has whatever the scene asked for as it started.
    fn call_list(&mut self, shape: Shape, trees: &'a [Expr], file: TermId, span: Span) -> TermId {
        let [ask, answer, sheet] = [1, 2, 3].map(|place| match trees.get(place).map(|tree| &self.settled(tree).kind) {
            Some(Kind::Text(text)) => text.trim().into(),
            Some(Kind::Number(number)) => number.0.to_string(),
            _ => String::new(),
        });
        let request = Request { shape, ask, answer, sheet };
        self.add_use(span, Purpose::List(self.flow.requests.len()), file);
        self.flow.requests.push(request.clone());
        self.flow.add(Term::Step(file, Step::List(request)))
    }

    fn call_filing(&mut self, function: Builtin, first: TermId, span: Span) -> TermId {
        let purpose = match function {
            Builtin::Images => Some(Purpose::Images),
            Builtin::Folders => Some(Purpose::Folders),
            Builtin::Exists => Some(Purpose::Existence),
            Builtin::ExportPath | Builtin::PictureSize => Some(Purpose::Picture),
            _ => function.reads_a_file().then_some(Purpose::Data),
        };
        if let Some(purpose) = purpose {
            self.add_use(span, purpose, first);
        }
        let text = if function.reads_a_file() { self.flow.add(Term::Step(first, Step::Contents)) } else { first };
        if function.may_set_any_name() {
            self.blocks.push(text);
            return self.flow.number();
        }
        match function {
            Builtin::Load => text,
            Builtin::Lines => self.flow.add(Term::Step(text, Step::Lines)),
            Builtin::Table => {
                let of_workbook = Step::List(Request { shape: Shape::Table, ..Request::default() });
                let either =
                    vec![self.flow.add(Term::Step(text, Step::Table)), self.flow.add(Term::Step(first, of_workbook))];
                self.flow.add(Term::AnyOf(either))
            }
            Builtin::PictureSize => self.flow.number(),
            Builtin::Images => self.flow.add(Term::Step(first, Step::Images)),
            Builtin::Folders => self.flow.add(Term::Step(first, Step::Folders)),
            _ => self.result_of(function),
        }
    }
}
