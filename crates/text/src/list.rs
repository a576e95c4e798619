//! A sentence set out as a list: where one can stand, and how plain text shows it.

use crate::{Block, BlockKind, Prose, Span};

pub const BULLET: &str = "- ";
const LINE_ENDS: [char; 2] = ['\n', '\r'];
/// A block that is wrapped shows it within this many bytes.
const LONGEST_LINE: usize = 1000;

/// Why no list can stand somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Heading,
    Cell,
    Markup,
    /// Another list comes next, and the two would run together.
    NextList,
}

/// A sentence's place in its block.
#[derive(Clone, Copy)]
pub struct Site<'p> {
    prose: &'p Prose,
    block: usize,
    sentence: Span,
}

/// What starts each line of a list.
pub struct Layout {
    pub newline: &'static str,
    pub indent: String,
}

impl<'p> Site<'p> {
    pub fn of(prose: &'p Prose, sentence: Span) -> Option<Self> {
        let block = prose.blocks.partition_point(|own| own.span.end < sentence.end);
        prose.blocks.get(block)?.span.contains(sentence).then_some(Self { prose, block, sentence })
    }

    pub fn obstacle(self) -> Option<Obstacle> {
        let (text, block) = (self.prose.text.as_str(), &self.prose.blocks[self.block]);
        let would_merge = |next: &Block| {
            next.kind == BlockKind::ListItem
                && (block.kind != BlockKind::ListItem
                    || margin(text, next).len() > margin(text, block).len())
        };
        let next = self.prose.blocks.get(self.block + 1).filter(|_| self.gap().is_none());
        match block.kind {
            BlockKind::Heading => Some(Obstacle::Heading),
            BlockKind::Cell => Some(Obstacle::Cell),
            _ if next.is_some_and(would_merge) => Some(Obstacle::NextList),
            // Each line of a quoted e-mail would need its mark.
            _ if block.span.of(text).starts_with('>') => Some(Obstacle::Markup),
            _ => self.prose.is_inline_only(self.sentence).then_some(Obstacle::Markup),
        }
    }

    /// The space before the block's next sentence, if it has one.
    pub fn gap(self) -> Option<Span> {
        let end = self.prose.blocks[self.block].span.end;
        let rest = self.prose.text[self.sentence.end..end].trim_start();
        (!rest.is_empty()).then(|| Span::new(self.sentence.end, end - rest.len()))
    }

    pub fn layout(self) -> Layout {
        let (text, block) = (self.prose.text.as_str(), &self.prose.blocks[self.block]);
        let body = block.span.of(text);
        let opening = &body[..body.floor_char_boundary(LONGEST_LINE)];
        let wrap = opening.find(LINE_ENDS).map(|at| block.span.start + at);
        let line_end = wrap
            .or_else(|| text[block.span.end..].find(LINE_ENDS).map(|at| block.span.end + at))
            .or_else(|| text[..block.span.start].rfind(LINE_ENDS));
        let newline = match line_end.map(|at| text.split_at(at)) {
            Some((_, after)) if after.starts_with("\r\n") => "\r\n",
            Some((before, after)) if before.ends_with('\r') && after.starts_with('\n') => "\r\n",
            Some((_, after)) if after.starts_with('\r') => "\r",
            _ => "\n",
        };
        let indent = match wrap {
            Some(at) if block.kind != BlockKind::ListItem => {
                let line = text[at..].trim_start_matches(LINE_ENDS);
                line.chars().take_while(|own| matches!(own, ' ' | '\t')).collect()
            }
            _ => {
                let marker = text[block.span.start..block.body_start].chars();
                let blanks = marker.map(|own| if own == '\t' { own } else { ' ' });
                margin(text, block).chars().chain(blanks).collect()
            }
        };
        Layout { newline, indent }
    }
}

impl Layout {
    /// What comes before each item.
    pub fn item(&self) -> String {
        [self.newline, &self.indent, BULLET].concat()
    }

    /// What comes between the list and the rest of its paragraph.
    pub fn end(&self) -> String {
        [self.newline, self.newline, &self.indent].concat()
    }
}

/// The indent of a block's first line.
fn margin<'t>(text: &'t str, block: &Block) -> &'t str {
    let before = &text[..block.span.start];
    &before[before.trim_end_matches([' ', '\t']).len()..]
}

/// Whether a new text ends with the blank line that closes a list, and so needs no space after it.
pub fn is_closed(text: &str) -> bool {
    text.trim_end_matches([' ', '\t']).ends_with(LINE_ENDS)
}

/// The outputs of one sentence, as running text.
pub fn join(outputs: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut text = String::new();
    for (index, output) in outputs.into_iter().enumerate() {
        if index > 0 && !is_closed(&text) {
            text.push(' ');
        }
        text.push_str(output.as_ref());
    }
    text
}

/// The stem of a list and then its items, without their bullets.
pub fn stem_and_items(list: &str) -> Vec<&str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, _) in list.match_indices(BULLET).filter(|&(at, _)| is_closed(&list[..at])) {
        parts.push(list[start..at].trim_end());
        start = at + BULLET.len();
    }
    parts.push(list[start..].trim_end());
    parts
}
