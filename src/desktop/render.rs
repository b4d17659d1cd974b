//! `escena render`: a PNG, or an animated GIF.

use escena_author::words::AuthorMessage;
use escena_author::{App, Done, Stop};
use escena_lang::diagnostic::Hint;
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, Frame};
use indicatif::{ProgressBar, ProgressStyle};

use super::cli::Render;
use super::headless::Headless;
use super::script;
use crate::gl::Pixels;

/// A GIF's frames are this many milliseconds apart.
const FRAME_TIME: u32 = 40;
/// The longest that one frame lasts, in milliseconds. The GIF format cannot hold a much longer delay.
const LONGEST_FRAME: u32 = 600_000;

pub fn render(app: &App, options: &Render) -> Done {
    let path = &options.output;
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    if ending != "png" && ending != "gif" {
        let message = AuthorMessage::UnknownFormat { file: path.display().to_string() };
        return Err(Stop::Usage(app.error(path, message, Hint::OneOf { choices: ".png, .gif".into() })));
    }
    let mut headless =
        script::start(app, &options.scene, options.script.as_deref(), options.window.size, &options.playing)?;
    headless.player.wait(options.at.into());
    headless.check()?;
    if ending == "png" {
        headless.write_png(path, options.scale)
    } else {
        app.write_output(path, &gif(app, &mut headless, options)?)
    }
}

/// Plays the scene on, and returns the bytes of the GIF. Identical frames in a row become one longer frame.
fn gif(app: &App, headless: &mut Headless, options: &Render) -> Done<Vec<u8>> {
    let duration = options.duration.max(10);
    let unwritable = |error| app.unwritable(&options.output, error);
    let mut bytes = Vec::new();
    let mut encoder = GifEncoder::new_with_speed(&mut bytes, 10);
    encoder.set_repeat(Repeat::Infinite).map_err(unwritable)?;
    let mut add = |pixels, time| {
        encoder.encode_frame(Frame::from_parts(pixels, 0, 0, Delay::from_numer_denom_ms(time, 1))).map_err(unwritable)
    };
    let style = ProgressStyle::with_template("{bar:40} {percent}% {eta}");
    let progress = ProgressBar::new(duration.into()).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));

    let mut shown = headless.picture(options.scale)?;
    let mut shown_since = 0;
    for time in (FRAME_TIME..duration).step_by(FRAME_TIME as usize) {
        headless.player.wait(FRAME_TIME.into());
        headless.check()?;
        // A scene may change its size but a GIF may not, so each frame is padded or cropped to the first one's size.
        let mut next = Pixels::from_pixel(shown.width(), shown.height(), [255; 4].into());
        image::imageops::replace(&mut next, &headless.picture(options.scale)?, 0, 0);
        if next != shown || time - shown_since > LONGEST_FRAME {
            add(shown, time - shown_since)?;
            shown = next;
            shown_since = time;
        }
        progress.set_position(time.into());
    }
    add(shown, duration - shown_since)?;
    progress.finish_and_clear();
    drop(encoder);
    Ok(bytes)
}
