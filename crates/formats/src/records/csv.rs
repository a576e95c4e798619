//! CSV. It is split here because a library would give no spans to write into, and would let a
//! stray quote swallow the rows after it.

use std::io::{self, BufRead};
use std::ops::Range;

use encoding_rs::UTF_8;

use super::lines::Lines;
use super::{Fault, Fields, Record, Slot, StreamError, content, find_name};
use crate::encoding;
use crate::error::line_ends;
use crate::limits::RECORD_BYTES;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// The header must be one of this many rows that are not blank.
const ROWS_SEARCHED: usize = 50;
const OPEN_QUOTE: &str = "a quote opens a cell here and never closes; close it";
const STRAY_QUOTE: &str =
    "a quoted cell goes on after its closing quote; double each quote inside a cell";

pub(super) struct Table {
    separator: u8,
    header_line: usize,
    columns: usize,
    text: usize,
    /// The column to write, and its name if it is new.
    result: (usize, Option<String>),
}

/// A row near the top of the file, as one separator divides it.
struct Candidate {
    line: usize,
    names: Vec<String>,
}

impl Candidate {
    fn filled(&self) -> usize {
        self.names.iter().filter(|name| !name.is_empty()).count()
    }
}

impl Table {
    /// Finds the separator and the header from the column that is wanted. An empty file has none.
    pub fn find(sample: &[u8], fields: &Fields) -> Result<Option<Self>, StreamError> {
        if let Some(at) = sample.iter().position(|&byte| byte == 0) {
            let fault = Fault::Other(encoding::BINARY.into());
            return Err(StreamError::At { line: 1 + line_ends(&sample[..at]).count(), fault });
        }
        let readings = SEPARATORS.map(|separator| (separator, top_rows(sample, separator)));
        let has_column = |row: &Candidate| find_name(&row.names, &fields.text) != Ok(None);
        let headers = readings.iter().filter_map(|(separator, rows)| {
            let first = rows.iter().position(has_column)?;
            // A title may be the very word that names the column.
            let is_title = rows[first].filled() == 1 && rows.get(first + 1).is_some_and(has_column);
            let rows = &rows[first + usize::from(is_title)..];
            let misfits = rows.iter().filter(|row| row.names.len() != rows[0].names.len()).count();
            Some((*separator, &rows[0], misfits))
        });
        let headers: Vec<_> = headers.collect();
        let last_title = |row: &Candidate| {
            row.filled() == 1
                && headers
                    .iter()
                    .any(|own| own.1.line > row.line && own.1.filled() > 1 && own.2 == 0)
        };
        let best = headers.iter().min_by_key(|&&(_, row, misfits)| {
            (last_title(row), row.line, usize::MAX - row.names.len(), misfits)
        });
        let noun = "column";
        let Some(&(separator, header, _)) = best else {
            let rows = readings.iter().flat_map(|(_, rows)| rows.iter().take(5));
            let Some(likeliest) =
                rows.min_by_key(|row| (row.filled() < 2, row.line, usize::MAX - row.filled()))
            else {
                let is_blank = sample[content(sample)].trim_ascii().is_empty();
                let fault = Fault::Other("no header row can be read; check its quotes".into());
                return if is_blank { Ok(None) } else { Err(StreamError::At { line: 1, fault }) };
            };
            let fault = Fault::Missing {
                noun,
                wanted: fields.text.clone(),
                found: likeliest.names.clone(),
            };
            return Err(StreamError::At { line: likeliest.line, fault });
        };
        let at_header = |fault| StreamError::At { line: header.line, fault };
        let column = |name: &str| find_name(&header.names, name).map_err(at_header);
        let columns = header.names.len();
        let result =
            match (&fields.result, fields.result.as_deref().map(column).transpose()?.flatten()) {
                (Some(name), Some(_)) if !fields.may_replace => {
                    return Err(at_header(Fault::Taken { noun, name: name.clone() }));
                }
                (_, Some(existing)) => (existing, None),
                (name, None) => (columns, name.clone()),
            };
        let text = column(&fields.text)?.unwrap_or(0);
        Ok(Some(Self { separator, header_line: header.line, columns, text, result }))
    }

    /// Reads the row that starts with the line `raw`.
    pub fn read<R: BufRead>(
        &self,
        line: usize,
        mut raw: Vec<u8>,
        lines: &mut Lines<R>,
    ) -> io::Result<Record> {
        let mut row = Row::new(self.separator);
        let mut state = row.split(&raw);
        while state == Err(OPEN_QUOTE) {
            let length = raw.len();
            lines.append(&mut raw)?;
            if raw.len() > RECORD_BYTES {
                return Ok(Record::passed(line, raw, Some(Fault::too_large())));
            } else if raw.len() == length {
                break;
            }
            state = row.split(&raw);
        }
        if line < self.header_line {
            return Ok(Record::passed(line, raw, None));
        }
        if let Err(problem) = state {
            return Ok(Record::passed(line, raw, Some(Fault::Other(problem.into()))));
        }
        let slot = self.slot(&row.cells);
        if line == self.header_line {
            if let Some(name) = &self.result.1 {
                raw.splice(slot.range, (slot.lead + &self.cell(name)).into_bytes());
            }
            return Ok(Record::passed(line, raw, None));
        }
        let is_blank =
            |cell: &Range<usize>| matches!(raw[cell.clone()].trim_ascii(), b"" | b"\"\"");
        if row.cells.iter().all(is_blank) {
            return Ok(Record::passed(line, raw, None));
        }
        let (found, wanted) = (row.cells.len(), self.columns);
        let text = if found <= self.text || !row.cells.iter().skip(wanted).all(is_blank) {
            let hint = if found > wanted {
                "quote each cell that holds the separator"
            } else {
                "mend or remove it"
            };
            Err(Fault::Other(format!(
                "this row has {found} cells, but the header has {wanted}; {hint}"
            )))
        } else {
            encoding::narrow(&raw, None).map_err(Fault::from).map(|(_, encoding)| {
                let cell =
                    encoding.decode_without_bom_handling(&raw[row.cells[self.text].clone()]).0;
                (unquoted(&cell), encoding)
            })
        };
        let encoding = text.as_ref().map_or(UTF_8, |own| own.1);
        Ok(Record { line, text: text.map(|own| Some(own.0)), raw, encoding, slot })
    }

