//! The coreference measures. `coreference.jsonl` holds the values of the reference scorer, coval.

use plainly_eval::coreference::chains::{ChainScores, Singletons};
use plainly_eval::coreference::pronouns::{Tally, answer, judge};
use plainly_eval::coreference::{Key, Mention, Response, Verdict, corpus};
use plainly_eval::significance::mcnemar;
use plainly_text::Span;
use plainly_text::entity::Status;
use serde_json::Value;

#[test]
fn chain_measures_match_the_reference_scorer() {
    let cases: Vec<Value> = include_str!("oracles/coreference.jsonl")
        .lines()
        .map(|own| serde_json::from_str(own).unwrap())
        .collect();
    assert_eq!(cases.len(), 44);
    for (case, (name, singletons)) in cases.iter().flat_map(|case| {
        [("with_singletons", Singletons::Kept), ("without_singletons", Singletons::Dropped)]
            .map(|own| (case, own))
    }) {
        let mut scores = ChainScores::default();
        for document in case["documents"].as_array().unwrap() {
            let side = |key: &str| {
                serde_json::from_value::<Vec<Vec<[usize; 2]>>>(document[key].clone()).unwrap()
            };
            scores.add_document(&side("key"), &side("response"), singletons);
        }
        let is_close = |own: f64, wanted: &Value| (own - wanted.as_f64().unwrap()).abs() < 1e-9;
        for (metric, own) in [
            ("muc", scores.muc),
            ("b_cubed", scores.b_cubed),
            ("ceaf_e", scores.ceaf_e),
            ("lea", scores.lea),
        ] {
            let wanted = &case[name][metric];
            let counts_agree = (0..4).all(|at| is_close(own.0[at], &wanted["counts"][at]));
            assert!(
                counts_agree && is_close(own.f1(), &wanted["f1"]),
                "{} {name} {metric}: {own:?}",
                case["id"]
            );
        }
        assert!(is_close(scores.conll_f1(), &case[name]["conll_f1"]));
    }
}

#[test]
fn delmontes_measures_follow_their_definitions() {
    let tally =
        Tally { present: 10, found: 8, correct: 5, missed_expletives: 1, false_expletives: 1 };
    let figures = [
        tally.accuracy1(),
        tally.accuracy2(),
        tally.coverage(),
        tally.f_measure(),
        tally.conventional_f1(),
        tally.adjusted_of_found(),
        tally.adjusted_of_present(),
    ];
    assert_eq!(
        figures.map(|own| (own.unwrap() * 1e4).round()),
        [5000.0, 6250.0, 8000.0, 7018.0, 5556.0, 8333.0, 6250.0]
    );
    assert_eq!((tally.wrong_reference(), Tally::default().accuracy2()), (1, None));
}

#[test]
fn mcnemars_test_is_the_exact_binomial() {
    // Twice (1 + 10 + 45) / 1024.
    assert!((mcnemar(8, 2) - 0.109375).abs() < 1e-12);
    assert_eq!((mcnemar(0, 0), mcnemar(3, 3)), (1.0, 1.0));
}

fn texts(key: &Key) -> Vec<Vec<&str>> {
    key.entities.iter().map(|own| own.iter().map(|span| span.of(&key.text)).collect()).collect()
}

/// Entities given as the starts of one-word mentions. Each pronoun links to the mention before it.
fn response(text: &str, entities: &[&[usize]]) -> Response {
    let mut response = Response::default();
    for (id, starts) in entities.iter().enumerate() {
        let spans: Vec<_> = starts
            .iter()
            .map(|&at| Span::new(at, at + text[at..].find([' ', '.']).unwrap()))
            .collect();
        let is_pronoun = |span: Span| plainly_text::listed("She her He it", span.of(text));
        response.entities.push(
            spans
                .iter()
                .map(|&span| Mention {
                    span,
                    head: span,
                    is_pronoun: is_pronoun(span),
                    is_linked: false,
                })
                .collect(),
        );
        response.pronouns.extend(spans.iter().enumerate().filter(|own| is_pronoun(*own.1)).map(
            |(place, &span)| Verdict {
                span,
                status: Status::Resolved,
                entity: Some(id),
                antecedent: place.checked_sub(1).map(|before| spans[before]),
                level: None,
                confidence: 1.0,
            },
        ));
    }
    response
}

