//! Reads the paragraphs of a Word document's body, as they stand with its tracked changes accepted.

use plainly_text::{AtomKind, BlockKind, Prose, Span, listed};
use quick_xml::events::{BytesStart, Event};

use super::styles::{Style, Styles};
use super::{Body, Child, ChildKind, Run, Wrapper, attribute, damaged};
use crate::Error;
use crate::blocks::{Blocks, OBJECT, is_raised_note};
use crate::limits::NESTING;

pub(super) fn read(xml: &str, styles: &Styles) -> Result<(Prose, Body), Error> {
    let base = xml.len() - xml.trim_start_matches('\u{feff}').len();
    let mut reader = Reader {
        xml,
        base,
        events: quick_xml::Reader::from_str(&xml[base..]),
        styles,
        blocks: Blocks::default(),
        body: Body::default(),
        open: Vec::new(),
        paragraph: Style::Plain,
        wrapped: 0,
        fixed: 0,
        fields: 0,
    };
    let (root, ..) = reader.next_child()?.ok_or_else(|| damaged("its body is empty"))?;
    match root.name().as_ref().split_once(':') {
        Some((prefix, "document")) => reader.body.prefix = prefix.to_owned(),
        _ => return Err(Error::new("this zip archive holds no Word document; save it as .docx")),
    }
    reader.document()?;
    Ok((reader.blocks.finish(), reader.body))
}

struct Reader<'x> {
    xml: &'x str,
    base: usize,
    events: quick_xml::Reader<&'x [u8]>,
    styles: &'x Styles,
    blocks: Blocks,
    body: Body,
    /// Each open container, and how much prose came before it.
    open: Vec<(Container, usize)>,
    paragraph: Style,
    /// How many links, fields and content controls are open; and of those, how many are not links.
    wrapped: usize,
    fixed: usize,
    /// How many of them are fields that run from one `w:fldChar` to another.
    fields: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Container {
    Paragraph,
    Cell,
    Link,
    Fixed,
    /// Someone's tracked insertion.
    Pending,
    Other,
}

/// What a run's properties say about its text.
#[derive(Default)]
struct Look {
    style: Style,
    is_raised: bool,
    is_protected: bool,
}

impl<'x> Reader<'x> {
    fn position(&self) -> usize {
        self.xml.floor_char_boundary(self.base + self.events.buffer_position() as usize)
    }

