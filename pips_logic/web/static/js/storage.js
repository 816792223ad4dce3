// What the browser keeps between visits. A tab's own copy comes first, so that two tabs can hold
// two puzzles; a new tab starts from whichever was changed last.

const STORES = ["sessionStorage", "localStorage"];
const fullKey = (key) => `pips-logic:1:${key}`;

export function recall(key) {
  for (const store of STORES) {
    try {
      const saved = JSON.parse(window[store].getItem(fullKey(key)));
      if (saved !== null) return saved;
    } catch {
      // Storage is switched off, or holds something else.
    }
  }
  return null;
}

export function remember(key, value) {
  const json = JSON.stringify(value);
  for (const store of STORES) {
    try {
      window[store].setItem(fullKey(key), json);
    } catch {
      // Storage is switched off or full. The page works on without it.
    }
  }
}