    fn slot(&self, cells: &[Range<usize>]) -> Slot {
        let column = self.result.0;
        if let Some(existing) = cells.get(column) {
            return Slot { range: existing.clone(), lead: String::new() };
        }
        let end = cells.last().map_or(0, |last| last.end);
        Slot {
            range: end..end,
            lead: char::from(self.separator).to_string().repeat(column + 1 - cells.len()),
        }
    }

    /// A cell for `text`. An apostrophe stops a spreadsheet from running it as a formula.
    pub fn cell(&self, text: &str) -> String {
        let is_formula = text.starts_with(['\t', '\r'])
            || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        let guard = if is_formula { "'" } else { "" };
        // A spreadsheet may split at another separator than ours.
        if text.bytes().any(|byte| b"\"\r\n".contains(&byte) || SEPARATORS.contains(&byte)) {
            format!("\"{guard}{}\"", text.replace('"', "\"\""))
        } else {
            format!("{guard}{text}")
        }
    }
}

fn top_rows(sample: &[u8], separator: u8) -> Vec<Candidate> {
    let (mut rows, mut row) = (Vec::new(), Row::new(separator));
    let (mut start, mut first_line) = (0, 1);
    let unended = sample.last().filter(|last| !b"\r\n".contains(last)).map(|_| sample.len());
    for (index, end) in line_ends(sample).chain(unended).enumerate() {
        let raw = &sample[start..end];
        match row.split(raw) {
            Err(OPEN_QUOTE) => continue,
            Err(_) => {}
            Ok(()) => {
                let name = |cell: &Range<usize>| {
                    let text = encoding::narrow(&raw[cell.clone()], None).map(|own| own.0);
                    unquoted(&text.unwrap_or_default()).trim().to_owned()
                };
                let candidate =
                    Candidate { line: first_line, names: row.cells.iter().map(name).collect() };
                rows.extend((candidate.filled() > 0).then_some(candidate));
            }
        }
        if rows.len() == ROWS_SEARCHED {
            break;
        }
        (row, start, first_line) = (Row::new(separator), end, index + 2);
    }
    rows
}

fn unquoted(cell: &str) -> String {
    let inside = cell.trim_matches(' ').strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    match inside.filter(|own| !own.replace("\"\"", "").contains('"')) {
        Some(inside) => inside.replace("\"\"", "\""),
        None => cell.to_owned(),
    }
}

/// Splits a row into cells, as its lines arrive.
struct Row {
    separator: u8,
    cells: Vec<Range<usize>>,
    /// How far the search for a closing quote has come.
    searched: usize,
}

impl Row {
    fn new(separator: u8) -> Self {
        Self { separator, cells: Vec::new(), searched: 0 }
    }

    fn split(&mut self, raw: &[u8]) -> Result<(), &'static str> {
        let first = if raw.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        let after_spaces =
            |at: usize| at + raw[at..].iter().take_while(|&&own| own == b' ').count();
        let is_end = |byte: &u8| *byte == self.separator || matches!(byte, b'\r' | b'\n' | 0x1a);
        let plain_end =
            |at: usize| raw[at..].iter().position(is_end).map_or(raw.len(), |own| at + own);
        let mut start = self.cells.last().map_or(first, |last| last.end + 1);
        loop {
            let opening = if self.searched > start { start } else { after_spaces(start) };
            let end = if self.searched > start || raw.get(opening) == Some(&b'"') {
                let mut at = self.searched.max(opening + 1);
                loop {
                    let Some(quote) = raw[at..].iter().position(|&own| own == b'"') else {
                        self.searched = raw.len();
                        return Err(OPEN_QUOTE);
                    };
                    at += quote + 1;
                    if raw.get(at) != Some(&b'"') {
                        break;
                    }
                    at += 1;
                }
                match after_spaces(at) {
                    end if raw.get(end).is_none_or(is_end) => end,
                    // Files with tabs often quote nothing, and a cell may open with speech.
                    _ if self.separator == b'\t' && plain_end(start) >= at => plain_end(at),
                    _ => return Err(STRAY_QUOTE),
                }
            } else {
                plain_end(start)
            };
            self.cells.push(start..end);
            match raw.get(end) {
                Some(&next) if next == self.separator => start = end + 1,
                Some(0x1a) if end < content(raw).end => {
                    return Err("this row holds a control character; remove it");
                }
                _ => return Ok(()),
            }
        }
    }
}
