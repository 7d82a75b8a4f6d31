// Prints the file that describes a package, with what only a build knows filled in.
//   describe.mjs npm | mcpb SYSTEM | registry | homebrew ARCHIVES_FOLDER
import { createHash } from "node:crypto";
import fs from "node:fs";

/** @param {string} name from the repository's root */
const read = (name) => fs.readFileSync(new URL(`../${name}`, import.meta.url), "utf8");

/** @param {unknown} value */
const printed = (value) => `${JSON.stringify(value, null, 2)}\n`;

const npm = JSON.parse(read("package.json"));
const registry = JSON.parse(read("server.json"));
const repository = process.env.GITHUB_REPOSITORY ?? "";
const registryName = repository && `io.github.${repository}`;

const version = /^project\(vaultcarver VERSION (\S+)/m.exec(read("CMakeLists.txt"))?.[1] ?? "";
if ([npm, registry, ...registry.packages].some((file) => file.version !== version)) {
  throw new Error(`package.json and server.json must have the version of CMakeLists.txt, ${version}.`);
}

/** @type {Record<string, (operand: string) => string>} */
const DESCRIPTIONS = {
  // It is built already. The registry takes `mcpName` as proof of who owns the package.
  npm: () => printed({ ...npm, scripts: undefined, mcpName: registryName || undefined }),

  mcpb(system) {
    const [platform] = system.split("-");
    const program = platform === "win32" ? "vaultcarver.exe" : "bin/vaultcarver";
    const manifest = JSON.parse(read("packaging/mcpb/manifest.json"));
    manifest.server.entry_point = program;
    manifest.server.mcp_config.command = `\${__dirname}/${program}`;
    const { description, keywords, license } = npm;
    return printed({ ...manifest, version, description, keywords, license, compatibility: { platforms: [platform] } });
  },

  registry: () => printed({ ...registry, name: registryName, repository: { url: `https://github.com/${repository}`, source: "github" } }),

  homebrew(archives) {
    /** @param {string} system */
    const hashOf = (system) => createHash("sha256").update(fs.readFileSync(`${archives}/vaultcarver-${version}-${system}.tar.gz`)).digest("hex");
    return read("packaging/homebrew/vaultcarver.rb")
      .replace(/^#.*\n/, "")
      .replaceAll("@REPOSITORY@", repository)
      .replaceAll("@VERSION@", version)
      .replace(/@(darwin-\w+)@/g, (_, system) => hashOf(system));
  },
};

process.stdout.write(DESCRIPTIONS[process.argv[2]](process.argv[3]));
