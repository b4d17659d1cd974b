//! The cases of `tests/scenes`.

use std::fs;

use crate::support::{each_case, is_blessing, project};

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
