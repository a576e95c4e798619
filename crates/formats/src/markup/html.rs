//! Reads HTML, whole or as the tags inside a Markdown paragraph.

use html5gum::StartTag;
use plainly_text::{AtomKind, BlockKind, Prose, Span, listed};

use super::builder::Builder;
use super::tags::{Tag, attribute, each_tag, entity, lossy};
use super::{Container, Map};
use crate::Error;
use crate::blocks::OBJECT;
use crate::limits::NESTING;

const BLOCKS: &str = "p div li td tr th ul ol dl dd dt h1 h2 h3 h4 h5 h6 address article aside \
    blockquote body caption center details dialog fieldset figcaption figure footer form head \
    header hgroup hr html legend listing main menu nav noframes option plaintext pre section \
    summary table tbody tfoot thead title xmp";
const VOID: &str = "area base br col embed hr img input link meta param source track wbr";
const HEADINGS: &str = "h1 h2 h3 h4 h5 h6 th caption legend summary dt";
const CODE: &str = "code kbd samp tt var";
const OBJECTS: &str = "img input embed audio button canvas iframe math object picture select svg \
    textarea video";
const UNREAD: &str = "script style pre title template noscript noframes noembed xmp listing \
    plaintext nav datalist rp rt";
/// Blocks in which a `<ul>` may not stand.
const WITHOUT_LISTS: &str = "option hgroup head ul ol menu dl table tbody tfoot thead tr";

pub(super) fn is_block(name: &str) -> bool {
    listed(BLOCKS, name)
}

pub(super) fn read(source: &str) -> Result<(Prose, Map), Error> {
    let (mut builder, mut tree) = (Builder::new(source), Tree::default());
    let mut done = source.len() - source.trim_start_matches('\u{feff}').len();
    each_tag(source, Span::new(done, source.len()), |tag, span| {
        tree.text(&mut builder, Span::new(done, span.start));
        done = span.end;
        tree.tag(&mut builder, tag, span).map(|()| builder.container = tree.container())
    })?;
    // What is left after a `<` is a tag that was cut short.
    let rest = &source[done..];
    let opens_tag = |(at, _): &(usize, &str)| rest[at + 1..].starts_with(char::is_alphabetic);
    let length = rest.match_indices('<').find(opens_tag).map_or(rest.len(), |(at, _)| at);
    tree.text(&mut builder, Span::new(done, done + length));
    builder.end_block(tree.kind());
    Ok(builder.finish())
}

/// The elements that are open.
#[derive(Default)]
pub(super) struct Tree {
    open: Vec<Node>,
    /// The depth of the element whose content is not prose, and the text that it holds.
    opaque: Option<(usize, String)>,
}

struct Node {
    name: String,
    tag: Span,
    is_block: bool,
    kind: BlockKind,
    is_shield: bool,
}

impl Tree {
    fn kind(&self) -> BlockKind {
        self.open.last().map_or(BlockKind::Paragraph, |node| node.kind)
    }

    fn container(&self) -> Container {
        let mut blocks = self.open.iter().rev().filter(|node| node.is_block).peekable();
        let paragraph = blocks.next_if(|node| node.name == "p");
        if blocks.next().is_some_and(|node| listed(WITHOUT_LISTS, &node.name)) {
            return Container::InlineOnly;
        }
        paragraph.map_or(Container::Flow, |node| Container::Paragraph(node.tag))
    }

    /// The text of the open element that is not prose, if there is one.
    pub fn opaque_text(&mut self) -> Option<&mut String> {
        self.opaque.as_mut().map(|(_, text)| text)
    }

    fn text(&mut self, builder: &mut Builder, span: Span) {
        let source = builder.source;
        let mut done = span.start;
        let mut add = |builder: &mut Builder, span: Span, meaning: Option<&str>| match (
            self.opaque_text(),
            meaning,
        ) {
            (Some(text), _) => text.push_str(meaning.unwrap_or(span.of(source))),
            (None, Some(meaning)) => builder.encoded(meaning, span),
            (None, None) => builder.text(span),
        };
        for (offset, _) in span.of(source).match_indices('&') {
            let at = span.start + offset;
            if let Some((length, meaning)) = entity(&source[at..span.end]) {
                add(builder, Span::new(done, at), None);
                done = at + length;
                add(builder, Span::new(at, done), Some(&meaning));
            }
        }
        add(builder, Span::new(done, span.end), None);
    }

    pub fn tag(&mut self, builder: &mut Builder, tag: Tag, span: Span) -> Result<(), Error> {
        match tag {
            Tag::Start(tag) => self.start(builder, &tag, span),
            Tag::End(name) => self.end(builder, &name, span),
            _ if self.opaque.is_some() => {}
            Tag::Comment(text) if span.of(builder.source).starts_with("<!--") => {
                builder.comment(&text);
                builder.mark(span);
            }
            // It may be a script, such as PHP, that prints words here.
            Tag::Comment(_) | Tag::Other => builder.blocks.protect_here(),
        }
        if self.open.len() > NESTING {
            return Err(Error::too_deep(&builder.source[..span.start]));
        }
        Ok(())
    }

