//! QR codes, for the window and for the teacher's page.

use std::ops::Range;

use qrcode::Color;

/// The blank border that a camera needs, in modules.
const MARGIN: usize = 4;

pub struct QrCode {
    /// The width and height in modules, including the margins.
    pub side: usize,
    /// Each horizontal run of dark modules, as its row and its columns.
    pub bars: Vec<(usize, Range<usize>)>,
}

impl QrCode {
    /// Encodes a text. Returns `None` if it is too long for a QR code.
    pub fn of(text: &str) -> Option<Self> {
        let code = qrcode::QrCode::new(text).ok()?;
        let mut bars = Vec::new();
        for (row, colors) in code.to_colors().chunks(code.width()).enumerate() {
            let mut column = MARGIN;
            for stretch in colors.chunk_by(|one, next| one == next) {
                if stretch[0] == Color::Dark {
                    bars.push((MARGIN + row, column..column + stretch.len()));
                }
                column += stretch.len();
            }
        }
        Some(Self { side: code.width() + 2 * MARGIN, bars })
    }

    pub fn to_svg(&self) -> String {
        let side = self.side;
        let bars = self.bars.iter().map(|(row, columns)| format!("M{} {row}H{}v1H{0}z", columns.start, columns.end));
        let path: String = bars.collect();
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}" shape-rendering="crispEdges"><rect width="{side}" height="{side}" fill="#fff"/><path d="{path}"/></svg>"##
        )
    }
}
