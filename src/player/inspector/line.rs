//! Runs a line that the author types in the inspector.
//!
//! An expression that only gives a value changes nothing. Anything else is carried out and followed by a pass, unless
//! it meets a fault: then it is undone, and the scene plays on.

use escena_lang::diagnostic::{Diagnostic, FileId, Language, Message, Report, Span, capitalised, suggest};
use escena_lang::scene::{Body, builtins};
use escena_lang::syntax::{self, Expr, Kind, Snippet, Stmt, with_deep_stack};
use escena_vm::Data;

use crate::live::Live;
use crate::stage::Stage;
use crate::words::Remark;

#[derive(Debug, PartialEq)]
pub enum Answer {
    Value(Data),
    /// Statements have been run.
    Done,
    Refused(String),
}

/// The statement's expression, if the statement is a single expression and not an assignment.
fn lone_expression(statement: &Stmt) -> Option<&Expr> {
    match statement {
        Stmt::Block(inner) if inner.len() == 1 => lone_expression(&inner[0]),
        Stmt::Expr(tree) if !matches!(tree.kind, Kind::Assign(_)) => Some(tree),
        _ => None,
    }
}

fn parse(stage: &Stage, line: &str) -> Result<Body, Diagnostic> {
    let (text, notation) = (Snippet::whole(FileId::SCRIPT, line), stage.scene.notation());
    let mut report = Report::default();
    let statements = syntax::statements(&text, notation, &mut report);
    let Some(fault) = report.take().into_iter().find(Diagnostic::is_error) else {
        return Ok(match lone_expression(&statements) {
            Some(tree) => Body::Formula(tree.clone()),
            None => Body::Statements(statements),
        });
    };
    // A line that does not parse as statements may still be an expression, such as `2*x = 4`.
    let tree = syntax::formula(&text, notation, &mut report);
    if report.has_errors() { Err(fault) } else { Ok(Body::Formula(tree)) }
}

/// Why an expression would give a misleading 0: it has a name or a function that the scene lacks.
fn unknown_name(stage: &Stage, language: Language, tree: &Expr) -> Option<String> {
    let Stage { vm, scene, .. } = stage;
    let functions = || scene.code.functions.iter().map(|function| &*function.name);
    let mut complaint = None;
    tree.walk(&mut |node| match &node.kind {
        Kind::Name(name) | Kind::Element(name, _)
            if !vm.has_value(name)
                && !vm.has_formula(name)
                && !builtins::is_predefined(name)
                && !stage.mentions(name) =>
        {
            let known = scene.code.declared.iter().chain(scene.name_use.assignments.keys()).map(|name| &**name);
            complaint = Some((Remark::NoSuchName { name: name.to_string() }.words(language), suggest(name, known)));
        }
        Kind::Call(name, _)
            if builtins::function(name, scene.dialect).is_none()
                && !scene.code.methods.contains_key(name)
                && !functions().any(|own| own == &**name) =>
        {
            let known = functions().chain(builtins::functions(scene.dialect).map(|(name, _)| -> &str { name }));
            complaint =
                Some((Message::UnknownFunction { name: name.to_string() }.words(language), suggest(name, known)));
        }
        _ => {}
    });
    let (message, hint) = complaint?;
    Some(
        hint.into_iter()
            .fold(capitalised(&message), |text, hint| format!("{text}. {}", capitalised(&hint.words(language)))),
    )
}

pub fn evaluate_line(live: &mut Live, line: &str) -> Answer {
    let refusal = |live: &Live, fault: &Diagnostic| Answer::Refused(live.word(fault).sentences().replace('\n', " "));
    let body = match with_deep_stack(|| parse(&live.stage, line)) {
        Ok(body) => body,
        Err(fault) => return refusal(live, &fault),
    };
    let dialect = live.stage.scene.dialect;
    if let Body::Formula(tree) = &body {
        if let Some(complaint) = unknown_name(&live.stage, live.world.language, tree)
            .filter(|_| !tree.any(|node| matches!(node.kind, Kind::Assign(_))))
        {
            return Answer::Refused(complaint);
        }
        if live.stage.vm.is_harmless(tree, dialect) {
            let value = live.stage.look(|stage| stage.vm.evaluate(&body, dialect, Span::default()));
            return value.map_or_else(|fault| refusal(live, &fault), Answer::Value);
        }
    }
    if live.fault().is_some() {
        return Answer::Refused(Remark::NotPlaying.words(live.world.language));
    }
    let snapshot = live.stage.vm.snapshot();
    match with_deep_stack(|| live.stage.vm.evaluate(&body, dialect, Span::default())) {
        Ok(value) => {
            live.stage.vm.forget(snapshot);
            live.guarded(|live| live.perform_requests().and_then(|()| live.pass()));
            if matches!(body, Body::Formula(_)) { Answer::Value(value) } else { Answer::Done }
        }
        Err(fault) => {
            live.stage.vm.restore(snapshot);
            refusal(live, &fault)
        }
    }
}
