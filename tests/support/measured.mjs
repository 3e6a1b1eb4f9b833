import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { root, scratch } from "./cli.mjs";

export const directivities = join(root, "../shared/data/directivity");

/** Runs a script in the independent Python, in the scratch folder, and parses the JSON that it prints, if any. */
export function python(script, ...words) {
  const preamble = "import json, sys, h5py, numpy as np\n";
  const options = { cwd: scratch, encoding: "utf8", maxBuffer: 1 << 28 };
  const output = execFileSync(process.env.PEER_PYTHON ?? "python3", ["-B", "-c", preamble + script, ...words], options);
  return output ? JSON.parse(output) : undefined;
}
