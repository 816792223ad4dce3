// The bridge in a Web Worker, for the static site. Python starts from a snapshot of its memory if
// there is one, and otherwise from cold. It cannot be interrupted without headers that a plain file
// host does not send, so a search is stopped by replacing the worker.

import { hideProgress, showProgress, warn, withdraw } from "../messages.js";
import { capitalised } from "../wording.js";
import { Outage, discard, fetchAll, fileName, keep, pyodideShelf, siteShelf } from "./downloads.js";
import { runtime } from "./runtime.js";

const STARTING = "Starting the solver…";
const READER = "the screenshot reader";
const SNAPSHOT = "memory-snapshot";
// Waking takes a second or two on a slow phone, but a damaged snapshot might never wake.
const WAKING_MILLISECONDS = 20_000;
// A cancelled call gets this long to end by itself, which is cheaper than a new worker.
const GRACE_MILLISECONDS = 100;

const shelved = (file) => file && { ...file, shelf: pyodideShelf };
const solver = runtime && [...runtime.pyodide.map(shelved), runtime.library];
const numpy = shelved(runtime?.numpy);
const startListeners = [];
let snapshot = runtime && siteShelf.get(SNAPSHOT);
let starting = null; // A promise of Python, or null after a failure.
let hasStarted = false;
let numpyArrival = null;
let turn = Promise.resolve();

/** Calls `listener()` each time that Python has started. */
export function onStart(listener) {
  startListeners.push(listener);
  if (hasStarted) listener();
}

/** The bridge's reply. Calls take their turns, but one that is aborted fails at once. */
export function askPython(name, body, timeout, signal) {
  const needsNumpy = name === "screenshot";
  const inTurn = () =>
    (turn = turn.catch(() => {}).then(() => answer([name, body, timeout], needsNumpy, signal)));
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason));
    readyPython()
      .then(() => needsNumpy && fetchNumpy())
      .then(inTurn)
      .then(resolve, reject);
  });
}

/** Python, once it has started. After a failure, asking again is a new attempt. */
function readyPython() {
  if (starting) return starting;
  withdraw("solver");
  starting = start().finally(hideProgress);
  starting.then(
    () => {
      hasStarted = true;
      for (const listener of startListeners) listener();
    },
    ({ message }) => {
      starting = null;
      warn("solver", message, readyPython);
    },
  );
  return starting;
}

/** Puts on the device all that Python needs. If that fails, the error says what is missing. */
export async function keepPython() {
  await readyPython();
  await Promise.all(solver.map(keep));
  if (numpy && !(await pyodideShelf.has(numpy.address))) await fetchNumpy().then(() => keep(numpy));
}

async function answer(call, needsNumpy, signal) {
  const python = await readyPython();
  signal?.throwIfAborted();
  let timer;
  const stopSoon = () => (timer = setTimeout(() => python.stop(), GRACE_MILLISECONDS));
  try {
    if (needsNumpy) await python.run("addNumpy", numpy.blob).catch(dropNumpy);
    signal?.throwIfAborted();
    signal?.addEventListener("abort", stopSoon);
    return await python.run("answer", ...call).catch(async (cause) => {
      signal?.throwIfAborted();
      await forgetSnapshot();
      throw new Outage("the solver stopped unexpectedly, perhaps for lack of memory", { cause });
    });
  } finally {
    signal?.removeEventListener("abort", stopSoon);
    clearTimeout(timer);
    if (python.hasStopped) {
      starting = null;
      readyPython();
    }
  }
}

async function start() {
  showProgress(STARTING);
  await fetchAll(solver, "the solver", STARTING);
  showProgress(STARTING);
  const files = Object.fromEntries(solver.map((download) => [fileName(download), download.blob]));
  return ((await snapshot) && (await wake(files))) ?? startCold(files);
}

async function wake(files) {
  const python = new Python();
  const timer = setTimeout(() => python.stop(), WAKING_MILLISECONDS);
  const waking = python.run("wake", files, await snapshot);
  return waking.then(() => python, forgetSnapshot).finally(() => clearTimeout(timer));
}

async function startCold(files) {
  const python = new Python();
  snapshot = await python.run("start", files).catch(async (cause) => {
    await Promise.all(solver.map(discard));
    const message =
      "the solver could not start. Its download may have been cut short, or this browser may be " +
      "too old or short of memory";
    throw new Outage(message, { cause });
  });
  if (snapshot) siteShelf.put(SNAPSHOT, snapshot);
  return python;
}

/** Snapshots are no stable part of Pyodide, so one that fails in any way is dropped. */
async function forgetSnapshot() {
  snapshot = null;
  await siteShelf.delete(SNAPSHOT);
}

/** A picture and `keepPython` share one download of NumPy's wheel. */
async function fetchNumpy() {
  if (!numpy) throw new Error("this site was built without NumPy, so it cannot read screenshots");
  numpyArrival ??= fetchAll([numpy], READER, `Getting ${READER}…`).finally(hideProgress);
  await numpyArrival.finally(() => (numpyArrival = null));
  // A wheel is a zip file, which ends with a record of 22 bytes.
  if ((await numpy.blob?.slice(-22, -18).text()) !== "PK\x05\x06") await dropNumpy();
  await keep(numpy).catch(() => {}); // It can be used all the same.
}

async function dropNumpy(cause) {
  await discard(numpy);
  throw new Outage(`${READER} did not arrive whole`, {
    title: `${capitalised(READER)} is missing`,
    cause,
  });
}

/** The page's end of the Web Worker. It does one thing at a time. */
class Python {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #settle = null;
  #failure = null;

  constructor() {
    this.#worker.onmessage = ({ data }) =>
      "failure" in data ? this.stop(data.failure) : this.#settle.resolve(data.result);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.stop(event.message ?? "its script did not load");
    };
  }

  get hasStopped() {
    return this.#failure !== null;
  }

  /** The result of one of worker.js's `tasks`. After a failure, this Python is of no more use. */
  run(task, ...values) {
    if (this.#failure) return Promise.reject(this.#failure);
    return new Promise((resolve, reject) => {
      this.#settle = { resolve, reject };
      this.#worker.postMessage([task, ...values]);
    });
  }

  stop(reason = "it was stopped") {
    this.#worker.terminate();
    this.#failure ??= new Error(reason);
    this.#settle?.reject(this.#failure);
  }
}

if (runtime) {
  readyPython();
  window.addEventListener("online", readyPython);
}
