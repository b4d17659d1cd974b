//! The manual's examples run.

use crate::support::{Desk, pages};

/// A `scene` block must check clean, a `script` block is played on the scene before it, and `file NAME` is written first.
#[test]
fn examples_run() {
    let mut count = 0;
    for (path, text) in pages() {
        let desk = Desk::with("scenes/memory");
        let blocks: Vec<_> = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')).collect();
        blocks
            .iter()
            .filter_map(|(tag, body)| Some((tag.strip_prefix("file ")?, body)))
            .for_each(|(name, body)| _ = desk.write(name, body));
        for (tag, body) in blocks {
            let ran = match tag {
                "scene" => desk.write("example.scene", body).check("example.scene"),
                "script" => desk.run("example.scene", body),
                _ => continue,
            };
            assert!(
                ran.status == 0 && (tag == "script" || ran.err.is_empty()),
                "{}\n{body}\n{}",
                path.display(),
                ran.err
            );
            count += 1;
        }
    }
    assert!(count > 30);
}
