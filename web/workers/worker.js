// One lane. Its first message brings the module and, for the live lane, the port on which sound comes.
import { Core } from "./bridge.js";

/** Sound that has waited longer is dropped, so that a slow machine falls no further behind. */
const longestWaitMs = 500;

/** @param {Core} core @param {MessagePort} port */
function listen(core, port) {
  let expected = 0;
  port.onmessage = ({ data: { samples, channels, rate, number, sentAt } }) => {
    if (Date.now() - sentAt > longestWaitMs) return;
    core.call("hear", channels, rate, number !== expected, new Uint8Array(samples.buffer));
    expected = number + 1;
  };
}

onmessage = ({ data: { name, compiled, sound } }) => {
  const started = Core.start(name, compiled, { post: (_number, _words, bytes) => postMessage(bytes, [bytes.buffer]) });
  onmessage = ({ data }) => void started.then((core) => core.call(sound ? "configure" : "serve", data));
  if (sound) void started.then((core) => listen(core, sound));
};

// As an error, the page hears of it.
onunhandledrejection = (event) => {
  event.preventDefault();
  reportError(event.reason);
};
