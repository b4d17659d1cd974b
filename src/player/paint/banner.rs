//! Draws a page's title banner.

use escena_lang::primitives::Rect;

use super::list::{Image, List, Source};
use super::text::Typesetter;
use crate::stage::Stage;
use crate::stage::banner::PADDING;

pub fn draw(list: &mut List, stage: &Stage, typesetter: &Typesetter) {
    let Some(banner) = &stage.scene.banner else { return };
    let whole = Rect::new(0.0, 0.0, stage.size.x, stage.banner.height);
    list.attribute_to(Some(banner.span));
    list.rect(whole, banner.background);
    if let Some(picture) = &stage.banner.picture {
        list.image(Image::filling(Source::File(picture.clone()), whole));
    }
    // A title that is too long is cut off.
    let room = Rect { w: whole.w - PADDING.x, ..whole };
    let mut text = List::new(room.size());
    for line in &stage.banner.lines {
        typesetter.write(&mut text, &line.text, line.at, line.font, line.size, banner.ink);
    }
    list.group(text, room);
    list.attribute_to(None);
}
