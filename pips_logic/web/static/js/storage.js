// What the browser keeps between visits. A tab's own copy comes first, so that two tabs can hold
// two puzzles; a new tab starts from whichever was changed last.

const OWN_FIRST = ["sessionStorage", "localStorage"];
export const ALL_TABS = ["localStorage"];

const fullKey = (key) => `pips-logic:1:${key}`;

export function recall(key, stores = OWN_FIRST) {
  for (const store of stores) {
    try {
      const saved = JSON.parse(window[store].getItem(fullKey(key)));
      if (saved !== null) return saved;
    } catch {
      // Storage is switched off, or holds something else.
    }
  }
  return null;
}

export function remember(key, value, stores = OWN_FIRST) {
  const json = JSON.stringify(value);
  for (const store of stores) {
    try {
      window[store].setItem(fullKey(key), json);
    } catch {
      // Storage is switched off or full. The page works on without it.
    }
  }
}
