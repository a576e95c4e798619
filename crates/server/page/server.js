// Requests to the program that serves this page.

/** @typedef {{sentences: number, words: number, syllables: number}} Counts */
/** @typedef {{kind: string, text: string, from: [number, number] | null}} Piece */
/**
 * @typedef {object} Pronoun
 * @property {string} text
 * @property {[number, number]} at
 * @property {string | null} referent
 * @property {number} confidence
 * @property {string[]} choices
 */
/**
 * @typedef {object} Sentence
 * @property {string} key
 * @property {string} source
 * @property {boolean} changed
 * @property {Piece[][]} outputs
 * @property {string[]} rules
 * @property {string[]} reasons Why it was left alone, if it is long.
 * @property {Pronoun[]} pronouns
 * @property {Counts} before
 * @property {Counts} after
 */
/** @typedef {{name: string, content: string, names_pronouns: boolean, options: {rules: string[]}}} Job */

/** @param {string} route @param {unknown} body @returns {Promise<any>} */
async function ask(route, body) {
  const response = await fetch(`page/${route}`, { method: "POST", body: JSON.stringify(body) }).catch(() => {
    throw new Error("plainly did not answer. Is `plainly serve` still running? Is the file very large?");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(`That did not work: ${answer.error}.`);
  return answer;
}

/** @param {Job} job @returns {Promise<{sentences: Sentence[], notes: string[]}>} */
export const review = (job) => ask("review", job);

/** @param {string} text @returns {Promise<Counts>} */
export const measure = (text) => ask("measure", text);

/** @param {Job} job @param {Record<string, string | null>} overrides */
export async function download(job, overrides) {
  /** @type {{content: string, refused: number}} */
  const { content, refused } = await ask("download", { ...job, overrides });
  return { file: new Blob([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))]), refused };
}

/** @param {Blob} file @returns {Promise<string>} */
export async function base64(file) {
  return btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
}
