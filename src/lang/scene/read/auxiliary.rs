//! Reads auxiliaries: variables, constants, vectors, matrices, functions, algorithms and events.

use super::draft::Setting;
use super::reader::{Choices, Reader};
use super::{action, file_name};
use crate::assets::hash_of;
use crate::diagnostic::{Hint, Message};
use crate::scene::code::{Code, Function, Unit};
use crate::scene::entries::auxiliary::{Auxiliary, AuxiliaryKind, Execution};
use crate::scene::entries::command::Action;
use crate::scene::entries::file_name::FileName;
use crate::scene::entries::graphic::{Edited, StripField};
use crate::scene::key::KeyKind;
use crate::syntax::{self, Expr, Kind, Name, ShortForm, Snippet, Stmt};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Evaluation {
    Once,
    Always,
}

const EVALUATIONS: &Choices<Evaluation> = &[("only-once", Evaluation::Once), ("always", Evaluation::Always)];

const EXECUTIONS: &Choices<Execution> =
    &[("only-once", Execution::Once), ("alternate", Execution::Alternate), ("always", Execution::Always)];

/// What decides an auxiliary's kind, from its short form and its attributes. An entry may set several of these.
struct Marks {
    /// The id is like `f(x)`.
    has_parameters: bool,
    evaluation: Option<Evaluation>,
    sequence: bool,
    constant: bool,
    algorithm: bool,
    vector: bool,
    matrix: bool,
    event: bool,
}

impl Marks {
    fn read(reader: &mut Reader, id: &str) -> Self {
        let form = reader.short_form;
        let usual_evaluation = match form {
            Some(ShortForm::Algorithm { always, .. }) => {
                Some(if *always { Evaluation::Always } else { Evaluation::Once })
            }
            _ => None,
        };
        Self {
            has_parameters: id.ends_with(')'),
            evaluation: reader.choice("evaluate", EVALUATIONS).or(usual_evaluation),
            sequence: reader.flag("sequence"),
            constant: reader.flag("constant") || matches!(form, Some(ShortForm::Constant { .. })),
            algorithm: reader.flag("algorithm")
                || matches!(form, Some(ShortForm::Function { .. } | ShortForm::Algorithm { .. })),
            vector: reader.flag("array"),
            matrix: reader.flag("matrix"),
            event: reader.flag("event") || matches!(form, Some(ShortForm::When { .. })),
        }
    }
}

/// Reads an `A_` entry, and adds what it declares to the scene.
pub fn add(reader: &mut Reader) {
    let Some(written_id) = reader.text("id").as_ref().or(reader.short_form.map(ShortForm::id)).map(Snippet::trimmed)
    else {
        reader.lacks("id", "A_01 n := 3");
        return;
    };
    let id = reader.scoped(&written_id);
    let marks = Marks::read(reader, &id);
    if !marks.has_parameters && !marks.algorithm && !marks.event {
        reader.declare(&written_id);
        reader.draft.code.declared.insert(id.clone());
    }
    let first_unit = reader.draft.code.units.len();
    let Some((key_kind, kind)) = read_kind(reader, &marks, &written_id, &id) else { return };

    let code = &reader.draft.code;
    let fingerprint = fingerprint(code, first_unit, &kind);
    let id = match kind {
        // A `when` has no id of its own, so it is known by its condition.
        AuxiliaryKind::Event { condition, .. } if &*written_id == "when" => {
            format!("{id} {}", code.fingerprint([condition])).into()
        }
        _ => id,
    };
    let key = reader.draft.next_key(key_kind, &id);
    if key.occurrence > 0 && matches!(key_kind, KeyKind::Constant | KeyKind::Variable | KeyKind::Function) {
        let message = Message::DeclaredTwice { name: written_id.to_string() };
        reader.warn_of_slip(written_id.span(), message, Hint::AnotherName);
    }
    let always = marks.evaluation == Some(Evaluation::Always);
    reader.draft.auxiliaries.push(Auxiliary {
        key,
        span: reader.span,
        part: reader.draft.place.part,
        always,
        fingerprint,
        kind,
    });
}

