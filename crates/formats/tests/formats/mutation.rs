//! A seeded mutation fuzzer. It damages a sample, reads it, rewrites it at random and writes it.

use fastrand::Rng;
use plainly_formats::records::{self, Fields, Records};
use plainly_formats::{Change, Format, Revisions, Source};
use plainly_text::{Edit, Output, Piece, PieceKind, Prose, Referent, Span};

use super::files;

pub const READERS: [&str; 8] =
    ["text", "markdown", "html", "docx", "pdf", "conllu", "csv", "jsonl"];
const SCRAPS: &str = "\n¦\r¦\r\n¦\n\n¦\t¦ ¦\u{a0}¦\u{feff}¦\u{2029}¦\u{c}¦é¦e\u{301}¦🎉¦\"¦\"\"¦,¦;¦\\¦*¦**¦_¦`¦[¦]¦[]¦](¦![¦\
    [^¦<¦>¦</¦/>¦<!--¦-->¦<?¦&¦&#¦&#x1F389;¦&#10;¦&amp;¦|¦- ¦1. ¦> ¦$¦{{¦}}¦:::¦0¦-1¦99999999999¦1e308¦<b>¦</b>¦<p>¦\
    <sup>¦</sup>¦<code>¦<br>¦<svg>¦<script/>¦2 0 R¦/X Do";
const TEXT: &str = "Notes\r\n\r\n  The night ferry left an hour late,[4] and the old\r\n  harbour closed \
    at `noon`.12 It rained - all day.\r\n\r\n- An item that\r\n  runs on.\r\n\r\n```\r\ncode\r\n```\r\nCafé.";
const CONLLU: &str = "# newpar\n1-2\tDon't\t_\t_\t_\t_\t_\t_\t_\t_\n1\tDo\tdo\tAUX\tVB\tMood=Imp\t3\taux\t_\t_\n\
    2\tn't\tnot\tPART\tRB\t_\t3\tadvmod\t_\t_\n3\tgo\tgo\tVERB\tVB\t_\t0\troot\t_\tSpaceAfter=No\n\n\
    # newdoc\n1\tGo\tgo\tVERB\t_\t_\t0\troot\t_\t_\n1.1\tx\t_\t_\t_\t_\t_\t_\t_\t_\n";
const CSV: &str =
    "Title\r\n\r\nid,Text,note\r\n1,\"One, \"\"two\"\"\r\nthree\",é\r\n,,\r\n2,=1+1\r\n";
const JSONL: &str =
    "{\"id\": [1, {\"a\": 1e9}], \"text\": \"caf\\u00e9\"}\r\n\n{\"Text\": \"é\", \"out\": 1}";
const PAGE: &str = "q 1 0 0 1 9 9 cm BT /F 10 Tf 12 TL 50 700 Td (The ferry left the old har-) Tj T* \
    [(bour)-300(late.)] TJ 3 Ts /F 6 Tf (12) Tj 0 -40 Td <416e6e> Tj ET Q BT /F 9 Tf 300 20 Td (1) Tj ET";

/// The input for a seed. `samples` are real files to damage, beside the built-in one.
pub fn input(reader: &str, seed: u64, samples: &[Vec<u8>]) -> Vec<u8> {
    let random = &mut Rng::with_seed(seed);
    if let Some(sample) = random.choice(samples).filter(|_| random.u8(..8) == 0) {
        return mutated(sample, random);
    }
    let objects = files::pdf_objects(&[PAGE, PAGE]);
    let sample = match reader {
        "text" => TEXT,
        "markdown" => include_str!("samples/page.md"),
        "html" => include_str!("samples/page.html"),
        "docx" => include_str!("samples/body.xml"),
        "pdf" => &objects,
        "conllu" => CONLLU,
        "csv" => CSV,
        _ => JSONL,
    };
    let bytes = if reader == "docx" && random.bool() {
        shuffled_tags(sample, random)
    } else {
        mutated(sample.as_bytes(), random)
    };
    let file = match reader {
        "docx" => files::docx(&bytes),
        "pdf" => files::pdf(&bytes),
        _ if random.u8(..16) > 0 => bytes,
        _ => String::from_utf8_lossy(&bytes).encode_utf16().flat_map(u16::to_le_bytes).collect(),
    };
    if random.u8(..8) == 0 { mutated(&file, random) } else { file }
}

fn mutated(sample: &[u8], random: &mut Rng) -> Vec<u8> {
    let (mut bytes, scraps): (_, Vec<&str>) = (sample.to_vec(), SCRAPS.split('¦').collect());
    for _ in 0..1 << random.u8(..5) {
        let (at, from) = (random.usize(..=bytes.len()), random.usize(..=bytes.len()));
        let near = bytes.len().min(at + random.usize(..40));
        let copy = bytes[from..bytes.len().min(from + random.usize(..60))].to_vec();
        match random.u8(..16) {
            0 => drop(bytes.splice(at..bytes.len().min(at + 1), [random.u8(..)])),
            1 if random.u8(..8) == 0 => bytes.truncate(at),
            1 => drop(bytes.splice(at..at, copy.repeat(random.usize(..40)))),
            2..5 => drop(bytes.drain(at..near)),
            5..8 => drop(bytes.splice(at..at, copy)),
            _ => drop(bytes.splice(at..at, scraps[random.usize(..scraps.len())].bytes())),
        }
    }
    bytes
}

