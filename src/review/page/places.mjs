// Where the reader is, which the address keeps so that Back and Reload work; and links elsewhere.

/** @typedef {{ change: string, note: string, text: string, health: string }} Place */

/** @returns {Place} */
export function currentPlace() {
  const given = new URLSearchParams(location.hash.slice(1));
  const value = (/** @type {string} */ name) => given.get(name) ?? "";
  return { change: value("change"), note: value("note"), text: value("text"), health: value("health") };
}

/** @param {Partial<Place>} differences */
export function addressOf(differences) {
  const kept = Object.entries({ ...currentPlace(), ...differences }).filter(([, value]) => value);
  return `#${new URLSearchParams(kept)}`;
}

/**
 * Goes there without a step in the browser's history.
 * @param {Partial<Place>} differences
 */
export function slipTo(differences) {
  history.replaceState(null, "", addressOf(differences));
  dispatchEvent(new Event("hashchange"));
}

/**
 * @param {string} vault
 * @param {string} path
 */
export function obsidianAddress(vault, path) {
  return `obsidian://open?vault=${encodeURIComponent(vault)}&file=${encodeURIComponent(path)}`;
}
