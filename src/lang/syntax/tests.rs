//! The trees are lossless, and their spans are offsets in the file.

use escena_grammar::{block, expression, param, scene};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::diagnostic::{FileId, Report, Span};

const SCENE: &str = "\u{feff}# Un an\u{303}o\r\nA_1 n := 3 # three\r\nA_2 f(x) {\r\n  if (x > 0) { return [1, # it's\r\n \
                     25] } // so\r\n }\r\nA_3 when (n > 3) { n = 0 }\r\nG_1 type=text text=\"a \"\"b\"\"\"\r\n";
const PAGE: &str = "<html><!-- x --><ajs code=Descartes>\r\n<param name=\"A_1\" value=\"id='a' expresi&oacute;n='1&lt;25'\">\
                    </ajs><script type='descartes/macro' id=m>a</script>";
const PIECES: &str = "( ) [ ] { } ' \" ‘ ’ “ \\ \\' # // ; = := .. é \u{301} \u{200b} \0 🎲 & &lt; < > <param </ajs> <script \
                      </script> if else for local when A_1 Scene \r \n \r\n \t";

fn source_of(text: &str) -> Snippet {
    Snippet::normalized(FileId::default(), text)
}

fn nodes_of_kind<'n, 'a>(tree: &'n SyntaxNode<'a>, kind: impl Into<SyntaxKind>) -> Vec<&'n SyntaxNode<'a>> {
    let (kind, mut found) = (kind.into(), Vec::new());
    tree.walk(&mut |node| found.extend(Some(node).filter(|node| node.kind == kind)));
    found
}

/// Every grammar must give back any text, whether or not that text was meant for it.
fn assert_lossless(text: &str) {
    let source = source_of(text);
    let expressions = [Notation::School, Notation::Page].map(|notation| expression_tree(&source, notation));
    for tree in [file_tree(&source), block_tree(&source), param_tree(&source)].into_iter().chain(expressions) {
        assert_eq!(tree.print(text), text, "{tree:?}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(22), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_is_printed_back(text in prop::collection::vec(any::<char>(), 0..40)) {
        assert_lossless(&String::from_iter(text));
    }

    #[test]
    fn a_damaged_file_is_printed_back(
        file in select(vec![SCENE, PAGE, ""]),
        edits in prop::collection::vec((any::<Index>(), 0..5usize, select(PIECES.split(' ').chain([" "]).collect::<Vec<_>>())), 0..12),
    ) {
        let mut text = file.to_owned();
        for (place, length, piece) in edits {
            let start = text.floor_char_boundary(place.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + length), piece);
        }
        assert_lossless(&text);
    }
}

#[test]
fn text_past_the_nesting_limit_is_one_error_node_among_the_entries() {
    for bracket in ["(", "[", "{"] {
        let text = format!("\u{feff}A_1 a := 1\r\nA_2 b := {}\r\nA_3 c := 3", bracket.repeat(5000));
        assert_lossless(&text);
        let source = source_of(&text);
        let errors: Vec<_> = file_tree(&source).parts().map(|node| node.kind.is_error()).collect();
        assert_eq!(errors, [false, true, false]);
    }
}

#[test]
fn entries_and_comments_have_the_spans_of_the_file() {
    let source = source_of(SCENE);
    let entries = document(&source, &mut Report::default()).applets.remove(0).entries;
    assert_eq!(entries[2].span.text_in(SCENE), "A_3 when (n > 3) { n = 0 }");
    let tree = file_tree(&source);
    let comments: Vec<_> = nodes_of_kind(&tree, SyntaxKind::Comment).iter().map(|node| node.print(SCENE)).collect();
    assert_eq!(comments, ["# Un an\u{303}o", "# three", "# it's", "// so"]);
}

#[test]
fn one_number_can_be_changed_without_touching_the_rest() {
    let replaces_25 = |file: &str, code: Snippet| {
        let tokens = expression_tree(&code, Notation::School);
        let Span { start, end, .. } = nodes_of_kind(&tokens, expression::Rule::number)[1].span;
        assert_eq!(format!("{}7{}", &file[..start as usize], &file[end as usize..]), file.replace("25", "7"));
    };
    let source = source_of(SCENE);
    let body = source.part(nodes_of_kind(&file_tree(&source), scene::Rule::block)[0].text);
    replaces_25(SCENE, nodes_of_kind(&block_tree(&body), block::Rule::expression)[0].code(&body));

    let source = source_of(PAGE);
    let value = source.part(nodes_of_kind(&file_tree(&source), SyntaxKind::HtmlValue)[2].text).without_entities();
    replaces_25(PAGE, nodes_of_kind(&param_tree(&value), param::Rule::quoted)[1].code(&value));
}

#[test]
fn closing_brackets_in_strings_and_comments_do_not_hide_a_deep_block() {
    for level in ["{ '}'; ", "{ # }\n"] {
        assert!(block_tree(&source_of(&level.repeat(300))).is(SyntaxKind::TooDeep), "{level}");
    }
}
