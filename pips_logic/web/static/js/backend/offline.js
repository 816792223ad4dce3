// The static site as an app: kept for use offline, told of newer versions, and shared to.

import { byId } from "../dom.js";
import { notify, warn, withdraw } from "../messages.js";
import { recall, remember } from "../store.js";
import { sentence } from "../wording.js";
import { sharedShelf, siteAddress } from "./downloads.js";
import { keepPython, onStart } from "./python.js";
import { runtime } from "./runtime.js";

const SHARE_TARGET = "shared-picture";
const READY = "Ready for use offline.";

// Browsers have none on an address that is neither https nor the device's own.
const workers = runtime && navigator.serviceWorker;
const status = byId("offline");

/**
 * Keeps all that the site needs on the device, and says whether that worked. A failure is not told
 * twice, unless this try `isAsked` for.
 */
async function keepOffline(isAsked = false) {
  const results = await Promise.allSettled([keepPage(), keepPython()]);
  const failure = results.find(({ reason }) => reason)?.reason;
  const text = failure ? sentence(`not ready for use offline: ${failure.message}`) : READY;
  const isNews = isAsked || text !== status.textContent;
  status.textContent = text;
  if (!failure) withdraw("offline");
  else if (isNews) warn("offline", text, () => keepOffline(true));
  if (!failure && !recall("was-ready")) notify(READY);
  remember("was-ready", !failure);
}

/** Has the service worker keep the page's own files or, if it has, look for newer ones. */
function keepPage() {
  return new Promise((resolve, reject) => {
    const missing = (name) => reject(new Error(`${name} could not be kept`));
    workers.onmessage = ({ data }) => missing(data);
    workers.ready.then((registration) => {
      resolve();
      registration.update().catch(() => {});
    });
    workers
      .register(siteAddress("service-worker.js"))
      .catch(() => workers.controller || missing("service-worker.js"));
  });
}

/** The File that the system has opened the app to share with it, or null. It is given once. */
export async function sharedPicture() {
  const picture = workers && (await sharedShelf.get(SHARE_TARGET));
  if (!picture) return null;
  // The bytes are copied, so that they outlast their place in storage.
  const file = new File([await picture.arrayBuffer()], "screenshot", { type: picture.type });
  await sharedShelf.delete(SHARE_TARGET);
  return file;
}

if (runtime)
  status.textContent = workers ? "Not yet ready for use offline." : "Offline use needs https.";
if (workers) {
  let wasKept = Boolean(workers.controller);
  workers.oncontrollerchange = () => {
    const reload = () => location.reload();
    if (wasKept) warn("newer", "a newer version of this page is ready", reload, "Reload");
    wasKept = true;
  };
  // All this waits until Python has started, so as not to hold up the first hint.
  onStart(() => keepOffline());
  window.addEventListener("online", () => keepOffline());
  // An app on a phone can stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || keepOffline());
}
