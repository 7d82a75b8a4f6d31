// A stand-in for Obsidian's Local REST API and Omnisearch plugins, written from their published
// behaviour.
import { serveLocally } from "./http.mjs";
import { Inbox } from "./raw.mjs";

export const API_KEY = "5f".repeat(32);
export const PLUGIN_TEXT = "text from the plugin, about Private/Diary.md";

const COMMANDS = [
  { id: "editor:toggle-bold", name: "Toggle bold" },
  { id: "app:go-back", name: "Navigate back" },
  { id: "my plugin:run/ünï?", name: "Run" },
];

// Set `active` and `hits` to say what is on the screen. Functions pushed on `mishaps` take over the
// next requests, one each. `requests` holds "METHOD url" and `keys` the Authorization headers.
export async function startObsidian(t, { tls } = {}) {
  const obsidian = { active: undefined, hits: [], mishaps: [], requests: new Inbox(), keys: [] };
  obsidian.url = await serveLocally(t, (request, response) => respond(obsidian, request, response), tls);
  obsidian.env = { OBSIDIAN_API_KEY: API_KEY, OBSIDIAN_BASE_URL: obsidian.url, OBSIDIAN_ENABLE_COMMANDS: "true" };
  return obsidian;
}

export const sendJson = (response, status, body) =>
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
export const sendFailure = (response, status) => sendJson(response, status, { message: PLUGIN_TEXT, errorCode: status * 100 });

function respond(obsidian, { method, url, headers }, response) {
  const route = `${method} ${url}`;
  obsidian.requests.add(route);
  obsidian.keys.push(headers.authorization);
  if (obsidian.mishaps.length > 0) return obsidian.mishaps.shift()(response);
  if (route.startsWith("GET /search?q=")) return sendJson(response, 200, obsidian.hits);

  const authenticated = headers.authorization === `Bearer ${API_KEY}`;
  if (route === "GET /") {
    const manifest = { id: "obsidian-local-rest-api", name: "Local REST API", version: "5.1.0", author: "someone" };
    const versions = { obsidian: "1.9.0", self: "5.1.0" };
    return sendJson(response, 200, { status: "OK", service: "Obsidian Local REST API", authenticated, versions, manifest });
  }
  if (!authenticated) return sendFailure(response, 401);
  if (/^(GET|HEAD) \/active\/$/.test(route) && obsidian.active) {
    return response.writeHead(200, { "content-location": encodeURI(obsidian.active) }).end("unsaved text");
  }
  if (route.startsWith("POST /open/")) return response.end();
  if (route === "GET /commands/") return sendJson(response, 200, { commands: COMMANDS });
  const command = route.match(/^POST \/commands\/([^/]+)\/$/)?.[1];
  if (command && COMMANDS.some(({ id }) => id === decodeURIComponent(command))) return response.writeHead(204).end();
  return sendFailure(response, 404);
}
