//! Flood fills, which are done on a copy of the target's pixels.

use glam::UVec2;

use crate::media::Pixels;
use crate::primitives::Rgba;

/// Colours the pixels that equal the seed and touch it through their sides.
pub fn fill(pixels: &mut Pixels, seed: UVec2, Rgba([red, green, blue, alpha]): Rgba) {
    let premultiplied = |channel: u8| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8;
    let color = image::Rgba([premultiplied(red), premultiplied(green), premultiplied(blue), alpha]);
    let Some(&old) = pixels.get_pixel_checked(seed.x, seed.y).filter(|old| **old != color) else { return };
    let mut waiting = vec![(seed.x, seed.y)];
    while let Some((x, y)) = waiting.pop() {
        if pixels[(x, y)] != old {
            continue;
        }
        let left = (0..x).rfind(|x| pixels[(*x, y)] != old).map_or(0, |edge| edge + 1);
        let right = (x..pixels.width()).find(|x| pixels[(*x, y)] != old).unwrap_or(pixels.width());
        for x in left..right {
            pixels[(x, y)] = color;
        }
        for y in [y.wrapping_sub(1), y + 1].into_iter().filter(|y| *y < pixels.height()) {
            let starts_a_stretch = |x: &u32| pixels[(*x, y)] == old && (*x == left || pixels[(x - 1, y)] != old);
            waiting.extend((left..right).filter(starts_a_stretch).map(|x| (x, y)));
        }
    }
}
