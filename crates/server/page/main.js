// Joins the page's controls to the server, the reviewer's decisions and the browser's store.

import { current, figures, overrides, proposal, renamed } from "./decisions.js";
import { drawRow } from "./rows.js";
import * as server from "./server.js";
import * as store from "./store.js";

/** @typedef {import("./decisions.js").Decision} Decision */

const USUAL_RULES = ["clauses", "predicates", "relatives", "appositives", "participles", "adverbials", "parentheses"];
/** @type {Record<string, string>} */
const KEYS = { a: "Accept", r: "Reject", e: "Edit" };

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));
const ruleBoxes = [...byId("rules").querySelectorAll("input")];

/** @type {server.Job | undefined} */
let job;
/** @type {server.Sentence[]} */
let sentences = [];
/** @type {Map<string, Decision>} */
let decisions = new Map();
let latestRequest = 0;

/** @param {Promise<unknown>} work */
function report(work) {
  byId("error").textContent = "";
  work.catch((/** @type {Error} */ error) => {
    byId("status").textContent = "";
    byId("error").textContent = error.message;
    byId("error").scrollIntoView({ block: "nearest" });
  });
}

function showFigures() {
  const { before, after, accepted, changes } = figures(sentences, decisions);
  byId("length").textContent = `${before.length.toFixed(1)} → ${after.length.toFixed(1)}`;
  byId("grade").textContent = `${before.grade.toFixed(1)} → ${after.grade.toFixed(1)}`;
  byId("progress").textContent = `${accepted} of ${changes}`;
}

/** @param {server.Sentence} sentence @returns {HTMLElement} */
function row(sentence) {
  const decision = current(sentence, decisions);
  /** @param {Decision["state"]} state @param {Decision["typed"]} typed */
  const record = async (state, typed) => {
    const control = element.contains(document.activeElement) ? document.activeElement?.getAttribute("data-control") : null;
    decisions.set(sentence.key, { state, proposal: proposal(sentence), typed });
    const next = row(sentence);
    element.replaceWith(next);
    /** @type {HTMLElement} */ (next.querySelector(`[data-control="${control}"]`) ?? next).focus();
    showFigures();
    await store.saveDecisions(decisions);
    byId("status").textContent = `Change ${state}.`;
  };
  /** @param {string} text @param {Record<number, string>} names */
  const type = async (text, names) => record("accepted", { text, names, counts: await server.measure(text) });
  const element = drawRow(sentence, decision, {
    decide: (state) => report(record(state, decision?.typed)),
    retype: (text) => report(type(text, {})),
    rename: (at, name) => {
      const names = { ...decision?.typed?.names, [at]: name };
      report(type(renamed(sentence, names), names));
    },
  });
  return element;
}

function show() {
  byId("start").hidden = job !== undefined;
  byId("review").hidden = job === undefined;
  byId("name").textContent = job?.name ?? "";
  for (const box of ruleBoxes) box.checked = job?.options.rules.includes(box.value) ?? false;
  field("pronouns").checked = job?.names_pronouns ?? false;
  const rows = document.createDocumentFragment();
  for (const sentence of sentences) rows.append(row(sentence));
  byId("rows").replaceChildren(rows);
  showFigures();
}

/** Shows a job, unless another is asked for meanwhile. @param {server.Job} wanted @param {Map<string, Decision>} kept */
async function run(wanted, kept) {
  const request = ++latestRequest;
  byId("status").textContent = "Reading…";
  const answer = await server.review(wanted);
  if (request !== latestRequest) return;
  [job, sentences, decisions] = [wanted, answer.sentences, kept];
  show();
  await Promise.all([store.saveJob(wanted), store.saveDecisions(kept)]);
  const count = sentences.filter((own) => own.changed).length;
  byId("status").textContent = [`Changes to review: ${count}.`, ...answer.notes].join(" ");
}

const mayDiscard = () => decisions.size === 0 || confirm("Discard your decisions about this text?");

/** @param {File | undefined} file */
async function open(file) {
  if (!file || !mayDiscard()) return;
  const content = await server.base64(file);
  await run({ name: file.name, content, names_pronouns: true, options: { rules: USUAL_RULES } }, new Map());
  byId("name").focus();
}

async function download() {
  if (!job) return;
  const name = job.name.replace(/\.(pdf|conllu)$/i, ".txt").replace(/(\.[^.]*)?$/, "-plainly$1");
  byId("status").textContent = "Writing…";
  const { file, refused } = await server.download(job, overrides(sentences, decisions));
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  const { accepted } = figures(sentences, decisions);
  const left = refused ? ` Left out, as they would damage the formatting: ${refused}.` : "";
  byId("status").textContent = `Downloaded ${name}. Changes in it: ${accepted - refused}.${left}`;
}

byId("start").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = field("text").value;
  report(text.trim() ? open(new File([text], "text.txt")) : Promise.reject(new Error("Paste some text first.")));
});
byId("file").addEventListener("change", () => report(open(field("file").files?.[0]).finally(() => (field("file").value = ""))));
document.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
document.addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  report(open(file));
});
for (const box of [...ruleBoxes, field("pronouns")]) {
  box.addEventListener("change", () => {
    const rules = ruleBoxes.filter((own) => own.checked).map((own) => own.value);
    if (job) report(run({ ...job, names_pronouns: field("pronouns").checked, options: { rules } }, decisions));
  });
}
byId("accept-rest").addEventListener("click", () => {
  for (const sentence of sentences.filter((own) => own.changed && !current(own, decisions))) {
    decisions.set(sentence.key, { state: "accepted", proposal: proposal(sentence) });
  }
  show();
  report(store.saveDecisions(decisions).then(() => (byId("status").textContent = "The rest are accepted.")));
});
byId("download").addEventListener("click", () => report(download()));
byId("close").addEventListener("click", () => {
  if (!mayDiscard()) return;
  [job, sentences, decisions] = [undefined, [], new Map()];
  latestRequest++;
  show();
  byId("status").textContent = "";
  byId("text").focus();
  report(store.clear());
});
// Single keys act only while a change has the focus, so they never clash with a screen reader's.
byId("rows").addEventListener("keydown", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  const own = target.closest(".row");
  if (!own || target.matches("textarea, select") || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  if (key === "j" || key === "k") {
    const cards = /** @type {HTMLElement[]} */ ([...byId("rows").querySelectorAll(".card")]);
    cards[cards.findIndex((card) => card === own) + (key === "j" ? 1 : -1)]?.focus();
  } else if (key in KEYS) {
    event.preventDefault();
    /** @type {HTMLElement | null} */ (own.querySelector(`[data-control=${KEYS[key]}]`))?.click();
  }
});

report(store.load().then((saved) => saved.job && run(saved.job, saved.decisions)));
