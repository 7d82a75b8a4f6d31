// The viewer's side of MCP Apps: JSON-RPC with the window round it.

/**
 * @typedef {object} HostContext
 * @property {"light" | "dark"} [theme]
 * @property {string} [displayMode]
 * @property {string[]} [availableDisplayModes]
 * @property {{ height?: number, maxHeight?: number }} [containerDimensions]
 * @property {{ variables?: Record<string, string | undefined> }} [styles]
 */

const METHOD_NOT_FOUND = -32601;

export class Host {
  /** @type {Map<number, (message: any) => void>} */
  #waiting = new Map();
  #lastId = 0;

  /** @param {Record<string, (params: any) => void>} listeners By notification. */
  constructor(listeners) {
    addEventListener("message", ({ source, data }) => {
      if (source !== parent || data?.jsonrpc !== "2.0") return;
      const { id, method, params } = data;
      if (method === undefined) {
        this.#waiting.get(id)?.(data);
        this.#waiting.delete(id);
      } else if (id === undefined) {
        if (Object.hasOwn(listeners, method)) listeners[method](params ?? {});
      } else if (method === "ping" || method === "ui/resource-teardown") {
        this.#send({ id, result: {} });
      } else {
        this.#send({ id, error: { code: METHOD_NOT_FOUND, message: "Method not found" } });
      }
    });
  }

  /** @param {object} message */
  #send(message) {
    parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
  }

  /**
   * @param {string} method
   * @param {object} params
   */
  notify(method, params) {
    this.#send({ method, params });
  }

  /**
   * @param {string} method
   * @param {object} params
   * @returns {Promise<any>}
   */
  request(method, params) {
    const id = ++this.#lastId;
    this.#send({ id, method, params });
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, ({ result, error }) => (error ? reject(new Error(error.message)) : resolve(result)));
    });
  }
}
