// Keeps the review in this browser, so that a reload loses nothing. The server keeps none of it.
// Users' saved reviews must open in every later release: add fields, and never change one.

/** @typedef {import("./server.js").Job} Job */
/** @typedef {import("./decisions.js").Decision} Decision */

/** @type {Promise<IDBDatabase>} */
const database = new Promise((resolve, reject) => {
  const request = indexedDB.open("plainly", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("review");
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(new Error("This browser will not keep your decisions, so do not reload."));
});

/** @param {(store: IDBObjectStore) => IDBRequest} act @returns {Promise<any>} */
async function use(act) {
  const transaction = (await database).transaction("review", "readwrite");
  const request = act(transaction.objectStore("review"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(new Error("This browser could not save your decisions, so do not reload."));
    transaction.commit();
  });
}

/** @param {Job} job */
export const saveJob = (job) => use((store) => store.put(job, "job"));

/** @param {Map<string, Decision>} decisions */
export const saveDecisions = (decisions) => use((store) => store.put(decisions, "decisions"));

export const clear = () => use((store) => store.clear());

/** @returns {Promise<{job: Job | undefined, decisions: Map<string, Decision>}>} */
export async function load() {
  const [job, decisions] = await Promise.all(["job", "decisions"].map((key) => use((store) => store.get(key))));
  return { job, decisions: decisions ?? new Map() };
}
