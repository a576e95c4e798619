//! Words whose full stop belongs to them.

use plainly_text::listed;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Abbreviation {
    /// Something must follow, so it never ends a sentence: "Dr.", "e.g.".
    Leading,
    /// It may end a sentence, and the next word decides: "U.S.", "Ltd.", "J.".
    Open,
    /// Any capital after it starts a sentence: "etc.".
    Closing,
}

const TITLES: &str = "Adm Amb Atty Brig Capt Cmdr Col Cpl Det Dr Drs Fr Gen Gov Hon Insp Lt Maj \
    Messrs Mlle Mme Mr Mrs Ms Msgr Mt Mx Pres Prof Pvt Rep Reps Rev Rt Sen Sens Sgt Ste Supt";
const LEADING: &str = "approx ca cf e.g eg esp excl i.e ie incl v viz vs";
const CAPITALISED: &str = "Apr Assn Assoc Aug Ave Bldg Blvd Bros Calif Cir Co Conn Corp Ct Dec \
    Dept Dist Div Esq Exec Feb Fed Fla Fri Ft Govt Hwy Inc Inst Jan Jr Jul Jun Ln Ltd Mfg Natl \
    Nov Oct Ph.D Pty Pub Rd Sep Sept Sq Sr St Stat Supp Thurs Tues Univ";
const OPEN: &str = "al dept ed eds govt ibid inc ltd misc sp spp subsp";
const BEFORE_A_NUMBER: &str = "app apt art b c ch chap cl d eq eqs est ex ext fig figs fl mar no \
    nos op p para pp pt r ref refs reg s sch sched sec sect ss tab tel ver vol vols";
const UNITS: &str = "cm ft gal hr hrs in kg km lb lbs mg mi min mins ml mm mo oz pt qt sec sq \
    tbsp tsp yd yr yrs";

/// Classifies `stem`, which a full stop follows. `before` and `after` are the text around the two.
pub(crate) fn classify(stem: &str, before: &str, after: &str) -> Option<Abbreviation> {
    let lower = stem.to_lowercase();
    let next = after.trim_start().chars().next();
    let after_number = before.trim_end().ends_with(|last: char| last.is_ascii_digit());
    let continues = next.is_some_and(|next| next.is_lowercase() || ",;".contains(next));
    let is_title = stem.starts_with(char::is_uppercase)
        && TITLES.split_ascii_whitespace().any(|title| {
            title == stem || matches!(title, "Mr" | "Mrs" | "Dr") && title.to_uppercase() == stem
        });
    let before_number = next.is_some_and(|next| next.is_ascii_digit() || next == '§');
    let is_leading = listed(LEADING, &lower) && stem.chars().any(char::is_lowercase);
    if is_title || is_leading || before_number && !after_number && listed(BEFORE_A_NUMBER, &lower) {
        return Some(Abbreviation::Leading);
    }
    // "7 a.m. Monday" goes on; "2 mg q.d. Call" does not.
    let next_word =
        after.split_whitespace().next().unwrap_or_default().trim_end_matches([',', '.']);
    let gives_time = next_word.ends_with("day")
        || !next_word.contains(char::is_lowercase)
        || listed("Eastern Central Pacific", next_word)
        || listed(CAPITALISED, next_word);
    if lower == "etc" || is_dotted(stem) && stem == lower && !gives_time {
        return Some(Abbreviation::Closing);
    }
    let is_unit = continues && (after_number && listed(UNITS, stem) || listed("sq fl cu", stem));
    let is_listed = listed(CAPITALISED, stem) || listed(OPEN, stem);
    (is_unit || is_listed || is_dotted(stem) || is_initial(stem, before))
        .then_some(Abbreviation::Open)
}

/// "U.S", "a.m", "B.Sc".
fn is_dotted(stem: &str) -> bool {
    stem.contains('.')
        && stem.split('.').all(|part| part.len() <= 2 && part.chars().all(char::is_alphabetic))
}

/// A lone capital, unless it labels the word before it, as in "vitamin D".
fn is_initial(stem: &str, before: &str) -> bool {
    const LABELLED: &str = "annex appendix class complex exhibit factor figure grade group \
        hepatitis part phase plan schedule section stage table type vitamin war";
    if stem.chars().count() != 1 || !stem.starts_with(char::is_uppercase) {
        return false;
    }
    let previous = before.split_whitespace().next_back().unwrap_or_default();
    let glued = before.ends_with(|last: char| last.is_alphanumeric() || "-°/&".contains(last));
    let is_pronoun = stem == "I" && previous.starts_with(char::is_lowercase);
    !glued && !is_pronoun && !listed(LABELLED, &previous.to_lowercase())
}
