import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { load, save, scratch, soundrose, succeed } from "../support/cli.mjs";

const project = (name) =>
  `${JSON.stringify({ format: "soundrose-project", version: 1, settings: "degree=4", files: [{ role: "array", name, bytes: 2 }] })}\n{}`;

test("unpack writes a project's files, but replaces none and stays in its folder", () => {
  save("work.soundrose", project("ring.json"));
  assert.match(succeed("unpack", "work.soundrose", "-o", "work"), /settings: degree=4/);
  assert.equal(load("work/array/ring.json"), "{}");
  assert.match(soundrose("unpack", "work.soundrose", "-o", "work").stderr, /already there/);
  assert.match(
    soundrose("unpack", save("odd.soundrose", project("../../out.json")), "-o", "work").stderr,
    /not a plain file name/,
  );
  assert.ok(!existsSync(join(scratch, "out.json")));
});
