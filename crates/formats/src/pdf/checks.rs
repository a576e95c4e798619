//! Keeps from the PDF library what would exhaust its memory or its stack.

use std::io::{self, Read};

use flate2::bufread::ZlibDecoder;
use pdf_extract::content::Content;
use pdf_extract::{Dictionary, Document, Object, ObjectId};

use crate::Error;
use crate::limits::{MEGABYTE, UNPACKED_BYTES};

const DEEPEST: usize = 32;
const MOST_FORMS_ON_A_PAGE: usize = 50_000;

/// Unpacks each stream but the pictures, and keeps none of it.
pub(super) fn unpacked_size(bytes: &[u8]) -> Result<(), Error> {
    let find = |bytes: &[u8], word: &[u8]| bytes.windows(word.len()).position(|own| own == word);
    let mut rest = bytes;
    while let Some(at) = find(rest, b"stream") {
        let is_picture = find(&rest[at.saturating_sub(400)..at], b"/Subtype/Image").is_some()
            || find(&rest[at.saturating_sub(400)..at], b"/Subtype /Image").is_some();
        rest = rest[at + b"stream".len()..].trim_ascii_start();
        if is_picture || rest.first().is_none_or(|first| first & 0x0f != 8) {
            continue;
        }
        let mut stream = ZlibDecoder::new(rest).take(UNPACKED_BYTES as u64 + 1);
        if io::copy(&mut stream, &mut io::sink()).is_ok_and(|size| size > UNPACKED_BYTES as u64) {
            let limit = UNPACKED_BYTES / MEGABYTE;
            return Err(Error::new(format!("a part of it unpacks to over {limit} MB; divide it")));
        }
    }
    Ok(())
}

/// The library would read a picture's pixels as drawing commands.
pub(super) fn drop_pictures(document: &mut Document) {
    for object in document.objects.values_mut() {
        if let Object::Stream(stream) = object
            && stream
                .dict
                .get(b"Subtype")
                .and_then(Object::as_name)
                .is_ok_and(|own| own == b"Image")
        {
            stream.set_plain_content(Vec::new());
        }
    }
}

/// Whether a page's ancestors, and the forms that it draws, come to an end.
pub(super) fn is_finite(document: &Document, page: ObjectId) -> bool {
    let first = document.get_dictionary(page).ok();
    let parents = std::iter::successors(first, |own| inner(document, own, b"Parent"));
    let lineage: Vec<&Dictionary> = parents.take(DEEPEST + 1).collect();
    let resources = lineage.iter().find_map(|own| inner(document, own, b"Resources"));
    let mut budget = MOST_FORMS_ON_A_PAGE;
    lineage.len() <= DEEPEST
        && resources.is_none_or(|resources| {
            let content = || document.get_page_content(page).unwrap_or_default();
            forms_end(document, resources, &content, DEEPEST, &mut budget)
        })
}

fn inner<'d>(document: &'d Document, outer: &'d Dictionary, key: &[u8]) -> Option<&'d Dictionary> {
    outer.get_deref(key, document).and_then(Object::as_dict).ok()
}

fn forms_end(
    document: &Document,
    resources: &Dictionary,
    content: &dyn Fn() -> Vec<u8>,
    depth: usize,
    budget: &mut usize,
) -> bool {
    let Some(forms) = inner(document, resources, b"XObject") else { return true };
    let Ok(content) = Content::decode(&content()) else { return true };
    let drawn = content.operations.iter().filter(|own| own.operator == "Do").filter_map(|own| {
        forms.get_deref(own.operands.first()?.as_name().ok()?, document).ok()?.as_stream().ok()
    });
    drawn.into_iter().all(|form| {
        *budget = budget.saturating_sub(1);
        let resources = inner(document, &form.dict, b"Resources").unwrap_or(resources);
        let content = || form.decompressed_content().unwrap_or_else(|_| form.content.clone());
        depth > 0 && *budget > 0 && forms_end(document, resources, &content, depth - 1, budget)
    })
}
