// The Web Worker. A message names one of `tasks` and gives its arguments, and is answered with the
// `result` or a `failure`. The page hands over every file, so nothing here uses the network.

const LIBRARY = "pips_logic.zip";
const SMALLEST_HINT = JSON.stringify({ text: "**\ndominoes: 1-2", level: 1 });

let python = null;
let hasNumpy = false;

const tasks = {
  /** Starts from cold, and gives a snapshot, or null if none can be made. */
  async start(files) {
    await load(files, { _makeSnapshot: true });
    python.unpackArchive(await files[LIBRARY].arrayBuffer(), "zip");
    tryHint();
    try {
      return takeSnapshot();
    } catch {
      return null;
    }
  },

  async wake(files, snapshot) {
    const { library, memory } = opened(new Uint8Array(await snapshot.arrayBuffer()));
    await load(files, { _loadSnapshot: memory });
    for (const [path, content] of library) {
      python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      python.FS.writeFile(path, content);
    }
    tryHint();
  },

  async addNumpy(wheel) {
    if (hasNumpy) return;
    python.unpackArchive(await wheel.arrayBuffer(), "wheel");
    python.runPython("import importlib; importlib.invalidate_caches(); import numpy");
    hasNumpy = true;
  },

  answer(name, body, timeout) {
    const bridge = python.pyimport("pips_logic.web.bridge");
    const reply = bridge.answer(name, body, timeout);
    const result = { status: reply.status, reply: JSON.parse(reply.body) };
    for (const proxy of [reply, bridge]) proxy.destroy();
    return result;
  },
};

self.onmessage = async ({ data: [task, ...values] }) => {
  try {
    postMessage({ result: await tasks[task](...values) });
  } catch (error) {
    fail(error);
  }
};

function fail(error) {
  postMessage({ failure: String(error?.message ?? error) });
}

async function load(files, options) {
  const typed = (name, type) => new Blob([files[name]], { type });
  const module = (name) => import(URL.createObjectURL(typed(name, "text/javascript")));
  self.fetch = async (address) => {
    const name = String(address).split("/").at(-1);
    return new Response(typed(name, name.endsWith(".wasm") ? "application/wasm" : ""));
  };
  // Given a damaged binary, Pyodide only logs the fault, and then waits for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...values) =>
    new Promise((resolve) => instantiate(...values).then(resolve, fail));

  const [loader, core] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(module));
  python = await loader.loadPyodide({
    indexURL: "/",
    createPyodideModule: core.default,
    // There are no facts of the user's own here, and no platformdirs to look for them with.
    env: { PIPS_HOME: "/nowhere" },
    ...options,
  });
}

/** This imports what a hint needs, and shows that a woken Python is sound. */
function tryHint() {
  if (tasks.answer("hint", SMALLEST_HINT, 60).status !== 200) throw new Error("no first hint");
}

/**
 * A line of JSON with the path and size of each of the library's files, then those files, and then
 * the memory. The memory holds no files, and unzipping them again would be a third of waking.
 */
function takeSnapshot() {
  const library = filesUnder(python.FS.cwd()).map((path) => [path, python.FS.readFile(path)]);
  const index = JSON.stringify(library.map(([path, content]) => [path, content.length]));
  const contents = library.map(([, content]) => content);
  return new Blob([`${index}\n`, ...contents, python.makeMemorySnapshot()]);
}

function opened(snapshot) {
  let at = snapshot.indexOf("\n".charCodeAt(0)) + 1;
  const index = JSON.parse(new TextDecoder().decode(snapshot.subarray(0, at)));
  const library = index.map(([path, size]) => [path, snapshot.subarray(at, (at += size))]);
  return { library, memory: snapshot.slice(at) };
}

function filesUnder(path) {
  const { FS } = python;
  if (!FS.isDir(FS.stat(path).mode)) return [path];
  const names = FS.readdir(path).filter((name) => name !== "." && name !== "..");
  return names.flatMap((name) => filesUnder(`${path}/${name}`));
}
