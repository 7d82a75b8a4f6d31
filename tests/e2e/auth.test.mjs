// Fixed tokens, signed tokens, and OAuth with a real issuer.
import assert from "node:assert/strict";
import crypto from "node:crypto";
import { test } from "node:test";
import Provider from "oidc-provider";
import { ERAS, YES } from "./support/client.mjs";
import { bearer, serveLocally, startHttp } from "./support/http.mjs";
import { modern, request, toolCall } from "./support/raw.mjs";
import { makeVault } from "./support/vault.mjs";

const SECRET = "a secret of well over thirty-two characters";
const AUDIENCE = "https://vault.example/mcp";
const JWT_MODE = { MCP_AUTH_MODE: "jwt", MCP_AUTH_SECRET_KEY: SECRET, OBSIDIAN_ENABLE_DELETE: "true", MCP_LOG_LEVEL: "debug" };
const READ = modern(toolCall(1, "get_note", { target: "a.md", format: "content" }));
const APPEND = modern(toolCall(1, "append_to_note", { target: "a.md", content: "B" }));

const inSeconds = (seconds) => Math.floor(Date.now() / 1000) + seconds;
const encode = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
const hmacWith = (secret) => (text) => crypto.createHmac("sha256", secret).update(text).digest();

function sign(claims, { header = { alg: "HS256" }, signer = hmacWith(SECRET) } = {}) {
  const text = `${encode(header)}.${encode({ sub: "ada", exp: inSeconds(3600), scope: "vault:write", ...claims })}`;
  return `${text}.${signer(text).toString("base64url")}`;
}

function makeKey(alg, kid) {
  const pair = alg === "RS256" ? ["rsa", { modulusLength: 2048 }] : ["ec", { namedCurve: "P-256" }];
  const { privateKey, publicKey } = crypto.generateKeyPairSync(...pair);
  const signer = (text) => crypto.sign("sha256", Buffer.from(text), { key: privateKey, dsaEncoding: "ieee-p1363" });
  return { jwk: { ...privateKey.export({ format: "jwk" }), alg, kid }, header: { alg, kid }, signer, publicKey };
}

// oidc-provider, issuing tokens for client credentials. `rotateTo` changes its signing key.
async function startIssuer(t, key) {
  const issuer = { keyFetches: 0, up: true };
  let handle;
  issuer.url = await serveLocally(t, (incoming, response) => {
    if (incoming.url === "/jwks") issuer.keyFetches++;
    return issuer.up ? handle(incoming, response) : response.writeHead(500).end();
  });
  issuer.rotateTo = ({ jwk }) => {
    const client = { client_id: "agent", client_secret: SECRET, grant_types: ["client_credentials"], redirect_uris: [], response_types: [] };
    const getResourceServerInfo = () => ({ scope: "vault:read vault:write", accessTokenFormat: "jwt", jwt: { sign: { alg: jwk.alg } } });
    handle = new Provider(issuer.url, {
      clients: [{ ...client, id_token_signed_response_alg: jwk.alg }],
      jwks: { keys: [jwk] },
      cookies: { keys: [SECRET] },
      ttl: { ClientCredentials: 3600 },
      features: { clientCredentials: { enabled: true }, devInteractions: { enabled: false }, resourceIndicators: { getResourceServerInfo } },
    }).callback();
  };
  issuer.token = async (scope, resource = AUDIENCE) => {
    const authorization = `Basic ${btoa(`agent:${encodeURIComponent(SECRET)}`)}`;
    const body = new URLSearchParams({ grant_type: "client_credentials", scope, resource });
    const { access_token: token, ...rest } = await (await fetch(`${issuer.url}/token`, { method: "POST", headers: { authorization }, body })).json();
    assert.ok(token, JSON.stringify(rest));
    return token;
  };
  issuer.rotateTo(key);
  issuer.env = { MCP_AUTH_MODE: "oauth", OAUTH_ISSUER_URL: issuer.url, OAUTH_AUDIENCE: AUDIENCE, MCP_PUBLIC_URL: "https://vault.example" };
  return issuer;
}

async function assertAllRefused({ post, log }, rows) {
  for (const [why, token] of rows) {
    const { status, headers } = await post(READ, bearer(token));
    assert.equal(status, 401, why);
    assert.match(headers["www-authenticate"], /^Bearer error="invalid_token"/, why);
    assert.ok(!log().includes(token), why);
  }
}

test("a fixed token must be sent whole, in the header", async (t) => {
  const token = "s3cret%41";
  const server = await startHttp(makeVault(t, { "a.md": "A" }), { env: { MCP_AUTH_TOKEN: token } });
  await assertAllRefused(server, [["a prefix", "s3cret"], ["longer", `${token}x`], ["decoded", "s3cretA"]]);
  assert.equal((await server.post(READ, {}, { path: `/mcp?token=${encodeURIComponent(token)}` })).status, 401);
  assert.equal((await server.post(READ, { authorization: `Basic ${token}` })).status, 401);
  assert.equal((await server.post(READ, { authorization: `bearer ${token}` })).status, 200);
  assert.equal((await server.fetch("/healthz")).status, 200);
  for (const era of ERAS) await (await server.connect({ era, headers: bearer(token) })).call("list_notes");
  await server.stop();
  assert.ok(!server.log().includes("s3cret"));
});

