//! The panel's screen that lists what a pack or a class gives out, a page at a time.

use escena_author::pack::Inventory;
use escena_lang::primitives::{Rect, Rgba};
use escena_player::paint::List;
use glam::vec2;

use super::{Action, MARGIN, SIZE, Share};
use crate::window::buttons::PushButton;
use crate::window::look::{self, PALE};
use crate::words::Phrase;

const ROWS: usize = 22;
const COLUMNS: usize = 2;
const ROW_HEIGHT: f32 = 24.0;
const PADDING: f32 = 16.0;
const CARD: Rect = Rect::new(MARGIN, 80.0, SIZE.x - 2.0 * MARGIN, ROWS as f32 * ROW_HEIGHT + 2.0 * PADDING);
const COLUMN_GAP: f32 = 24.0;
/// The room for a file's size, after its name.
const NOTE_WIDTH: f32 = 96.0;
/// The row of the buttons that turn the page.
const PAGER: Rect = Rect::new(MARGIN, CARD.y + CARD.h + 12.0, CARD.w, 38.0);
const BUTTON_WIDTH: f32 = 146.0;
const STRIPE: Rgba = Rgba::rgb(0x29405e);

pub fn page_count(inventory: &Inventory) -> usize {
    inventory.items().len().div_ceil(ROWS * COLUMNS).max(1)
}

pub fn buttons(share: &Share, inventory: &Inventory, page: usize) -> Vec<PushButton<Action>> {
    let button = |action, label, x| PushButton::new(action, Rect { x, w: BUTTON_WIDTH, ..PAGER }, share.words(label));
    let mut buttons = Vec::new();
    if page > 0 {
        buttons.push(button(Action::PreviousPage, Phrase::PreviousPage, PAGER.x));
    }
    if page + 1 < page_count(inventory) {
        buttons.push(button(Action::NextPage, Phrase::NextPage, PAGER.x + PAGER.w - BUTTON_WIDTH).main());
    }
    buttons
}

pub fn draw(list: &mut List, share: &Share, inventory: &Inventory, page: usize) {
    // A short list gets one wide column, on a card that is no taller than the list.
    let count = inventory.items().len();
    let columns = count.div_ceil(ROWS).clamp(1, COLUMNS) as f32;
    let card = Rect { h: count.min(ROWS) as f32 * ROW_HEIGHT + 2.0 * PADDING, ..CARD };
    list.rounded(card, 12.0, look::CARD);

    let inside = card.inset(PADDING);
    let size = vec2((inside.w - COLUMN_GAP * (columns - 1.0)) / columns, ROW_HEIGHT);
    for (place, item) in inventory.items().iter().skip(page * ROWS * COLUMNS).take(ROWS * COLUMNS).enumerate() {
        let (column, row) = (place / ROWS, place % ROWS);
        let corner = inside.corner() + vec2(size.x + COLUMN_GAP, ROW_HEIGHT) * vec2(column as f32, row as f32);
        if row % 2 == 0 {
            list.rounded(Rect::at(corner, size), 4.0, STRIPE);
        }
        let baseline = corner + vec2(8.0, 17.0);
        share.pen(14.0, Rgba::WHITE).line(list, &item.name, baseline, size.x - NOTE_WIDTH - 24.0);
        let note = item.note(share.app.language);
        share.pen(13.0, PALE).line(list, &note, baseline + vec2(size.x - NOTE_WIDTH - 12.0, 0.0), NOTE_WIDTH);
    }
    if page_count(inventory) > 1 {
        let words = share.words(Phrase::PageOf { page: page + 1, count: page_count(inventory) });
        share.pen(15.0, PALE).centered(list, &words, PAGER);
    }
}