    fn event(&mut self) -> Result<Event<'x>, Error> {
        let event = self.events.read_event().map_err(damaged)?;
        if let Event::Start(tag) | Event::Empty(tag) = &event
            && let Some(id) = attribute(tag, "id").and_then(|own| own.parse::<i32>().ok())
            && tag.name().prefix().is_some_and(|own| own.as_ref() == self.body.prefix)
            && tag.local_name().as_ref() != "id"
        {
            self.body.last_id = self.body.last_id.max(id.max(0).unsigned_abs().into());
        }
        if matches!(event, Event::Eof) { Err(damaged("it is cut short")) } else { Ok(event) }
    }

    /// The next start tag, its span, and whether an end tag will follow; nothing at an end tag.
    fn next_child(&mut self) -> Result<Option<(BytesStart<'x>, Span, bool)>, Error> {
        loop {
            let start = self.position();
            match self.event()? {
                Event::Start(tag) => {
                    return Ok(Some((tag, Span::new(start, self.position()), true)));
                }
                Event::Empty(tag) => {
                    return Ok(Some((tag, Span::new(start, self.position()), false)));
                }
                Event::End(_) => return Ok(None),
                _ => {}
            }
        }
    }

    /// Reads to the end of an element, showing `visit` each tag inside.
    fn skip(&mut self, is_open: bool, mut visit: impl FnMut(&BytesStart)) -> Result<(), Error> {
        let mut depth = usize::from(is_open);
        while depth > 0 {
            match self.next_child()? {
                Some((tag, _, is_open)) => {
                    visit(&tag);
                    depth += usize::from(is_open);
                }
                None => depth -= 1,
            }
        }
        Ok(())
    }

    fn document(&mut self) -> Result<(), Error> {
        loop {
            let Some((tag, span, is_open)) = self.next_child()? else {
                let Some((container, start)) = self.open.pop() else { return Ok(()) };
                self.close(container, start);
                continue;
            };
            let in_paragraph = self.open.iter().rev().any(|own| own.0 == Container::Paragraph);
            let container = match tag.local_name().as_ref() {
                "p" if !in_paragraph => {
                    self.body.paragraph_starts.push(self.blocks.len());
                    self.paragraph = Style::Plain;
                    Container::Paragraph
                }
                "tc" if !in_paragraph => Container::Cell,
                "hyperlink" if in_paragraph && self.wrapped == 0 => Container::Link,
                "hyperlink" | "fldSimple" | "sdt" if in_paragraph => Container::Fixed,
                "ins" | "moveTo" => Container::Pending,
                "r" if in_paragraph && is_open && self.paragraph != Style::Code => {
                    self.run(span)?;
                    continue;
                }
                name if listed("body tbl tr sdt sdtContent smartTag customXml dir bdo", name) => {
                    Container::Other
                }
                name => {
                    self.other(name, span, is_open, in_paragraph)?;
                    continue;
                }
            };
            if is_open {
                if matches!(container, Container::Link | Container::Fixed) {
                    self.wrap(span.start, (container == Container::Link).then_some(span));
                }
                self.open.push((container, self.blocks.len()));
            }
            if self.open.len() > NESTING {
                return Err(Error { line: None, ..Error::too_deep("") });
            }
        }
    }

    fn other(
        &mut self,
        name: &str,
        tag: Span,
        is_open: bool,
        in_paragraph: bool,
    ) -> Result<(), Error> {
        let (styles, mut style) = (self.styles, Style::Plain);
        let mut is_old = false;
        self.skip(is_open, |inner| match inner.local_name().as_ref() {
            _ if name != "pPr" || is_old => {}
            "pStyle" => style = styles.get(&attribute(inner, "val").unwrap_or_default()),
            "numPr" if style == Style::Plain => style = Style::List,
            "outlineLvl" if attribute(inner, "val").as_deref() != Some("9") => {
                style = Style::Heading
            }
            "pPrChange" => is_old = true,
            _ => {}
        })?;
        match name {
            "pPr" => self.paragraph = style,
            "del" | "moveFrom" => self.blocks.protect_here(),
            "oMath" | "oMathPara" if in_paragraph => {
                self.wrap(tag.start, None);
                let (prose, source) =
                    (self.atom(OBJECT, AtomKind::Code), Span::new(tag.start, self.position()));
                let children = vec![Child { prose, source, kind: ChildKind::Anchor }];
                self.add(Run { prose, source, children, ..Run::default() });
                self.unwrap(true);
            }
            "AlternateContent" => self.blocks.protect_here(),
            _ => {}
        }
        Ok(())
    }

    fn wrap(&mut self, start: usize, link: Option<Span>) {
        if self.wrapped == 0 {
            let prose = Span::new(self.blocks.len(), usize::MAX);
            self.body.wrappers.push(Wrapper { prose, source: Span::new(start, start), link });
        }
        self.wrapped += 1;
        self.fixed += usize::from(link.is_none());
    }

    fn unwrap(&mut self, is_fixed: bool) {
        self.wrapped -= 1;
        self.fixed -= usize::from(is_fixed);
        let (end, at_top) = (self.position(), self.wrapped == 0);
        if let Some(wrapper) = self.body.wrappers.last_mut().filter(|_| at_top) {
            (wrapper.prose.end, wrapper.source.end) = (self.blocks.len(), end);
        }
    }

    fn close(&mut self, container: Container, start: usize) {
        let inside = Span::new(start, self.blocks.len());
        match container {
            Container::Link | Container::Fixed => {
                if container == Container::Link && self.fields > 0 {
                    self.blocks.protect(inside);
                }
                self.unwrap(container == Container::Fixed);
            }
            Container::Pending if inside.start < inside.end => self.blocks.protect(inside),
            Container::Paragraph => {
                // A field that outlasts a paragraph is a table of contents or a bibliography.
                if self.paragraph == Style::Off || self.fields > 0 {
                    self.blocks.protect(inside);
                }
                self.blocks.end_block(match self.paragraph {
                    Style::Heading => BlockKind::Heading,
                    Style::List => BlockKind::ListItem,
                    _ if self.open.iter().any(|own| own.0 == Container::Cell) => BlockKind::Cell,
                    _ => BlockKind::Paragraph,
                });
            }
            _ => {}
        }
    }

    fn atom(&mut self, text: &str, kind: AtomKind) -> Span {
        let prose = self.blocks.push(text);
        self.blocks.mark_atom(prose, kind);
        prose
    }

    fn add(&mut self, run: Run) {
        let wrapper = (self.wrapped > 0).then(|| self.body.wrappers.len() - 1);
        let is_links_child = self.open.last().is_some_and(|own| own.0 == Container::Link);
        self.body.runs.push(Run { wrapper, is_links_child, is_fixed: self.fixed > 0, ..run });
    }

    fn run(&mut self, tag: Span) -> Result<(), Error> {
        let (start, mut run, mut look) = (self.blocks.len(), Run::default(), Look::default());
        let mut field_marks = Vec::new();
        while let Some((child, span, is_open)) = self.next_child()? {
            let name = child.local_name();
            let name: &str = name.as_ref();
            if name == "rPr" {
                look = self.look(is_open)?;
                run.properties = Span::new(span.start, self.position());
                continue;
            }
            field_marks.extend(attribute(&child, "fldCharType"));
            let (prose, kind) = self.child(name, &child, is_open)?;
            run.children.push(Child {
                prose,
                source: Span::new(span.start, self.position()),
                kind,
            });
        }
        (run.prose, run.source) =
            (Span::new(start, self.blocks.len()), Span::new(tag.start, self.position()));
        if start < run.prose.end {
            let (before, text) = self.blocks.split_at(start);
            let is_text = run
                .children
                .iter()
                .all(|own| own.kind == ChildKind::Text || own.prose.range().is_empty());
            if is_text && look.is_raised && is_raised_note(before, text) {
                self.blocks.mark_atom(run.prose, AtomKind::Footnote);
            } else if is_text && look.style == Style::Code {
                self.blocks.mark_atom(run.prose, AtomKind::Code);
            }
            if look.is_protected || look.style == Style::Off || !field_marks.is_empty() {
                self.blocks.protect(run.prose);
            }
            self.add(run);
        }
        for mark in field_marks {
            if mark == "begin" {
                self.fields += 1;
                self.wrap(tag.start, None);
            } else if mark == "end" && self.fields > 0 {
                self.fields -= 1;
                self.unwrap(true);
            }
        }
        Ok(())
    }

    fn look(&mut self, is_open: bool) -> Result<Look, Error> {
        let (styles, mut look) = (self.styles, Look::default());
        self.skip(is_open, |tag| {
            let value = || attribute(tag, "val").unwrap_or_default();
            match tag.local_name().as_ref() {
                "rStyle" => look.style = styles.get(&value()),
                "vertAlign" => look.is_raised = value() == "superscript",
                "rPrChange" => look.is_protected = true,
                "vanish" | "strike" | "dstrike" => {
                    look.is_protected |= !listed("0 false off", &value())
                }
                _ => {}
            }
        })?;
        Ok(look)
    }

    fn child(
        &mut self,
        name: &str,
        tag: &BytesStart,
        is_open: bool,
    ) -> Result<(Span, ChildKind), Error> {
        if name == "t" && is_open {
            let text = self.text()?;
            return Ok((self.blocks.push(&text), ChildKind::Text));
        }
        let mut is_inline = false;
        self.skip(is_open, |inner| is_inline |= inner.local_name().as_ref() == "inline")?;
        Ok(match name {
            "tab" | "ptab" => (self.blocks.push("\t"), ChildKind::Character),
            "noBreakHyphen" => (self.blocks.push("\u{2011}"), ChildKind::Character),
            "softHyphen" => (self.blocks.push("\u{ad}"), ChildKind::Character),
            "br" | "cr" => (self.blocks.push_break(), ChildKind::Anchor),
            "footnoteReference" | "endnoteReference" => {
                let mark = format!("[^{}]", attribute(tag, "id").unwrap_or_default());
                (self.atom(&mark, AtomKind::Footnote), ChildKind::Anchor)
            }
            _ if is_inline || listed("object sym ruby", name) => {
                (self.atom(OBJECT, AtomKind::Code), ChildKind::Anchor)
            }
            _ => (self.blocks.push(""), ChildKind::Anchor),
        })
    }

    fn text(&mut self) -> Result<String, Error> {
        let mut text = String::new();
        loop {
            match self.event()? {
                Event::Text(own) => text.push_str(&own),
                Event::CData(own) => text.push_str(&own),
                Event::GeneralRef(own) => {
                    text.push_str(
                        &quick_xml::escape::unescape(&format!("&{};", &*own)).map_err(damaged)?,
                    );
                }
                Event::End(_) => return Ok(text),
                Event::Start(_) | Event::Empty(_) => return Err(damaged("its text holds a tag")),
                _ => {}
            }
        }
    }
}
