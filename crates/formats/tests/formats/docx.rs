use plainly_formats::Format::Docx;
use plainly_formats::{Revisions, Source};

use super::files::{body, docx, part};
use super::{FERRY, NURSE, blocks, change, refusal, rewritten};

/// Short forms for runs: `‹plain›`, `«bold»`, and tracked changes as `[+…+]` and `[-…-]`.
const SHORT: [(&str, &str); 6] = [
    ("«", "<w:r><w:rPr><w:b/></w:rPr><w:t xml:space=\"preserve\">"),
    ("‹", "<w:r><w:t xml:space=\"preserve\">"),
    ("›", "</w:t></w:r>"),
    ("[^]", "<w:r><w:footnoteReference w:id=\"2\"/></w:r>"),
    ("<a>", "<w:hyperlink w:anchor=\"a\">"),
    ("</a>", "</w:hyperlink>"),
];

fn file(paragraph: &str) -> Vec<u8> {
    let xml = SHORT
        .iter()
        .fold(paragraph.replace('»', "›"), |xml, (short, long)| xml.replace(short, long));
    docx(format!("<w:p>{xml}</w:p>").as_bytes())
}

fn shown(file: &[u8]) -> String {
    let mut xml = body(file).replace("w:delText", "w:t").replace("<w:p>", "").replace("</w:p>", "");
    for id in 100_001..100_020 {
        xml = xml.replace(&format!(" w:id=\"{id}\" w:author=\"plainly\""), "");
    }
    let marks = [("[+", "<w:ins>"), ("+]", "</w:ins>"), ("[-", "<w:del>"), ("-]", "</w:del>")];
    SHORT.iter().chain(&marks).fold(xml, |xml, (short, long)| xml.replace(long, short))
}

#[track_caller]
fn check(paragraph: &str, edit: (&str, &str), wanted: &str) {
    assert_eq!(shown(&rewritten(&file(paragraph), Docx, edit).bytes), wanted.replace('»', "›"));
}

#[test]
fn reads_the_body_with_earlier_changes_protected() {
    assert_eq!(
        blocks(&docx(include_bytes!("samples/body.xml")), Docx),
        [
            "The ferry",
            "The ferry left & was late,[^2]\tand the old harbour closed on page 3.",
            "Co\u{2011}op\u{fffc}\u{fffc}",
            "!New words. A form is here.",
        ]
    );
}

#[test]
fn tracks_as_few_words_as_it_can() {
    check(
        "‹It left, and the port closed.›",
        FERRY,
        "‹It left›[-‹, and the›-][+‹. The›+]‹ port closed.›",
    );
    check(
        "«Ann Lee»‹, a nurse, called.›",
        NURSE,
        "«Ann Lee»[-‹,›-][+‹ is›+]‹ a nurse›[-‹,›-][+‹. ›«Ann Lee»+]‹ called.›",
    );
}

#[test]
fn writes_outright_when_asked_and_copies_other_parts() {
    let source = Source::read(&file("«Ann Lee»‹, a nurse, called.›"), Docx).unwrap();
    let changes = [change(&source.prose, NURSE.0, NURSE.1)];
    let written = source.write(&changes, Revisions::Outright).unwrap().bytes;
    assert_eq!(shown(&written), "«Ann Lee›‹ is a nurse. ›«Ann Lee›‹ called.›");
    assert_eq!(part(&written, "word/media/image1.png"), "pixels");
}

#[test]
fn new_words_stay_out_of_a_link_and_moved_words_keep_it() {
    check(
        "<a>«Ann Lee»</a>‹, a nurse, called.›",
        NURSE,
        "<a>«Ann Lee»</a>[-‹,›-][+‹ is›+]‹ a nurse›[-‹,›-][+‹. Ann Lee›+]‹ called.›",
    );
    check(
        "‹It left, and ›<a>«the port»</a>‹ closed.›",
        FERRY,
        "‹It left›[+‹. ›+][-‹, and ›-]<a>[-«the»-][+«The»+]« port»</a>‹ closed.›",
    );
}

#[test]
fn a_link_that_moves_into_another_interrupts_it() {
    check(
        "<a>‹Ann›</a>‹ met ›<a>‹Bo and Cy›</a>",
        ("Ann met Bo and Cy", "{Bo} {Ann} {and Cy}"),
        "<a>[-‹Ann›-]</a>[-‹ met ›-]<a>‹Bo›</a>[+‹ ›+]<a>[+‹Ann›+]</a><a>‹ and Cy›</a>",
    );
}

#[test]
fn a_footnote_mark_stays_and_the_words_move_round_it() {
    check(
        "‹We met Ann›[^]‹ on a wet day.›",
        ("We met Ann[^2] on a wet day.", "{On a wet day} {we met Ann[^2]}."),
        "[-‹We›-][+‹On a wet day we›+]‹ met Ann›[^][-‹ on a wet day›-]‹.›",
    );
    let swapped = ("A[^2] b\u{fffc}", "{b\u{fffc}} {A[^2]}");
    let original = file("‹A›[^]‹ b›<w:r><w:object/></w:r>");
    let written = rewritten(&original, Docx, swapped);
    assert_eq!((written.bytes, written.refused), (original, vec![0]));
}

#[test]
fn a_name_takes_the_pronouns_formatting_or_else_its_own_emphasis() {
    let edit = ("She left.", "{Ann=She} {left.}");
    check("‹Ann came. ›«She»‹ left.›", edit, "‹Ann came. ›[-«She»-][+«Ann»+]‹ left.›");
    check("«Ann»‹ came. She left.›", edit, "«Ann»‹ came. ›[-‹She›-][+«Ann»+]‹ left.›");
    check(
        "<a>«Ann»</a>‹ came. She left.›",
        edit,
        "<a>«Ann»</a>‹ came. ›[-‹She›-][+‹Ann›+]‹ left.›",
    );
}

#[test]
fn says_why_a_file_cannot_be_read() {
    assert!(refusal(b"Plain text.", Docx).contains("not a Word file"));
    assert!(refusal(b"\xD0\xCF\x11\xE0", Docx).contains("password"));
    assert!(refusal(&file("‹A›")[..90], Docx).contains("damaged"));
    assert!(refusal(&file("‹A &nbsp;›"), Docx).contains("damaged"));
    assert!(refusal(&docx("<w:tbl>".repeat(1001).as_bytes()), Docx).contains("nested over"));
}
