//! Takes the `Paris` of `answer=Paris` for a text, once all entries are read and it has proved to be no name.

use crate::arrange::Arrange;
use crate::diagnostic::{Diagnostic, Message, suggest};
use crate::scene::assigned::assigned_names;
use crate::scene::builtins;
use crate::scene::code::{Body, Code, Unit};
use crate::scene::entries::answer::Answer;
use crate::scene::entries::control::{Control, Widget};
use crate::scene::read::draft::Draft;
use crate::syntax::{Binary, Expr, Kind, Name};

/// The fewest letters for a hint. A shorter word resembles one of the scene's names by chance.
const SHORTEST_MISSPELT_NAME: usize = 4;

pub fn settle(draft: &mut Draft, controls: &mut [Control]) {
    let mut set_names = None;
    for control in controls {
        let Widget::Field { only_text, answer: Some(field), .. } = &mut control.widget else { continue };
        let (Some(texts), Answer::Numbers(alternatives)) = (field.as_words.take(), &field.answer) else { continue };
        let code = &mut draft.code;
        let units: Vec<_> = alternatives.iter().flatten().map(|interval| interval.ends[0]).collect();
        let Some(words) = units.iter().map(|unit| words_of(code.formula(*unit)?)).collect::<Option<Vec<_>>>() else {
            continue;
        };
        let set_names = set_names.get_or_insert_with(|| names_that_are_set(code));
        // `e-mail` is a word although `e` is a number.
        let is_formula = |parts: &Vec<Name>| {
            parts.iter().any(|word| set_names.contains(word)) || parts.iter().all(|word| builtins::is_predefined(word))
        };
        if words.iter().any(is_formula) {
            continue;
        }
        for (unit, parts) in units.into_iter().zip(words) {
            let word: Name = parts.join("-").into();
            let others = set_names.iter().filter(|name| **name != control.key.id).map(|name| &**name);
            if let Some(hint) = suggest(&word, others).filter(|_| word.chars().count() >= SHORTEST_MISSPELT_NAME) {
                let message = Message::NeverSet { name: word.to_string() };
                draft.report.push(Diagnostic::warning(code.span(unit), message).hint(hint));
            }
            make_text(code, unit, word);
        }
        let first_text = Expr { kind: Kind::Text("".into()), span: control.span };
        let dialect = code.units[alternatives[0][0].ends[0].0 as usize].dialect;
        control.value.get_or_insert_with(|| code.add(Body::Formula(first_text), dialect, control.span));
        *only_text = true;
        field.answer = texts;
    }
}

/// The one word of `Paris`, or the two of `t-shirt`.
fn words_of(tree: &Expr) -> Option<Vec<Name>> {
    match &tree.kind {
        Kind::Name(name) => Some(vec![name.clone()]),
        Kind::Binary(Binary::Subtract, parts) => Some([words_of(&parts[0])?, words_of(&parts[1])?].concat()),
        _ => None,
    }
}

/// The names are in alphabetical order, so that a hint is always the same.
fn names_that_are_set(code: &Code) -> Vec<Name> {
    let mut names: Vec<_> = assigned_names(code).into_iter().collect();
    names.extend(code.declared.iter().chain(&code.scalars).chain(&code.vars).cloned());
    names.arrange();
    names
}

/// A word that becomes a text is no longer reported as a name that is never set.
fn make_text(code: &mut Code, unit: Unit, word: Name) {
    let source = &mut code.units[unit.0 as usize];
    source.body = Body::Formula(Expr { kind: Kind::Text(word), span: source.span });
}
