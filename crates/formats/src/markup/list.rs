//! The markup that sets out a list: `- ` lines in Markdown, and a `<ul>` in HTML.

use plainly_text::Span;
use plainly_text::list::BULLET;

use super::{Container, Dialect, Markup, html, tags};
use crate::change::Break;

/// How a list is written in one block.
pub(super) struct ListMarks<'m> {
    source: &'m str,
    dialect: Dialect,
    newline: &'static str,
    /// What starts each line of the block: its indent, and in Markdown its `>` marks.
    margin: String,
    /// Markdown's outer list would be spaced out by a blank line.
    is_in_item: bool,
    /// The start tag of the `<p>` that must close before a list.
    paragraph: Option<&'m str>,
}

impl<'m> ListMarks<'m> {
    /// For the block that holds this offset into the prose.
    pub fn at(markup: &'m Markup, at: usize) -> Option<Self> {
        let (source, hosts) = (markup.source.as_str(), &markup.map.hosts);
        let host = hosts[..hosts.partition_point(|own| own.start <= at)].last()?;
        let tag = match host.container {
            Container::Paragraph(tag) => Some(tag),
            _ => None,
        };
        let start = tag.map_or_else(|| markup.source_offset(host.start), |own| own.start);
        let line = source[..start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let lead = source[line..start].trim_start_matches('\u{feff}');
        let margin = match markup.dialect {
            Dialect::Markdown => markdown_margin(lead),
            Dialect::Html => lead.chars().take_while(|own| matches!(own, ' ' | '\t')).collect(),
        };
        let newline = match source.find(['\n', '\r']).map(|end| &source[end..]) {
            Some(rest) if rest.starts_with("\r\n") => "\r\n",
            Some(rest) if rest.starts_with('\r') => "\r",
            _ => "\n",
        };
        let (dialect, is_in_item) = (markup.dialect, margin.ends_with("  "));
        let paragraph = tag.map(|own| own.of(source));
        Some(Self { source, dialect, newline, margin, is_in_item, paragraph })
    }

    pub fn of(&self, own: Break) -> String {
        let line = [self.newline, &self.margin].concat();
        let blank = [self.newline, self.margin.trim_end()].concat();
        let close = if self.paragraph.is_some() { "</p>" } else { "" };
        match (self.dialect, own) {
            (Dialect::Markdown, Break::FirstItem) if !self.is_in_item => blank + &line + BULLET,
            (Dialect::Markdown, Break::FirstItem | Break::Item) => line + BULLET,
            (Dialect::Markdown, Break::Resume) => blank + &line,
            (Dialect::Html, Break::FirstItem) => format!("{close}{line}<ul>{line}  <li>"),
            (Dialect::Html, Break::Item) => format!("</li>{line}  <li>"),
            (Dialect::Html, Break::Resume) => {
                let open = tags::for_repeating(self.paragraph.unwrap_or_default(), true);
                format!("</li>{line}</ul>{line}{open}")
            }
        }
    }

    /// What closes a list that no words follow, and how much of the source after `end` it replaces.
    /// `is_inside` says that an inline element stays open.
    pub fn ending(&self, end: usize, is_inside: bool) -> (String, usize) {
        if self.dialect == Dialect::Markdown {
            return (String::new(), end);
        }
        let closed = format!("</li>{}{}</ul>", self.newline, self.margin);
        let rest = self.source[end..].trim_start();
        let start = self.source.len() - rest.len();
        let mut next = None;
        let _ = tags::each_tag(self.source, Span::new(start, self.source.len()), |tag, span| {
            next = Some((tag, span)).filter(|_| span.start == start);
            Err(())
        });
        match next {
            _ if self.paragraph.is_none() => (closed, end),
            _ if is_inside => (self.of(Break::Resume), end),
            Some((tags::Tag::End(name), span)) if name == "p" => (closed, span.end),
            Some((tags::Tag::End(name), _)) if html::is_block(&name) => (closed, end),
            Some((tags::Tag::Start(tag), _)) if html::is_block(&tags::lossy(&tag.name)) => {
                (closed, end)
            }
            _ if rest.is_empty() => (closed, end),
            _ => (self.of(Break::Resume), end),
        }
    }
}

/// The marks before a block's first word, as its later lines must repeat them.
fn markdown_margin(mut lead: &str) -> String {
    let mut margin = String::new();
    loop {
        let digits = lead.len() - lead.trim_start_matches(|own: char| own.is_ascii_digit()).len();
        let marks: &[char] = if digits > 0 { &['.', ')'] } else { &['-', '+', '*'] };
        let item = lead[digits..].strip_prefix(marks).filter(|own| own.starts_with([' ', '\t']));
        let note = lead.strip_prefix("[^").and_then(|own| own.split_once("]:"));
        if let Some(rest) = lead.strip_prefix([' ', '\t', '>']) {
            margin.push_str(&lead[..1]);
            lead = rest;
        } else if let Some(rest) = item {
            margin.push_str(&" ".repeat(digits + 1));
            lead = rest;
        } else if let Some((_, rest)) = note {
            margin.push_str("    ");
            lead = rest.trim_start();
        } else {
            return margin;
        }
    }
}
