// Draws one sentence. A document's text only ever goes into text nodes.

import { proposal } from "./decisions.js";

/** @typedef {import("./server.js").Sentence} Sentence */
/** @typedef {import("./decisions.js").Decision} Decision */
/**
 * @typedef {object} Actions
 * @property {(state: Decision["state"]) => void} decide
 * @property {(text: string) => void} retype
 * @property {(at: number, name: string) => void} rename
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string>} attributes @param {(Node | string)[]} children
 */
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {string} name @param {() => void} act @param {boolean} [isPressed] */
function button(name, act, isPressed) {
  const own = make("button", { type: "button", "data-control": name }, name);
  if (isPressed !== undefined) own.setAttribute("aria-pressed", String(isPressed));
  own.addEventListener("click", act);
  return own;
}

/** A span for each word of a copy, so that pointing at one shows that word. @param {import("./server.js").Piece} piece */
function drawPiece({ kind, text, from }) {
  if (!from) return text.split(/(\S(?:.*\S)?)/).map((run, index) => (index % 2 ? make("ins", {}, run) : run));
  const traced = (/** @type {string} */ words, /** @type {number} */ start, /** @type {number} */ end) =>
    make("span", { class: kind, "data-start": String(start), "data-end": String(end) }, words);
  if (kind !== "copied" && kind !== "repeated") return [traced(text, ...from)];
  return [...text.matchAll(/\S+|\s+/g)].map(({ 0: run, index }) =>
    run.trim() ? traced(run, from[0] + index, from[0] + index + run.length) : run,
  );
}

/** The new sentences, with each list as a list. @param {HTMLElement} rewrite @param {Sentence} sentence */
function drawOutputs(rewrite, sentence) {
  for (const [index, pieces] of sentence.outputs.entries()) {
    const list = make("ul", {});
    let line = rewrite;
    if (index) rewrite.append(" ");
    for (const piece of pieces) {
      const texts = piece.kind === "inserted" ? piece.text.split(/[\r\n]\s*- /) : [piece.text];
      for (const [count, text] of texts.entries()) {
        if (count) line = list.appendChild(make("li", {}));
        line.append(...drawPiece({ ...piece, text }));
      }
    }
    if (list.hasChildNodes()) rewrite.append(list);
  }
}

/** @param {Sentence} sentence @param {Decision | undefined} decision @param {Actions} actions */
function drawNotes(sentence, decision, actions) {
  const notes = make("div", { class: "notes" });
  if (sentence.rules.length) notes.append(make("p", {}, `Split at: ${sentence.rules.join(", ")}`));
  const replaced = sentence.outputs.flat().filter((piece) => piece.kind === "referent");
  for (const pronoun of sentence.pronouns) {
    const [at] = pronoun.at;
    const names = [...new Set([pronoun.text, ...pronoun.choices])];
    const choice = make("select", { "data-control": `pronoun ${at}` }, ...names.map((own) => make("option", {}, own)));
    const proposed = replaced.some((piece) => piece.from?.[0] === at) ? pronoun.referent : null;
    choice.value = decision?.typed?.names[at] ?? proposed ?? pronoun.text;
    choice.addEventListener("change", () => actions.rename(at, choice.value));
    const verdict = pronoun.referent ? `is ${pronoun.referent} (${Math.floor(100 * pronoun.confidence)}% sure)` : "is unclear";
    notes.append(make("label", {}, `“${pronoun.text}” ${verdict}. Write: `, choice));
  }
  if (sentence.reasons.length) {
    const reasons = make("ul", {}, ...sentence.reasons.map((own) => make("li", {}, own)));
    notes.append(make("details", {}, make("summary", {}, "Why was this long sentence not split?"), reasons));
  }
  return notes;
}

/** @param {HTMLElement} rewrite @param {HTMLElement} controls @param {string} text @param {Actions} actions */
function edit(rewrite, controls, text, actions) {
  const editor = make("textarea", { rows: "4", "aria-label": "Your wording" }, text);
  const buttons = make("div", { class: "actions" });
  const cancel = () => {
    editor.replaceWith(rewrite);
    buttons.replaceWith(controls);
    controls.closest("li")?.focus();
  };
  const save = () => (editor.value.trim() ? actions.retype(editor.value.trim()) : cancel());
  buttons.append(button("Save", save), button("Cancel", cancel));
  editor.addEventListener("keydown", (event) => {
    if (event.key === "Escape") cancel();
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      save();
    }
  });
  rewrite.replaceWith(editor);
  controls.replaceWith(buttons);
  editor.focus();
}

/** @param {Sentence} sentence @param {Decision | undefined} decision @param {Actions} actions */
export function drawRow(sentence, decision, actions) {
  const { source } = sentence;
  const words = make("span", {}, source);
  const original = make("p", { class: "original" }, make("span", { class: "unseen" }, "Original: "), words);
  const isChange = sentence.changed || decision?.typed !== undefined;
  if (!isChange && !sentence.reasons.length && !sentence.pronouns.length) {
    const same = make("p", { class: "rewrite", "aria-hidden": "true" }, source);
    return make("li", { class: "row unchanged" }, make("p", { class: "original" }, source), same);
  }
  const hasTypedList = /\n\s*- /.test(decision?.typed?.text ?? "");
  const rewrite = make("div", { class: hasTypedList ? "rewrite typed" : "rewrite" }, make("span", { class: "unseen" }, "Rewrite: "));
  if (decision?.typed) rewrite.append(decision.typed.text);
  else drawOutputs(rewrite, sentence);
  rewrite.addEventListener("pointerover", ({ target }) => {
    const { start, end } = target instanceof HTMLElement ? target.dataset : {};
    if (!start || !end) return words.replaceChildren(source);
    words.replaceChildren(source.slice(0, +start), make("mark", {}, source.slice(+start, +end)), source.slice(+end));
  });
  rewrite.addEventListener("pointerleave", () => words.replaceChildren(source));

  const controls = make("div", { class: "actions" });
  if (isChange) {
    controls.append(
      button("Accept", () => actions.decide("accepted"), decision?.state === "accepted"),
      button("Reject", () => actions.decide("rejected"), decision?.state === "rejected"),
    );
  }
  controls.append(button("Edit", () => edit(rewrite, controls, decision?.typed?.text ?? proposal(sentence), actions)));
  const attributes = { class: `row card${isChange ? " change" : " unchanged"}`, tabindex: "-1", "data-state": decision?.state ?? "open" };
  return make("li", attributes, original, rewrite, drawNotes(sentence, decision, actions), controls);
}
