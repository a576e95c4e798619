//! Finds what two sequences have in common.

/// Past this many pairs of items, nothing is matched.
const MOST_PAIRS: usize = 16_000_000;

/// The pairs of indices, both rising, of the greatest total weight. A weight of 0 forbids a pair.
pub(crate) fn align(
    old: usize,
    new: usize,
    weight: impl Fn(usize, usize) -> u32,
) -> Vec<(usize, usize)> {
    if old.saturating_mul(new) > MOST_PAIRS {
        return Vec::new();
    }
    let cell = |from: usize, to: usize| from * (new + 1) + to;
    let mut best = vec![0_u32; (old + 1) * (new + 1)];
    for from in (0..old).rev() {
        for to in (0..new).rev() {
            let paired = best[cell(from + 1, to + 1)].saturating_add(weight(from, to));
            best[cell(from, to)] =
                paired.max(best[cell(from + 1, to)]).max(best[cell(from, to + 1)]);
        }
    }
    let (mut pairs, mut from, mut to) = (Vec::new(), 0, 0);
    while from < old && to < new {
        let (here, own) = (best[cell(from, to)], weight(from, to));
        if own > 0 && here == best[cell(from + 1, to + 1)].saturating_add(own) {
            pairs.push((from, to));
            (from, to) = (from + 1, to + 1);
        } else if here == best[cell(from + 1, to)] {
            from += 1;
        } else {
            to += 1;
        }
    }
    pairs
}
