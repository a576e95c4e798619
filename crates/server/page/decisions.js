// What the reviewer decided about each sentence, and the text and figures that follow from it.

/** @typedef {import("./server.js").Sentence} Sentence */
/** @typedef {import("./server.js").Pronoun} Pronoun */
/** @typedef {import("./server.js").Counts} Counts */
/**
 * @typedef {object} Decision
 * @property {"accepted" | "rejected"} state
 * @property {string} proposal What was judged. If the rules now propose something else, it is open again.
 * @property {{text: string, counts: Counts, names: Record<number, string>}} [typed] The reviewer's own wording.
 */

/** @param {Sentence} sentence */
export function proposal(sentence) {
  return sentence.outputs.map((pieces) => pieces.map((piece) => piece.text).join("")).join(" ");
}

/** @param {Sentence} sentence @param {Map<string, Decision>} decisions */
export function current(sentence, decisions) {
  const decision = decisions.get(sentence.key);
  return decision && (decision.typed || decision.proposal === proposal(sentence)) ? decision : undefined;
}

/** The sentences to write otherwise than as proposed. @param {Sentence[]} sentences @param {Map<string, Decision>} decisions */
export function overrides(sentences, decisions) {
  /** @type {Record<string, string | null>} */
  const found = {};
  for (const sentence of sentences) {
    const decision = current(sentence, decisions);
    if (decision?.state !== "accepted") found[sentence.key] = null;
    else if (decision.typed) found[sentence.key] = decision.typed.text;
  }
  return found;
}

/** @param {Counts[]} counts */
function readability(counts) {
  const sum = (/** @type {keyof Counts} */ key) => counts.reduce((total, own) => total + own[key], 0);
  const length = sum("words") / Math.max(sum("sentences"), 1);
  const grade = 0.39 * length + (11.8 * sum("syllables")) / Math.max(sum("words"), 1) - 15.59;
  return { length, grade: Math.max(grade, 0) };
}

/** @param {Sentence[]} sentences @param {Map<string, Decision>} decisions */
export function figures(sentences, decisions) {
  const accepted = sentences.filter((own) => current(own, decisions)?.state === "accepted");
  const now = sentences.map((own) => {
    const decision = current(own, decisions);
    return decision?.state === "accepted" ? (decision.typed?.counts ?? own.after) : own.before;
  });
  return {
    before: readability(sentences.map((own) => own.before)),
    after: readability(now),
    accepted: accepted.length,
    changes: sentences.filter((own) => own.changed || current(own, decisions)?.typed).length,
  };
}

/** @param {string} name @param {string} pronoun @param {boolean} isFirst */
function inPlaceOf(name, pronoun, isFirst) {
  const phrase = name.replace(/^(an?|the) /i, "the ");
  const owns = /^(his|hers|its|their|theirs)$/i.test(pronoun) && name !== pronoun;
  const ending = owns ? (/^their/i.test(pronoun) && phrase.endsWith("s") ? "'" : "'s") : "";
  return (isFirst ? phrase.charAt(0).toUpperCase() + phrase.slice(1) : phrase) + ending;
}

/**
 * The proposal with other names for some pronouns.
 * @param {Sentence} sentence @param {Record<number, string>} names By where the pronoun starts.
 */
export function renamed(sentence, names) {
  const chosen = sentence.pronouns.filter((own) => own.at[0] in names);
  const outputs = sentence.outputs.map((pieces) => {
    let text = "";
    /** @type {Pronoun | undefined} */
    let replaced;
    for (const piece of pieces) {
      const [start, end] = piece.from ?? [0, 0];
      const pronoun = piece.kind === "referent" ? chosen.find((own) => own.at[0] === start) : undefined;
      if (pronoun) {
        // The old name's article, its other parts and its ending go with it.
        if (replaced !== pronoun) text = text.replace(/\b(the|this|these) $/i, "") + "\0";
        const mark = text.lastIndexOf("\0");
        text = text.slice(0, mark + 1);
        replaced = pronoun;
        continue;
      }
      let words = piece.text;
      if (replaced && piece.kind === "inserted") {
        text += words;
        continue;
      }
      if (piece.kind === "copied" || piece.kind === "repeated") {
        for (const own of chosen.filter(({ at }) => start <= at[0] && at[1] <= end).reverse()) {
          const [before, after] = [words.slice(0, own.at[0] - start), words.slice(own.at[1] - start)];
          words = before + inPlaceOf(names[own.at[0]], own.text, text + before === "") + after;
        }
      }
      if (replaced) text = settle(text, replaced, names);
      replaced = undefined;
      text += words;
    }
    return replaced ? settle(text, replaced, names) : text;
  });
  return outputs.join(" ");
}

/** Writes the new name at the mark. @param {string} text @param {Pronoun} pronoun @param {Record<number, string>} names */
function settle(text, pronoun, names) {
  const [before, after] = text.split("\0");
  const name = names[pronoun.at[0]];
  const ending = after.match(/^['’]s?/)?.[0] ?? "";
  // Only the old ending shows whether "her" was an owner.
  const owner = ending && /^her$/i.test(pronoun.text) && name !== pronoun.text ? "'s" : "";
  return before + inPlaceOf(name, pronoun.text, before === "") + owner + after.slice(ending.length);
}
