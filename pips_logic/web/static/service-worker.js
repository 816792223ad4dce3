// Keeps the static site on the device. `pips site` puts `site` above this line: its `version`, the
// `pyodideVersion`, and the digest of each of its `files`.

const { scope } = self.registration;
// One host may carry several sites. js/backend/downloads.js uses the same names.
const PREFIX = `pips-logic ${scope} `;
const SITE = `${PREFIX}site ${site.version}`;
const PYODIDE = `${PREFIX}pyodide ${site.pyodideVersion}`;
const SHARED = `${PREFIX}shared`;
const SHARE_TARGET = `${scope}shared-picture`;

self.addEventListener("install", (event) => event.waitUntil(keepSite()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  const [address] = url.split(/[?#]/);
  if (method === "POST" && address === SHARE_TARGET) {
    event.respondWith(receivePicture(event.request));
  } else if (method === "GET" && address.startsWith(scope)) {
    const name = address.slice(scope.length).replace(/^index\.html$/, "");
    if (name === "" || name in site.files) event.respondWith(kept(name, event.request));
  }
});

/** All or nothing: while a newer site is half uploaded, a digest fails and the older one stays. */
async function keepSite() {
  await Promise.all(Object.entries({ "./": "", ...site.files }).map(keepFile));
  await self.skipWaiting();
}

/** The page is told the name of a file that is missing, damaged or too much for the storage. */
async function keepFile([name, integrity]) {
  try {
    await (await caches.open(SITE)).add(new Request(name, { cache: "no-cache", integrity }));
  } catch (error) {
    const pages = await self.clients.matchAll({ includeUncontrolled: true });
    for (const page of pages) page.postMessage(name === "./" ? "index.html" : name);
    throw error;
  }
}

async function takeOver() {
  const isStale = (name) => name.startsWith(PREFIX) && ![SITE, PYODIDE, SHARED].includes(name);
  await Promise.all((await caches.keys()).filter(isStale).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function kept(name, request) {
  const response = await caches.match(scope + name, { cacheName: SITE, ignoreVary: true });
  return response ?? fetch(request);
}

/** The picture waits on the device for the page, which opens next. */
async function receivePicture(request) {
  const picture = (await request.formData()).get("picture");
  if (picture) await (await caches.open(SHARED)).put(SHARE_TARGET, new Response(picture));
  return Response.redirect(scope, 303);
}
