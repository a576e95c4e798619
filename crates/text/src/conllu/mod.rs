//! Reads and writes CoNLL-U, the format of Universal Dependencies.

mod entities;

pub use entities::{Chain, write_with_entities};

use crate::{Block, BlockKind, Document, Penn, Prose, Relation, Sentence, Span, Token, Upos};

#[derive(Debug, thiserror::Error)]
#[error("{problem}")]
pub struct ReadError {
    pub line: usize,
    pub problem: String,
}

/// How much of each word's line to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layers {
    Words,
    Trees,
}

/// Rebuilds the text from the words. A `newpar` or `newdoc` comment starts a paragraph.
pub fn read(source: &str, layers: Layers) -> Result<(Prose, Document), ReadError> {
    let mut reader = Reader::default();
    for (index, line) in lines(source).chain([""]).enumerate() {
        let outcome = if line.trim().is_empty() {
            reader.end_sentence()
        } else if line.starts_with('#') {
            if line.starts_with("# newpar") || line.starts_with("# newdoc") {
                reader.end_paragraph();
            }
            Ok(())
        } else {
            reader.row(line, layers)
        };
        outcome.map_err(|problem| ReadError { line: index + 1, problem })?;
    }
    Ok((reader.prose, reader.document))
}

/// What a file gives: words alone, if no word has a HEAD.
pub fn layers(source: &str) -> Layers {
    let has_head = |line: &str| line.split('\t').nth(6).is_some_and(|head| head != "_");
    let has_trees = lines(source).any(|line| is_word(line) && has_head(line));
    if has_trees { Layers::Trees } else { Layers::Words }
}

/// The number of each word's line, counted from 1.
pub fn word_lines(source: &str) -> impl Iterator<Item = usize> {
    (1..).zip(lines(source)).filter(|(_, line)| is_word(line)).map(|(number, _)| number)
}

fn is_word(line: &str) -> bool {
    line.split_once('\t').is_some_and(|(id, _)| id.parse::<usize>().is_ok())
}

fn lines(source: &str) -> impl Iterator<Item = &str> {
    let lines = source.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    lines.map(|line| line.trim_end_matches(' '))
}

#[derive(Default)]
struct Reader {
    prose: Prose,
    document: Document,
    tokens: Vec<Token>,
    /// The last word of the multiword token being read, and whether a space follows it.
    contraction: (usize, bool),
    in_paragraph: bool,
}

impl Reader {
    fn row(&mut self, line: &str, layers: Layers) -> Result<(), String> {
        let columns: Vec<&str> = line.split('\t').collect();
        let &[id, form, .., misc] = columns.as_slice() else { return Err(not_ten(columns.len())) };
        if columns.len() != 10 {
            return Err(not_ten(columns.len()));
        }
        let mut space_after = !misc.split('|').any(|note| note == "SpaceAfter=No");
        if let Some((_, last)) = id.split_once('-') {
            self.contraction = (number(last)?, space_after);
            return Ok(());
        }
        if id.contains('.') {
            return Ok(());
        }
        let id = number(id)?;
        if id != self.tokens.len() + 1 {
            return Err(format!("expected word {}, found word {id}", self.tokens.len() + 1));
        }
        if form.is_empty() {
            return Err("the FORM column is empty".into());
        }
        if id <= self.contraction.0 {
            space_after = id == self.contraction.0 && self.contraction.1;
        }
        let start = self.prose.text.len();
        let span = Span::new(start, start + form.len());
        self.prose.text.push_str(form);
        self.prose.text.push_str(if space_after { " " } else { "" });
        self.tokens.push(match layers {
            Layers::Words => Token::new(span),
            Layers::Trees => annotated(span, &columns)?,
        });
        Ok(())
    }

    fn end_sentence(&mut self) -> Result<(), String> {
        self.contraction = (0, true);
        let tokens = std::mem::take(&mut self.tokens);
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { return Ok(()) };
        if tokens.iter().any(|token| token.head.is_some_and(|head| head >= tokens.len())) {
            return Err("a HEAD in the sentence above is not one of its words".into());
        }
        let span = Span::new(first.span.start, last.span.end);
        self.prose.text.truncate(span.end);
        self.prose.text.push(' ');
        match self.prose.blocks.last_mut().filter(|_| self.in_paragraph) {
            Some(block) => block.span.end = span.end,
            None => {
                let kind = BlockKind::Paragraph;
                self.prose.blocks.push(Block { span, kind, body_start: span.start });
            }
        }
        self.in_paragraph = true;
        self.document.sentences.push(Sentence { span, block: self.prose.blocks.len() - 1, tokens });
        Ok(())
    }

    fn end_paragraph(&mut self) {
        if self.tokens.is_empty() && std::mem::take(&mut self.in_paragraph) {
            self.prose.text.pop();
            self.prose.text.push_str("\n\n");
        }
    }
}

fn not_ten(found: usize) -> String {
    format!("CoNLL-U has 10 columns separated by tabs, but this line has {found}")
}

fn number(text: &str) -> Result<usize, String> {
    text.parse().map_err(|_| format!("expected a word number, found {text:?}"))
}

