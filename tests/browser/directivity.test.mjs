import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { PNG } from "pngjs";

import { load, parseTable, save, scratch, succeed } from "../support/cli.mjs";
import { fitKnownTable } from "../support/journeys.mjs";
import { launch, Page } from "../support/page.mjs";
import { colouredPixels } from "../support/pixels.mjs";
import { knownTable, worstError } from "../support/signals.mjs";

const browser = await launch();
after(() => browser.close());

test("an uploaded table is fitted and drawn, and a bad one replaces nothing", async () => {
  const app = await Page.open(browser);
  await fitKnownTable(app);
  await app.close();
});

test("every view of the example draws, and the objective surface picks the degree and lambda", async () => {
  const app = await Page.open(browser, "reference=modelled");
  await app.says(/simulated measurement/);
  await app.drag("img", "Balloon", 60, 20);
  assert.equal(
    await app.find("img", "Balloon").getAttribute("aria-description"),
    "seen from azimuth 20°, elevation 28°",
  );
  for (const view of ["Cuts", "Map", "Spectrum", "Gallery", "Figures", "Compare", "Tuning"]) {
    await app.click("tab", view);
    assert.ok(colouredPixels(await app.pixels(), [300, 90, 800, 610]).share > 0.002, `${view} shows something`);
  }
  await app.click("img", /Distance from the reference/, 0.25);
  assert.match(await app.find("slider", "Degree").getAttribute("aria-valuetext"), /^[56]$/);
  assert.match(await app.find("slider", "Lambda").getAttribute("aria-valuetext"), /^(0\.[89]|1)/);
  await app.close();
});

test("a dropped table with unknown headers is corrected in the preview", async () => {
  const app = await Page.open(browser, "fit=tikhonov&degree=1&lambda=0");
  await app.page.evaluate(
    (table) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([table], "<b>odd.csv"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    knownTable().replace("azimuth_deg,elevation_deg", "turn,rise"),
  );
  await app.click("button", "Correct the columns…");
  await app.type("Column 1", "azimuth_deg");
  await app.type("Column 2", "elevation_deg");
  await app.click("button", "Read it like this");
  await app.says(/<b>odd.csv at .*72 directions/);
  assert.ok(worstError(parseTable(String(await app.save("Fit: Table (CSV)")))) < 0.001);
  await app.close();
});

test("SOFA goes out and comes back in, and views are saved as SVG and PNG", async () => {
  const app = await Page.open(browser, "fit=tikhonov&degree=1&lambda=0");
  await app.upload("Open data…", save("known.csv", knownTable()));
  await app.says(/known.csv at/);
  const sofa = save("page.sofa", await app.save(/^Fit: SOFA/));
  succeed("convert", sofa, "-o", "page.csv");
  assert.ok(worstError(parseTable(load("page.csv"))) < 0.001);
  await app.upload("Open data…", sofa);
  await app.says(/page.sofa at .*2522 directions, directivity index 4.3 dB/);

  const picture = PNG.sync.read(await app.save("This view: PNG"));
  assert.equal(picture.width, 800);
  assert.ok(colouredPixels(picture, [0, 0, picture.width, picture.height]).share > 0.1);
  await app.click("tab", "Cuts");
  assert.match(String(await app.save(/^Horizontal.*: SVG/)), /<svg[^]*<\/svg>/);
  await app.close();
});

test("a take list opened with its recordings is measured, and shows its SNR", async () => {
  save("source.csv", knownTable());
  succeed("simulate-takes", "source.csv", "--duration", 0.9, "--rate", 8000, "-o", "takes");
  const app = await Page.open(browser, "view=compare&reference=modelled&fit=tikhonov");
  await app.upload("Open data…", ...readdirSync(join(scratch, "takes")).map((name) => join(scratch, "takes", name)));
  await app.says(/takes.csv at .*: \d{3,} directions/);
  await app.box("img", /SNR|signal-to-noise/i);
  await app.close();
});
