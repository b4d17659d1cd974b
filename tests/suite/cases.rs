//! Each case is a scene or a page, NAME.steps to play on it, and what must come of that.

use std::fs;

use image::RgbImage;

use crate::support::{Desk, Ran, is_blessing, project};

/// Plays every case of a folder, and fails with all the faults that `judge` finds.
fn each_case(folder: &str, ending: &str, judge: impl Fn(&Desk, &str, &Ran) -> Option<String>) {
    let desk = Desk::with(folder);
    let mut names: Vec<_> =
        fs::read_dir(project(folder)).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| name.ends_with(".scene") || name.ends_with(".htm"));
    assert!(names.len() > 5);
    let fault = |name: &String| {
        let stem = name.split('.').next().unwrap();
        let ran =
            desk.run(name, &(fs::read_to_string(desk.path(&format!("{stem}.steps"))).unwrap_or_default() + ending));
        judge(&desk, stem, &ran).map(|fault| format!("{name}: {fault}"))
    };
    let faults: Vec<_> = names.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

/// With a NAME.out, that is all that it must say. Without one, its `expect` steps must hold, with no warning.
#[test]
fn scenes() {
    each_case("tests/scenes", "", |desk, name, ran| {
        let (path, said) =
            (project(&format!("tests/scenes/{name}.out")), format!("{}{}exit {}\n", ran.out, ran.err, ran.status));
        if is_blessing() && path.exists() {
            fs::write(&path, &said).unwrap();
        }
        assert!(path.exists() || desk.read(&format!("{name}.steps")).contains("expect "), "{name} checks nothing");
        (said != fs::read_to_string(path).unwrap_or("exit 0\n".into())).then_some(said)
    });
}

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
