//! What follows when the user answers a dialog, or chooses from a menu.

use escena_lang::primitives::Rect;
use escena_lang::scene::settings::Published;
use escena_vm::Outcome;

use super::controls;
use crate::input::Input;
use crate::live::Live;
use crate::parts::dialogs::{Discard, Purpose};
use crate::parts::menus::MenuItem;
use crate::parts::popups::Closed;
use crate::parts::saves;
use crate::stage::typed_number;

/// Does what the user has asked for, after a question if it would lose work.
pub fn discard_after_asking(live: &mut Live, discard: Discard) {
    if live.would_lose_work(&discard) { live.ask_now(discard) } else { live.discard(discard) }
}

pub fn popup_input(live: &mut Live, input: Input) {
    if let Input::Move(point) = input {
        live.user.pointer.move_to(point);
    }
    let bounds = Rect::sized(live.stage.size);
    match live.user.popups.input(input, live.user.pointer.at(), bounds, &live.world) {
        None => return,
        Some(Closed::Dismissed) => {}
        Some(Closed::Chose(MenuItem::Command(unit))) => live.guarded(|live| live.run_then_pass(unit)),
        Some(Closed::Chose(MenuItem::Option { control, option })) => {
            live.guarded(|live| controls::choose_option(live, control, option));
        }
        Some(Closed::Accepted { purpose, answer }) => accept(live, purpose, &answer),
    }
    skip_needless_question(live);
}

/// Skips the next question if it is about work that was saved while the question waited, as in `save(name); quit()`.
fn skip_needless_question(live: &mut Live) {
    if let Some(discard) = live.user.popups.first_discard().cloned()
        && !live.would_lose_work(&discard)
    {
        live.user.popups.take_first();
        live.discard(discard);
    }
}

fn accept(live: &mut Live, purpose: Purpose, answer: &str) {
    match purpose {
        Purpose::Message { .. } => {}
        Purpose::Discard(discard) => live.discard(discard),
        Purpose::Answer(index) => live.guarded(|live| answer_scene(live, index, answer)),
        Purpose::Replace(file) => live.guarded(|live| {
            live.use_saves(|saves, stage| saves.write(stage, file))?;
            live.pass()
        }),
        Purpose::SaveAs { text, span } => {
            live.guarded(|live| live.use_saves(|saves, stage| saves.export(stage, answer, text, span)));
        }
        Purpose::Open { function, span } => match saves::read_saved(&live.stage, answer, span) {
            Ok(file) => live.guarded(|live| {
                live.hand_over_file(&file, &function)?;
                live.pass()
            }),
            Err(refusal) => live.tell_user(refusal),
        },
    }
}

/// Gives the scene the answer to one of its own dialogs.
fn answer_scene(live: &mut Live, index: usize, answer: &str) -> Outcome<()> {
    live.stage.publish_text(Published::DialogText, answer.trim());
    let number = typed_number::in_dialog(&live.stage, answer);
    live.stage.publish(Published::DialogNumber, number);
    match live.stage.scene.dialogs[index].run {
        Some(run) => live.run_then_pass(run),
        None => Ok(()),
    }
}