fn annotated(span: Span, columns: &[&str]) -> Result<Token, String> {
    let (upos, relation) = (columns[3], columns[7]);
    Ok(Token {
        span,
        atom: None,
        lemma: columns[2].to_owned(),
        upos: Upos::named(upos).ok_or_else(|| format!("{upos:?} is not a UPOS tag"))?,
        penn: Penn::named(columns[4]).unwrap_or_default(),
        features: if columns[5] == "_" { "" } else { columns[5] }.into(),
        head: number(columns[6])?.checked_sub(1),
        relation: Relation::named(relation)
            .or_else(|| Relation::named(relation.split_once(':')?.0))
            .ok_or_else(|| format!("{relation:?} is not a Universal Dependencies relation"))?,
        tag_confidence: 1.0,
        head_confidence: 1.0,
        relation_confidence: 1.0,
        sign: None,
    })
}

/// Writes a document, numbering its sentences from `first_id`.
pub fn write(text: &str, document: &Document, first_id: usize) -> String {
    write_with(text, document, |index| (first_id + index).to_string(), |_| (None, None))
}

/// `notes` gives what goes before and after `SpaceAfter` for each word of the document.
fn write_with(
    text: &str,
    document: &Document,
    id: impl Fn(usize) -> String,
    notes: impl Fn(usize) -> (Option<String>, Option<String>),
) -> String {
    let mut out = String::new();
    let (mut block, mut words) = (None, 0);
    for (id, sentence) in (0..).map(id).zip(&document.sentences) {
        if block.replace(sentence.block) != Some(sentence.block) {
            out += "# newpar\n";
        }
        out += &format!("# sent_id = {id}\n# text = {}\n", one_line(sentence.span.of(text)));
        for (index, token) in sentence.tokens.iter().enumerate() {
            let glued = text[token.span.end..].starts_with(|next: char| !next.is_whitespace());
            let (before, after) = notes(words);
            words += 1;
            let misc: Vec<_> = [before, glued.then(|| "SpaceAfter=No".to_owned()), after]
                .into_iter()
                .flatten()
                .collect();
            let misc = if misc.is_empty() { "_" } else { &misc.join("|") };
            out += &row(&(index + 1).to_string(), &one_line(token.span.of(text)), token, misc);
        }
        out.push('\n');
    }
    out
}

/// Writes `source` again with the analysis of the document that was read from it. Comments,
/// multiword tokens and MISC stay; enhanced dependencies go, as they describe the old tree.
pub fn write_over(source: &str, document: &Document) -> String {
    let mut tokens = document.sentences.iter().flat_map(|sentence| &sentence.tokens);
    let mut out = String::new();
    for line in lines(source) {
        match line.split('\t').collect::<Vec<_>>()[..] {
            [id, form, .., misc] if id.parse::<usize>().is_ok() => {
                out.extend(tokens.next().map(|token| row(id, form, token, misc)));
            }
            [id, _, ..] if !id.starts_with('#') && id.contains('.') => {}
            _ => out.extend([line, "\n"]),
        }
    }
    if !out.is_empty() && !out.ends_with("\n\n") {
        out.push('\n');
    }
    out
}

fn row(id: &str, form: &str, token: &Token, misc: &str) -> String {
    format!(
        "{id}\t{form}\t{}\t{}\t{}\t{}\t{}\t{}\t_\t{misc}\n",
        one_line(&token.lemma),
        token.upos.name(),
        token.penn.name(),
        one_line(&token.features),
        token.head.map_or(0, |head| head + 1),
        token.relation.name(),
    )
}

fn one_line(text: &str) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if line.is_empty() { "_".into() } else { line }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = "# text = Don't go.\n\
        1-2\tDon't\t_\t_\t_\t_\t_\t_\t_\t_\n\
        1\tDo\tdo\tAUX\tVB\tMood=Imp\t3\taux\t_\t_\n\
        2\tn't\tnot\tPART\tRB\t_\t3\tadvmod\t_\t_\n\
        3\tgo\tgo\tVERB\tVB\t_\t0\troot\t_\tSpaceAfter=No\n\
        4\t.\t.\tPUNCT\t.\t_\t3\tpunct\t_\t_\n\n";

    #[test]
    fn rebuilds_the_text_and_writes_the_same_rows() {
        let (prose, document) = read(SAMPLE, Layers::Trees).unwrap();
        assert_eq!(prose.text.trim_end(), "Don't go.");
        assert_eq!(write_over(SAMPLE, &document), SAMPLE);
        let again = read(&write(&prose.text, &document, 1), Layers::Trees).unwrap();
        assert_eq!(again.1, document);
    }

    #[test]
    fn old_line_endings_and_trailing_spaces_change_nothing() {
        let document = |source: &str| read(source, Layers::Trees).unwrap().1;
        assert_eq!(document(&SAMPLE.replace('\n', " \r")), document(SAMPLE));
    }

    #[test]
    fn names_the_line_of_a_fault() {
        let line = |source: String| read(&source, Layers::Trees).unwrap_err().line;
        assert_eq!(line(SAMPLE.replace("\tnot\t", "\t")), 4);
        assert_eq!(line(SAMPLE.replace("3\tgo", "7\tgo")), 5);
        assert_eq!(line(SAMPLE.replace("advmod", "neg")), 4);
        assert_eq!(line(SAMPLE.replace("3\tpunct", "9\tpunct")), 7);
    }
}
