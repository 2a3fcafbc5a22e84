// The tarball, as a project outside the checkout gets it.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { load, project, run, write } from "./support/installed.mjs";
import { command, root } from "./support/native.mjs";
import { serve } from "./support/server.mjs";

const folder = join(project, "node_modules/pellucid");

test("it has the library's version, a licence and no dependencies", async () => {
  const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const [version] = /\d+\.\d+\.\d+/.exec(command(["--version"])) ?? [];
  assert.equal(manifest.version, version);
  assert.equal((await load()).version, version);
  assert.equal(basename(String(process.env.PELLUCID_TARBALL)), `pellucid-${version}.tgz`);
  assert.deepEqual(
    Object.keys(manifest).filter((key) => /dependencies|scripts/i.test(key)),
    [],
  );
  assert.ok(readdirSync(folder).includes("LICENSE"));
});

test("the manual's first program runs, and writes a picture", () => {
  const [, program] = /```js\n([^]*?)```/.exec(readFileSync(`${root}docs/web.md`, "utf8")) ?? [];
  run(process.execPath, [write("first.mjs", program)]);
  const picture = readFileSync(join(project, "glass.pam"));
  assert.match(picture.toString("latin1", 0, 30), /^P7\nWIDTH 400\nHEIGHT 240\n/);
  assert.ok(new Set(picture.subarray(100)).size > 100);
});

test("CommonJS can import it", () => {
  const program =
    'import("pellucid").then((p) => p.load()).then((p) => console.log(p.preset("lens").zoom > 1))';
  assert.equal(run(process.execPath, [write("old.cjs", program)]).toString(), "true\n");
});

test("its types take right options and refuse wrong ones, with or without the DOM's", () => {
  write(
    "anywhere.ts",
    `import { load, type Frame } from "pellucid";
const pellucid = await load();
const pixels = { width: 1, height: 1, data: new Uint8Array(4) };
pellucid.glass(pixels, { rect: [0, 0, 1, 1], style: { preset: "clear", fine_share: 0.5 } });
const scene = pellucid.scene({ size: [1, 1], nodes: [{ type: "blur", sigma: 2 }] });
scene.add({ type: "glass" }).set({ style: "lens" });
export const frame: Frame = scene.draw(pixels);
// @ts-expect-error
pellucid.blur(pixels, { sigam: 16 });
// @ts-expect-error
pellucid.glass(pixels, { style: "Dark" });
// @ts-expect-error
scene.add({ type: "rect" }).set({ sigma: 2 });
`,
  );
  write(
    "browser.ts",
    `import { load } from "pellucid";
const pellucid = await load({ wasm: new URL("https://example.org/pellucid.wasm") });
export const same: ImageData = pellucid.blur(new ImageData(1, 1), { sigma: 16 });
pellucid.scene({ size: [1, 1] }).draw(document.createElement("canvas"));
pellucid.scene({ size: [1, 1] }).draw(new OffscreenCanvas(1, 1));
`,
  );
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "--lib"];
  assert.equal(run("tsc", [...options, "es2022", "anywhere.ts"]).toString(), "");
  assert.equal(run("tsc", [...options, "es2022,dom", "browser.ts"]).toString(), "");
});

test("a bundler for browsers takes it, with no warning and no module of Node's", () => {
  write(
    "entry.js",
    'import { load } from "pellucid"; console.log((await load()).parameters[0].name);',
  );
  const options = [
    "--bundle",
    "--minify",
    "--format=esm",
    "--platform=browser",
    "--log-level=warning",
  ];
  run("esbuild", ["entry.js", ...options, "--outfile=bundle.js"]);
  write("pellucid.wasm", readFileSync(join(folder, "pellucid.wasm")));
  assert.equal(run(process.execPath, ["bundle.js"]).toString(), "blur\n");
});

test("the engine loads from bytes, a module or a server, and a failure says where and why", async () => {
  const bytes = readFileSync(join(folder, "pellucid.wasm"));
  const server = await serve(folder);
  try {
    for (const wasm of [bytes, new WebAssembly.Module(bytes), `${server.url}pellucid.wasm`]) {
      assert.equal((await load({ wasm })).preset("chrome").profile, "snell");
    }
    await assert.rejects(load({ wasm: `${server.url}lost.wasm` }), /lost\.wasm: .*status 404/);
    await assert.rejects(load({ wasm: bytes.subarray(0, 999) }), /cannot load Pellucid's engine/);
  } finally {
    server.close();
  }
});

test("the lock files name no host", () => {
  for (const name of ["tools", "bench"]) {
    assert.doesNotMatch(readFileSync(`${root}web/${name}/package-lock.json`, "utf8"), /"resolved"/);
  }
});