/// Copies whole elements to other places, which keeps the XML well formed.
fn shuffled_tags(sample: &str, random: &mut Rng) -> Vec<u8> {
    let mut xml = sample.to_owned();
    for _ in 0..random.u8(1..6) {
        let starts: Vec<usize> = xml.match_indices("<w:").map(|own| own.0).collect();
        let (from, to) =
            (starts[random.usize(..starts.len())], starts[random.usize(..starts.len())]);
        let mut depth = 0;
        let length = xml[from..].split_inclusive('>').scan(false, |is_done, tag| {
            depth += if tag.contains("</") { -1 } else { i32::from(!tag.ends_with("/>")) };
            (!std::mem::replace(is_done, depth == 0)).then_some(tag.len())
        });
        let element = xml[from..from + length.sum::<usize>()].to_owned();
        xml.insert_str(to, &element);
    }
    xml.into_bytes()
}

/// Panics if the reader does, or breaks a promise. Says whether the input could be read.
pub fn exercise(reader: &str, bytes: &[u8], seed: u64) -> bool {
    let format = match reader {
        "csv" => return exercise_records(bytes, records::Format::Csv),
        "jsonl" => return exercise_records(bytes, records::Format::Jsonl),
        "text" => Format::Text,
        "markdown" => Format::Markdown,
        "html" => Format::Html,
        "docx" => Format::Docx,
        "pdf" => Format::Pdf,
        _ => Format::Conllu,
    };
    let Ok(source) = Source::read(bytes, format) else { return false };
    let (prose, random) = (&source.prose, &mut Rng::with_seed(seed));
    let atoms = prose.atoms.iter().map(|atom| atom.span);
    for spans in [prose.blocks.iter().map(|block| block.span).collect::<Vec<_>>(), atoms.collect()]
    {
        assert!(spans.iter().all(|span| !span.of(&prose.text).is_empty()));
        assert!(spans.windows(2).all(|pair| pair[0].end <= pair[1].start));
    }
    assert_eq!(
        source.places(prose.blocks.iter().map(|own| own.span.start)).len(),
        prose.blocks.len()
    );
    if !matches!(format, Format::Pdf | Format::Conllu) {
        assert!(source.write(&[], Revisions::Tracked).unwrap().bytes == bytes);
    }
    let spans =
        prose.blocks.iter().take(20).map(|block| Span::new(block.body_start, block.span.end));
    let changes: Vec<Change> =
        spans.filter_map(|span| random_change(prose, span, random)).collect();
    let revisions = if random.bool() { Revisions::Tracked } else { Revisions::Outright };
    if let (Ok(written), Format::Docx) = (source.write(&changes, revisions), format) {
        let again = Source::read(&written.bytes, format).unwrap().prose.text.replace('\n', "");
        let made = changes.iter().enumerate().filter(|own| !written.refused.contains(&own.0));
        assert!(made.into_iter().all(|(_, own)| again.contains(&own.text().replace('\n', ""))));
    }
    true
}

fn random_change(prose: &Prose, block: Span, random: &mut Rng) -> Option<Change> {
    let is_in_atom = |at: usize| {
        prose.atoms_in(block).iter().any(|own| own.span.start < at && at < own.span.end)
    };
    let spaces = block.of(&prose.text).match_indices(' ').take(30).map(|own| block.start + own.0);
    let mut words = Vec::new();
    let mut start = block.start;
    for end in spaces.chain([block.end]).filter(|&at| !is_in_atom(at)) {
        words.extend((start < end && end - start < 200).then_some(Span::new(start, end)));
        start = end + 1;
    }
    let words = words.get(random.usize(..3)..words.len().saturating_sub(random.usize(..3)))?;
    let span = Span::new(words.first()?.start, words.last()?.end);
    if prose.is_protected(span) {
        return None;
    }
    let mut pieces = Vec::new();
    for &own in words {
        let word = if random.u8(..8) == 0 { words[random.usize(..words.len())] } else { own };
        let text = word.of(&prose.text);
        let mut piece = Piece::new(PieceKind::Copied, text, Some(word));
        match random.u8(..16) {
            0 => piece = Piece::new(PieceKind::Inserted, "is.", None),
            1 => piece.text = text.to_uppercase(),
            2 => piece.referent = Some(Referent { entity: 0, pronoun: own }),
            _ => {}
        }
        pieces.extend([piece, Piece::new(PieceKind::Inserted, " ", None)]);
    }
    pieces.pop();
    let outputs = vec![Output { rules: Vec::new(), pieces }];
    let change = Change::of(prose, &Edit { rule: None, span, outputs, depends_on: Vec::new() });
    Some(if random.u8(..4) == 0 {
        Change::typed(prose, span, &(change.text() + " <&*_"))
    } else {
        change
    })
}

fn exercise_records(bytes: &[u8], format: records::Format) -> bool {
    let fields = Fields { text: "text".into(), result: None, may_replace: false };
    let copy = |fields: Fields| {
        let writes = fields.result.is_some();
        let (mut records, mut out) = (Records::new(bytes, format, fields).ok()?, Vec::new());
        while let Some(record) = records.read().ok()? {
            let text = record.text.clone().ok().flatten().filter(|_| writes);
            out.extend(records.write(
                &record,
                text.map(|own| serde_json::Value::from(own).to_string()).as_deref(),
            ));
        }
        Some(out)
    };
    copy(Fields { result: Some("out".into()), may_replace: true, ..fields.clone() });
    copy(fields).inspect(|out| assert!(out == bytes)).is_some()
}
