//! Reads the XML in which Moodle exports a bank of questions.

use escena_lang::assets::Missing;
use escena_lang::assets::lists::List;
use roxmltree::{Document, Node, ParsingOptions};

use super::bank::{Bank, Choice, Question, number_choices, with_our_formulas, words_in};
use crate::words::{ImportFault, ImportHint};

fn children<'a, 'b>(node: Node<'a, 'b>, name: &'static str) -> impl Iterator<Item = Node<'a, 'b>> {
    node.children().filter(move |own| own.has_tag_name(name))
}

/// What an element holds in its `<text>`, as it is written.
fn written(node: Node) -> String {
    children(node, "text")
        .flat_map(|text| text.descendants())
        .filter(Node::is_text)
        .filter_map(|own| own.text())
        .collect()
}

fn shown(node: Node) -> String {
    let text = written(node);
    let is_html = node.attribute("format").map_or(text.trim_start().starts_with("<p"), |format| format == "html");
    if is_html { words_in(&text) } else { with_our_formulas(text.trim()) }
}

fn shown_in(node: Node, name: &'static str) -> String {
    children(node, name).next().map(shown).unwrap_or_default()
}

fn share_of(answer: Node) -> f64 {
    answer.attribute("fraction").and_then(|percent| percent.parse::<f64>().ok()).unwrap_or_default() / 100.0
}

pub fn read(file: &str, text: &str) -> Result<List, Missing> {
    let fault =
        |cause: String| Missing::new(ImportFault::ListUnreadable { file: file.into(), cause }, ImportHint::SaveAgain);
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document =
        Document::parse_with_options(text.trim_start(), options).map_err(|error| fault(error.to_string()))?;
    let quiz = document.root_element();
    if !quiz.has_tag_name("quiz") {
        return Err(fault(format!("<{}>", quiz.tag_name().name())));
    }
    let mut bank = Bank::new(file);
    let (mut line, mut counted) = (1, 0);
    for node in children(quiz, "question") {
        line += document.input_text()[counted..node.range().start].matches('\n').count();
        counted = node.range().start;
        add(&mut bank, node, line)?;
    }
    Ok(bank.finish("Moodle XML"))
}

fn add(bank: &mut Bank, node: Node, line: usize) -> Result<(), Missing> {
    let answers = || children(node, "answer");
    let of_right_answer =
        || answers().find(|own| share_of(*own) >= 1.0).map(|own| shown_in(own, "feedback")).unwrap_or_default();
    let explanation =
        Some(shown_in(node, "generalfeedback")).filter(|own| !own.is_empty()).unwrap_or_else(of_right_answer);
    let question = Question { text: shown_in(node, "questiontext"), explanation, line };
    let choices = || -> Vec<Choice> { answers().map(|own| (shown(own), share_of(own))).collect() };
    // Without its picture, the question would make no sense.
    let has_picture = children(node, "questiontext").chain(answers()).any(|own| written(own).contains("<img"));
    match node.attribute("type").unwrap_or_default() {
        "category" => {}
        _ if has_picture => bank.leave_out(line),
        "multichoice" => bank.add(&question, choices(), false)?,
        "shortanswer" => bank.add(&question, choices().into_iter().filter(|(text, _)| text != "*").collect(), true)?,
        "truefalse" => {
            let right = choices()
                .into_iter()
                .find(|(_, share)| *share > 0.0)
                .ok_or_else(|| bank.fault(line, ImportHint::MarkTheRightOne))?;
            bank.add_true_or_false(&question, matches!(&*right.0.to_lowercase(), "true" | "verdadero"))?;
        }
        "numerical" => {
            let tolerance =
                |answer| children(answer, "tolerance").next().and_then(|own| own.text()).unwrap_or_default();
            let numbers = answers().filter_map(|own| number_choices(&written(own), tolerance(own), share_of(own)));
            bank.add(&question, numbers.flatten().collect(), true)?;
        }
        "matching" | "match" => {
            let pairs: Vec<_> =
                children(node, "subquestion").map(|own| (shown(own), shown_in(own, "answer"))).collect();
            bank.add_matching(&question, &pairs)?;
        }
        _ => bank.leave_out(line),
    }
    Ok(())
}
