import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { load, parseTable, program, save, scratch, soundrose, succeed } from "../support/cli.mjs";

const table = "azimuth_deg,elevation_deg,500,1000\n90,0,-1.5000,-2.0000\n0,30,-3.0000,\n";
save("in.csv", table);

test("the extension or --format picks the format, and the content tells what a file is", () => {
  succeed("convert", "in.csv", "-o", "a.SOFA");
  succeed("convert", "in.csv", "--format", "sofa", "-o", "disguised.csv");
  assert.equal(succeed("convert", "a.SOFA", "-o", "-"), table);
  assert.equal(load("disguised.csv", "latin1").slice(1, 4), "HDF");
  assert.equal(succeed("convert", "disguised.csv", "-o", "-"), table);
  const unknown = soundrose("convert", "in.csv", "-o", "a.cf2");
  assert.equal(unknown.status, 2);
  assert.match(unknown.stderr, /\.sofa.*\.tab/);
});

test("--flip turns the directions", () => {
  const directions = (flips) =>
    parseTable(succeed("convert", "in.csv", "--flip", flips, "-o", "-")).rows.flatMap((row) => row.slice(0, 2));
  assert.deepEqual(directions("left-right"), [270, 0, 0, 30]);
  assert.deepEqual(directions("up-down,left-right"), [270, 0, 0, -30]);
  assert.deepEqual(directions("planes"), [0, 90, 30, 0]);
});

test("a folder, a list and --with all open a set of per-angle files", () => {
  mkdirSync(join(scratch, "set"));
  const names = [0, 30, -30].map((angle) => save(`set/box hor ${angle}.frd`, `500 ${80 + angle}\n1000 0\n`));
  save("set/notes.md", "Not a response");
  const expected =
    "azimuth_deg,elevation_deg,500,1000\n0,0,80.0000,0.0000\n30,0,110.0000,0.0000\n330,0,50.0000,0.0000\n";
  assert.equal(succeed("convert", "set", "-o", "-"), expected);
  assert.equal(succeed("convert", ...names, "-o", "-"), expected);
  assert.equal(succeed("convert", names[0], "--with", ...names.slice(1), "-o", "-"), expected);
});

test("a write never replaces its input, and a failed one leaves the old file", () => {
  symlinkSync("in.csv", join(scratch, "link.csv"));
  for (const name of ["in.csv", "./in.csv", "link.csv"]) {
    assert.match(soundrose("convert", "in.csv", "--mirror", "-o", name).stderr, /also an input/);
  }
  assert.equal(load("in.csv"), table);
  save("old.tab", "old");
  assert.match(soundrose("convert", "in.csv", "-o", "old.tab").stderr, /Fit a balloon/);
  save("old.sofa", "old");
  const script = `trap "" XFSZ; ulimit -f 1; exec "$0" convert in.csv -o old.sofa`;
  const full = spawnSync("sh", ["-c", script, program], { cwd: scratch, encoding: "utf8" });
  assert.match(full.stderr, /old\.sofa cannot be written/);
  assert.deepEqual([load("old.tab"), load("old.sofa")], ["old", "old"]);
  assert.ok(!readdirSync(scratch).some((name) => name.endsWith(".partial")));
});

test("input past a limit is refused within 400 MB and 5 s of processor time", () => {
  const bands = (count) => Array.from({ length: count }, (_, band) => band + 20).join();
  const arc = `0${"\t0".repeat(36)}\n`;
  const clf = "<CLF2>\n<BALLOON-SYMMETRY>\t<rotational>\n";
  truncateSync(save("huge.csv", ""), 2 ** 30 + 1);
  for (const [path, message] of [
    ["huge.csv", /limit of 1 GiB/],
    [save("rows.csv", `az,el,500\n${"10,0,1\n".repeat(1_000_001)}`), /limit of 1000000/],
    [save("bands.csv", `az,el,${bands(4097)}\n10,0,${bands(4097).replace(/\d+/g, "1")}\n`), /limit of 4096/],
    [save("sparse.csv", `az,el,${bands(4000)}\n${"10,0,1\n".repeat(100_000)}`), /fewer than 1 in 100/],
    [save("names.csv", `az,el,500,pattern\n${bands(1001).replace(/(\d+),?/g, "10,0,1,$1\n")}`), /limit of 1000/],
    [save("bands.tab", clf + `<BAND>\t100\n${arc}`.repeat(5000)), /limit of 4096/],
    [save("deep.json", `{"format": "soundrose-coefficients", "a": ${"[".repeat(1e6)}`), /nested/],
    [save("line.csv", ",".repeat(2e7)), /No header/],
    [save("quotes.csv", '"a,'.repeat(2e6)), /No header/],
  ]) {
    const script = `ulimit -v 400000; ulimit -t 5; exec "$0" convert "$1" -o -`;
    const { status, stderr } = spawnSync("sh", ["-c", script, program, path], { cwd: scratch, encoding: "utf8" });
    assert.equal(status, 1, `${path}: ${stderr}`);
    assert.match(stderr, message);
  }
});