/// Reads the entry as the first kind that its marks allow, in the order that Descartes tries them.
fn read_kind(reader: &mut Reader, marks: &Marks, written_id: &Snippet, id: &Name) -> Option<(KeyKind, AuxiliaryKind)> {
    let runs_by_itself =
        marks.evaluation.is_some() || (!reader.habits.algorithm_needs_evaluate && !marks.has_parameters);
    Some(if marks.sequence {
        (KeyKind::Function, function(reader, written_id, marks))
    } else if marks.constant {
        (KeyKind::Constant, constant(reader, id))
    } else if marks.algorithm && runs_by_itself {
        let body = algorithm(reader);
        (KeyKind::Algorithm, AuxiliaryKind::Algorithm(reader.add_block(body)))
    } else if marks.has_parameters {
        (KeyKind::Function, function(reader, written_id, marks))
    } else if marks.matrix {
        (KeyKind::Matrix, matrix(reader, id))
    } else if marks.vector {
        (KeyKind::Vector, vector(reader, id))
    } else if marks.event {
        (KeyKind::Event, event(reader))
    } else {
        (KeyKind::Variable, variable(reader, id)?)
    })
}

/// A digest of the units from `first_unit` on, which are the auxiliary's own, and of the name of its file.
fn fingerprint(code: &Code, first_unit: usize, kind: &AuxiliaryKind) -> u64 {
    let file = match kind {
        AuxiliaryKind::Vector { file: Some(FileName::Literal(name, _)), .. }
        | AuxiliaryKind::Matrix { file: Some(FileName::Literal(name, _)), .. } => Some(name),
        _ => None,
    };
    let units = (first_unit..code.units.len()).map(|index| Unit(index as u32));
    hash_of((code.fingerprint(units), file))
}

/// The value of a constant or a formula, or the result of a function.
fn result(reader: &mut Reader) -> Option<Expr> {
    match reader.short_form {
        Some(ShortForm::Constant { value, .. } | ShortForm::Formula { value, .. }) => Some(reader.parse_formula(value)),
        Some(ShortForm::Item { id }) => Some(item(reader, id)),
        _ => reader.tree("expresion"),
    }
}

/// Names the cells of `item card(word, group)`, and gives the vector that `card` makes.
fn item(reader: &mut Reader, signature: &Snippet) -> Expr {
    let list = signature.trim_end_matches(')').split_once('(').map_or(&signature[..0], |(_, list)| list);
    let mut cells = Vec::new();
    for (position, name) in list.split(',').map(str::trim).filter(|name| !name.is_empty()).enumerate() {
        let (span, part) = (signature.part(name).span(), reader.draft.place.part);
        reader.draft.scopes[part].add_cell(name, position, span, reader.draft.report);
        cells.push(Expr::name(&reader.scoped(name), span));
    }
    Expr { kind: Kind::Call("vector".into(), cells), span: signature.span() }
}

fn variable(reader: &mut Reader, id: &Name) -> Option<AuxiliaryKind> {
    let result = result(reader)?;
    if reader.flag("editable") {
        let source = reader.word("expresion").unwrap_or_default();
        let edits = Edited::Formula(id.clone());
        reader.draft.strip.push(StripField { source, editable: true, edits, span: result.span });
    }
    let formula = Function { span: reader.span, ..Function::formula(id.clone(), result, reader.dialect) };
    Some(AuxiliaryKind::Definition(reader.draft.code.define(formula)))
}

fn constant(reader: &mut Reader, id: &Name) -> AuxiliaryKind {
    let mut tree = result(reader).unwrap_or_else(|| Expr::number(0.0, reader.span));
    if let Some(Setting::Value(given)) = reader.draft.settings.remove(id) {
        tree = given;
    } else if let Kind::Text(name) = &mut tree.kind
        && let Some(path) = reader.draft.scope().own_file(name, reader.draft.assets)
    {
        *name = path;
    }
    if matches!(tree.kind, Kind::Points(_)) {
        let written = match reader.short_form {
            Some(ShortForm::Constant { value, .. }) => Some(value.clone()),
            _ => reader.text("expresion"),
        };
        if written.is_some_and(|text| text.trim_start().starts_with('[')) {
            reader.warn_of_slip(tree.span, Message::NotAVector, Hint::Write { example: "vector(1, 2, 3)" });
        }
        if reader.habits.point_constants_ignore_assignment {
            reader.draft.code.point_lists.insert(id.clone());
        }
    }
    AuxiliaryKind::Constant { var: reader.draft.code.var(id), value: reader.add(tree) }
}