test("a signed token must be genuine and current", async (t) => {
  const server = await startHttp(makeVault(t, { "a.md": "A" }), { env: { ...JWT_MODE, OAUTH_AUDIENCE: AUDIENCE } });
  const aud = ["other", AUDIENCE];
  const good = sign({ aud });
  assert.equal((await server.post(READ, bearer(good))).status, 200);
  assert.equal((await server.post(READ, bearer(sign({ aud, exp: 9999999999 })))).status, 200);
  assert.equal((await server.post(READ)).status, 401);
  await assertAllRefused(server, [
    ["expired", sign({ aud, exp: inSeconds(-1) })],
    ["an expiry that is text", sign({ aud, exp: "9999999999" })],
    ["not valid yet", sign({ aud, nbf: inSeconds(600) })],
    ["another audience", sign({ aud: "other" })],
    ["another secret", sign({ aud }, { signer: hmacWith("other") })],
    ["unsigned", sign({ aud }, { header: { alg: "none" }, signer: () => Buffer.alloc(0) })],
    ["an unknown extension", sign({ aud }, { header: { alg: "HS256", crit: ["b64"] } })],
    ["changed claims", good.replace(/\.[^.]+\./, `.${encode({ aud, scope: "vault:admin" })}.`)],
    ["not a token", "x.y.z"],
  ]);
  await server.stop();
  assert.ok(!server.log().includes(SECRET));
});

test("a login is asked for the scopes that the listed tools need", async (t) => {
  const rows = [
    [{}, "vault:read vault:write"],
    [{ OBSIDIAN_READ_ONLY: "true", OBSIDIAN_ENABLE_COMMANDS: "true" }, "vault:read"],
    [{ OBSIDIAN_ENABLE_COMMANDS: "true" }, "vault:read vault:write vault:admin"],
  ];
  for (const [env, scopes] of rows) {
    const { post } = await startHttp(makeVault(t), { env: { ...JWT_MODE, ...env } });
    assert.equal((await post(READ)).headers["www-authenticate"], `Bearer scope="${scopes}"`);
  }
});

test("scopes open tools, batch steps and resources one by one", async (t) => {
  const vault = makeVault(t, { "a.md": "A" });
  const { post } = await startHttp(vault, { env: { ...JWT_MODE, OBSIDIAN_ENABLE_COMMANDS: "true" } });
  const batch = modern(toolCall(1, "apply_batch", { operations: [{ tool: APPEND.params.name, arguments: APPEND.params.arguments }] }));
  const resource = modern(request(1, "resources/read", { uri: "obsidian://vault/a.md" }));
  const command = modern(toolCall(1, "execute_command", { commandId: "x" }));
  const [toRead, toAppend, toBatch] = ["tool:obsidian_get_note:read", "tool:obsidian_append_to_note:write", "tool:obsidian_apply_batch:write"];
  const rows = [
    [READ, { scope: `other ${toRead}` }],
    [READ, { scp: [toRead] }],
    [READ, { mcp_tool_scopes: "tool:obsidian_get_note:admin" }],
    [resource, { scope: toRead }],
    [resource, { scope: "resource:obsidian-vault-note:read" }],
    [READ, {}, toRead],
    [READ, { scope: "tool:obsidian_list_notes:read vault" }, toRead],
    [resource, { scope: "tool:obsidian_list_tags:read" }, toRead],
    [APPEND, { scope: "vault:read tool:obsidian_append_to_note:read" }, toAppend],
    [batch, { scope: toBatch }, `${toAppend} ${toBatch}`],
    [APPEND, { scope: "vault:read" }, "vault:write"],
    [command, { scope: "vault:write" }, "vault:admin"],
    [command, { scope: toAppend }, "tool:obsidian_execute_command:admin"],
  ];
  for (const [message, claims, needed] of rows) {
    const { status, headers } = await post(message, bearer(sign({ scope: undefined, ...claims })));
    const expected = needed ? [403, `Bearer error="insufficient_scope", scope="${needed}"`] : [200, undefined];
    assert.deepEqual([status, headers["www-authenticate"]], expected, JSON.stringify(claims));
  }
  const listed = await post(modern(request(1, "resources/list")), bearer(sign({ scope: "tool:obsidian_list_tags:read" })));
  assert.deepEqual(listed.json.result.resources.map(({ uri }) => uri), ["obsidian://tags"]);
  assert.equal(vault.read("a.md"), "A");

  const lenient = await startHttp(vault, { env: { ...JWT_MODE, MCP_AUTH_DISABLE_SCOPE_CHECKS: "true" } });
  assert.equal((await lenient.post(APPEND, bearer(sign({ scope: "" })))).status, 200);
});

