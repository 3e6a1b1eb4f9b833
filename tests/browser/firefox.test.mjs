// Playwright drives only its own build of Firefox, so the system's is driven by WebDriver BiDi.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { save, scratch, turnBetween } from "../support/cli.mjs";
import {
  background,
  eventually,
  onPath,
  serveSite,
  startDisplay,
  surroundMap,
  virtualMicrophone,
} from "../support/programs.mjs";
import { ring, syllables } from "../support/signals.mjs";

const preferences = {
  "media.navigator.permission.disabled": true,
  "media.devices.unfocused.enabled": true,
  "focusmanager.testmode": true,
  "webgl.force-enabled": true,
  // Firefox's own traffic goes to a closed port of this machine. Pages on localhost bypass a proxy.
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": 9,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": 9,
  "network.proxy.failover_direct": false,
  "network.proxy.allow_bypass": false,
};

/** Opens the address, and returns a function that evaluates an expression there as a user's action. */
async function openInFirefox(context, address, env) {
  mkdirSync(join(scratch, "profile"));
  save(
    "profile/user.js",
    Object.entries(preferences)
      .map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`)
      .join("\n"),
  );
  const words = [
    "--profile",
    join(scratch, "profile"),
    "--no-remote",
    "--remote-debugging-port",
    "0",
    "--width",
    "1100",
    "--height",
    "760",
  ];
  const firefox = background(onPath("firefox-esr") ?? onPath("firefox"), words, {
    env,
    stdio: ["ignore", "ignore", "pipe"],
  });
  let said = "";
  firefox.stderr.on("data", (piece) => (said += piece));
  const socket = new WebSocket(
    `${await eventually(
      () => `Firefox: ${said}`,
      () => said.match(/ws:\/\/\S+/)?.[0],
    )}/session`,
  );
  context.after(async () => {
    socket.close();
    firefox.ref();
    firefox.kill();
    await once(firefox, "exit");
    firefox.stderr.destroy();
  });
  await once(socket, "open");

  const waiting = [];
  socket.onmessage = ({ data }) => waiting[JSON.parse(data).id]?.(JSON.parse(data));
  const send = async (method, params) => {
    const reply = await new Promise((resolve) =>
      socket.send(JSON.stringify({ id: waiting.push(resolve) - 1, method, params })),
    );
    assert.equal(reply.type, "success", reply.message);
    return reply.result;
  };
  await send("session.new", { capabilities: {} });
  const { context: tab } = await send("browsingContext.create", { type: "tab" });
  await send("browsingContext.navigate", { context: tab, url: address, wait: "complete" });
  return async (expression) =>
    (await send("script.evaluate", { expression, target: { context: tab }, awaitPromise: true, userActivation: true }))
      .result?.value;
}

test("Firefox passes 8 live channels in order", async (context) => {
  const { env, unplug } = await virtualMicrophone(syllables(ring(8, 0.05), 118, 3), surroundMap);
  context.after(unplug);
  const link = `workspace=locate&microphones=${ring(8, 0.05)
    .flat()
    .map((metres) => metres.toFixed(6))}`;
  const evaluate = await openInFirefox(context, `${(await serveSite()).address}#${link}`, {
    ...env,
    DISPLAY: (await startDisplay()).name,
  });
  const text = () => evaluate("document.body.textContent");
  const button = `document.querySelector('[aria-label="Use the microphone"]')`;
  await eventually(text, () => evaluate(`${button} !== null`));
  await evaluate(`${button}.click()`);
  await eventually(
    text,
    async () => turnBetween(Number((await text()).match(/Talker at azimuth ([\d.]+)°/)?.[1]), 118) < 2,
  );
  assert.match(await text(), /8 channels at/);
  assert.doesNotMatch(await text(), /first two channels/);
});
