//! `escena render`: a PNG, or an animated GIF.

use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, Frame};
use indicatif::{ProgressBar, ProgressStyle};

use super::cli::Render;
use super::headless::Headless;
use super::{App, Done, Stop};
use crate::diagnostic::{Hint, Message};
use crate::gl::Pixels;

/// A GIF's frames are this many milliseconds apart.
const FRAME_TIME: u32 = 40;

impl App {
    pub(super) fn render(&self, options: &Render) -> Done {
        let path = &options.output;
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        if ending != "png" && ending != "gif" {
            return Err(Stop::Usage(self.error(
                path,
                Message::UnknownFormat { file: path.display().to_string() },
                Hint::OneOf { choices: ".png, .gif".into() },
            )));
        }
        let mut headless = self.start_with_script(&options.scene, options.script.as_deref(), &options.playing)?;
        headless.player.wait(options.at.into());
        headless.check()?;
        if ending == "png" {
            headless.write_png(path, options.scale)
        } else {
            self.write_output(path, &self.gif(&mut headless, options)?)
        }
    }

    /// Frames that are alike become one longer frame.
    fn gif(&self, headless: &mut Headless, Render { output, duration, scale, .. }: &Render) -> Done<Vec<u8>> {
        let (mut bytes, duration) = (Vec::new(), *duration.max(&10));
        let mut encoder = GifEncoder::new_with_speed(&mut bytes, 10);
        encoder.set_repeat(Repeat::Infinite).map_err(|error| self.unwritable(output, error))?;
        let mut add = |pixels, time| {
            encoder
                .encode_frame(Frame::from_parts(pixels, 0, 0, Delay::from_numer_denom_ms(time, 1)))
                .map_err(|error| self.unwritable(output, error))
        };
        let progress = ProgressBar::new(duration.into()).with_style(
            ProgressStyle::with_template("{bar:40} {percent}% {eta}").unwrap_or_else(|_| ProgressStyle::default_bar()),
        );
        let (mut shown, mut since) = (headless.picture(*scale)?, 0);
        for time in (FRAME_TIME..duration).step_by(FRAME_TIME as usize) {
            headless.player.wait(FRAME_TIME.into());
            headless.check()?;
            // A scene may change its size, and a GIF may not.
            let mut next = Pixels::from_pixel(shown.width(), shown.height(), [255; 4].into());
            image::imageops::replace(&mut next, &headless.picture(*scale)?, 0, 0);
            if next != shown || time - since > 600_000 {
                add(std::mem::replace(&mut shown, next), time - std::mem::replace(&mut since, time))?;
            }
            progress.set_position(time.into());
        }
        add(shown, duration - since)?;
        progress.finish_and_clear();
        drop(encoder);
        Ok(bytes)
    }
}
