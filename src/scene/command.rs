//! How a scene answers its user: actions, pointer handlers, keys with their menu lines, and dialogs.

use super::keystroke::{KEY_NAMES, Keystroke};
use super::reader::Reader;
use super::text::{FileName, Template};
use super::{Method, Unit};
use crate::diagnostic::{Hint, Message, Span, suggest};

/// What a control or an event does.
#[derive(Clone, Debug)]
pub enum Action {
    Calculate(Unit),
    Animate,
    InitAnimation,
    Restart,
    Clear,
    Message(Template),
    Play(FileName),
    Open(Template, Span),
    ShowSource,
    ShowCredits,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Handlers {
    pub press: Option<Unit>,
    pub drag: Option<Unit>,
    pub release: Option<Unit>,
    pub click: Option<Unit>,
    pub hover: Option<Unit>,
    pub leave: Option<Unit>,
    pub wheel: Option<Unit>,
}

impl Handlers {
    pub fn takes_buttons(&self) -> bool {
        self.press.or(self.drag).or(self.release).or(self.click).is_some()
    }

    pub fn takes_hover(&self) -> bool {
        self.hover.or(self.leave).is_some()
    }

    pub fn any(&self) -> bool {
        self.takes_buttons() || self.takes_hover() || self.wheel.is_some()
    }
}

/// A `K_` entry.
pub struct Command {
    pub keys: Vec<Keystroke>,
    pub name: Option<Template>,
    pub active_if: Option<Unit>,
    pub run: Unit,
}

/// A `D_` entry.
pub struct Dialog {
    pub text: Template,
    pub value: Option<Unit>,
    pub options: Option<Unit>,
    pub run: Option<Unit>,
}

pub(super) fn read_command(reader: &mut Reader) -> Option<Command> {
    let mut keys = Vec::new();
    if let Some(list) = reader.text("key") {
        for name in if list.trim() == "," { vec![list.trim()] } else { list.split(',').collect() } {
            if Keystroke::parse(name).is_some_and(|key| key.is_reserved()) {
                reader.warn(
                    list.part(name).span(),
                    Message::ReservedKey { key: name.into() },
                    Hint::OneOf { choices: "F4, F6, F7, F8, F9, F12".into() },
                );
            }
            keys.extend(Keystroke::parse(name).or_else(|| {
                let hint = suggest(name, KEY_NAMES.iter().copied())
                    .unwrap_or(Hint::Write { example: "w  Enter  ArrowLeft  Ctrl+z" });
                reader.fault(list.part(name).span(), Message::UnknownKey { key: name.into() }, hint);
                None
            }));
        }
    }
    let Some(run) = reader.statements("do") else {
        reader.lacks("do", "K_01 key=n name=\"New game\" do=\"deal()\"");
        return None;
    };
    Some(Command { keys, name: reader.template("name"), active_if: reader.formula("active-if"), run })
}

pub(super) fn read_dialog(reader: &mut Reader, index: usize) -> Option<Dialog> {
    let (id, text) = (reader.identifier("id"), reader.template("text"));
    let lacking = if id.is_none() { "id" } else { "text" };
    let Some((id, text)) = id.zip(text) else {
        reader.lacks(lacking, "D_01 id=rename text=\"Your name?\" value=name do=\"name = dialog.text\"");
        return None;
    };
    reader.build.code.methods.insert(format!("{id}.show").into(), Method::ShowDialog(index));
    Some(Dialog {
        text,
        value: reader.formula("value"),
        options: reader.formula("options"),
        run: reader.statements("do"),
    })
}

impl Reader<'_, '_> {
    pub fn handlers(&mut self) -> Handlers {
        Handlers {
            press: self.statements("on-press"),
            drag: self.statements("on-drag"),
            release: self.statements("on-release"),
            click: self.statements("on-click"),
            hover: self.statements("on-move"),
            leave: self.statements("on-leave"),
            wheel: self.statements("on-wheel"),
        }
    }

    pub fn action(&mut self) -> Option<Action> {
        let names = [
            "calculate",
            "animate",
            "Init Animation",
            "init",
            "clear",
            "message",
            "play",
            "open URL",
            "open Scene",
            "config",
            "about",
        ];
        let implied = (self.is_native() && !self.has("action") && self.has("parameter")).then_some("calculate");
        Some(match implied.or_else(|| self.choice("action", &names.map(|name| (name, name))))? {
            "calculate" => {
                let block = self.block("parameter").unwrap_or(crate::syntax::Stmt::Block(Vec::new()));
                Action::Calculate(self.add_block(block))
            }
            "animate" => Action::Animate,
            "Init Animation" => Action::InitAnimation,
            "init" => Action::Restart,
            "clear" => Action::Clear,
            "message" => Action::Message(self.template("parameter")?),
            "play" => Action::Play(self.media("parameter")?),
            "config" => Action::ShowSource,
            "about" => Action::ShowCredits,
            _ => {
                let text = self.text("parameter")?;
                let address = text.part(text.split("target=").next().unwrap_or_default().trim());
                let template =
                    if address.starts_with('[') { self.parse_template(&address) } else { Template::literal(&address) };
                Action::Open(template, address.span())
            }
        })
    }
}
