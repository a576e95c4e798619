//! PDF, as input only: its text layer, joined back into paragraphs.

mod checks;
mod lines;
mod paragraphs;

use pdf_extract::Document;

use crate::Error;
use crate::contain::quietly;
use lines::Lines;

/// The text, and where in it each page starts.
pub(crate) fn read(bytes: &[u8], notes: &mut Vec<String>) -> Result<(String, Vec<usize>), Error> {
    if !bytes.windows(5).take(1024).any(|own| own == b"%PDF-") {
        return Err(Error::new("this is not a PDF; name its real format"));
    }
    checks::unpacked_size(bytes)?;
    let loaded =
        quietly(|| Document::load_mem(bytes)).ok_or_else(|| damaged("it cannot be parsed"))?;
    let mut document = loaded.map_err(damaged)?;
    if document.is_encrypted() {
        return Err(Error::new("this PDF has a password; save a copy without one"));
    }
    checks::drop_pictures(&mut document);
    let ids = quietly(|| document.get_pages()).unwrap_or_default();
    let (mut pages, mut unread, mut blank) = (Vec::new(), Vec::new(), Vec::new());
    for (&number, &id) in &ids {
        let mut lines = Lines::default();
        let read = || {
            checks::is_finite(&document, id)
                && pdf_extract::output_doc_page(&document, &mut lines, number).is_ok()
        };
        if quietly(read) != Some(true) {
            unread.push(number);
            lines = Lines::default();
        } else if lines.is_empty() {
            blank.push(number);
        }
        pages.push(lines.finish());
    }
    if unread.len() + blank.len() == pages.len() {
        return Err(if unread.is_empty() && !pages.is_empty() {
            Error::new("this PDF has no text layer, so it may be a scan; run OCR on it first")
        } else {
            damaged("no page of it can be read")
        });
    }
    for (numbers, fault) in [(unread, "could not be read"), (blank, "have no text layer")] {
        if !numbers.is_empty() {
            let list: Vec<String> = numbers.iter().map(u32::to_string).collect();
            notes.push(format!("these pages {fault}, and are left out: {}", list.join(", ")));
        }
    }
    Ok(paragraphs::join(pages))
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("this PDF is damaged or unusual ({cause}); export its text another way"))
}
