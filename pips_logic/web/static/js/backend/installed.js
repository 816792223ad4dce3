// The static site as an app: kept for use offline, told of newer versions, and shared to.

import { runtime } from "./runtime.js";
import { sharedShelf, siteAddress } from "./shelves.js";
import { offer } from "./strip.js";

const SHARE_TARGET = "shared-picture";

// Browsers have none on an address that is neither https nor the device's own.
const workers = runtime && navigator.serviceWorker;

/** Has the service worker keep the site, or look for a newer one. Offline, that has to wait. */
export async function install() {
  try {
    await (await workers?.register(siteAddress("service-worker.js")))?.update();
  } catch {
    // The page works without it, and the next visit tries again.
  }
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

if (workers) {
  let wasKept = Boolean(workers.controller);
  workers.addEventListener("controllerchange", () => {
    if (wasKept) offer("a newer version of this page is ready", "Reload", () => location.reload());
    wasKept = true;
  });
  // An app on a phone can stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || !wasKept || install());
}
