//! The desktop: the command line and its commands, the window, the server, the disk and sound.

mod bench;
mod check;
mod class;
mod cli;
mod cli_spanish;
mod console;
mod convert;
mod crash;
mod desktop;
mod disk;
mod downloads;
mod gl;
mod headless;
mod listing;
mod lsp;
mod packing;
mod recent;
mod region;
mod render;
mod rescue;
mod script;
mod serve;
mod sound;
mod watcher;
mod window;
mod words;

use std::process::ExitCode;

use clap::Parser;
use escena_author::{App, Done, Stop};
use escena_author::{bundled, new, pack, terminal};
use escena_lang::diagnostic::Language;

use self::cli::{Cli, Command};
use self::crash::AlertBy;
use crate::words::DesktopLabel;

/// The exit status after a panic, the same as Rust's default.
const PANICKED: u8 = 101;

fn perform(app: &App, command: Command) -> Done {
    match command {
        Command::Play { scene, playing } => window::play(app, scene.or_else(pack::packed_scene), playing),
        Command::Check { scenes, json, window } => check::check(app, &scenes, json, window.size),
        Command::Listing { scene, index } => listing::listing(app, &scene, index),
        Command::Run { scene, script, window, playing } => script::run(app, &scene, &script, window.size, &playing),
        Command::Render(options) => render::render(app, &options),
        Command::Eval { expressions, seed } => script::eval(app, expressions, seed),
        Command::Bench { scene, ticks, script, playing } => {
            bench::bench(app, &scene, ticks, script.as_deref(), &playing)
        }
        Command::New { name, from, full } => {
            let scene = new::make(app, &from, full, &name)?;
            app.inform(DesktopLabel::Copied { file: scene.display().to_string() });
            let page = scene.with_extension("html").display().to_string();
            app.inform(DesktopLabel::HowToShare { file: scene.display().to_string(), page });
            Ok(())
        }
        Command::Convert { input, output, index } => convert::convert(app, &input, &output, index),
        Command::Pack(options) => packing::pack(app, options),
        Command::Print(options) => packing::print(app, &options),
        Command::Edit(options) => serve::edit(app, options),
        Command::Lsp { .. } => lsp::serve(app, language_flag().is_some()),
        Command::Serve(options) => serve::serve(app, options),
    }
}

/// The locale that `--lang` names, or else the environment, or else the system.
fn locale(chosen: Option<String>) -> String {
    let variable = |name| std::env::var(name).ok().filter(|locale| !locale.is_empty());
    chosen
        .or_else(|| ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(variable))
        .or_else(sys_locale::get_locale)
        .unwrap_or_default()
}

/// The value of `--lang`, found before clap runs because the help and usage errors need it too.
fn language_flag() -> Option<String> {
    let mut arguments = std::env::args_os().map(|argument| argument.to_string_lossy().into_owned());
    let flag = arguments.find(|argument| argument == "--lang" || argument.starts_with("--lang="))?;
    let code = flag.strip_prefix("--lang=").map(String::from).or_else(|| arguments.next())?;
    cli::language(&code).ok()
}

/// Runs the program with the process's arguments.
fn main() -> ExitCode {
    let cli = match Language::of_locale(&locale(language_flag())) {
        Language::English => Cli::parse(),
        Language::Spanish => cli_spanish::parse(),
    };
    let app = disk::app(&locale(cli.lang));
    bundled::choose_lists(app.language);
    let command = cli.command.unwrap_or(Command::Play { scene: cli.scene, playing: cli.playing });
    let has_console = !matches!(command, Command::Play { .. }) || console::keep_unless_own();
    let alert_by = if matches!(command, Command::Play { .. }) { AlertBy::Dialog } else { AlertBy::Terminal };
    let work = || match std::env::var_os("ESCENA_NO_SHORTCUTS") {
        Some(_) => escena_vm::shortcuts::without(|| perform(&app, command)),
        None => perform(&app, command),
    };
    let Some(done) = crash::guard(app.language, alert_by, work) else { return PANICKED.into() };
    let (error, status) = match done {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Stop::Reported) => return ExitCode::FAILURE,
        Err(Stop::Fault(error)) => (error, 1),
        Err(Stop::Usage(error)) => (error, 2),
    };
    if !has_console {
        crash::show_error(error.sentences());
    }
    terminal::report(&[*error]);
    status.into()
}
