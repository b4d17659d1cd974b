//! The system's dialogs. Each waits on a thread of its own, because the window's thread must go on handling events.

use escena_lang::diagnostic::Language;
use glium::winit::event_loop::EventLoopProxy;
use glium::winit::window::Window;
use rfd::{FileDialog, MessageButtons, MessageDialog, MessageDialogResult, MessageLevel};

use super::content::Signal;
use super::starter::Picking;
use crate::desktop::FileQuestion;
use crate::words::Phrase;

/// Asks for a file, in front of a window. The answer is a `Signal::FilePicked`.
pub fn pick_file(question: FileQuestion, parent: &Window, proxy: EventLoopProxy<Signal>) {
    let dialog = FileDialog::new().set_parent(parent);
    std::thread::spawn(move || {
        let path = match question {
            FileQuestion::SaveAs(name) => dialog.set_file_name(name).save_file(),
            FileQuestion::Open => dialog.pick_file(),
        };
        _ = proxy.send_event(Signal::FilePicked(path));
    });
}

/// Asks for a list or a folder of pictures. The answer, if there is one, is a `Signal::ContentPicked`.
pub fn pick_content(picking: Picking, parent: &Window, proxy: EventLoopProxy<Signal>) {
    let dialog = FileDialog::new().set_parent(parent);
    std::thread::spawn(move || {
        let path = if picking == Picking::Folder { dialog.pick_folder() } else { dialog.pick_file() };
        _ = path.map(|path| proxy.send_event(Signal::ContentPicked(path)));
    });
}

/// Asks whether to go on trying to draw. The answer is a `Signal::GivesUpWork`, which is true only after a plain no.
pub fn ask_to_keep_trying(language: Language, proxy: EventLoopProxy<Signal>) {
    let dialog = MessageDialog::new()
        .set_title("escena")
        .set_level(MessageLevel::Warning)
        .set_description(Phrase::AskKeepTrying.words(language))
        .set_buttons(MessageButtons::YesNo);
    std::thread::spawn(move || _ = proxy.send_event(Signal::GivesUpWork(dialog.show() == MessageDialogResult::No)));
}
