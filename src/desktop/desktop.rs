//! What a scene in a window gets from the desktop: sound, the clipboard, the browser, and dialogs for files.

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::process::{Command, Stdio};

use arboard::Clipboard;
use escena_player::{Host, Link, Picked, Progress, SoundCommand};

use super::sound::Speaker;

/// The kind of file dialog that a scene has asked for.
pub enum FileQuestion {
    /// A save dialog, with the file name to suggest.
    SaveAs(String),
    Open,
}

#[derive(Default)]
pub struct Desktop {
    speaker: RefCell<Speaker>,
    /// The clipboard, opened at its first use. It stays open because on X11 copied text is lost when it closes.
    clipboard: RefCell<Option<Clipboard>>,
    /// The file dialog that the scene has asked for and the window has not opened yet.
    file_question: Cell<Option<FileQuestion>>,
    is_asking_for_file: Cell<bool>,
}

impl Desktop {
    pub fn take_file_question(&self) -> Option<FileQuestion> {
        self.file_question.take()
    }

    pub fn file_dialog_closed(&self) {
        self.is_asking_for_file.set(false);
    }

    /// Moves the playing sounds to another device if the present one has been lost.
    pub fn follow_sound_device(&self) {
        self.speaker.borrow_mut().follow_device();
    }

    fn with_clipboard<T>(&self, work: impl FnOnce(&mut Clipboard) -> Option<T>) -> Option<T> {
        let mut clipboard = self.clipboard.borrow_mut();
        if clipboard.is_none() {
            *clipboard = Clipboard::new().ok();
        }
        work(clipboard.as_mut()?)
    }
}

impl Host for Desktop {
    #[cfg(windows)]
    #[expect(unsafe_code, reason = "only Windows knows whether the user has turned its animations off")]
    fn wants_less_motion(&self) -> bool {
        use windows_sys::Win32::UI::WindowsAndMessaging::{SPI_GETCLIENTAREAANIMATION, SystemParametersInfoW};

        let mut animates: i32 = 1;
        // SAFETY: this query writes one BOOL, which is an i32, to the address that it is given.
        unsafe { SystemParametersInfoW(SPI_GETCLIENTAREAANIMATION, 0, (&raw mut animates).cast(), 0) };
        animates == 0
    }

    fn sound(&self, id: u64, command: SoundCommand) {
        self.speaker.borrow_mut().command(id, command);
    }

    fn progress(&self, id: u64) -> Progress {
        self.speaker.borrow().progress(id)
    }

    fn stop_sounds(&self) {
        self.speaker.borrow_mut().stop_all();
    }

    fn copy(&self, text: &str) {
        self.with_clipboard(|clipboard| clipboard.set_text(text).ok());
    }

    fn paste(&self) -> Option<String> {
        self.with_clipboard(|clipboard| clipboard.get_text().ok())
    }

    fn open_link(&self, Link { address: link, .. }: Link) {
        _ = open::that_detached(link);
    }

    fn open_scene(&self, path: &Path) {
        // An absolute path cannot be mistaken for a command-line option.
        let (Ok(program), Ok(path)) = (std::env::current_exe(), std::path::absolute(path)) else { return };
        if let Ok(mut child) = Command::new(program).arg("play").arg(path).stdin(Stdio::null()).spawn() {
            std::thread::spawn(move || child.wait());
        }
    }

    fn pick_file(&self, save_as: Option<&str>) -> Picked {
        // With no D-Bus session the dialog fails, and that failure would look like the user cancelling.
        if cfg!(target_os = "linux") && std::env::var_os("DBUS_SESSION_BUS_ADDRESS").is_none() {
            return Picked::NoDialog;
        }
        if self.is_asking_for_file.replace(true) {
            return Picked::Cancelled;
        }
        self.file_question.set(Some(save_as.map_or(FileQuestion::Open, |name| FileQuestion::SaveAs(name.into()))));
        Picked::Later
    }
}

/// Opens a file in the system's text editor, or in the program that `ESCENA_EDITOR` names.
pub fn edit(path: &Path) -> std::io::Result<()> {
    let path = std::path::absolute(path)?;
    let start = |words: &[&str]| {
        let mut child = Command::new(words[0]).args(&words[1..]).arg(&path).stdin(Stdio::null()).spawn()?;
        std::thread::spawn(move || child.wait());
        Ok(())
    };
    match std::env::var("ESCENA_EDITOR") {
        Ok(editor) => start(&[&editor]),
        Err(_) if cfg!(windows) => start(&["notepad.exe"]),
        Err(_) if cfg!(target_os = "macos") => start(&["open", "-t"]),
        // xdg-open would show a page in the browser, so it comes last.
        Err(_) => ["gedit", "kate", "mousepad", "xed", "pluma", "xdg-open"]
            .into_iter()
            .fold(start(&["gnome-text-editor"]), |started, editor| started.or_else(|_| start(&[editor]))),
    }
}
