import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { root } from "../support/cli.mjs";

test("the page's first view needs at most 1.5 MB gzipped", (context) => {
  const site = join(root, "build/web/site");
  const files = globSync("**/*.*", { cwd: site }).filter((name) => !/^(wasm\/files\.|licences\.txt)/.test(name));
  for (const name of ["index.html", "wasm/interface.wasm", "wasm/computing.wasm"])
    assert.ok(files.includes(name), name);
  const bytes = files.reduce((sum, name) => sum + gzipSync(readFileSync(join(site, name))).length, 0);
  context.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 1.5e6, `it needs ${bytes} bytes`);
});
