// What `./dev package` and `cmake --install` give, used from another folder.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { globSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { load, parseTable, root, save, scratch, turnBetween } from "../support/cli.mjs";
import { knownTable, laptop, recording, worstError } from "../support/signals.mjs";
import { Window } from "../support/window.mjs";

const run = (program, ...words) => execFileSync(program, words, { cwd: scratch, encoding: "utf8", stdio: "pipe" });
const table = save("known.csv", knownTable());

const unpacked = join(scratch, "unpacked here");
mkdirSync(unpacked);
run("tar", "-xf", globSync(join(root, "build/package/*.tar.gz"))[0], "--strip-components=1", "-C", unpacked);

const installed = join(scratch, "moved");
run("cmake", "--install", join(root, "build/native"), "--prefix", join(scratch, "installed"));
renameSync(join(scratch, "installed"), installed);

for (const [route, prefix] of Object.entries({ archive: unpacked, "cmake --install": installed })) {
  const [soundrose, viewer] = ["soundrose", "soundrose-viewer"].map((name) => join(prefix, "bin", name));

  test(`${route}: the command line fits and locates`, () => {
    run(soundrose, "fit", table, "--method", "tikhonov", "--degree", "2", "--lambda", "0", "--output", "fit.csv");
    assert.ok(worstError(parseTable(load("fit.csv"))) < 0.001);
    const talk = save("talk.wav", recording(laptop, 25));
    assert.ok(
      turnBetween(JSON.parse(run(soundrose, "locate", talk, "--array", "laptop", "--json")).azimuth_deg, 25) < 2,
    );
  });

  test(`${route}: the viewer opens a table`, async (context) => {
    const window = await Window.open([table], process.env, viewer);
    context.after(() => window.close());
    await window.says(/known.csv at .*: 72 directions/);
  });

  test(`${route}: the programs load only their own libraries and the system's`, () => {
    const libraries = [...run("ldd", soundrose, viewer).matchAll(/=> (.*)/g)].map((found) => found[1]);
    assert.ok(libraries.some((path) => path.startsWith(prefix) && path.includes("libglfw")));
    assert.deepEqual(
      libraries.filter((path) => !path.startsWith(prefix) && !/^(\/usr)?\/lib/.test(path)),
      [],
    );
  });

  test(`${route}: the site is whole, and it and the programs carry the licences`, () => {
    const site = join(prefix, "share/soundrose/site");
    run("diff", "-r", site, join(root, "build/web/site"));
    for (const folder of [site, join(prefix, "share/doc/soundrose")]) {
      const notices = readFileSync(join(folder, "licences.txt"), "utf8");
      for (const holder of ["Mozilla Public License", "The HDF Group", "Omar Cornut", "Mark Borgerding", "Bitstream"])
        assert.ok(notices.includes(holder), `${folder} lacks ${holder}`);
    }
  });
}

test("a processor without AVX2 gets a message from both programs", () => {
  const emulate = (processor, name) =>
    spawnSync("qemu-x86_64", ["-cpu", processor, join(unpacked, "bin", name), "--help"], { encoding: "utf8" });
  for (const name of ["soundrose", "soundrose-viewer"]) {
    for (const processor of ["core2duo", "SandyBridge", "Haswell,-fma"]) {
      const { status, stderr } = emulate(processor, name);
      assert.equal(status, 1, `${name} on ${processor}: ${stderr}`);
      assert.match(stderr, /This processor lacks AVX2/);
    }
  }
  assert.equal(emulate("Haswell", "soundrose").status, 0);
});

test("the example builds against the archive's library, and finds a known directivity index", () => {
  const source = join(unpacked, "share/doc/soundrose/examples/directivity-index");
  run(
    "cmake",
    "-S",
    source,
    "-B",
    "example",
    "-G",
    "Ninja",
    "-DCMAKE_CXX_COMPILER=g++",
    `-DCMAKE_PREFIX_PATH=${unpacked}`,
  );
  run("cmake", "--build", "example");
  // Q = (1 + b)^2 / (1 + b^2 / 3) for a pattern 1 + b cos, here with b^2 = 0.65.
  assert.match(run(join(scratch, "example/directivity-index"), table), /: 4\.3 dB/);
});

test("the installed headers need nothing but each other and the installed Eigen", () => {
  const include = join(unpacked, "include");
  const headers = globSync("soundrose/**/*.hpp", { cwd: include });
  assert.ok(headers.includes("soundrose/locate/localizer.hpp"));
  const source = save("headers.cpp", headers.map((name) => `#include <${name}>\n`).join(""));
  run("g++", "-std=c++20", "-fsyntax-only", "-I", include, "-isystem", join(include, "soundrose/eigen3"), source);
});
