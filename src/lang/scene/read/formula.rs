//! Reads the `\( … \)` of a text, and reports what is wrong in the formulas that a scene holds.

use std::collections::HashSet;

use super::reader::Reader;
use crate::algebra;
use crate::diagnostic::{Diagnostic, Hint, Message, Report, Span};
use crate::scene::Habits;
use crate::scene::assigned::assigned_names;
use crate::scene::code::Code;
use crate::scene::entries::text::FormulaPart;
use crate::syntax::latex::{self, Piece, Term};
use crate::syntax::{Binary, Expr, Kind, Snippet};

/// `source` is the inside of a formula.
pub fn read(reader: &mut Reader, source: &Snippet) -> Vec<FormulaPart> {
    reader.draft.code.has_formulas = true;
    reader.draft.code.formula_faults.extend(report_faults(source, reader.draft.report));
    let bracketed = bracketed_names(source).map(|name| (name.into(), source.part(name).span()));
    reader.draft.code.bracketed_in_formulas.extend(bracketed);
    let part = |piece| match piece {
        Piece::Latex(latex) => FormulaPart::Latex(latex.into()),
        Piece::Value(expression) => FormulaPart::Value(reader.compile(&source.part(expression))),
        Piece::Tidy(expression) => {
            FormulaPart::Tidy { expression: expression.into(), prefix: reader.draft.prefix.clone() }
        }
    };
    latex::pieces(source).into_iter().map(part).collect()
}

/// What a formula has alone between square brackets, other than in a value or as the option of a command.
fn bracketed_names(source: &Snippet) -> impl Iterator<Item = &str> {
    let latex = latex::pieces(source)
        .into_iter()
        .filter_map(|piece| if let Piece::Latex(latex) = piece { Some(latex) } else { None });
    latex.flat_map(|latex| {
        let openings = latex.match_indices('[').filter(|(at, _)| !latex[..*at].ends_with(char::is_alphabetic));
        openings.filter_map(|(at, _)| Some(latex[at + 1..].split_once(']')?.0))
    })
}

/// Reports the faults that a formula has whatever values it is given, and gives the messages of them all.
fn report_faults(source: &Snippet, report: &mut Report) -> Vec<Message> {
    let mut warnings = Vec::new();
    // Each value is replaced by a group of the same length, so that offsets stay the same.
    let mut blanked = String::new();
    for piece in latex::pieces(source) {
        match piece {
            Piece::Latex(latex) => blanked += latex,
            Piece::Value(inner) | Piece::Tidy(inner) => {
                let length = source.offset_of(inner) + inner.len() - blanked.len();
                blanked += &format!("{:length$}}}", "{0");
            }
        }
        if let Piece::Tidy(inner) = piece
            && algebra::read_with_terms(inner, &any_term).is_err()
        {
            warnings.push(not_mathematics(inner, source.part(inner).span()));
        }
    }
    for mut fault in latex::parse(&blanked).faults {
        if let Message::BadFormula { start } = &mut fault.message {
            *start = source.trim().chars().take(start.chars().count()).collect();
        }
        let span = source.span_of(fault.range.clone());
        warnings.push(fault.warning(span));
    }
    // A command seems unknown when the formula round it is malformed.
    let malformed = warnings.iter().find(|own| matches!(own.message, Message::BadFormula { .. })).map(|own| own.span);
    for warning in &warnings {
        let is_unknown_command = matches!(warning.message, Message::UnknownLatex { .. });
        if !(is_unknown_command && malformed.is_some_and(|span| span.covers(warning.span))) {
            report.push(warning.clone());
        }
    }
    warnings.into_iter().map(|warning| warning.message).collect()
}

/// Treats every name as one of the scene's, because which names are set is known only at run time.
fn any_term(text: &str) -> Option<usize> {
    latex::term(text).map(|(Term::Name(whole) | Term::Call(_, whole) | Term::Expression(whole))| whole.len())
}

pub fn not_mathematics(text: &str, span: Span) -> Diagnostic {
    let message = Message::NotMathematics { text: text.trim().chars().take(40).collect() };
    Diagnostic::warning(span, message).hint(Hint::Write { example: "2x^2 - 3(x+1)/4    y = sqrt(x)" })
}

/// Reports each `[name]` in a formula whose name is the scene's, since its value is surely meant.
pub fn check_bracketed(code: &Code, report: &mut Report) {
    if code.bracketed_in_formulas.is_empty() {
        return;
    }
    let assigned = assigned_names(code);
    for (name, span) in &code.bracketed_in_formulas {
        if assigned.contains(name) || code.declared.contains(name) || code.scalars.contains(name) {
            let message = Message::BracketsInFormula { name: name.to_string() };
            report.push(Diagnostic::warning(*span, message).hint(Hint::UseVar { name: name.to_string() }));
        }
    }
}

/// Reports the faults of the formulas in quoted texts.
pub fn check_quoted(code: &mut Code, report: &mut Report) {
    let mut messages = Vec::new();
    code.each_expr(&mut |tree, dialect| {
        // A text that is joined to another, or stored to be, may hold only the start of a formula.
        let mut pieces = HashSet::new();
        tree.walk(&mut |node| {
            if let Kind::Binary(Binary::Add, parts) | Kind::Assign(parts) = &node.kind {
                pieces.extend(parts.iter().flat_map(Expr::possible_texts).map(|(_, span)| span));
            }
            let Kind::Text(text) = &node.kind else { return };
            if Habits::of_code(dialect).has_no_latex || !text.contains(latex::OPEN) {
                return;
            }
            let text = Snippet::quoted(text, node.span);
            let formulas = latex::formulas(&text);
            let is_unclosed = |at: &usize| formulas.binary_search_by_key(at, |range| range.start).is_err();
            let mut starts = text.match_indices(latex::OPEN).map(|(at, _)| at);
            if let Some(at) = starts.find(is_unclosed).filter(|at| !text[at + 2..].trim().is_empty())
                && !pieces.contains(&node.span)
            {
                let warning = Diagnostic::warning(text.span_of(at..at + 2), Message::UnclosedFormula);
                report.push(warning.hint(Hint::Write { example: "\\(x^2\\)" }));
            }
            for range in formulas {
                messages.extend(report_faults(&text.part(latex::inside(&text[range])), report));
            }
        });
    });
    code.formula_faults.extend(messages);
}