/// Reads `init`, then a short form's block or `do`, then `while`.
fn algorithm(reader: &mut Reader) -> Stmt {
    let mut statements = Vec::from_iter(reader.block("init"));
    let step = match reader.short_form {
        Some(ShortForm::Function { body, .. } | ShortForm::Algorithm { body, .. }) => {
            Some(reader.parse_statements(body))
        }
        _ => reader.block("do"),
    };
    match reader.tree("while") {
        Some(condition) => {
            statements.push(Stmt::Repeat { body: Box::new(Stmt::Block(Vec::from_iter(step))), condition });
        }
        None => statements.extend(step),
    }
    Stmt::Block(statements)
}

fn function(reader: &mut Reader, signature: &Snippet, marks: &Marks) -> AuxiliaryKind {
    let (name, list) = signature.trim_end_matches(')').split_once('(').unwrap_or((signature, &signature[..0]));
    reader.declare(&signature.part(name.trim()));
    let parameters = reader.parse_names(&signature.part(list));
    if let Some(repeated) = (1..parameters.len()).find(|&index| parameters[..index].contains(&parameters[index])) {
        let message = Message::RepeatedAttribute { name: parameters[repeated].to_string() };
        reader.warn(signature.span(), message, Hint::Write { example: "f(a, b)" });
    }
    let mut function = Function {
        name: reader.scoped(name.trim()),
        is_formula: false,
        parameters,
        locals: reader.names("local"),
        body: if marks.algorithm { algorithm(reader) } else { Stmt::Block(Vec::new()) },
        result: result(reader).unwrap_or_else(|| Expr::number(0.0, signature.span())),
        domain: reader.tree("range"),
        dialect: reader.dialect,
        span: reader.span,
    };
    if let Some(Setting::Body(given)) = reader.draft.settings.remove(&function.name) {
        function.body = given;
    }
    AuxiliaryKind::Definition(reader.draft.code.define(function))
}

fn vector(reader: &mut Reader, id: &Name) -> AuxiliaryKind {
    reader.draft.code.vectors.insert(id.clone());
    if !reader.habits.length_is_a_variable {
        reader.draft.code.growing_vectors.insert(id.clone());
    }
    let contents = vector_contents(reader, id);
    AuxiliaryKind::Vector {
        var: reader.draft.code.var(id),
        size: reader.number("size", 3.0),
        contents: reader.add_block(Stmt::Block(contents)),
        file: file_name::read(reader, "file"),
    }
}

/// The statements that fill a vector. A piece that is not an assignment is stored at its own position.
fn vector_contents(reader: &mut Reader, id: &Name) -> Vec<Stmt> {
    let Some(text) = reader.text("expresion") else { return Vec::new() };
    let pieces = syntax::statement_pieces(&text, reader.notation(), reader.draft.report);
    let mut statements = Vec::new();
    for (index, piece) in pieces.into_iter().enumerate() {
        let Some(mut piece) = piece else { continue };
        reader.add_prefix(&mut piece);
        if !matches!(piece.kind, Kind::Assign(_)) {
            let position = Expr::number(index as f64, piece.span);
            let cell = Expr { kind: Kind::Element(id.clone(), vec![position]), span: piece.span };
            piece = Expr::assign(cell, piece);
        }
        statements.push(Stmt::Expr(piece));
    }
    statements
}

fn matrix(reader: &mut Reader, id: &Name) -> AuxiliaryKind {
    reader.draft.code.matrices.insert(id.clone());
    let contents = reader.block("expresion").unwrap_or(Stmt::Block(Vec::new()));
    AuxiliaryKind::Matrix {
        var: reader.draft.code.var(id),
        columns: reader.number("columns", 3.0),
        rows: reader.number("rows", 3.0),
        contents: reader.add_block(contents),
        file: file_name::read(reader, "file"),
    }
}

fn event(reader: &mut Reader) -> AuxiliaryKind {
    let execution = reader.choice("execution", EXECUTIONS);
    let Some(ShortForm::When { condition, body, .. }) = reader.short_form else {
        return AuxiliaryKind::Event {
            execution: execution.unwrap_or(Execution::Once),
            condition: reader.number("condition", 0.0),
            action: action::read(reader),
        };
    };
    let condition = reader.compile(condition);
    reader.draft.code.uses.conditions.push(condition);
    let body = reader.parse_statements(body);
    let action = Some(Action::Calculate(reader.add_block(body)));
    AuxiliaryKind::Event { execution: execution.unwrap_or(Execution::Alternate), condition, action }
}