test("one client cannot use another's session or consent", async (t) => {
  const vault = makeVault(t, { "a.md": "A" });
  const { post, fetch, openSession } = await startHttp(vault, { env: JWT_MODE });
  const [ada, eve] = ["ada", "eve"].map((sub) => bearer(sign({ sub })));
  const session = await openSession(ada);
  const ping = async (headers) => (await post(request(1, "ping"), { ...session, ...headers })).status;
  assert.deepEqual([await ping(eve), await ping({ authorization: undefined })], [404, 401]);
  for (const method of ["GET", "DELETE"]) assert.equal((await fetch("/mcp", { method, headers: { ...session, ...eve } })).status, 404);
  assert.equal(await ping(bearer(sign({ jti: "renewed" }))), 200);

  const remove = async (who, more) => (await post(modern(toolCall(1, "delete_note", { target: "a.md" }, more)), who)).json;
  const consent = { requestState: (await remove(ada)).result.requestState, inputResponses: { confirm: YES } };
  assert.equal((await remove(eve, consent)).error.code, -32602);
  assert.ok(vault.exists("a.md"));
  assert.ok((await remove(ada, consent)).result.structuredContent.deleted);
});

test("OAuth: a client finds the issuer, and its tokens work within their scope", async (t) => {
  const key = makeKey("RS256", "first");
  const issuer = await startIssuer(t, key);
  const server = await startHttp(makeVault(t, { "a.md": "A" }), { env: issuer.env });
  const metadataPath = "/.well-known/oauth-protected-resource";
  const pointer = `resource_metadata="https://vault.example${metadataPath}/mcp"`;
  assert.equal((await server.post(READ)).headers["www-authenticate"], `Bearer scope="vault:read vault:write", ${pointer}`);
  for (const path of [metadataPath, `${metadataPath}/mcp`]) {
    const { json } = await server.fetch(path);
    assert.deepEqual([json.resource, json.authorization_servers], [AUDIENCE, [issuer.url]]);
  }

  const reader = bearer(await issuer.token("vault:read"));
  for (const era of ERAS) await (await server.connect({ era, headers: reader })).call("list_notes");
  const tooLittle = await server.post(APPEND, reader);
  assert.equal(tooLittle.status, 403);
  assert.ok(tooLittle.headers["www-authenticate"].endsWith(pointer));
  assert.ok(!(await server.post(APPEND, bearer(await issuer.token("vault:write")))).json.result.isError);

  const claims = { iss: issuer.url, aud: AUDIENCE };
  assert.equal((await server.post(READ, bearer(sign(claims, key)))).status, 200);
  const publicPem = key.publicKey.export({ type: "spki", format: "pem" });
  await assertAllRefused(server, [
    ["issued for another server", await issuer.token("vault:read", "https://other.example/")],
    ["expired", sign({ ...claims, exp: inSeconds(-1) }, key)],
    ["never expiring", sign({ ...claims, exp: undefined }, key)],
    ["another issuer", sign({ ...claims, iss: `${issuer.url}/` }, key)],
    ["another key under the same id", sign(claims, makeKey("RS256", "first"))],
    ["another kind of key under the same id", sign(claims, makeKey("ES256", "first"))],
    ["the public key as a secret", sign(claims, { header: { alg: "HS256", kid: "first" }, signer: hmacWith(publicPem) })],
  ]);
  assert.equal(issuer.keyFetches, 1);
});

test("OAuth: a new key is picked up at once, and unknown ones do not flood the issuer", async (t) => {
  const issuer = await startIssuer(t, makeKey("ES256", "first"));
  const { post } = await startHttp(makeVault(t, { "a.md": "A" }), { env: { ...issuer.env, OAUTH_JWKS_URI: `${issuer.url}/jwks` } });
  const status = async (token) => (await post(READ, bearer(token))).status;
  const old = await issuer.token("vault:read");
  assert.equal(await status(old), 200);
  issuer.rotateTo(makeKey("ES256", "second"));
  const fresh = await issuer.token("vault:read");
  assert.deepEqual([await status(fresh), await status(old)], [200, 401]);

  const strangers = Array.from({ length: 40 }, (_, number) => status(sign({}, makeKey("ES256", `unknown ${number}`))));
  assert.deepEqual(new Set(await Promise.all(strangers)), new Set([401]));
  assert.ok(issuer.keyFetches < 10, `${issuer.keyFetches} fetches`);
  issuer.up = false;
  assert.equal(await status(fresh), 200);
});

test("OAuth: an issuer that is down lets nobody in, and is not blamed on the token", async (t) => {
  const issuer = await startIssuer(t, makeKey("ES256", "first"));
  const token = bearer(await issuer.token("vault:read"));
  const { post } = await startHttp(makeVault(t, { "a.md": "A" }), { env: issuer.env });
  issuer.up = false;
  assert.equal((await post(READ, token)).status, 503);
  issuer.up = true;
  assert.equal((await post(READ, token)).status, 200);
});
