//! Reads what a control or an event does, and what a space or a graphic does about the pointer.

use super::reader::{Choices, Reader};
use super::{file_name, text};
use crate::assets::is_sound_name;
use crate::scene::entries::command::{Action, Handlers};
use crate::scene::entries::text::Template;

#[derive(Clone, Copy)]
enum ActionKind {
    Calculate,
    Animate,
    InitAnimation,
    Restart,
    Clear,
    Message,
    Play,
    OpenAddress,
    OpenScene,
    ShowSource,
    ShowCredits,
}

const ACTIONS: &Choices<ActionKind> = &[
    ("calculate", ActionKind::Calculate),
    ("animate", ActionKind::Animate),
    ("Init Animation", ActionKind::InitAnimation),
    ("init", ActionKind::Restart),
    ("clear", ActionKind::Clear),
    ("message", ActionKind::Message),
    ("play", ActionKind::Play),
    ("open URL", ActionKind::OpenAddress),
    ("open Scene", ActionKind::OpenScene),
    ("config", ActionKind::ShowSource),
    ("about", ActionKind::ShowCredits),
];

/// Reads `action` and its `parameter`.
pub fn read(reader: &mut Reader) -> Option<Action> {
    let is_implied = !reader.habits.parameter_needs_action && !reader.has("action") && reader.has("parameter");
    let kind = if is_implied { ActionKind::Calculate } else { reader.choice("action", ACTIONS)? };
    Some(match kind {
        ActionKind::Calculate => Action::Calculate(reader.statements_or_none("parameter")),
        ActionKind::Animate => Action::Animate(reader.draft.scope().prefix.as_str().into()),
        ActionKind::InitAnimation => Action::InitAnimation(reader.draft.scope().prefix.as_str().into()),
        ActionKind::Restart => Action::Restart,
        ActionKind::Clear => Action::Clear,
        ActionKind::Message => Action::Message(text::template(reader, "parameter")?),
        ActionKind::Play => {
            let written = reader.text("parameter")?;
            let end = written
                .find("\\n")
                .filter(|end| reader.habits.plays_first_line && is_sound_name(written[..*end].trim()));
            Action::Play(file_name::parse_media(reader, &written.slice(0..end.unwrap_or(written.len()))))
        }
        ActionKind::OpenAddress => open(reader, false)?,
        ActionKind::OpenScene => open(reader, true)?,
        ActionKind::ShowSource => Action::ShowSource,
        ActionKind::ShowCredits => Action::ShowCredits,
    })
}

/// Reads an address, and the `target=` that a page may put after it.
fn open(reader: &mut Reader, is_scene: bool) -> Option<Action> {
    let written = reader.text("parameter")?;
    let (address, target) = written.split_once("target=").unwrap_or((&written, "_blank"));
    let address = written.part(address.trim());
    let template =
        if address.starts_with('[') { text::parse_template(reader, &address) } else { Template::literal(&address) };
    Some(Action::Open { address: template, target: target.trim().into(), is_scene, span: address.span() })
}

pub fn handlers(reader: &mut Reader) -> Handlers {
    Handlers {
        press: reader.statements("on-press"),
        drag: reader.statements("on-drag"),
        release: reader.statements("on-release"),
        click: reader.statements("on-click"),
        hover: reader.statements("on-move"),
        leave: reader.statements("on-leave"),
        wheel: reader.statements("on-wheel"),
        carries: reader.formula_or_words("carries"),
        drop: reader.statements("on-drop"),
    }
}
