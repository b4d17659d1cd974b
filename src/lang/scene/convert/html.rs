//! The pieces of HTML that both a page and a scene file may hold.

use crate::arrange::Arrange;
use crate::assets::normalized;
use crate::syntax::Document;

/// Text as it must be written inside an attribute or an element.
pub fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace("&amp;squot;", "&squot;");
    text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace('\n', "&#10;")
}

pub fn param(name: &str, value: &str) -> String {
    format!("<param name=\"{}\" value=\"{}\">", escaped(name), escaped(value))
}

/// The `<script>` elements of the files that `document` embeds, copied from its `source`, in order of their names.
pub fn embedded_files(document: &Document, source: &str) -> String {
    let mut files: Vec<_> = document.embedded.iter().collect();
    files.arrange_by_key(|(name, _)| *name);
    let mut elements = String::new();
    for (_, content) in files {
        let span = content.span();
        let opening = source[..span.start as usize].to_ascii_lowercase().rfind("<script").unwrap_or(0);
        elements += &format!("\n{}</script>\n", normalized(&source[opening..span.end as usize]));
    }
    elements
}
