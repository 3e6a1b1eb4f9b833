import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";

import { parseTable, root, save, scratch, succeed } from "../support/cli.mjs";

const data = join(root, "../shared/data");
const radians = (degrees) => (degrees * Math.PI) / 180;
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Runs Python with NumPy and h5py; the script prints JSON. */
function python(script, ...words) {
  const start = "import h5py, json, sys, numpy as np\n";
  return JSON.parse(execFileSync(process.env.PEER_PYTHON, ["-B", "-c", start + script, ...words], { cwd: scratch }));
}

test("the modelled talker is nearer BYU's talkers than a bare sphere is, from 400 Hz to 2 kHz", (t) => {
  const byu = join(data, "directivity/voice-byu-average-speech/SpeechDirectivity.csv");
  const [measured, talker, sphere] = [
    ["fit", byu, "--degree", 30, "--lambda", 1e-4],
    ["talker"],
    ["talker", "--sphere"],
  ].map((words) => parseTable(succeed(...words, "-o", "-")));
  const areas = talker.rows.map(([, elevation]) => Math.cos(radians(elevation)));
  const mean = (values) => sum(values.map((value, row) => value * areas[row])) / sum(areas);
  const factors = ({ rows }, column) => {
    const powers = rows.map((row) => 10 ** (row[column] / 10));
    const meanPower = mean(powers);
    return powers.map((power) => power / meanPower);
  };
  assert.deepEqual(talker.header.slice(0, measured.header.length), measured.header);
  for (let column = 2; column < measured.header.length; column++) {
    const reference = factors(measured, column);
    // L_Q: Bellows and Katz, eq. 21 and 22.
    const [ours, bare] = [talker, sphere].map(
      (table) => 10 * Math.log10(1 + mean(factors(table, column).map((q, row) => Math.abs(q - reference[row])))),
    );
    const hertz = Number(measured.header[column]);
    t.diagnostic(`| ${hertz} | ${ours.toFixed(2)} | ${bare.toFixed(2)} |`);
    if (hertz >= 400 && hertz <= 2000) assert.ok(ours < bare, `${hertz} Hz: ${ours} against ${bare}`);
  }
});

test("38 directions of a dummy head predict the rest better than the nearest of them does", (t) => {
  const folder = join(data, "directivity/hrtf-ku100-thk");
  const [sparse, dense] = ["sparseHRIRdataset_L38.sofa", "HRIR_L2702.sofa"].map((name) => join(folder, name));
  const microphones = [0.0875, -0.0875].map((y) => [0, y, 0]);
  succeed(
    "dictionary",
    "--array",
    save("head.json", JSON.stringify({ microphones, responses: sparse })),
    "-o",
    "head.sofa",
  );
  const bands = python(
    `ours, sparse, dense = map(h5py.File, sys.argv[1:])
def units(file):
    a, e = np.radians(file["SourcePosition"][:, :2].T)
    return np.c_[np.cos(e) * np.cos(a), np.cos(e) * np.sin(a), np.sin(e)]
hertz, at = ours["N"][:], units(ours)
def nearest(file):
    taps = file["Data.IR"][:]
    turns = np.outer(np.arange(taps.shape[2]), hertz) / file["Data.SamplingRate"][0]
    return (taps @ np.exp(-2j * np.pi * turns))[(at @ units(file).T).argmax(1)]
truth = nearest(dense)
def mismatch(x):
    cosines = abs((x * truth.conj()).sum(1)) / np.linalg.norm(x, axis=1) / np.linalg.norm(truth, axis=1)
    return np.average(1 - cosines**2, 0, np.hypot(at[:, 0], at[:, 1]))
free = np.exp(2j * np.pi / 343 * np.outer(at[:, 1], [0.0875, -0.0875])[..., None] * hertz)
errors = [mismatch(x) for x in (ours["Data.Real"][:] + 1j * ours["Data.Imag"][:], nearest(sparse), free)]
print(json.dumps([[f, *(e[(hertz >= f) & (hertz < 2 * f)].mean() for e in errors)] for f in (250, 500, 1000, 2000, 4000)]))`,
    "head.sofa",
    sparse,
    dense,
  );
  for (const [hertz, ours, nearest, free] of bands) {
    t.diagnostic(`| ${hertz} to ${2 * hertz} | ${[ours, nearest, free].map((each) => each.toFixed(4)).join(" | ")} |`);
    assert.ok(ours < nearest / 2 && ours < free / 2, `from ${hertz} Hz`);
  }
});

test("in a solved SOFA file, the microphone that faces the source leads and is louder", () => {
  succeed("dictionary", "--array", "screen4", "-o", "screen.sofa");
  const [lead, ratio] = python(`file = h5py.File("screen.sofa")
front = abs(file["SourcePosition"][:, :2]).sum(1).argmin()
heard = file["Data.Real"][front] + 1j * file["Data.Imag"][front]
ahead = heard[1] / heard[2]
print(json.dumps([np.angle(ahead[file["N"][:] == 250][0]), abs(ahead[file["N"][:] > 2000]).mean()]))`);
  // They are 3 cm apart, and the way round the edge is longer.
  assert.ok(lead > (2 * Math.PI * 250 * 0.03) / 343 && lead < 1);
  assert.ok(ratio > 2);
});

test("the Surrey head's responses are used only where they were measured", () => {
  succeed("dictionary", "--array", join(data, "rooms/surrey/array.json"), "-o", "surrey.sofa");
  const positions = python(`print(json.dumps(h5py.File("surrey.sofa")["SourcePosition"][:].tolist()))`);
  assert.equal(positions.length, 37);
  for (const [azimuth, elevation] of positions)
    assert.ok(Math.cos(radians(azimuth)) > -1e-6 && Math.abs(elevation) < 1e-6);
});
