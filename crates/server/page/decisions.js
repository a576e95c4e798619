// What the reviewer decided about each sentence, and the text and figures that follow from it.

/** @typedef {import("./server.js").Sentence} Sentence */
/** @typedef {import("./server.js").Counts} Counts */
/**
 * @typedef {object} Decision
 * @property {"accepted" | "rejected"} state
 * @property {string} proposal What was judged. If the rules now propose something else, it is open again.
 * @property {{text: string, counts: Counts, names: Record<number, string>}} [typed] The reviewer's own wording.
 */

/** @param {Sentence} sentence */
export function proposal(sentence) {
  return joined(sentence.outputs.map((pieces) => pieces.map((piece) => piece.text).join("")));
}

/** A list ends with its own blank line, and needs no space after it. @param {string[]} outputs */
function joined(outputs) {
  return outputs.map((text) => (/\s$/.test(text) ? text : `${text} `)).join("").trimEnd();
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

/** An entity's name, as it is said a second time. @param {string} name @param {boolean} isOwner */
function phrase(name, isOwner) {
  const ending = /\b[a-z]+[^su]s$/.test(name) ? "'" : "'s";
  return name.replace(/^(an?|the) /i, "the ") + (isOwner ? ending : "");
}

/**
 * The proposal with other names for some pronouns.
 * @param {Sentence} sentence @param {Record<number, string>} names By where the pronoun starts.
 */
export function renamed(sentence, names) {
  const chosen = sentence.pronouns.filter((own) => own.at[0] in names).reverse();
  const outputs = sentence.outputs.map((pieces) => {
    const texts = pieces.map((piece) => piece.text);
    for (const { text: pronoun, at: [start, end] } of chosen) {
      const holds = pieces.map(({ kind, from }) => kind !== "inflected" && from && from[0] <= start && end <= from[1]);
      const [first, last] = [holds.indexOf(true), holds.lastIndexOf(true)];
      const { kind, from } = pieces[first] ?? {};
      if (!from) continue;
      let [before, after, isOwner] = ["", "", /^(his|hers|its|theirs?)$/i.test(pronoun)];
      if (kind === "referent") {
        // The old name goes with its article, its other parts and its ending.
        texts.fill("", first, last + 1);
        if (pieces[first - 1]?.kind === "inserted") texts[first - 1] = texts[first - 1].replace(/\b(the|this|these) $/i, "");
        isOwner = pieces[last + 1]?.kind === "inserted" && /^['’]/.test(texts[last + 1]);
        if (isOwner) texts[last + 1] = texts[last + 1].replace(/^['’]s?/, "");
      } else {
        [before, after] = [texts[first].slice(0, start - from[0]), texts[first].slice(end - from[0])];
      }
      const name = names[start] === pronoun ? pronoun : phrase(names[start], isOwner);
      const isFirst = texts.slice(0, first).join("") + before === "";
      texts[first] = before + (isFirst ? name.charAt(0).toUpperCase() + name.slice(1) : name) + after;
    }
    return texts.join("");
  });
  return joined(outputs);
}
