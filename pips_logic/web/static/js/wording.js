// Small pieces of English.

export function counted(number, singular, plural = `${singular}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? singular : plural}`;
}

export const cellName = ([row, column]) => `row ${row + 1}, column ${column + 1}`;

/** The library's messages are written to follow "error:". This makes one stand alone. */
export function sentence(message) {
  return capitalised(message) + (/[.?!]$/.test(message) ? "" : ".");
}

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
