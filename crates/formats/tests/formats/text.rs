use plainly_formats::Format::Text;
use plainly_formats::{Change, Revisions, Source};

use super::{FERRY, NURSE, check, find, refusal, rewritten};

#[test]
fn text_goes_back_in_its_own_encoding() {
    let page = |sentence: &str| format!("Café “x”\r\n\r\n{sentence}\r\n");
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| format!("\u{feff}{text}").into_bytes(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
    ];
    for encode in encodings {
        let file = encode(&page(FERRY.0));
        assert!(Source::read(&file, Text).unwrap().prose.text.ends_with(&page(FERRY.0)));
        assert_eq!(rewritten(&file, Text, FERRY).bytes, encode(&page("It left. The port closed.")));
    }
}

#[test]
fn what_is_not_text_is_named() {
    assert!(refusal(b"one\n\0\x01", Text).contains("binary"));
    assert!(
        refusal(b"caf\xc3\xa9\ncaf\xe9", Text).contains("not UTF-8, though other text here is")
    );
    assert!(refusal(b"\xff\xfea\0b", Text).contains("UTF-16 text is damaged"));
    assert!(refusal(b"%PDF-1.4", Text).contains("is a PDF"));
    assert!(refusal(b"{\\rtf1 It left, and it shut.}", Text).contains("RTF"));
}

#[test]
fn a_character_that_the_encoding_lacks_is_an_error() {
    let source = Source::read(b"Caf\xe9 shut.", Text).unwrap();
    assert_eq!(source.notes.len(), 1);
    let change = Change::typed(&source.prose, find(&source.prose, "shut.", 0), "Łódź");
    assert!(source.write(&[change], Revisions::Tracked).is_err());
}

#[test]
fn only_a_paragraph_that_changed_is_wrapped_again() {
    let other = "This paragraph was wrapped by\r\nhand, and it stays just as it was typed.\r\n\r\n";
    check(
        Text,
        &format!(
            "{other}- The ward was full that night. It was\r\n  then that Ann Lee, a nurse, called. It\r\n  was far too late to help.\r\n"
        ),
        NURSE,
        &format!(
            "{other}- The ward was full that night. It was\r\n  then that Ann Lee is a nurse. Ann Lee\r\n  called. It was far too late to help.\r\n"
        ),
    );
}

#[test]
fn a_single_line_is_wrapped_only_in_a_wrapped_document() {
    let wrapped = "The first paragraph was wrapped at forty\ncolumns by an editor.\n\n";
    let line = "At noon, Ann Lee, a nurse, called.";
    check(Text, line, NURSE, "At noon, Ann Lee is a nurse. Ann Lee called.");
    check(
        Text,
        &format!("{wrapped}{line}"),
        NURSE,
        &format!("{wrapped}At noon, Ann Lee is a nurse. Ann Lee\ncalled."),
    );
}

#[test]
fn a_page_break_inside_a_paragraph_stays() {
    let page = |sentence| {
        format!("The first paragraph was wrapped at forty\ncolumns.\n\nAt noon,\u{c}so {sentence}")
    };
    check(Text, &page(NURSE.0), NURSE, &page("Ann Lee is a nurse. Ann Lee called."));
}
