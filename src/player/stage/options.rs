//! The options of a menu: those that `setOptions` gave it, or else those of its entry.

use escena_lang::scene::control::Widget;
use escena_vm::Outcome;

use super::{Stage, words};

pub fn option_values(stage: &Stage, index: usize) -> Vec<f64> {
    match (&stage.controls[index].options, &stage.scene.controls[index].widget) {
        (Some(options), _) => options.iter().map(|(_, value)| *value).collect(),
        (_, Widget::Menu { options, .. }) => options.iter().map(|option| option.value).collect(),
        _ => Vec::new(),
    }
}

/// The text of an option, as a label that may hold formulas.
pub fn option_text(stage: &mut Stage, index: usize, option: usize) -> Outcome<String> {
    let scene = stage.scene.clone();
    match (&stage.controls[index].options, &scene.controls[index].widget) {
        (Some(options), _) => Ok(options.get(option).map(|(text, _)| text.clone()).unwrap_or_default()),
        (_, Widget::Menu { options, .. }) if option < options.len() => words::label(stage, &options[option].text),
        _ => Ok(String::new()),
    }
}

/// Gives a menu the value of one of its options.
pub fn select_option(stage: &mut Stage, index: usize, option: usize) {
    if let Some(value) = option_values(stage, index).get(option) {
        stage.vm.set(stage.scene.controls[index].var, *value);
    }
}
