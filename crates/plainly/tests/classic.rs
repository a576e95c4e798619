//! The classic engines, text in and text out. Orcl's cases test OB1's rules apart from its tagger.

use plainly::{Engine, Options, Pipeline, Rule, Tagged};

fn pipeline(heading: &str) -> Pipeline {
    let engine = heading.split(' ').next().unwrap().parse().unwrap();
    Pipeline::new(Options::default().engine(engine).guard(heading.ends_with("guard"))).unwrap()
}

#[test]
fn each_engine_rewrites_as_published() {
    let mut faults = Vec::new();
    for section in include_str!("classic.txt").split("\n[").skip(1) {
        let (heading, cases) = section.split_once("]\n").unwrap();
        let pipeline = pipeline(heading);
        let lines: Vec<&str> =
            cases.lines().filter(|own| !own.is_empty() && !own.starts_with('#')).collect();
        for case in lines.chunks(2) {
            let tagged: Tagged = case[0].parse().unwrap();
            let result = pipeline.simplify_tagged(&tagged);
            let reasons: Vec<_> = result
                .sentences
                .iter()
                .flat_map(|own| &own.declined)
                .map(|own| &own.reason)
                .collect();
            let holds = match case[1].split_at(3) {
                ("=> ", output) => result.text == output,
                (_, reason) => {
                    result.text == tagged.text() && reasons.iter().any(|own| own.contains(reason))
                }
            };
            if !holds {
                faults.push(format!(
                    "[{heading}] {}\n{}\ngot {} {reasons:?}",
                    case[0], case[1], result.text
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn rules_choose_the_type() {
    let source = "Mira, who runs the mill, is away, and the shop is shut.";
    for engine in [Engine::Ob1, Engine::Stars] {
        let only = |rule| Pipeline::new(Options::default().rules([rule]).engine(engine));
        let text = |rule| only(rule).unwrap().simplify(source).text;
        assert_eq!(text(Rule::Clauses), "Mira, who runs the mill, is away. The shop is shut.");
        assert_eq!(
            text(Rule::Relatives),
            "Mira is away, and the shop is shut. Mira runs the mill."
        );
        assert!(only(Rule::Passives).unwrap_err().to_string().contains("no rule \"passives\""));
    }
}

#[test]
fn a_signs_marginals_are_probabilities() {
    let tagged =
        pipeline("ob1").signs("Zoë paid 1,200 euros, but the baker, who opens early, left.");
    let found: Vec<_> =
        tagged.signs().iter().map(|own| (&tagged.text()[own.span.clone()], own.tag)).collect();
    assert_eq!(found, [(", but", "CEV"), (", who", "SSEV"), (",", "ESEV")]);
    for sign in tagged.signs() {
        assert_eq!(sign.marginals[0], (sign.tag, sign.confidence));
        assert!((0.85..1.001).contains(&sign.marginals.iter().map(|own| own.1).sum::<f32>()));
    }
}

/// Words are `form/UPOS/head/relation`, and perhaps `/features`.
fn conllu(words: &str) -> String {
    let row = |(id, word): (usize, &str)| {
        let own: Vec<&str> = word.split('/').chain(["_"]).collect();
        format!("{id}\t{}\t_\t{}\t_\t{}\t{}\t{}\t_\t_\n", own[0], own[1], own[4], own[2], own[3])
    };
    (1..).zip(words.split_whitespace()).map(row).collect()
}

fn tags(tagged: &Tagged) -> String {
    tagged.signs().iter().map(|sign| sign.tag).collect::<Vec<_>>().join(" ")
}

#[test]
fn both_kinds_of_tree_give_the_tags_of_the_guidelines() {
    let cases = [
        (
            "ESMP CEV",
            "(S (PP (IN After) (NP (NN tea))) (, ,) (S (NP-SBJ (PRP we)) (VP (VBD left))) (CC and)
                (S (NP-SBJ (PRP it)) (VP (VBD rained))))",
            "After/ADP/2/case tea/NOUN/5/obl ,/PUNCT/2/punct we/PRON/5/nsubj left/VERB/0/root
                and/CCONJ/8/cc it/PRON/8/nsubj rained/VERB/5/conj",
        ),
        (
            "SSEV ESEV CLN",
            "(S (NP-SBJ (NP (NNP Ana)) (, ,) (SBAR (WHNP (WP who)) (S (VP (VBZ bakes)))) (, ,))
                (VP (VBZ sells) (NP (NN rye) (CC or) (NN wheat))))",
            "Ana/PROPN/6/nsubj ,/PUNCT/4/punct who/PRON/4/nsubj bakes/VERB/1/acl:relcl/VerbForm=Fin
                ,/PUNCT/4/punct sells/VERB/0/root rye/NOUN/6/obj or/CCONJ/9/cc wheat/NOUN/7/conj",
        ),
        (
            "SSMN ESMN SPECIAL CMV1",
            "(S (NP-SBJ (NP (NNP Omar)) (, ,) (NP (PRP$ our) (NN cook)) (, ,))
                (VP (VP (VBD ate) (NP (DT that))) (CC and) (VP (VBD went) (ADVP (RB home)))))",
            "Omar/PROPN/6/nsubj ,/PUNCT/4/punct our/PRON/4/nmod:poss cook/NOUN/1/appos ,/PUNCT/4/punct
                ate/VERB/0/root that/PRON/6/obj and/CCONJ/9/cc went/VERB/6/conj home/ADV/9/advmod",
        ),
        (
            "ESCM",
            "(S (S-TPC (NP-SBJ (PRP It)) (VP (VBZ works))) (, ,) (NP-SBJ (NNP Ana)) (VP (VBD said)))",
            "It/PRON/2/nsubj works/VERB/5/ccomp ,/PUNCT/2/punct Ana/PROPN/5/nsubj said/VERB/0/root",
        ),
        (
            "STQ",
            "(S (S (NP-SBJ (PRP You)) (VP (VBD paid))) (, ,) (SQ (VBD did) (NP-SBJ (PRP you))) (. ?))",
            "You/PRON/2/nsubj paid/VERB/0/root ,/PUNCT/4/punct did/AUX/2/parataxis you/PRON/4/nsubj
                ?/PUNCT/2/punct",
        ),
        (
            "COMBINATORY",
            "(PP (IN between) (NP (NNP May) (CC and) (NNP June)))",
            "between/ADP/2/case May/PROPN/0/root and/CCONJ/4/cc June/PROPN/2/conj",
        ),
    ];
    for (expected, brackets, words) in cases {
        assert_eq!(tags(&Tagged::from_penn(brackets).unwrap()), expected, "{brackets}");
        assert_eq!(tags(&Tagged::from_conllu(&conllu(words)).unwrap()), expected, "{words}");
    }
}

#[test]
fn a_tree_with_a_cycle_or_a_stray_mark_is_still_read() {
    let cycle = conllu("it/PRON/3/conj ,/PUNCT/2/punct fell/VERB/1/conj and/CCONJ/4/cc");
    assert_eq!(Tagged::from_conllu(&cycle).unwrap().signs().len(), 2);
    assert_eq!(
        tags(&Tagged::from_penn("(S (, ,) (VP (CC and)) (, ;))").unwrap()),
        "SPECIAL SPECIAL"
    );
}

#[test]
fn a_bad_tag_names_its_line() {
    let fault = |source: &str| {
        source.parse::<Tagged>().map(drop).map_err(|own| (own.line, own.to_string())).unwrap_err()
    };
    assert!(matches!(fault("Yes.\nA and{CEX} B"), (2, problem) if problem.contains("\"CEX\"")));
    assert!(
        matches!(fault("Yes.\n\nA,{CEV} and B"), (3, problem) if problem.contains("no sign ends"))
    );
    assert!(matches!(fault("A and{CEV B"), (1, problem) if problem.contains("lacks")));
    let json =
        "{\"text\":\"a\",\"signs\":[]}\n{\"text\":\"a\",\"signs\":[{\"end\":9,\"tag\":\"CEV\"}]}";
    assert!(matches!(fault(json), (2, problem) if problem.contains("within the text")));
    assert_eq!(tags(&"A and{CCV} B".parse().unwrap()), "CEV");
}
