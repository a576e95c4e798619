//! Turns bytes into text, or says why they are not text.

#[derive(Debug, thiserror::Error)]
#[error("{problem}")]
pub struct DecodeError {
    pub line: usize,
    problem: &'static str,
}

/// Checks that `bytes` are UTF-8 text. A byte-order mark stays, so that it can be written back.
pub fn decode(bytes: &[u8]) -> Result<&str, DecodeError> {
    let error = |offset: usize, problem| DecodeError {
        line: 1 + bytes[..offset].iter().filter(|&&byte| byte == b'\n').count(),
        problem,
    };
    if bytes.starts_with(b"\xFF\xFE") || bytes.starts_with(b"\xFE\xFF") {
        return Err(error(0, "this is UTF-16 text; save it as UTF-8"));
    }
    if let Some(offset) = bytes.iter().position(|&byte| byte == 0) {
        return Err(error(offset, "this is a binary file, not text; save its text as UTF-8"));
    }
    str::from_utf8(bytes).map_err(|fault| {
        error(fault.valid_up_to(), "this is binary or in another encoding; save it as UTF-8 text")
    })
}
