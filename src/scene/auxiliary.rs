//! Auxiliaries: variables, constants, vectors, matrices, functions, algorithms, events and libraries.

use super::command::Action;
use super::graphic::{Edited, StripField};
use super::reader::Reader;
use super::text::FileName;
use super::{Function, FunctionId, Key, Unit, Var};
use crate::assets::hash_of;
use crate::diagnostic::{Hint, Message};
use crate::syntax::{self, Expr, Kind, Name, Snippet, Stmt};

pub struct Auxiliary {
    pub key: Key,
    /// It is evaluated again on every pass.
    pub always: bool,
    /// A digest of all that decides what it produces.
    pub fingerprint: u64,
    pub kind: AuxiliaryKind,
}

pub enum AuxiliaryKind {
    Definition(FunctionId),
    Constant { var: Var, value: Unit },
    Vector { var: Var, size: Unit, contents: Unit, file: Option<FileName> },
    Matrix { var: Var, columns: Unit, rows: Unit, contents: Unit, file: Option<FileName> },
    Algorithm(Unit),
    Event { condition: Unit, execution: Execution, action: Option<Action> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Execution {
    Once,
    Alternate,
    Always,
}

pub(super) fn add(reader: &mut Reader) {
    let is_library = reader.text("type").is_some_and(|kind| reader.is(&kind, "library"));
    if is_library {
        match reader.text("file") {
            Some(file) => reader.build.include(&file, |build, entry| build.read("A", entry, add)),
            None => reader.lacks("file", "type=library file=tools.txt"),
        }
        return drop(reader.raw("id"));
    }
    let Some(written) = reader.text("id").map(|id| id.trimmed()) else {
        return reader.lacks("id", "A_01 n := 3");
    };
    let id = reader.scoped(&written);
    let is_function = id.ends_with(')');
    let evaluation = reader.choice("evaluate", &[("only-once", false), ("always", true)]);
    let [is_sequence, is_constant, is_algorithm, is_vector, is_matrix, is_event] =
        ["sequence", "constant", "algorithm", "array", "matrix", "event"].map(|key| reader.flag(key, false));
    let first_unit = reader.build.code.units.len() as u32;
    if !is_function && !is_algorithm && !is_event {
        reader.check_name(&written);
        reader.build.code.declared.insert(id.clone());
    }
    let (name, kind) = if is_sequence {
        ("function", function(reader, &written, is_algorithm))
    } else if is_constant {
        ("constant", constant(reader, &id))
    } else if is_algorithm && (evaluation.is_some() || (reader.is_native() && !is_function)) {
        let body = algorithm(reader);
        ("algorithm", AuxiliaryKind::Algorithm(reader.add_block(body)))
    } else if is_function {
        ("function", function(reader, &written, is_algorithm))
    } else if is_matrix {
        ("matrix", matrix(reader, &id))
    } else if is_vector {
        ("vector", vector(reader, &id))
    } else if is_event {
        let executions =
            [("only-once", Execution::Once), ("alternate", Execution::Alternate), ("always", Execution::Always)];
        let execution = reader.choice("execution", &executions).unwrap_or(Execution::Once);
        (
            "event",
            AuxiliaryKind::Event { condition: reader.number("condition", 0.0), execution, action: reader.action() },
        )
    } else {
        let Some(definition) = variable(reader, &id) else { return };
        ("variable", definition)
    };
    let code = &reader.build.code;
    let file = match &kind {
        AuxiliaryKind::Vector { file: Some(FileName::Literal(name, _)), .. }
        | AuxiliaryKind::Matrix { file: Some(FileName::Literal(name, _)), .. } => Some(name),
        _ => None,
    };
    let fingerprint = hash_of((code.fingerprint((first_unit..code.units.len() as u32).map(Unit)), file));
    // A `when` has no id of its own, so it is known by its condition.
    let id = match kind {
        AuxiliaryKind::Event { condition, .. } if &*id == "when" => {
            format!("when {}", code.fingerprint([condition])).into()
        }
        _ => id,
    };
    let auxiliary = Auxiliary { key: reader.build.key(name, &id), always: evaluation == Some(true), fingerprint, kind };
    if auxiliary.key.occurrence > 0 && reader.is_native() && matches!(name, "constant" | "variable" | "function") {
        reader.warn(written.span(), Message::DeclaredTwice { name: written.to_string() }, Hint::AnotherName);
    }
    reader.build.auxiliaries.push(auxiliary);
}

fn variable(reader: &mut Reader, id: &Name) -> Option<AuxiliaryKind> {
    let result = reader.tree("expresion")?;
    if reader.flag("editable", false) {
        let source = reader.word("expresion").unwrap_or_default();
        let edits = Edited::Formula(id.clone());
        reader.build.strip.push(StripField { source, editable: true, edits, span: result.span });
    }
    Some(AuxiliaryKind::Definition(reader.build.code.define(Function::formula(id.clone(), result, reader.dialect))))
}

fn constant(reader: &mut Reader, id: &Name) -> AuxiliaryKind {
    let tree = reader.tree("expresion").unwrap_or_else(|| Expr::number(0.0, reader.span));
    if matches!(tree.kind, Kind::Points(_)) {
        if reader.is_native() && reader.word("expresion").is_some_and(|text| text.trim_start().starts_with('[')) {
            reader.warn(tree.span, Message::NotAVector, Hint::Write { example: "vector(1, 2, 3)" });
        }
        reader.build.code.point_lists.insert(id.clone());
    }
    AuxiliaryKind::Constant { var: reader.build.code.var(id), value: reader.add(tree) }
}

fn algorithm(reader: &mut Reader) -> Stmt {
    let (init, body) = (reader.block("init"), reader.block("do"));
    let body = match reader.tree("while") {
        Some(condition) => Some(Stmt::Repeat { body: Box::new(Stmt::Block(body.into_iter().collect())), condition }),
        None => body,
    };
    Stmt::Block(init.into_iter().chain(body).collect())
}

fn function(reader: &mut Reader, signature: &Snippet, is_algorithm: bool) -> AuxiliaryKind {
    let (name, list) = signature.trim_end_matches(')').split_once('(').unwrap_or((signature, &signature[..0]));
    reader.check_name(&signature.part(name.trim()));
    let parameters = reader.names(&signature.part(list));
    if let Some(repeated) = (1..parameters.len()).find(|&index| parameters[..index].contains(&parameters[index])) {
        let message = Message::RepeatedAttribute { name: parameters[repeated].to_string() };
        reader.warn(signature.span(), message, Hint::Write { example: "f(a, b)" });
    }
    let function = Function {
        name: reader.scoped(name.trim()),
        is_formula: false,
        parameters,
        locals: reader.text("local").map(|list| reader.names(&list)).unwrap_or_default(),
        body: if is_algorithm { algorithm(reader) } else { Stmt::Block(Vec::new()) },
        result: reader.tree("expresion").unwrap_or_else(|| Expr::number(0.0, signature.span())),
        domain: reader.tree("range"),
        dialect: reader.dialect,
        span: reader.span,
    };
    AuxiliaryKind::Definition(reader.build.code.define(function))
}

/// A piece of the contents that is not an assignment is stored at its own position.
fn vector(reader: &mut Reader, id: &Name) -> AuxiliaryKind {
    reader.build.code.vectors.insert(id.clone());
    let pieces =
        reader.text("expresion").map(|text| syntax::statement_pieces(&text, reader.dialect, reader.build.report));
    let contents = pieces.into_iter().flatten().enumerate().filter_map(|(index, piece)| {
        let mut piece = piece?;
        reader.add_prefix(&mut piece);
        let cell =
            Expr { kind: Kind::Element(id.clone(), vec![Expr::number(index as f64, piece.span)]), span: piece.span };
        Some(Stmt::Expr(if matches!(piece.kind, Kind::Assign(_)) { piece } else { Expr::assign(cell, piece) }))
    });
    let contents = Stmt::Block(contents.collect());
    AuxiliaryKind::Vector {
        var: reader.build.code.var(id),
        size: reader.number("size", 3.0),
        contents: reader.add_block(contents),
        file: reader.file_name("file"),
    }
}

fn matrix(reader: &mut Reader, id: &Name) -> AuxiliaryKind {
    reader.build.code.matrices.insert(id.clone());
    let contents = reader.block("expresion").unwrap_or(Stmt::Block(Vec::new()));
    AuxiliaryKind::Matrix {
        var: reader.build.code.var(id),
        columns: reader.number("columns", 3.0),
        rows: reader.number("rows", 3.0),
        contents: reader.add_block(contents),
        file: reader.file_name("file"),
    }
}
