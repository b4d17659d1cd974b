//! Reads what a scene and its activities declare of their marks: a key from `questions`, or a total from `score`, `max-score` and `finished`.

use escena_lang::algebra;
use escena_lang::assets::lists::ITEM_TAG;
use escena_lang::diagnostic::{Diagnostic, Hint};
use escena_lang::scene::Unit;
use escena_lang::scene::part::{ITSELF, MATH_ANSWER, Marking, QUESTIONS_EXAMPLE};
use escena_vm::{Data, Outcome};

use super::Stage;
use crate::marks::{Answer, Key, Mark, Question};
use crate::words::{PlayerHint, PlayerMessage};

/// What a score is out of, in a scene that does not say.
const USUAL_MAX_SCORE: f64 = 100.0;
const MOST_QUESTIONS: usize = 10_000;

/// Evaluates a part's own mark. Every pass does so, even if nobody reads it, so that a scene has the same values in
/// and out of a class.
pub fn total(stage: &mut Stage, marking: &Marking) -> Outcome<Mark> {
    let score = marking.score.map_or(Ok(None), |unit| finite_number(stage, unit))?;
    let max_score = match marking.max_score {
        Some(unit) => finite_number(stage, unit)?,
        None => marking.score.map(|_| USUAL_MAX_SCORE),
    };
    let finished = marking.finished.is_some() && stage.vm.holds(marking.finished)?;
    Ok(Mark { score, max_score, finished }.within_bounds())
}

/// Evaluates a part of the mark. A text gets a warning, since a name like `score` often holds `'Score: ' + points`.
fn finite_number(stage: &mut Stage, unit: Unit) -> Outcome<Option<f64>> {
    let value = stage.vm.value(unit)?;
    let number = stage.vm.to_number(value);
    if number.is_nan() && stage.vm.as_str(value).is_some() {
        let warning = Diagnostic::warning(stage.scene.code.span(unit), PlayerMessage::MarkIsText);
        stage.vm.report(warning.hint(Hint::Write { example: "Scene score=points max-score=10" }));
    }
    Ok(number.is_finite().then_some(number))
}

/// Evaluates the key of the scene, with those of its activities.
pub fn key(stage: &mut Stage) -> Outcome<Key> {
    let scene = stage.scene.clone();
    let mut keys = Vec::new();
    for part in &scene.parts {
        let most = if scene.parts.len() > 1 { total(stage, &part.marking)?.max_score } else { None };
        let (id, written) = (part.id.to_string(), part.written);
        keys.push(Key { id, written, most, rule: part.marking.rule, ..key_of(stage, &part.marking)? });
    }
    let own = keys.remove(ITSELF);
    Ok(Key { activities: keys, ..own })
}

/// A part without `questions` has an empty key.
fn key_of(stage: &mut Stage, marking: &Marking) -> Outcome<Key> {
    let scene = stage.scene.clone();
    let Some(unit) = marking.questions else { return Ok(Key::default()) };
    let error = |message, hint: Hint| Diagnostic::error(scene.code.span(unit), message).hint(hint);
    let rows = match stage.vm.data(unit)? {
        Data::List(rows) => rows,
        Data::Number(count) => (1..=(count as usize).min(MOST_QUESTIONS + 1)).map(|n| Data::Number(n as f64)).collect(),
        Data::Text(_) => return Err(error(PlayerMessage::QuestionsAreText, QUESTIONS_EXAMPLE).into()),
    };
    if rows.len() > MOST_QUESTIONS {
        return Err(error(PlayerMessage::TooManyQuestions { limit: MOST_QUESTIONS }, Hint::SplitItUp).into());
    }
    let questions: Vec<_> = rows.iter().map(question_in).collect();
    if let Some(question) = questions.iter().find(|own| own.answer == Answer::ByScene && !own.wrong.is_empty()) {
        let message = PlayerMessage::NoRightAnswer { question: question.text.chars().take(60).collect() };
        return Err(error(message, PlayerHint::RightAnswerSecond.into()).into());
    }
    let count = marking.question_count.map(|unit| stage.vm.number(unit)).transpose()?;
    let count = count.map(|count| count as usize).filter(|count| *count > 0);
    Ok(Key { questions, count, has_decimal_comma: stage.has_decimal_comma(), ..Key::default() })
}

/// The cells of a vector. Any other value stands for a vector of just itself.
fn cells(data: &Data) -> &[Data] {
    match data {
        Data::List(cells) => cells,
        single => std::slice::from_ref(single),
    }
}

/// A cell as the record holds it.
pub fn text_of(cell: Option<&Data>) -> String {
    cell.map(|cell| cell.text().plain.trim().to_owned()).unwrap_or_default()
}

/// The texts of the cells that are not empty.
fn texts_of<'a>(cells: impl IntoIterator<Item = &'a Data>) -> Vec<String> {
    cells.into_iter().map(|cell| text_of(Some(cell))).filter(|text| !text.is_empty()).collect()
}

fn question_in(row: &Data) -> Question {
    let row = cells(row);
    if let [prompt, _, answers, wrong, _, picture, sound, .., Data::Text(tag)] = row
        && tag.plain == ITEM_TAG
    {
        let answer =
            Some(texts_of(cells(answers))).filter(|right| !right.is_empty()).map_or(Answer::ByScene, Answer::Words);
        let detail = texts_of([picture, sound]).into_iter().next().unwrap_or_default();
        return Question { text: text_of(Some(prompt)), detail, answer, wrong: texts_of(cells(wrong)) };
    }
    let name = row.first().map_or(&[][..], cells);
    let wrong = texts_of(row.iter().skip(2).flat_map(cells));
    let answer = match row.get(1).map_or(&[][..], cells) {
        [tag, text, form] if text_of(Some(tag)) == MATH_ANSWER => {
            Answer::Maths { text: text_of(Some(text)), form: text_of(Some(form)) }
        }
        [Data::Number(number)] if wrong.is_empty() => {
            Answer::Maths { text: algebra::computed_number(*number), form: String::new() }
        }
        right => Some(texts_of(right)).filter(|right| !right.is_empty()).map_or(Answer::ByScene, Answer::Words),
    };
    Question { text: text_of(name.first()), detail: text_of(name.get(1)), answer, wrong }
}
