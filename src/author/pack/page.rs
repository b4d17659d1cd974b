//! The HTML that plays a bundle. All that comes from a scene is escaped or in Base64, so none of it can become markup.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use htmlize::{escape_attribute, escape_text};

use super::bundle::Bundle;
use crate::words::AuthorLabel;

/// The helpers that every script of `web/pages` may use.
pub const COMMON_SCRIPT: &str = include_str!("../../../web/pages/common.js");

/// The tag near the start of every pack, which tells a pack from a page that somebody has written.
const MARK: &str = r#"<meta name="generator" content="escena pack">"#;

/// The content policy of a pack: the page may use only what it holds. Safari before 16 compiles WebAssembly only with
/// `unsafe-eval`.
const POLICY: &str = "default-src data: blob:; script-src 'unsafe-inline' 'unsafe-eval' data: blob:; \
    style-src 'unsafe-inline' data: blob:; base-uri 'none'; form-action 'none'";
/// A content policy that also allows our server. Safari before 16 does not count a WebSocket to that server as
/// `'self'`.
const SERVED_POLICY: &str = "default-src data: blob:; script-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; \
    style-src 'unsafe-inline' data: blob:; connect-src 'self' ws: data: blob:; base-uri 'none'; form-action 'none'";

pub fn is_pack(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(&bytes[..bytes.len().min(500)]).contains(MARK)
}

/// A page that needs no other file. The scripts run in order, and the last is the player.
pub fn self_contained(bundle: &Bundle, scripts: &[&str]) -> String {
    let scripts: Vec<_> =
        scripts.iter().map(|script| format!("<script>{}</script>\n", inline_script(script))).collect();
    html(bundle, POLICY, &scripts.concat())
}

/// A page that loads its scripts from these addresses of its server, and may talk to that server alone.
pub fn served(bundle: &Bundle, scripts: &[&str]) -> String {
    let scripts: Vec<_> = scripts.iter().map(|address| format!("<script src=\"{address}\"></script>\n")).collect();
    html(bundle, SERVED_POLICY, &scripts.concat())
}

fn html(bundle: &Bundle, policy: &str, scripts: &str) -> String {
    let language = bundle.language.code();
    let title = escape_text(&bundle.title);
    let no_script = AuthorLabel::NeedsJavaScript.words(bundle.language);
    let (scene, saves) = (escape_attribute(&bundle.scene), escape_attribute(bundle.saves_key()));
    let index = if bundle.index == 0 { String::new() } else { format!(r#" index="{}""#, bundle.index) };
    let mut html = format!(
        r#"<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
{MARK}
<meta http-equiv="Content-Security-Policy" content="{policy}">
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
    for folder in &bundle.folders {
        html += &format!("<script type=\"escena/folder\" data-path=\"{}\"></script>\n", escape_attribute(folder));
    }
    for file in &bundle.files {
        let (path, digest) = (escape_attribute(&file.name), file.digest());
        let size = file.size_text().map(|size| format!(r#" data-size="{size}""#)).unwrap_or_default();
        html += &format!(r#"<script type="escena/file" data-path="{path}"{size} data-digest="{digest}">"#);
        BASE64_STANDARD.encode_string(&file.bytes, &mut html);
        html += "</script>\n";
    }
    html + scripts + "</body>\n</html>\n"
}

/// Escapes `</script` and `<!--`, so that a script cannot end its element early. Both can occur only in a string, a
/// regular expression or a comment, where the escape changes nothing.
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
