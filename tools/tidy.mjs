// Runs clang-tidy on every C++ source, with the flags of the build that compiles it. A source that passed is not
// checked again until it, a header that it includes, its flags or the checks change.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, relative } from "node:path";
import { promisify } from "node:util";

const run = promisify(execFile);
const [nativeTools, emscripten, passed, ...only] = process.argv.slice(2);
const sysroot = join(emscripten, "cache/sysroot");
const targets = {
  native: [
    `--gcc-toolchain=${nativeTools}`,
    "--target=x86_64-conda-linux-gnu",
    `--sysroot=${nativeTools}/x86_64-conda-linux-gnu/sysroot`,
    `-idirafter${nativeTools}/include`,
  ],
  web: [
    "--target=wasm32-unknown-emscripten",
    `--sysroot=${sysroot}`,
    `-isystem${sysroot}/include/compat`,
    "-DEMSCRIPTEN",
    "-D__SSE__",
    "-D__SSE2__",
  ],
};

/** @typedef {{ file: string, directory: string, flags: string[] }} Source */

/** @returns {Map<string, Source>} */
function listSources() {
  const sources = new Map();
  for (const [preset, target] of Object.entries(targets)) {
    const database = `build/${preset}/compile_commands.json`;
    if (!existsSync(database)) continue;
    for (const { file, directory, command } of JSON.parse(readFileSync(database, "utf8"))) {
      const name = relative(".", file);
      if (/^(\.\.|build)\//.test(name) || sources.has(name) || (only.length > 0 && !only.includes(name))) continue;
      const flags = command.replaceAll('\\"', '"').match(/(?<= )(-isystem \S+|-(?:[IDW]|std=|mavx|mfma|msimd)\S+)/g);
      sources.set(name, {
        file,
        directory,
        flags: [
          ...flags.flatMap((/** @type {string} */ flag) => flag.split(" ")),
          ...target,
          "-Wno-unknown-warning-option",
        ],
      });
    }
  }
  return sources;
}

/** @param {Source} source */
async function check({ file, directory, flags }) {
  const options = { cwd: directory, maxBuffer: 1 << 28 };
  const { stdout: included } = await run("clang", [...flags, "-E", "-frewrite-includes", file], options);
  const everything = [readFileSync(".clang-tidy"), readFileSync("tools/environments/lint.txt"), flags, included].join(
    "\n",
  );
  const stamp = join(passed, createHash("sha256").update(everything.replaceAll(process.cwd(), "")).digest("hex"));
  if (existsSync(stamp)) return;
  await run("clang-tidy", ["--quiet", file, "--", ...flags], options);
  writeFileSync(stamp, "");
}

mkdirSync(passed, { recursive: true });
const queue = [...listSources().values()];
const total = queue.length;
let failures = 0;
async function work() {
  for (let source = queue.pop(); source; source = queue.pop()) {
    await check(source).catch((error) => {
      ++failures;
      console.error(error.stdout?.includes("error:") ? error.stdout : error.stderr || error.message);
    });
  }
}
await Promise.all(Array.from({ length: availableParallelism() }, work));
console.log(`clang-tidy: ${total - failures} of ${total} sources are clean`);
process.exitCode = failures > 0 || total === 0 ? 1 : 0;