#[test]
fn the_pronoun_measure_wants_the_nearest_noun_phrase_right() {
    let row = r#"{"text": "Zoë met Ann. She saw her. It rained.", "mentions": [[0,3,1],[13,16,1],[8,11,2],[21,24,2]], "expletive": [[26,28]]}"#;
    let key = &corpus::read(row).unwrap()[0];
    assert_eq!(texts(key), [["Zoë", "She"], ["Ann", "her"]]);
    let named = |entities| {
        judge(key, &response(&key.text, entities))
            .iter()
            .map(|own| own.names_rightly)
            .collect::<Vec<_>>()
    };
    assert_eq!(named(&[&[0, 14], &[9, 22]]), [Some(true), Some(true), None]);
    // A nearer noun phrase of another entity, and a chain of pronouns alone, are both wrong.
    assert_eq!(named(&[&[0, 9, 14], &[22]]), [Some(false), Some(false), None]);
    let tally = Tally::of(&judge(key, &response(&key.text, &[&[0, 14, 22]])));
    assert_eq!((tally.present, tally.found, tally.correct), (3, 2, 1));
}

#[test]
fn each_format_is_read_as_raw_text() {
    let conllu = "# newdoc\n1\tHer\t_\t_\t_\t_\t2\tdet\t_\tEntity=(e1-thing(e2-person)\n2\tdog\t_\t_\t_\t_\t0\troot\t_\tEntity=e1)|SpaceAfter=No\n\
        3\t,\t_\t_\t_\t_\t2\tpunct\t_\t_\n4\tit\t_\t_\t_\t_\t2\texpl\t_\tEntity=(e1)\n";
    let key = &corpus::read(conllu).unwrap()[0];
    assert_eq!(
        (texts(key), key.expletives.as_ref().unwrap().len()),
        (vec![vec!["Her dog", "it"], vec!["Her"]], 1)
    );

    let conll = "#begin document (a); part 0\na 0 0 Ann (1|(2)\na 0 1 's -\na 0 2 dog 1)\na 0 3 . -\n#end document\n";
    assert_eq!(texts(&corpus::read(conll).unwrap()[0]), [["Ann's dog"], ["Ann"]]);

    let winobias = "12 [The baker] rang the clerk because [she] was late.";
    assert_eq!(texts(&corpus::read(winobias).unwrap()[0]), [["The baker", "she"]]);

    let gap = "ID\tText\tPronoun\tx\n1\tZoë met Ann. She left.\tShe\t13\tZoë\t0\tTRUE\tAnn\t8\tFALSE\turl";
    let key = &corpus::read(gap).unwrap()[0];
    assert_eq!(
        answer(&key.question.unwrap(), &response(&key.text, &[&[0], &[9, 14]])),
        [false, true]
    );
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (source, line, problem) in [
        ("#begin document\na 0 0 Ann 1)\n", 2, "none is open"),
        ("#begin document\na 0 0 Ann (1\n#end document\n", 3, "never closes"),
        ("\n{\"text\": \"Ann\", \"mentions\": [[0, 9, 1]]}", 2, "no part of the text"),
        ("ID\tText\tPronoun\n1\tShe\tShe\t0\tShe\t0\tmaybe\tShe\t0\tTRUE", 2, "TRUE or FALSE"),
        ("{\"text\": \" Ann\", \"mentions\": [[0, 3, 1]]}", 1, "is no mention"),
        ("ID\tText\tPronoun\n1\t She\tShe\t0\tShe\t1\tTRUE\tShe\t1\tTRUE", 2, "not at offset 0"),
        ("Plain words.", 1, "this is not"),
    ] {
        let fault = corpus::read(source).unwrap_err();
        assert!(fault.line == line && fault.problem.contains(problem), "{fault:?}");
    }
}