    fn start(&mut self, builder: &mut Builder, tag: &StartTag<usize>, span: Span) {
        let name = lossy(&tag.name);
        let is_block = listed(BLOCKS, &name);
        if is_block {
            self.end_implied(builder, &name);
        }
        let is_empty = tag.self_closing || listed(VOID, &name);
        let has = |key, word| attribute(tag, key).is_some_and(|value| value.contains(word));
        let is_read = self.opaque.is_none();
        if is_read && is_block {
            builder.end_block(self.kind());
        } else if is_read && is_empty {
            match name.as_str() {
                "br" => builder.line_break(span),
                _ if listed(OBJECTS, &name) => builder.atom(OBJECT, AtomKind::Code, span),
                _ => builder.mark(span),
            }
        }
        if is_empty {
            return;
        }
        let is_hidden = attribute(tag, "hidden").is_some()
            || has("style", "display:none")
            || has("style", "display: none");
        if is_read {
            if [CODE, OBJECTS, UNREAD].iter().any(|own| listed(own, &name))
                || is_hidden && !is_block
            {
                self.opaque = Some((self.open.len(), String::new()));
            } else if !is_block {
                let is_note = has("epub:type", "noteref")
                    || has("role", "doc-noteref")
                    || name == "a" && (has("class", "footnote") || has("href", "#_ftn"));
                builder.open(&name, span, is_note);
            }
        }
        let kind = match name.as_str() {
            _ if listed(HEADINGS, &name) => BlockKind::Heading,
            "li" => BlockKind::ListItem,
            "td" => BlockKind::Cell,
            _ => self.kind(),
        };
        let is_shield = has("data-plainly", "off");
        builder.shields += usize::from(is_shield);
        self.open.push(Node { name, tag: span, is_block, kind, is_shield });
    }

    /// A paragraph, item or cell needs no end tag before the next one.
    fn end_implied(&mut self, builder: &mut Builder, name: &str) {
        let (ended, within) = match name {
            "li" => ("li", "ul ol menu"),
            "dd" | "dt" => ("dd dt", "dl"),
            "td" | "th" => ("td th", "tr table"),
            "tr" => ("tr", "table"),
            "option" => ("option", "select datalist"),
            _ => ("", ""),
        };
        // Only inline code that was never closed is ended from inside.
        let sealed = self.opaque.as_ref().filter(|own| !listed(CODE, &self.open[own.0].name));
        let floor = sealed.map_or(0, |own| own.0 + 1);
        let nearest = |open: &[Node], wanted: &dyn Fn(&Node) -> bool| {
            open.iter().rposition(wanted).filter(|&at| at >= floor)
        };
        if !ended.is_empty() {
            let is_edge = |own: &Node| {
                own.is_block && (listed(ended, &own.name) || listed(within, &own.name))
            };
            let edge = nearest(&self.open, &is_edge);
            if let Some(at) = edge.filter(|&at| listed(ended, &self.open[at].name)) {
                self.close_from(builder, at, None);
            }
        }
        let block = nearest(&self.open, &|own| own.is_block);
        if let Some(at) = block.filter(|&at| self.open[at].name == "p") {
            self.close_from(builder, at, None);
        }
    }

    fn end(&mut self, builder: &mut Builder, name: &str, span: Span) {
        let is_block = listed(BLOCKS, name);
        let is_heading = |name: &str| matches!(name.as_bytes(), [b'h', b'1'..=b'6']);
        let matches = |own: &Node| own.name == name || is_heading(name) && is_heading(&own.name);
        match self.open.iter().rposition(matches) {
            Some(at)
                if is_block
                    || self.opaque.is_some()
                    || !self.open[at..].iter().any(|own| own.is_block) =>
            {
                self.close_from(builder, at, Some(span));
            }
            _ if self.opaque.is_some() => {}
            _ if is_block => builder.end_block(self.kind()),
            _ => builder.blocks.protect_here(),
        }
    }

    /// Closes the element at a depth, and all inside it.
    fn close_from(&mut self, builder: &mut Builder, depth: usize, end_tag: Option<Span>) {
        let Some(node) = self.open.get(depth) else { return };
        let is_inside_opaque = self.opaque.as_ref().is_some_and(|own| own.0 < depth);
        let opaque = self.opaque.take_if(|_| !is_inside_opaque);
        match (opaque, end_tag) {
            _ if is_inside_opaque => {}
            (None, _) if node.is_block => builder.end_block(self.kind()),
            (None, Some(end_tag)) => builder.close(node.tag, end_tag),
            (Some((own, text)), Some(end_tag)) if own == depth && !node.is_block => {
                let whole = Span::new(node.tag.start, end_tag.end);
                if listed(CODE, &node.name) {
                    builder.code(&text, whole);
                } else if listed(OBJECTS, &node.name) {
                    builder.atom(OBJECT, AtomKind::Code, whole);
                } else {
                    builder.mark(whole);
                }
            }
            _ => {
                builder.blocks.protect_here();
                builder.end_block(self.kind());
            }
        }
        builder.shields -= self.open.drain(depth..).filter(|node| node.is_shield).count();
    }

    /// Forgets the tags that a Markdown paragraph left open.
    pub fn clear(&mut self, builder: &mut Builder) {
        if self.opaque.take().is_some() {
            builder.blocks.protect_here();
        }
        builder.shields -= self.open.drain(..).filter(|node| node.is_shield).count();
    }
}
