// Following a mouse, a pen or a finger from the moment that it is pressed.

/** Calls `move(event)` until the pointer of `press` lifts, then `end(event)`: null if cancelled. */
export function follow(press, move, end = () => {}) {
  const listening = new AbortController();
  const on = (type, handle) => {
    const ifOurs = (event) => event.pointerId === press.pointerId && handle(event);
    window.addEventListener(type, ifOurs, { signal: listening.signal });
  };
  const finish = (event) => {
    listening.abort();
    end(event);
  };
  on("pointermove", move);
  on("pointerup", finish);
  on("pointercancel", () => finish(null));
}

export const isMainPress = (event) => event.isPrimary && event.button === 0;

/** Otherwise Chrome takes a quick drag for a fling, and spends the next tap on stopping it. */
export function preventFlings(parent) {
  const claim = (event) =>
    event.target.matches(".draggable") && event.cancelable && event.preventDefault();
  parent.addEventListener("touchmove", claim, { passive: false });
}
