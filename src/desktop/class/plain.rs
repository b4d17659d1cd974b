//! A question's texts where no formula can be set, as in a spreadsheet.

use escena_lang::syntax::latex::{self, Piece};
use escena_lang::syntax::markup;
use escena_player::marks::{Answer, Given, Question};

/// The inside of a formula, with names where each pupil had values of their own.
pub fn with_names(formula: &str) -> String {
    let named = |piece| match piece {
        Piece::Latex(latex) => latex.to_owned(),
        Piece::Value(expression) | Piece::Tidy(expression) => format!("{{{expression}}}"),
    };
    latex::pieces(formula).into_iter().map(named).collect()
}

/// A teacher's text, with its formulas as one would type them: `1/4` for `\(\frac{1}{4}\)`.
pub fn text(text: &str) -> String {
    let mut plain = text.to_owned();
    for range in latex::formulas(text).into_iter().rev() {
        let typed = markup::plain(&markup::formula(&with_names(latex::inside(&text[range.clone()]))));
        plain.replace_range(range, &typed);
    }
    plain
}

/// A reply. What a pupil has typed stays as it is.
pub fn reply(question: &Question, given: &Given) -> String {
    let is_right_answer = matches!(&question.answer, Answer::Words(right) if right.contains(&given.text));
    let is_teachers = given.was_offered || is_right_answer || question.wrong.contains(&given.text);
    if is_teachers { text(&given.text) } else { given.text.clone() }
}

#[test]
fn formulas_are_written_as_they_are_typed() {
    assert_eq!(text(r"Is \(\frac{1}{4}\) less than \(\var{p}\)? C:\a"), r"Is 1/4 less than p? C:\a");
}
