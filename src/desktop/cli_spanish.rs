//! The command line in Spanish: the help that `cli.rs` has in English, and clap's own headings and errors.

use std::error::Error as _;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Command, CommandFactory, Error, FromArgMatches};
use escena_author::terminal::say;

use super::cli::Cli;
use crate::words::spanish_help;

/// The headings that clap writes in the help and offers no way to change, each with its Spanish.
const HEADINGS: [(&str, &str); 7] = [
    ("Usage:", "Uso:"),
    ("Commands:", "Órdenes:"),
    ("Arguments:", "Argumentos:"),
    ("Options:", "Opciones:"),
    ("[OPTIONS]", "[OPCIONES]"),
    ("[COMMAND]", "[ORDEN]"),
    ("[default: ", "[si falta: "),
];

/// Reads the process's arguments. Like clap, it exits after printing help or a usage error.
pub fn parse() -> Cli {
    let error = match command().try_get_matches().and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => return cli,
        Err(error) => error,
    };
    if error.use_stderr() {
        eprintln!("{}", usage_error(&error));
    } else {
        say(with_headings(error.to_string().trim_end()));
    }
    std::process::exit(error.exit_code())
}

fn command() -> Command {
    let mut command = Cli::command();
    // Building adds `help`, `--help` and `--version`, so that they are translated too.
    command.build();
    translated(command)
}

fn translate(english: &str) -> String {
    spanish_help(english).unwrap_or(english).into()
}

fn translated(command: Command) -> Command {
    let about = command.get_about().map(ToString::to_string).unwrap_or_default();
    command.about(translate(&about)).mut_args(translated_argument).mut_subcommands(translated)
}

fn translated_argument(mut argument: Arg) -> Arg {
    if let Some([name]) = argument.get_value_names()
        && let Some(spanish) = spanish_help(name)
    {
        argument = argument.value_name(spanish);
    }
    let help = argument.get_help().map(ToString::to_string).unwrap_or_default();
    argument.help(translate(&help))
}

fn with_headings(text: &str) -> String {
    HEADINGS.iter().fold(text.into(), |text, (english, spanish)| text.replace(english, spanish))
}

/// The text of a usage error: what is wrong, a hint if clap has one, and how the command is written.
fn usage_error(error: &Error) -> String {
    let part = |kind| error.get(kind).map(ToString::to_string).filter(|text| !text.is_empty());
    let mut text = format!("error: {}\n", what_is_wrong(error));
    if let Some(meant) = part(ContextKind::SuggestedSubcommand).or(part(ContextKind::SuggestedArg)) {
        text += &format!("\n  pista: ¿querías decir '{meant}'?\n");
    }
    if let Some(usage) = part(ContextKind::Usage) {
        text += &format!("\n{}\n", with_headings(&usage));
    }
    text + "\nPara saber más, añade '--help'."
}

fn what_is_wrong(error: &Error) -> String {
    let part = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let argument = part(ContextKind::InvalidArg);
    let value = part(ContextKind::InvalidValue);
    let other = part(ContextKind::PriorArg);
    match error.kind() {
        ErrorKind::UnknownArgument => format!("no se esperaba '{argument}'"),
        ErrorKind::InvalidSubcommand => format!("no existe la orden '{}'", part(ContextKind::InvalidSubcommand)),
        ErrorKind::MissingRequiredArgument => format!("hay que indicar {argument}"),
        ErrorKind::InvalidValue if value.is_empty() => format!("a '{argument}' le falta su valor"),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation => {
            // Only the causes that `cli.rs` gives have a translation, so those from the standard library are left out.
            let cause = error.source().and_then(|cause| spanish_help(&cause.to_string()));
            format!(
                "'{argument}' no puede valer '{value}'{}",
                cause.map(|cause| format!(": {cause}")).unwrap_or_default()
            )
        }
        ErrorKind::TooManyValues => format!("'{argument}' no admite el valor '{value}'"),
        ErrorKind::ArgumentConflict if argument == other => format!("'{argument}' aparece más de una vez"),
        ErrorKind::ArgumentConflict => format!("'{argument}' no se puede usar junto con '{other}'"),
        _ => "no se entienden los argumentos".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every sentence and every name of a value that the help of a command and its subcommands shows.
    fn collect_texts(command: &Command, texts: &mut Vec<String>) {
        texts.push(command.get_about().map(ToString::to_string).unwrap_or_default());
        for argument in command.get_arguments() {
            texts.push(argument.get_help().map(ToString::to_string).unwrap_or_default());
            if argument.get_action().takes_values() {
                texts.extend(argument.get_value_names().unwrap_or_default().iter().map(ToString::to_string));
            }
        }
        for subcommand in command.get_subcommands() {
            collect_texts(subcommand, texts);
        }
    }

    #[test]
    fn every_command_and_flag_has_help_in_spanish() {
        let mut command = Cli::command();
        command.build();
        let mut texts = Vec::new();
        collect_texts(&command, &mut texts);
        assert!(texts.len() > 100);
        texts.retain(|text| spanish_help(text).is_none());
        assert!(texts.is_empty(), "words/help.rs lacks {texts:#?}");
    }
}
