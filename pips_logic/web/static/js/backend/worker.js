// The Web Worker. The first message says where Pyodide and the library are, and the others are
// calls. Each is answered: with nothing once ready, with a `reply`, or with a `failure`.

let answer = null;

self.onmessage = async ({ data }) => {
  try {
    if (answer) {
      const reply = answer(...data);
      postMessage({ reply: { status: reply.status, body: reply.body } });
      reply.destroy();
    } else {
      answer = await loadBridge(data);
      postMessage({});
    }
  } catch (error) {
    postMessage({ failure: String(error.message).trim().split("\n").at(-1) });
  }
};

async function loadBridge({ pyodide, library }) {
  // There are no facts of the user's own here, and no platformdirs to look for them with.
  const options = { indexURL: pyodide, env: { PIPS_HOME: "/nowhere" } };
  const [python, archive] = await Promise.all([
    import(`${pyodide}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide(options)),
    download(library),
  ]);
  python.unpackArchive(archive, "zip");
  return python.pyimport("pips_logic.web.bridge").answer;
}

async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} did not load`);
  return response.arrayBuffer();
}
