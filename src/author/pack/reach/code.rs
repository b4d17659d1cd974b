//! Makes the flow of a scene's expressions and statements.

use escena_lang::scene::Body;
use escena_lang::syntax::{Binary, Expr, Kind, Stmt};

use super::builder::Builder;
use super::flow::{Combination, Step, Term, TermId, position};

pub fn add(builder: &mut Builder) {
    let code = &builder.scene.code;
    (0..code.functions.len()).for_each(|index| builder.read_function(index));
    (0..code.units.len()).for_each(|index| builder.read_unit(index));
    builder.link_outer_names();
}

impl<'a> Builder<'a> {
    fn read_function(&mut self, index: usize) {
        let function = &self.scene.code.functions[index];
        self.enter(index, function.dialect);
        for name in function.locals.iter().filter(|name| !function.parameters.contains(name)) {
            self.declare(name);
        }
        // The result may use the local variables of the body, so the body's scope stays open.
        match &function.body {
            Stmt::Block(statements) => self.statements(statements),
            statement => self.statement(statement),
        }
        self.values(&function.domain);
        let last = self.value(&function.result);
        self.returned.push(last);
        let result = self.flow.add(Term::AnyOf(std::mem::take(&mut self.returned)));
        self.flow.results.push(result);
        if function.is_formula {
            let variable = self.global(&function.name);
            self.flow.assign(variable, result);
        }
    }

    fn read_unit(&mut self, index: usize) {
        let unit = &self.scene.code.units[index];
        self.enter(self.scene.code.functions.len() + index, unit.dialect);
        let value = match &unit.body {
            Body::Formula(tree) => self.value(tree),
            Body::Statements(block) => {
                self.statement(block);
                self.flow.number()
            }
        };
        self.unit_values.push(value);
    }

    fn statements(&mut self, statements: &'a [Stmt]) {
        for statement in statements {
            self.statement(statement);
        }
    }

    fn statement(&mut self, statement: &'a Stmt) {
        let outer_scope = self.in_scope.len();
        match statement {
            Stmt::Expr(tree) => _ = self.value(tree),
            Stmt::Block(body) => self.statements(body),
            Stmt::If { arms, otherwise } => {
                self.values(arms.iter().map(|(condition, _)| condition));
                for body in arms.iter().map(|(_, body)| body).chain(otherwise.as_deref()) {
                    self.statement(body);
                }
            }
            Stmt::For { counter, from, to, by, body } => {
                self.values([from, to].into_iter().chain(by));
                let number = self.flow.number();
                self.declare_with(counter, number);
                self.statement(body);
            }
            Stmt::ForEach { item, items, body } => {
                let items = self.value(items);
                let cell = self.flow.add(Term::Cell(items, None));
                let character = self.flow.add(Term::Step(items, Step::Character));
                let either = self.flow.add(Term::AnyOf(vec![cell, character]));
                self.declare_with(item, either);
                self.statement(body);
            }
            Stmt::While { condition, body } | Stmt::Repeat { body, condition } => {
                self.value(condition);
                self.statement(body);
            }
            Stmt::Return(tree) => {
                let value = self.value(tree);
                self.returned.push(value);
            }
            Stmt::Local(name, tree) => {
                let value = self.value(tree);
                // The variable lasts until the end of the block round this statement.
                return self.declare_with(name, value);
            }
            Stmt::Break | Stmt::Continue => {}
        }
        self.in_scope.truncate(outer_scope);
    }

    fn declare_with(&mut self, name: &Expr, value: TermId) {
        if let Some(name) = name.assigned_name() {
            let variable = self.declare(name);
            self.flow.assign(variable, value);
        }
    }

    pub fn values(&mut self, trees: impl IntoIterator<Item = &'a Expr>) -> Vec<TermId> {
        trees.into_iter().map(|tree| self.value(tree)).collect()
    }

    fn value(&mut self, tree: &'a Expr) -> TermId {
        match &tree.kind {
            Kind::Text(text) => self.flow.text(text),
            Kind::Name(name) => self.read(name),
            Kind::Element(name, indices) => {
                let vector = self.read(name);
                indices.iter().fold(vector, |vector, index| self.cell(vector, index))
            }
            Kind::Index(parts) => {
                let vector = self.value(&parts[0]);
                self.cell(vector, &parts[1])
            }
            Kind::Call(name, arguments) => self.call(name, arguments, tree.span),
            Kind::Binary(Binary::Add, sides) => {
                let sides = [self.value(&sides[0]), self.value(&sides[1])];
                self.flow.add(Term::Combined(sides, Combination::Plus))
            }
            Kind::Choice(parts) => {
                let branches = self.values(&parts[..]).split_off(1);
                self.flow.add(Term::AnyOf(branches))
            }
            Kind::Assign(sides) => {
                let before = self.value(&sides[0]);
                let outer = self.current.replace(before);
                let value = self.value(&sides[1]);
                self.current = outer;
                self.store(&sides[0], value);
                value
            }
            Kind::Current => self.current.unwrap_or_else(|| self.flow.number()),
            Kind::Number(_)
            | Kind::Unary(..)
            | Kind::Binary(..)
            | Kind::Comparisons(..)
            | Kind::Points(_)
            | Kind::Missing => {
                tree.each_part(|part| _ = self.value(part));
                self.flow.number()
            }
        }
    }

    fn cell(&mut self, vector: TermId, index: &'a Expr) -> TermId {
        self.value(index);
        self.flow.add(Term::Cell(vector, position(index)))
    }

    fn holding(&mut self, cell: TermId, index: &'a Expr) -> TermId {
        self.flow.add(Term::Holding(cell, position(index)))
    }

    fn store(&mut self, target: &'a Expr, value: TermId) {
        match &target.kind {
            Kind::Name(name) => self.write(name, value),
            Kind::Element(name, indices) => {
                let vector = indices.iter().rfold(value, |cell, index| self.holding(cell, index));
                self.write(name, vector);
            }
            Kind::Index(parts) => {
                let vector = self.holding(value, &parts[1]);
                self.store(&parts[0], vector);
            }
            _ => {}
        }
    }
}
