//! Pixels in memory with a depth buffer, and the blending of colours over them.

use std::ops::Range;

use escena_lang::primitives::Rgba;
use glam::{Vec2, Vec4, vec4};

use crate::paint::{Depth, Nearness};

/// The red and blue channels of a pixel that is read as one number.
const EVEN_CHANNELS: u32 = 0x00ff_00ff;

pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    /// Rows from the top, with premultiplied alpha.
    pixels: Vec<[u8; 4]>,
    /// The nearness of each pixel. It is empty until the depth buffer is used.
    nearnesses: Vec<f32>,
    /// The colour of the next shapes, premultiplied.
    color: u32,
    depth: Depth,
}

impl Default for Bitmap {
    fn default() -> Self {
        Self { width: 0, height: 0, pixels: Vec::new(), nearnesses: Vec::new(), color: 0, depth: Depth::Off }
    }
}

impl Bitmap {
    /// Resizes the bitmap, and clears it to transparent.
    pub fn reset(&mut self, size: Vec2) {
        self.width = size.x as usize;
        self.height = size.y as usize;
        self.pixels.clear();
        self.pixels.resize(self.width * self.height, [0; 4]);
        self.nearnesses.clear();
        self.depth = Depth::Off;
    }

    #[inline]
    pub fn set_color(&mut self, color: Rgba) {
        self.color = u32::from_le_bytes(color.premultiplied());
    }

    /// Sets how the next shapes use the depth buffer. The nearness must be in the bitmap's coordinates.
    pub fn set_depth(&mut self, depth: Depth) {
        if matches!(depth, Depth::Clear) {
            self.nearnesses.clear();
        }
        self.nearnesses.resize(self.pixels.len(), 0.0);
        self.depth = depth;
    }

    pub fn writes_depth(&self) -> bool {
        matches!(self.depth, Depth::Write(_))
    }

    /// The rows whose centres lie between two heights.
    #[inline]
    pub fn rows(&self, top: f32, bottom: f32) -> Range<usize> {
        centers_between(top, bottom, self.height)
    }

    #[inline]
    pub fn columns(&self, left: f32, right: f32) -> Range<usize> {
        centers_between(left, right, self.width)
    }

    /// Blends the current colour over part of a row. `coverage` gives each column's coverage, which is clamped to
    /// 0..=1.
    #[inline]
    pub fn cover(&mut self, row: usize, columns: Range<usize>, mut coverage: impl FnMut(usize) -> f32) {
        let color = self.color;
        self.blend(row, columns, |column| match coverage(column) {
            1.0.. => color,
            part if part > 0.0 => scaled(color, (256.0 * part) as u32),
            _ => 0,
        });
    }

    /// Like `cover` with the same coverage all along. Most pixels are inside an opaque shape, and need no blending.
    pub fn cover_evenly(&mut self, row: usize, columns: Range<usize>, coverage: f32) {
        let color = self.color.to_le_bytes();
        if coverage < 1.0 || color[3] < u8::MAX {
            return self.cover(row, columns, |_| coverage);
        }
        let places = row * self.width + columns.start..row * self.width + columns.end;
        let pixels = &mut self.pixels[places.clone()];
        let (Depth::Write(Nearness { plane, limits }) | Depth::Test(Nearness { plane, limits })) = self.depth else {
            return pixels.fill(color);
        };
        let writes = matches!(self.depth, Depth::Write(_));
        let at_left_edge = plane.y * center(row) + plane.z;
        // Four pixels are tested at a time, with vector instructions.
        let mut centers = center(columns.start) + vec4(0.0, 1.0, 2.0, 3.0);
        for (pixels, nearest) in pixels.as_chunks_mut::<4>().0.iter_mut().zip(self.nearnesses[places].as_chunks_mut().0)
        {
            let nearness = (at_left_edge + plane.x * centers).max(Vec4::splat(limits[0])).min(Vec4::splat(limits[1]));
            let is_in_front = nearness.cmpge(Vec4::from(*nearest));
            match is_in_front.bitmask() {
                0 => {}
                0b1111 => *pixels = [color; 4],
                some => (0..4).filter(|index| some >> index & 1 == 1).for_each(|index| pixels[index] = color),
            }
            if writes {
                *nearest = Vec4::select(is_in_front, nearness, Vec4::from(*nearest)).into();
            }
            centers += 4.0;
        }
        self.cover(row, columns.end - columns.len() % 4..columns.end, |_| 1.0);
    }

    /// Blends pixels that are not premultiplied over part of a row.
    pub fn overlay(&mut self, row: usize, first_column: usize, colors: &[[u8; 4]]) {
        let color = |column: usize| u32::from_le_bytes(Rgba(colors[column - first_column]).premultiplied());
        self.blend(row, first_column..first_column + colors.len(), color);
    }

    #[inline]
    fn blend(&mut self, row: usize, columns: Range<usize>, mut color_at: impl FnMut(usize) -> u32) {
        if columns.is_empty() {
            return;
        }
        let places = row * self.width + columns.start..row * self.width + columns.end;
        let pixels = columns.zip(&mut self.pixels[places.clone()]);
        let (Depth::Write(Nearness { plane, limits }) | Depth::Test(Nearness { plane, limits })) = self.depth else {
            for (column, pixel) in pixels {
                let color = color_at(column);
                if color != 0 {
                    lay_over(pixel, color);
                }
            }
            return;
        };
        let writes = matches!(self.depth, Depth::Write(_));
        let at_left_edge = plane.y * center(row) + plane.z;
        for ((column, pixel), nearest) in pixels.zip(&mut self.nearnesses[places]) {
            let nearness = lesser(greater(at_left_edge + plane.x * center(column), limits[0]), limits[1]);
            let color = color_at(column);
            if nearness >= *nearest && color != 0 {
                lay_over(pixel, color);
                if writes {
                    *nearest = nearness;
                }
            }
        }
    }

    /// Ends the drawing, and gives the channels as a canvas takes them: not premultiplied.
    pub fn finish(&mut self) -> &[u8] {
        // Most pixels are clear, and are passed over four at a time.
        let (fours, rest) = self.pixels.as_chunks_mut::<4>();
        for pixel in fours.iter_mut().filter(|four| **four != [[0; 4]; 4]).flatten().chain(rest) {
            if let alpha @ 1..=254 = pixel[3] {
                let factor = (255 << 16) / u32::from(alpha);
                for channel in &mut pixel[..3] {
                    *channel = ((u32::from(*channel) * factor + (1 << 15)) >> 16).min(255) as u8;
                }
            }
        }
        self.pixels.as_flattened()
    }
}

/// Where the centre of a row or a column lies.
#[inline]
pub fn center(index: usize) -> f32 {
    index as i32 as f32 + 0.5
}

/// A minimum for inner loops. `f32::min` handles NaN, which makes it a function call in WebAssembly.
#[inline]
pub fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline]
pub fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline]
fn centers_between(low: f32, high: f32, count: usize) -> Range<usize> {
    ((low - 0.5).ceil() as usize).min(count)..((high + 0.5) as usize).min(count)
}

/// Multiplies each channel by a number of 256ths, two channels at a time.
#[inline]
fn scaled(color: u32, share: u32) -> u32 {
    let even = ((color & EVEN_CHANNELS) * share) >> 8;
    let odd = ((color >> 8) & EVEN_CHANNELS) * share;
    (even & EVEN_CHANNELS) | (odd & !EVEN_CHANNELS)
}

#[inline]
fn lay_over(pixel: &mut [u8; 4], color: u32) {
    *pixel = (color + scaled(u32::from_le_bytes(*pixel), 256 - (color >> 24))).to_le_bytes();
}
