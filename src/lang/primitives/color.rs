//! A colour.

/// sRGB and alpha, not premultiplied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rgba(pub [u8; 4]);

impl Rgba {
    pub const BLACK: Self = Self::rgb(0x000000);
    pub const WHITE: Self = Self::rgb(0xffffff);
    pub const CLEAR: Self = Self([0; 4]);

    pub const fn rgb(color: u32) -> Self {
        Self([(color >> 16) as u8, (color >> 8) as u8, color as u8, 255])
    }

    /// This colour with its alpha multiplied by `opacity`.
    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f32::from(alpha) * opacity.clamp(0.0, 1.0) + 0.5) as u8])
    }

    /// The channels, with red, green and blue multiplied by the alpha.
    #[inline]
    pub fn premultiplied(self) -> [u8; 4] {
        let [red, green, blue, alpha] = self.0;
        let times_alpha = |channel: u8| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8;
        [times_alpha(red), times_alpha(green), times_alpha(blue), alpha]
    }

    /// The ratio of the lighter colour's luminance to the darker one's, from 1 to 21.
    pub fn contrast_with(self, other: Self) -> f32 {
        let luminance = |Self([red, green, blue, _])| {
            let linear = |channel: u8| (f32::from(channel) / 255.0).powf(2.2);
            0.05 + 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)
        };
        let (own, other) = (luminance(self), luminance(other));
        own.max(other) / own.min(other)
    }

    pub fn is_opaque(self) -> bool {
        self.0[3] == 255
    }

    /// The colour with this red, green, blue and transparency, each from 0 to 1.
    pub fn of_channels([red, green, blue, transparency]: [f64; 4]) -> Self {
        let byte = |channel: f64| (channel * 255.0 + 1e-9) as u8;
        Self([byte(red), byte(green), byte(blue), ((1.0 - transparency) * 255.0).round() as u8])
    }
}
