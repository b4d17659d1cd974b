//! Flood fills, which are done on a copy of the target's pixels.

use glam::UVec2;

/// Recolours the region of one colour round `seed`, whose pixels join at their sides. `pixels` holds rows of `width`.
pub fn fill(pixels: &mut [[u8; 4]], width: usize, seed: UVec2, color: [u8; 4]) {
    let height = pixels.len() / width.max(1);
    let (x, y) = (seed.x as usize, seed.y as usize);
    if x >= width || y >= height || pixels[y * width + x] == color {
        return;
    }
    let old = pixels[y * width + x];
    let mut waiting = vec![(x, y)];
    while let Some((x, y)) = waiting.pop() {
        let row = &mut pixels[y * width..][..width];
        if row[x] != old {
            continue;
        }
        let left = (0..x).rfind(|x| row[*x] != old).map_or(0, |edge| edge + 1);
        let right = (x..width).find(|x| row[*x] != old).unwrap_or(width);
        row[left..right].fill(color);
        for y in [y.wrapping_sub(1), y + 1].into_iter().filter(|y| *y < height) {
            let row = &pixels[y * width..][..width];
            let starts_a_stretch = |x: &usize| row[*x] == old && (*x == left || row[x - 1] != old);
            waiting.extend((left..right).filter(starts_a_stretch).map(|x| (x, y)));
        }
    }
}
