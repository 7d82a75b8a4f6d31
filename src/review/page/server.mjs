// The page's line to its server. Addresses are relative, so each carries the secret. The query
// names the vault, if there are several.
/** @import { Questions } from "./types.mjs" */

// Its `cause` is the remedy.
export class Refusal extends Error {
  /** @param {{ message: string, data: { reason: string, recovery: { hint: string }, subreason?: string, changeId?: string, files?: string[] } }} error */
  constructor({ message, data }) {
    super(message, { cause: data.recovery.hint });
    this.data = data;
  }
}

/**
 * @template {keyof Questions} Name
 * @param {Name} name
 * @param {Questions[Name][0]} given
 * @param {AbortSignal} [signal]
 * @returns {Promise<Questions[Name][1]>}
 */
export async function ask(name, given, signal) {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(given), signal };
  const response = await fetch(name + location.search, request).catch(() => null);
  signal?.throwIfAborted();
  if (response?.ok) return response.json();
  if (response?.status === 422) throw new Refusal((await response.json()).error);
  throw new Error("vaultcarver does not answer.", { cause: "If it has stopped, run “vaultcarver review” again. That opens a new address." });
}

/**
 * A tab in the background gives up its connection, since a browser allows only six to a server.
 * @param {() => void} onChange Also called at each new connection.
 * @param {(isLive: boolean) => void} onState
 */
export function watchChanges(onChange, onState) {
  /** @type {EventSource | undefined} */
  let events;
  function follow() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource(`events${location.search}`);
    events.onerror = () => onState(false);
    events.onmessage = () => {
      onState(true);
      onChange();
    };
  }
  document.addEventListener("visibilitychange", follow);
  follow();
}

// Makes each piece of work cancel the one before.
export function latestOnly() {
  let running = new AbortController();
  return () => {
    running.abort();
    running = new AbortController();
    return running.signal;
  };
}
