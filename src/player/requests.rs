//! What a scene's statements can ask of the player, read from the calls that the machine has queued.

use escena_lang::diagnostic::{Diagnostic, Span};
use escena_lang::scene::control::option_parts;
use escena_lang::scene::part::ITSELF;
use escena_lang::scene::{Habits, Method, Scene};
use escena_lang::syntax::option_text;
use escena_vm::Data;

use super::host::SoundCommand;
use super::parts::frames::Call;
use crate::stage::Stage;
use crate::words::PlayerMessage;

/// A call such as `save(name)` or `tune.play()`, with its arguments understood.
pub enum Request {
    SetOptions {
        control: usize,
        list: String,
    },
    InsertText {
        control: usize,
        text: String,
    },
    ScrollTo {
        control: usize,
        pixels: f32,
    },
    Play {
        control: usize,
    },
    /// `play(file)`.
    PlayFile {
        name: String,
    },
    Focus {
        control: usize,
    },
    Sound {
        control: usize,
        command: SoundCommand,
    },
    StopSounds,
    CallFrame {
        space: usize,
        call: Call,
    },
    CallParent(Call),
    ShowDialog(usize),
    ShowMenu,
    Quit,
    Save {
        name: String,
    },
    Load {
        name: String,
    },
    Export {
        name: String,
        text: String,
    },
    /// `record.reply` or `record.choose`, whose arguments mean what its question says.
    Reply {
        part: usize,
        arguments: Vec<Data>,
        was_offered: bool,
    },
    NewTry {
        part: usize,
    },
    Practise {
        part: usize,
    },
    Go {
        step: f64,
    },
    /// `_Save_`, which writes where the user chooses.
    SaveAs {
        name: String,
        text: String,
    },
    /// `_Open_`, with the function to call afterwards.
    Open {
        function: String,
    },
    Unsupported,
    Nothing,
}

impl Request {
    pub fn read(method: Method, arguments: &[Data], habits: &Habits) -> Self {
        let text = |index: usize| arguments.get(index).map(|data| data.text().plain.to_string()).unwrap_or_default();
        let lines = |index: usize| match arguments.get(index) {
            Some(data) if !habits.writes_every_line_mark => data.text().with_line_ends(),
            _ => text(index).replace("\\n", "\n"),
        };
        let number = arguments.first().map_or(0.0, Data::number);
        let (part, method) = if let Method::InPart(part, method) = method { (part, *method) } else { (ITSELF, method) };
        match method {
            Method::SetOptions(control) => Self::SetOptions { control, list: text(0) },
            Method::InsertAtCursor(control) => Self::InsertText { control, text: lines(0) },
            Method::ScrollTo(control) => Self::ScrollTo { control, pixels: number as f32 },
            Method::Play(control) => Self::Play { control },
            Method::Pause(control) => Self::Sound { control, command: SoundCommand::Pause },
            Method::Stop(control) => Self::Sound { control, command: SoundCommand::Stop },
            Method::Seek(control) => Self::Sound { control, command: SoundCommand::Seek(number) },
            Method::PlayFile => Self::PlayFile { name: text(0) },
            Method::Focus(control) => Self::Focus { control },
            Method::StopSounds => Self::StopSounds,
            Method::FrameSet(space) => Self::CallFrame { space, call: Call::set(arguments) },
            Method::FrameExec(space) => Self::CallFrame { space, call: Call::exec(arguments) },
            Method::FrameUpdate(space) => Self::CallFrame { space, call: Call::Update },
            Method::ParentSet => Self::CallParent(Call::set(arguments)),
            Method::ParentExec => Self::CallParent(Call::exec(arguments)),
            Method::ParentUpdate => Self::CallParent(Call::Update),
            Method::ShowDialog(index) => Self::ShowDialog(index),
            Method::Menu => Self::ShowMenu,
            Method::Quit => Self::Quit,
            Method::Save => Self::Save { name: text(0) },
            Method::Load => Self::Load { name: text(0) },
            Method::Export => Self::Export { name: text(0), text: lines(1) },
            Method::Reply | Method::Choose => {
                Self::Reply { part, arguments: arguments.to_vec(), was_offered: method == Method::Choose }
            }
            Method::NewTry => Self::NewTry { part },
            Method::Practise => Self::Practise { part },
            Method::Go => Self::Go { step: number },
            Method::SaveAs => Self::SaveAs { name: text(0), text: lines(1) },
            Method::Open => Self::Open { function: text(0) },
            Method::Unsupported => Self::Unsupported,
            Method::Nothing | Method::InPart(..) => Self::Nothing,
        }
    }
}

/// Gives a menu control the options of a list such as `one[1],two[2]`.
pub fn set_options(stage: &mut Stage, control: usize, list: &str) {
    let parts = list.split(',').enumerate().map(|(place, option)| option_parts(option, place));
    stage.controls[control].options = Some(parts.map(|(text, value)| (option_text(text), value)).collect());
}

/// The warning for a call that neither player carries out.
pub fn unsupported(scene: &Scene, call: Span) -> Diagnostic {
    let function = scene.sources.text(call).split('(').next().unwrap_or_default();
    Diagnostic::warning(call, PlayerMessage::Unsupported { name: function.chars().take(40).collect() })
}
