use plainly_analysis::{Parser, segment};
use plainly_formats::plain;
use plainly_text::{Document, Sentence};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn tokens(text: &str) -> String {
    let document = segment(&plain::read(text));
    let tokens = document.sentences.iter().flat_map(|sentence| &sentence.tokens);
    tokens.map(|token| token.span.of(text)).collect::<Vec<_>>().join(" ")
}

/// `marked` has a bar at each sentence break.
#[track_caller]
fn check_sentences(marked: &str) {
    let text = marked.replace(" | ", " ");
    let document = segment(&plain::read(&text));
    let found: Vec<&str> = document.sentences.iter().map(|own| own.span.of(&text)).collect();
    assert_eq!(found.join(" | "), marked);
}

fn parse(text: &str) -> Document {
    let mut document = segment(&plain::read(text));
    Parser::embedded().unwrap().parse(text, &mut document.sentences, &|_| {});
    document
}

fn is_one_tree(sentence: &Sentence) -> bool {
    let tokens = &sentence.tokens;
    let reaches_root = |from| {
        std::iter::successors(Some(from), |&at: &usize| tokens[at].head).nth(tokens.len()).is_none()
    };
    tokens.iter().filter(|token| token.head.is_none()).count() == 1
        && (0..tokens.len()).all(reaches_root)
}

#[test]
fn splits_clitics_and_hyphens_as_the_treebanks_do() {
    assert_eq!(tokens("I can't, cannot and won’t."), "I ca n't , can not and wo n’t .");
    assert_eq!(tokens("O'Hara's well-known co-author"), "O'Hara 's well - known co-author");
    assert_eq!(tokens("the players' and/or 'fans'"), "the players ' and / or ' fans '");
}

#[test]
fn keeps_numbers_and_addresses_whole() {
    assert_eq!(
        tokens("$1,200.50 at 9:30, .5mg or 2.5mg (3%)"),
        "$ 1,200.50 at 9:30 , .5mg or 2.5 mg ( 3 % )"
    );
    assert_eq!(
        tokens("(see https://example.org/a_(b)?c=1)."),
        "( see https://example.org/a_(b)?c=1 ) ."
    );
    assert_eq!(tokens("Ask j.o@example.org, or AT&T."), "Ask j.o@example.org , or AT&T .");
}

#[test]
fn an_abbreviation_ends_a_sentence_only_before_an_opener() {
    check_sentences("It went to Acme Inc. Chairman Lee. | He works for Acme Inc. | The firm grew.");
    check_sentences("Take vitamin D. | Milk has some. | Ask Mary D. Milk.");
    check_sentences("See s. 14 and Sched. 3. | So did I. | Maren paid.");
    check_sentences("Take 2 mg q.d. | Call at 7 a.m. Monday. | They differed.12 | Ask why.");
    check_sentences("She said no. | No. 4 was empty, e.g. Room 2.");
    check_sentences("Take 5 mg. twice a day. | Never take 50 mg. | Call us.");
}

#[test]
fn quotes_and_brackets_stay_with_their_sentence() {
    check_sentences("‘Who is it?’ | She said it twice. | ‘Me!’ Tom cried.");
    check_sentences("It is old (see the map. It is torn) and rare. | Buy it.");
}

#[test]
fn parses_a_plain_sentence() {
    let text = "The nurses were thanked.";
    let tokens = &parse(text).sentences[0].tokens;
    let rows: Vec<_> =
        tokens.iter().map(|t| (&*t.lemma, t.upos.name(), t.head, t.relation.name())).collect();
    assert_eq!(
        rows,
        [
            ("the", "DET", Some(1), "det"),
            ("nurse", "NOUN", Some(3), "nsubj:pass"),
            ("be", "AUX", Some(3), "aux:pass"),
            ("thank", "VERB", None, "root"),
            (".", "PUNCT", Some(3), "punct"),
        ]
    );
    assert!(tokens[1].has("Number=Plur") && tokens[2].has("Tense=Past"));
}

#[test]
fn a_sentence_longer_than_the_window_is_one_tree() {
    let text = "the antidisestablishmentarian clerk signed a form, and ".repeat(120) + "left.";
    let document = parse(&text);
    assert_eq!(document.sentences.len(), 1);
    assert!(is_one_tree(&document.sentences[0]));
    let objects = document.sentences[0].tokens.iter().filter(|own| own.relation.name() == "obj");
    assert!(objects.count() > 100);
}

#[test]
fn neighbours_do_not_change_a_sentence_by_one_bit() {
    let sentence = "The ferry, which was late, left at noon.";
    let alone = parse(sentence);
    let among = parse(&format!("{sentence} Prices rose by 40% in a week, the bank said. Why?"));
    assert_eq!(alone.sentences[0], among.sentences[0]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn tokens_cover_every_visible_character(
        text in r#"(Dr|n't|[a-cA-C0-2é🎉]|[.,'’"“”()\[\]`@:/?-]|[ \n\r\t]|\[1\]|www\.|\PC){0,60}"#
    ) {
        let visible = |text: &str| text.replace(|c: char| c.is_whitespace() || c == '\u{feff}', "");
        prop_assert_eq!(visible(&tokens(&text)), visible(&text));
        prop_assert!(parse(&text).sentences.iter().all(is_one_tree));
    }
}
