//! Settles what a bare word means where a text is likely, as in `color=gold` and `carries=petal`. It is that text,
//! unless the scene has a variable of that name.

use std::collections::HashSet;

use super::names::Names;
use crate::diagnostic::{Diagnostic, Message, Report, suggest};
use crate::scene::code::{Body, Code};
use crate::syntax::keywords::css_color;
use crate::syntax::{Binary, Expr, Kind};

pub fn settle(code: &mut Code, report: &mut Report) {
    if code.colors.is_empty() && code.uses.texts.is_empty() {
        return;
    }
    let names = Names::of(code);
    let mut quoted = HashSet::new();
    code.each_expr(&mut |tree, _| {
        tree.walk(&mut |node| {
            if let Kind::Text(text) = &node.kind {
                quoted.insert(&**text);
            }
        });
    });
    let mut settled = Vec::new();
    for (unit, is_color) in
        code.colors.iter().map(|unit| (unit, true)).chain(code.uses.texts.iter().map(|unit| (unit, false)))
    {
        let Some(variable @ Expr { kind: Kind::Name(name), span }) = code.formula(*unit) else { continue };
        // Inside a macro the name has a prefix, which was not written.
        let word = name.rsplit('.').next().unwrap_or(name);
        let is_bare = word.len() == (span.end - span.start) as usize || !name.contains('.');
        // In a game of letters, `carries=e` is the vowel.
        let is_letter = word == "e" && !names.set.contains(&**name);
        if !is_bare || (names.is_surely_set(name) && !is_letter) || (is_color && css_color(word).is_none()) {
            continue;
        }
        if !is_color
            && !is_letter
            && !quoted.contains(word)
            && let Some(hint) = suggest(name, names.set.iter().copied())
        {
            report.push(Diagnostic::warning(*span, Message::ReadAsText { name: word.into() }).hint(hint));
        }
        let text = Expr { kind: Kind::Text(word.into()), span: *span };
        // A file may yet set the variable.
        let is_set = Expr::binary(Binary::Differ, variable.clone(), Expr::number(0.0, *span));
        let either = Expr { kind: Kind::Choice(Box::new([is_set, variable.clone(), text.clone()])), span: *span };
        settled.push((*unit, if names.is_open && !is_letter { either } else { text }));
    }
    for (unit, tree) in settled {
        code.units[unit.0 as usize].body = Body::Formula(tree);
    }
}
