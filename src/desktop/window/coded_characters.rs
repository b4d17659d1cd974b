//! Characters that are typed on Windows by their codes, as Alt+164 types ñ.
//!
//! Windows sends one when Alt comes up. winit drops a character that follows no press, so it is caught before winit.

const WM_KEYDOWN: u32 = 0x100;
const WM_KEYUP: u32 = 0x101;
const WM_CHAR: u32 = 0x102;
const WM_SYSKEYDOWN: u32 = 0x104;
const WM_SYSKEYUP: u32 = 0x105;

#[derive(Default)]
struct Listener {
    /// The last key event was a press, so winit will report the character that follows.
    follows_press: bool,
}

impl Listener {
    /// Reads a window message with its first parameter, and returns the character that winit is going to drop.
    fn hear(&mut self, message: u32, parameter: usize) -> Option<char> {
        match message {
            WM_KEYDOWN | WM_SYSKEYDOWN => self.follows_press = true,
            WM_KEYUP | WM_SYSKEYUP => self.follows_press = false,
            WM_CHAR if !self.follows_press => {
                return char::from_u32(parameter as u32).filter(|typed| !typed.is_control());
            }
            _ => {}
        }
        None
    }
}

/// Makes the event loop call `on_typed` with each such character.
#[cfg(windows)]
#[expect(unsafe_code, reason = "winit gives its hook a bare pointer")]
pub fn listen<T>(builder: &mut glium::winit::event_loop::EventLoopBuilder<T>, on_typed: impl Fn(char) + 'static) {
    use glium::winit::platform::windows::EventLoopBuilderExtWindows;
    use windows_sys::Win32::UI::WindowsAndMessaging::MSG;

    let mut listener = Listener::default();
    builder.with_msg_hook(move |message| {
        // SAFETY: winit passes the `MSG` that it is about to dispatch.
        let message = unsafe { &*message.cast::<MSG>() };
        if let Some(typed) = listener.hear(message.message, message.wParam) {
            on_typed(typed);
        }
        false
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_character_that_follows_no_press_is_caught() {
        let [alt, one, six, four] = [0x12, 0x61, 0x66, 0x64];
        let mut messages = vec![(WM_KEYDOWN, 0x41), (WM_CHAR, 'a' as usize), (WM_KEYUP, 0x41), (WM_SYSKEYDOWN, alt)];
        for digit in [one, six, four] {
            messages.extend([(WM_SYSKEYDOWN, digit), (WM_SYSKEYUP, digit)]);
        }
        messages.extend([(WM_KEYUP, alt), (WM_CHAR, 'ñ' as usize), (WM_CHAR, 8)]);
        let mut listener = Listener::default();
        let typed: String = messages.into_iter().filter_map(|(message, code)| listener.hear(message, code)).collect();
        assert_eq!(typed, "ñ");
    }
}
