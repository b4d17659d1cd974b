//! No conversion changes what an assignment means.

use super::convert;
use crate::assets::Assets;
use crate::diagnostic::{Language, Report};
use crate::scene::{self, Scene};
use crate::syntax::Dialect;

fn scene_of(text: &str) -> Scene {
    let (scene, report) = scene::load("a", text, 0, &Assets::without_files(), Language::English);
    assert!(!report.has_errors(), "{report:?}");
    scene
}

#[test]
fn a_scene_file_becomes_a_page_only_if_its_assignments_mean_the_same_there() {
    let converts = |settings: &str, statement: &str| {
        let text =
            format!("Scene {settings}\nA_1 p := (1,2)\nC_1 type=button action=calculate parameter=\"{statement}\"");
        let mut report = Report::default();
        convert(&scene_of(&text), 0, Dialect::Page, &Assets::without_files(), &mut report);
        !report.has_errors()
    };
    for statement in ["a = 3", "(a = 3)", "a ? (b = 5) : 0"] {
        assert!(converts("width=100", statement), "{statement}");
    }
    for statement in ["abs(a = 3)", "a ? (b = 5) : (b = 6)", "q = (3,4)", "p = 3"] {
        assert!(!converts("width=100", statement), "{statement}");
        assert!(converts("Version=5", statement), "{statement}");
    }
}

#[test]
fn a_page_keeps_its_generation_there_and_back() {
    let param = |name: &str, value: &str| format!("<param name=\"{name}\" value=\"{value}\">");
    for (version, more) in [("2.45", ""), ("5.107", ""), ("5.4", ""), ("5.5", ""), ("6", "deshacer"), ("7", "")] {
        let page =
            scene_of(&format!("<applet code=Descartes>{}{}</applet>", param("Versión", version), param(more, "sí")));
        let converted = |scene: &Scene, dialect| {
            scene_of(&convert(scene, 0, dialect, &Assets::without_files(), &mut Report::default()))
        };
        let file = converted(&page, Dialect::Scene);
        assert_eq!([file.habits.era, converted(&file, Dialect::Page).habits.era], [page.habits.era; 2], "{version}");
    }
}
