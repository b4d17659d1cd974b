//! The cases of `tests/pictures`, each of which must give its NAME.png.

use image::RgbImage;

use crate::support::{each_case, is_blessing, project};

/// Other drivers round a little differently, so a few pixels may differ. A failure leaves expected, actual and difference.
#[test]
fn pictures() {
    each_case("tests/pictures", "\nshot actual.png\n", |desk, name, ran| {
        if ran.status != 0 || !ran.err.is_empty() {
            return Some(ran.err.clone());
        }
        let (path, actual) = (project(&format!("tests/pictures/{name}.png")), desk.picture("actual.png"));
        if is_blessing() {
            actual.save(&path).unwrap();
        }
        let (expected, (width, height)) = (image::open(path).unwrap().into_rgb8(), actual.dimensions());
        assert_eq!(expected.dimensions(), (width, height), "{name}");
        let differs = |x, y| expected[(x, y)].0.iter().zip(actual[(x, y)].0).any(|(a, b)| a.abs_diff(b) > 40);
        let wrong = actual.enumerate_pixels().filter(|(x, y, _)| differs(*x, *y)).count();
        (wrong > 30).then(|| {
            let path = format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR"));
            let panel = |x: u32, y| {
                [expected[(x % width, y)], actual[(x % width, y)], [255 * u8::from(differs(x % width, y)); 3].into()]
                    [(x / width) as usize]
            };
            RgbImage::from_fn(3 * width, height, panel).save(&path).unwrap();
            format!("{wrong} pixels differ; see {path}")
        })
    });
}
