// Where the bridge runs. `pips site` replaces this file with the addresses of Pyodide and of the
// library; null means on the server.
export const runtime = null;
