use plainly_formats::Format::Pdf;
use plainly_formats::Source;

use super::files::{pdf, pdf_objects};
use super::{blocks, find, refusal};

fn page(lines: &[&str], number: u8) -> String {
    let body: String = lines.iter().map(|line| format!("({line}) Tj T* ")).collect();
    format!(
        "BT /F 10 Tf 12 TL 50 700 Td {body}ET BT /F 10 Tf 50 30 Td (Report, page {number}) Tj ET"
    )
}

fn file(pages: &[&str]) -> Vec<u8> {
    pdf(pdf_objects(pages).as_bytes())
}

#[test]
fn joins_lines_hyphens_and_pages() {
    let first = [
        "Delays",
        "The night ferry left the old har-",
        "bour late, in spite of its well-",
        "known master.",
        "The crew had been waiting for the",
    ];
    let file = file(&[&page(&first, 1), &page(&["tide. It came."], 2)]);
    assert_eq!(
        blocks(&file, Pdf),
        [
            "Delays",
            "The night ferry left the old harbour late, in spite of its well-known master.",
            "The crew had been waiting for the tide. It came."
        ]
    );
    let source = Source::read(&file, Pdf).unwrap();
    assert_eq!(source.places([find(&source.prose, "It came", 0).start])[0].line, 2);
}

#[test]
fn says_when_there_is_no_text_layer() {
    assert!(refusal(&file(&["0 0 9 9 re f"]), Pdf).contains("no text layer"));
    let notes = Source::read(&file(&[&page(&["Text."], 1), ""]), Pdf).unwrap().notes;
    assert_eq!(notes, ["these pages have no text layer, and are left out: 2"]);
}

#[test]
fn a_page_that_would_crash_the_library_is_left_out() {
    let (draws_itself, has_no_font) = ("/X Do", "BT (a) Tj ET");
    let notes =
        Source::read(&file(&[draws_itself, &page(&["Text."], 1), has_no_font]), Pdf).unwrap().notes;
    assert_eq!(notes, ["these pages could not be read, and are left out: 1, 3"]);
    let own_parent = pdf_objects(&[""]).replace("/MediaBox[0 0 600 800]", "/Parent 2 0 R");
    assert!(refusal(&pdf(own_parent.as_bytes()), Pdf).contains("damaged"));
}
