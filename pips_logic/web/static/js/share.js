// A link that carries a puzzle in its fragment, which browsers never send to a server.

import { isServed } from "./backend/bridge.js";
import { byId } from "./dom.js";
import { notify } from "./notice.js";

const [link, note] = [byId("link"), byId("link-note")];

export function share(fields) {
  if (!fields) return notify("There is no board to share yet.");
  link.value = new URL(`#${new URLSearchParams(fields)}`, location.href);
  note.textContent = "The link holds the puzzle itself, without your moves.";
  if (isServed) note.append(" It opens wherever this server can be reached.");
  byId("sharing").showModal();
  link.select();
}

byId("copy").onclick = async () => {
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    note.textContent = "Copied.";
  } catch {
    note.textContent = "This browser does not let the page copy. The link is selected for you.";
  }
};
