//! Rewrites an SVG with only the parts that affect its picture. An editor's own data holds the user's name and folders.
//!
//! As with raster pictures, only what is known to be needed is kept, so the data of an unknown editor is removed too.

use std::io::Read;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use escena_lang::assets::{MOST_MEDIA_MB, decode_text};
use htmlize::{escape_attribute, escape_text};
use resvg::usvg::roxmltree::{self, Attribute, Node};

use super::photos::{self, Allowance};

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
/// A browser draws these two inside a `foreignObject`.
const HTML: &str = "http://www.w3.org/1999/xhtml";
const MATHML: &str = "http://www.w3.org/1998/Math/MathML";
/// The deepest that drawings may nest inside one another.
const MOST_DEPTH: usize = 4;

/// An SVG without its metadata. `None` if the SVG is not well formed.
pub fn without_metadata(bytes: &[u8]) -> Option<String> {
    rewrite(bytes, 0)
}

fn rewrite(bytes: &[u8], depth: usize) -> Option<String> {
    let text = decode_text(bytes);
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(&text, options).ok()?;
    let root = Some(document.root_element()).filter(|root| root.tag_name().name() == "svg")?;
    let sheets = root.descendants().filter(|node| node.is_text() && is_in_style(*node));
    let styles = sheets.filter_map(|node| node.text()).map(clean_style).collect();
    let mut writer = SvgWriter { svg: String::new(), styles, depth };

    writer.start_tag(root);
    let mut open = vec![(root, root.children())];
    while let Some((element, children)) = open.last_mut() {
        match children.next() {
            Some(child) if child.is_text() => writer.text(child),
            Some(child) if is_drawn(child) => {
                writer.start_tag(child);
                open.push((child, child.children()));
            }
            Some(_) => {}
            None => {
                writer.end_tag(*element);
                open.pop();
            }
        }
    }
    Some(writer.svg)
}

fn is_drawn(node: Node) -> bool {
    let name = node.tag_name();
    node.is_element()
        && matches!(name.namespace(), None | Some(SVG | HTML | MATHML))
        && !matches!(name.name(), "metadata" | "title" | "desc")
}

fn is_in_style(node: Node) -> bool {
    node.parent().is_some_and(|parent| parent.tag_name().name() == "style")
}

struct SvgWriter {
    svg: String,
    /// The text of all the drawing's style sheets.
    styles: String,
    /// How many drawings enclose this one.
    depth: usize,
}

impl SvgWriter {
    fn start_tag(&mut self, element: Node) {
        let name = element.tag_name();
        let parent = element.parent_element();
        self.svg.extend(["<", name.name()]);
        if name.namespace() != parent.and_then(|parent| parent.tag_name().namespace()) {
            self.attribute("xmlns", name.namespace().unwrap_or_default());
        }
        if parent.is_none() {
            self.attribute("xmlns:xlink", XLINK);
        }
        for attribute in element.attributes() {
            if let Some((name, value)) = self.kept(element, attribute) {
                self.attribute(&name, &value);
            }
        }
        self.svg += if element.has_children() { ">" } else { "/>" };
    }

    fn end_tag(&mut self, element: Node) {
        if element.has_children() {
            self.svg.extend(["</", element.tag_name().name(), ">"]);
        }
    }

    fn attribute(&mut self, name: &str, value: &str) {
        self.svg.extend([" ", name, "=\"", &escape_attribute(value), "\""]);
    }

    fn text(&mut self, node: Node) {
        let text = node.text().unwrap_or_default();
        self.svg += &escape_text(if is_in_style(node) { clean_style(text) } else { text.into() });
    }

    /// The name and value to write for an attribute. `None` if the attribute is dropped.
    fn kept(&self, element: Node, attribute: Attribute) -> Option<(String, String)> {
        let (name, value) = (attribute.name(), attribute.value());
        let prefix = match (attribute.namespace(), name) {
            (None, _) => "",
            (Some(XLINK), "href") => "xlink:",
            (Some(roxmltree::NS_XML_URI), "space" | "lang") => "xml:",
            _ => return None,
        };
        let value = match name {
            "href" | "src" => self.clean_address(element, value)?,
            // draw.io keeps the whole source of a diagram here.
            "content" => return None,
            _ if name.starts_with("data-") && !self.styles.contains(name) => return None,
            _ => clean_style(value),
        };
        Some((format!("{prefix}{name}"), value))
    }

    /// Cleans a link or an embedded picture. A path to another file is dropped: a drawing cannot load it, and it would
    /// reveal the user's folders.
    fn clean_address(&self, element: Node, address: &str) -> Option<String> {
        let address = address.trim();
        let leads_to_a_site = element.tag_name().name() == "a" && address.starts_with("http");
        if address.starts_with('#') || leads_to_a_site {
            return Some(address.into());
        }
        let (bytes, _) = data_url::DataUrl::process(address).ok()?.decode_to_vec().ok()?;
        let (kind, clean) = match photos::prepare(&bytes, Allowance::WHOLE) {
            Some(photo) => (image::guess_format(&photo).ok()?.to_mime_type(), photo),
            None if self.depth < MOST_DEPTH => {
                ("image/svg+xml", rewrite(&unzipped(bytes), self.depth + 1)?.into_bytes())
            }
            None => return None,
        };
        Some(format!("data:{kind};base64,{}", BASE64_STANDARD.encode(clean)))
    }
}

/// Decompresses a nested drawing, if it is compressed with gzip.
fn unzipped(bytes: Vec<u8>) -> Vec<u8> {
    let mut plain = Vec::new();
    let read = flate2::read::GzDecoder::new(&bytes[..]).take(MOST_MEDIA_MB << 20).read_to_end(&mut plain);
    if read.is_ok() { plain } else { bytes }
}

/// CSS without its comments and imports, and with no file in any `url()`.
fn clean_style(style: &str) -> String {
    let lower = style.to_ascii_lowercase();
    let mut clean = String::new();
    let mut place = 0;
    while let Some(character) = style[place..].chars().next() {
        let rest = &lower[place..];
        let through = |end: &str| rest.find(end).map_or(rest.len(), |found| found + end.len());
        if rest.starts_with("/*") {
            place += through("*/");
        } else if rest.starts_with("@import") {
            place += through(";");
        } else if let Some(inside) = rest.strip_prefix("url(").map(str::trim_start) {
            // A quoted path may hold brackets.
            let quote = inside.chars().next().filter(|first| matches!(first, '"' | '\''));
            let address = &inside[quote.map_or(0, char::len_utf8)..];
            let closed = rest.len() - address.len() + quote.and_then(|quote| address.find(quote)).unwrap_or(0);
            let length = rest[closed..].find(')').map_or(rest.len(), |found| closed + found + 1);
            let is_inside_the_file = address.starts_with('#') || address.starts_with("data:");
            clean += if is_inside_the_file { &style[place..place + length] } else { "url(#none)" };
            place += length;
        } else {
            clean.push(character);
            place += character.len_utf8();
        }
    }
    clean
}
