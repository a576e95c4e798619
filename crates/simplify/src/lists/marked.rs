//! Series whose writer marked each item: with "(a)" and "(b)", or with a colon and semicolons.

use std::ops::Range;

use plainly_text::Relation;

use super::{Series, end_before, is_link, items_from, outer, sharing};
use crate::draft::{Draft, Word};
use crate::reason::{Reason, refuse};

const LETTERS: &str = "a b c d e f g h i j k l m n o p q r s t u v w x y z";
const NUMBERS: &str = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25";
const NUMERALS: &str = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx";
/// After these, a label points at a provision somewhere else.
const PROVISIONS: &str = "section subsection paragraph subparagraph clause subclause item article \
    part schedule rule equation figure table";
const LABEL_LENGTH: usize = 3;

pub(super) fn find(draft: &Draft) -> Option<Series> {
    labelled(draft).or_else(|| after_colon(draft))
}

/// The "a" of an "(a)" that opens at this word, unless it is a cross-reference.
fn label(open: Word) -> Option<Word> {
    let name = open.next().filter(|name| open.is("(") && name.after(|close| close.is(")")))?;
    let refers = open.before(|last| {
        plainly_text::listed(PROVISIONS, last.lower.trim_end_matches('s'))
            || open.is_glued() && !last.is_separator()
    });
    let has_words = name.next()?.after(|word| !word.is_separator() && !is_link(word));
    (open.bracket_depth() == 0 && !refers && has_words).then_some(name)
}

fn labelled(draft: &Draft) -> Option<Series> {
    let labels: Vec<Word> = draft.words().filter_map(label).collect();
    let first = *labels.first()?;
    let mut styles = [LETTERS, NUMBERS, NUMERALS].into_iter();
    let names = styles.find(|names| names.split(' ').next() == Some(&first.lower))?;
    let is_alike = |own: &Word| own.is(names) && own.is_capitalised() == first.is_capitalised();
    let mut wanted = names.split(' ').peekable();
    let (own, strays): (Vec<Word>, Vec<Word>) = labels
        .into_iter()
        .filter(is_alike)
        .partition(|name| wanted.next_if(|next| name.is(next)).is_some());
    if own.len() < 2 {
        return None;
    }
    let starts: Vec<usize> = own.iter().map(|name| name.at - 1).collect();
    let items = items_from(draft, &starts, draft.len());
    let last = items[items.len() - 1].start + LABEL_LENGTH..draft.len();
    // Under "(a)", an "(i)" begins an inner series.
    let has_stray = strays.iter().any(|name| names != LETTERS || !name.is(NUMERALS));
    let is_parted = starts[1..].iter().all(|&start| end_before(draft, start) < start);
    let is_filled = items.iter().all(|item| draft.count(item.clone()) > 1);
    let verdict = refuse(has_stray || !is_parted || !is_filled, Reason::UnclearItems)
        .and_then(|()| check_last(draft, last));
    Some(Series { items, verdict })
}

fn after_colon(draft: &Draft) -> Option<Series> {
    let mut marks = outer(draft, 0..draft.len()).filter(|word| word.is(": ;"));
    let colon = marks.next().filter(|mark| mark.is(":"))?;
    let marks: Vec<Word> = marks.collect();
    if marks.len() < 2 || marks.iter().any(|mark| mark.is(":")) {
        return None;
    }
    let links = |mark: Word| draft.within(mark.at + 1..draft.len()).take_while(|&own| is_link(own));
    let marks = [colon].into_iter().chain(marks);
    let starts: Vec<usize> = marks.map(|mark| mark.at + 1 + links(mark).count()).collect();
    let items = items_from(draft, &starts, draft.len());
    let last = items[items.len() - 1].clone();
    // With no closing conjunction, the semicolons may only be parting sentences.
    let is_closed = draft.get(last.start - 1).is_some_and(is_link);
    let is_item = |item: &Range<usize>| {
        draft.count(item.clone()) > 0
            && draft.get(item.start).is_some_and(|word| !word.is("provided but however yet so"))
    };
    let is_clear = is_closed && starts[0] == colon.at + 1 && items.iter().all(is_item);
    let verdict = refuse(!is_clear, Reason::UnclearItems).and_then(|()| check_last(draft, last));
    Some(Series { items, verdict })
}

/// Nothing marks where the last item ends, so it must be one phrase that hangs on earlier words.
fn check_last(draft: &Draft, item: Range<usize>) -> Result<(), Reason> {
    let is_top = |word: &Word| word.is_word() && word.head.is_none_or(|head| head < item.start);
    let tops: Vec<Word> = outer(draft, item.clone()).filter(is_top).collect();
    let is_whole = matches!(tops[..], [top] if top.relation != Relation::Root);
    refuse(!is_whole || sharing::has_tail(draft, item), Reason::SharedEnding)
}
