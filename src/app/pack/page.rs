//! The HTML of a web pack. All that comes from a scene is escaped or in Base64, so none of it can become markup.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use glam::UVec2;
use htmlize::{escape_attribute, escape_text};

use crate::diagnostic::{Label, Language};

/// Near the start of every pack, so that one can be told from a page that somebody has written.
const MARK: &str = r#"<meta name="generator" content="escena pack">"#;

/// The page may use what it holds, and nothing else. Safari before 16 compiles WebAssembly only with `unsafe-eval`.
const POLICY: &str = "default-src data: blob:; script-src 'unsafe-inline' 'unsafe-eval' data: blob:; \
    style-src 'unsafe-inline' data: blob:; base-uri 'none'; form-action 'none'";

pub fn is_pack(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(&bytes[..bytes.len().min(500)]).contains(MARK)
}

/// A file of the pack. Its name is from the scene's folder.
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
    /// The size that a reduced picture had.
    pub natural_size: Option<UVec2>,
}

pub struct Page<'a> {
    pub title: &'a str,
    pub language: Language,
    /// The name of the scene's file.
    pub scene: &'a str,
    /// Which scene of that file.
    pub index: usize,
    /// The name of its place in the browser's storage.
    pub saves: &'a str,
    pub files: &'a [File],
    pub folders: &'a [String],
    /// The text of `escena.js`.
    pub player: &'a str,
}

impl Page<'_> {
    pub fn html(&self) -> String {
        let language = self.language.code();
        let title = escape_text(self.title);
        let no_script = Label::NeedsJavaScript.words(self.language);
        let (scene, saves) = (escape_attribute(self.scene), escape_attribute(self.saves));
        let index = if self.index == 0 { String::new() } else { format!(r#" index="{}""#, self.index) };
        let mut html = format!(
            r#"<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
{MARK}
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>body {{ margin: 0; background: #10161d }} noscript {{ color: #fff; font: 1.2em sans-serif }}</style>
</head>
<body>
<main>
<noscript>{no_script}</noscript>
<escena-scene src="{scene}"{index} expand="fit" data-saves="{saves}"></escena-scene>
</main>
"#
        );
        for folder in self.folders {
            html += &format!("<script type=\"escena/folder\" data-path=\"{}\"></script>\n", escape_attribute(folder));
        }
        for file in self.files {
            let size =
                file.natural_size.map(|size| format!(r#" data-size="{}x{}""#, size.x, size.y)).unwrap_or_default();
            html += &format!(r#"<script type="escena/file" data-path="{}"{size}>"#, escape_attribute(&file.name));
            BASE64_STANDARD.encode_string(&file.bytes, &mut html);
            html += "</script>\n";
        }
        html + "<script>" + &inline_script(self.player) + "</script>\n</body>\n</html>\n"
    }
}

/// A script that cannot end its element early. What would do so can only be in a string, a pattern or a comment, where
/// the escape means the same.
fn inline_script(script: &str) -> String {
    let mut pieces = script.split('<');
    let mut inline = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let starts_with = |word: &str| piece.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        inline += if starts_with("/script") || starts_with("!--") { "\\x3C" } else { "<" };
        inline += piece;
    }
    inline
}
