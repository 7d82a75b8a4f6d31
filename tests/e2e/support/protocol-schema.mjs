// Checks what the server sends against the protocol's official JSON Schemas.
import fs from "node:fs";
import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { sample } from "./vault.mjs";

const FILES = { legacy: "2025-11-25.json", modern: "2026-07-28.json" };
const RESULTS = {
  initialize: "InitializeResult",
  "server/discover": "DiscoverResult",
  "tools/list": "ListToolsResult",
  "tools/call": "CallToolResult",
  "resources/list": "ListResourcesResult",
  "resources/templates/list": "ListResourceTemplatesResult",
  "resources/read": "ReadResourceResult",
  "prompts/list": "ListPromptsResult",
  "prompts/get": "GetPromptResult",
  "completion/complete": "CompleteResult",
  "subscriptions/listen": "SubscriptionsListenResult",
};
const OUR_MESSAGES = {
  "elicitation/create": "ElicitRequest",
  "notifications/progress": "ProgressNotification",
  "notifications/cancelled": "CancelledNotification",
  "notifications/resources/updated": "ResourceUpdatedNotification",
  "notifications/resources/list_changed": "ResourceListChangedNotification",
  "notifications/subscriptions/acknowledged": "SubscriptionsAcknowledgedNotification",
};

export const schemaFolder = sample("mcp-schema");
const ajv = addFormats(new Ajv({ strict: false, validateSchema: false, code: { optimize: false } }));

function check(era, definition, value) {
  if (!ajv.schemas[era]) ajv.addSchema(JSON.parse(fs.readFileSync(`${schemaFolder}/${FILES[era]}`, "utf8")), era);
  const validate = ajv.getSchema(`${era}#/$defs/${definition}`);
  if (!validate) return [`no ${definition} exists in the ${era} era`];
  return validate(value) ? [] : [`not a valid ${definition}: ${ajv.errorsText(validate.errors)}`];
}

const isModern = (message) => Object.keys(message?.params?._meta ?? {}).some((key) => key.startsWith("io.modelcontextprotocol/"));

// Follows one conversation. `faults` gathers what is wrong; without the schemas it stays empty.
export class MessageChecker {
  faults = [];
  #requests = new Map();

  sent(message) {
    for (const one of [message].flat()) if (one?.method && one.id !== undefined) this.#requests.set(one.id, one);
  }

  received(message) {
    if (!schemaFolder) return;
    for (const one of [message].flat()) {
      this.faults.push(...this.#faultsOf(one).map((fault) => `${fault} in ${JSON.stringify(one).slice(0, 300)}`));
    }
  }

  #faultsOf(message) {
    const request = this.#requests.get(message.id);
    const era = isModern(message.method ? message : request) ? "modern" : "legacy";
    if (message.method) return check(era, OUR_MESSAGES[message.method], message);
    if (message.error) return check(era, "JSONRPCErrorResponse", message);
    const asks = message.result?.resultType === "input_required";
    const definition = asks ? "InputRequiredResult" : (RESULTS[request?.method] ?? "EmptyResult");
    return [...check(era, "JSONRPCResultResponse", message), ...check(era, definition, message.result)];
  }
}

// Puts a checker between an SDK client and its transport.
export function checkTransport(transport) {
  const checker = new MessageChecker();
  const send = transport.send.bind(transport);
  transport.send = (message, options) => (checker.sent(message), send(message, options));
  const seen = new WeakSet();
  let listener;
  Object.defineProperty(transport, "onmessage", {
    get: () => listener,
    set(deliver) {
      listener =
        deliver &&
        ((message, extra) => {
          if (!seen.has(message)) checker.received(message);
          seen.add(message);
          deliver(message, extra);
        });
    },
  });
  return checker;
}
