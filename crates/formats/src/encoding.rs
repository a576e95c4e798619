//! Turns bytes into text and back, or says why they are not text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::Error;

pub(crate) const BINARY: &str =
    "this is a binary file, not text; name its format, or save its text as UTF-8";
pub(crate) const BROKEN_UTF16: &str = "this UTF-16 text is damaged or cut short; save it as UTF-8";

/// Reads UTF-8, UTF-16 or Windows-1252. A byte-order mark stays, so that it can be written back.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    detect(bytes, None).map(|(text, _)| text)
}

/// The text and its encoding. `declared` is believed unless the bytes plainly are Unicode.
pub(crate) fn detect(
    bytes: &[u8],
    declared: Option<&'static Encoding>,
) -> Result<(String, &'static Encoding), Error> {
    let Some(wide) = utf16(bytes)? else { return narrow(bytes, declared) };
    let text = wide.decode_without_bom_handling_and_without_replacement(bytes);
    let text = text.ok_or_else(|| Error::new(BROKEN_UTF16))?;
    match text.find('\0') {
        Some(at) => Err(Error::after(&text.as_bytes()[..at], BINARY)),
        None => Ok((text.into_owned(), wide)),
    }
}

/// Knows UTF-16 by its byte-order mark, or by the zero half of each Latin letter.
pub(crate) fn utf16(bytes: &[u8]) -> Result<Option<&'static Encoding>, Error> {
    if bytes.starts_with(b"\xFF\xFE\0\0") || bytes.starts_with(b"\0\0\xFE\xFF") {
        return Err(Error::new("this is UTF-32 text; save it as UTF-8"));
    }
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return Ok((marked != UTF_8).then_some(marked));
    }
    let units = || bytes.chunks_exact(2).take(512);
    let is_latin = |low: u8, high: u8| high == 0 && (low >= b' ' || low.is_ascii_whitespace());
    let is_mostly = |low: usize| {
        units().filter(|unit| is_latin(unit[low], unit[1 - low])).count() * 3 > units().count() * 2
    };
    Ok([UTF_16LE, UTF_16BE].into_iter().enumerate().find(|own| is_mostly(own.0)).map(|own| own.1))
}

/// Text in which ASCII stands for itself.
pub(crate) fn narrow(
    bytes: &[u8],
    declared: Option<&'static Encoding>,
) -> Result<(String, &'static Encoding), Error> {
    if let Some(at) = bytes.iter().position(|&byte| byte == 0) {
        return Err(Error::after(&bytes[..at], BINARY));
    }
    let declared = declared.filter(|own| own.is_ascii_compatible() && *own != UTF_8);
    let fault = match str::from_utf8(bytes) {
        Ok(text) => {
            return Ok((text.to_owned(), declared.filter(|_| text.is_ascii()).unwrap_or(UTF_8)));
        }
        Err(fault) => move |problem: &str| Error::after(&bytes[..fault.valid_up_to()], problem),
    };
    if bytes.iter().any(|byte| matches!(byte, 1..=6 | 0x0e..=0x19)) {
        return Err(fault(BINARY));
    }
    // Other encodings form a valid UTF-8 sequence only by rare chance.
    let (valid, invalid) = bytes.utf8_chunks().fold((0, 0), |(valid, invalid), chunk| {
        (valid + chunk.valid().chars().filter(|own| !own.is_ascii()).count(), invalid + 1)
    });
    if declared.is_none() && valid * 10 >= invalid {
        return Err(fault(
            "this line is not UTF-8, though other text here is; save it all as UTF-8",
        ));
    }
    let encoding = declared.unwrap_or(WINDOWS_1252);
    let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
    match text.filter(|text| encoding.encode(text).0 == bytes) {
        Some(text) => Ok((text.into_owned(), encoding)),
        None => Err(fault(&format!("this is not valid {}; save it as UTF-8", encoding.name()))),
    }
}

/// The bytes, and whether a character that the encoding lacks became `&#N;`.
pub(crate) fn encode(text: &str, encoding: &'static Encoding) -> (Vec<u8>, bool) {
    if encoding == UTF_16LE {
        (text.encode_utf16().flat_map(u16::to_le_bytes).collect(), false)
    } else if encoding == UTF_16BE {
        (text.encode_utf16().flat_map(u16::to_be_bytes).collect(), false)
    } else {
        let (bytes, _, lacks) = encoding.encode(text);
        (bytes.into_owned(), lacks)
    }
}
