// Building elements. Strings always become text nodes, so nothing a user wrote is ever markup.

export const byId = (id) => document.getElementById(id);
export const all = (selector) => [...document.querySelectorAll(selector)];

export function html(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A class attribute: `base`, and each key of `options` whose value is true. */
export function classes(base, options) {
  return [base, ...Object.keys(options).filter((name) => options[name])].join(" ");
}

/** Replaces the children of `parent`. If one had the focus, the one in its place gets it. */
export function refill(parent, children) {
  const focused = [...parent.children].indexOf(document.activeElement);
  parent.replaceChildren(...children);
  if (focused >= 0) (parent.children[focused] ?? parent.lastElementChild)?.focus();
}

/** Sets a field without moving the caret of someone who has just typed that very value. */
export function setValue(field, value) {
  if (field.value !== String(value)) field.value = value;
}

/** Sets a live region, which is read aloud each time that it is written. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Of the buttons that have a data attribute `name`, shows as pressed the one with this value. */
export function showChosen(name, value) {
  for (const button of all(`[data-${name}]`)) button.ariaPressed = button.dataset[name] === value;
}

/** Tells a screen reader what the eye would have seen. */
export function announce(text) {
  byId("announcer").textContent = text;
}

/**
 * Whenever the element that has the focus is removed, hidden or disabled, gives the focus to the
 * first of `fallbacks()` that can take it. Browsers would send the keyboard back to the top.
 */
export function keepFocus(fallbacks) {
  let last;
  const isUsable = (element) =>
    element?.checkVisibility() && !element.closest(":disabled, [inert]");
  const check = () => {
    if (last && !isUsable(last)) fallbacks().find(isUsable)?.focus({ preventScroll: true });
  };
  window.addEventListener("focusin", ({ target }) => (last = target));
  const attributeFilter = ["hidden", "disabled", "inert", "open"];
  new MutationObserver(check).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter,
  });
}

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) element.append(child);
  }
  return element;
}
