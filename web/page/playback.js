/** @type {AudioContext | undefined} */
let context;

/** Plays one channel. No samples stop it. @param {Float32Array<ArrayBuffer>} samples @param {number} sampleRate */
export function play(samples, sampleRate) {
  void context?.close();
  context = undefined;
  if (samples.length === 0) return;
  const own = (context = new AudioContext());
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(own, { buffer });
  // An open context keeps the sound card, and so the processor, awake.
  source.onended = () => context === own && play(new Float32Array(0), 0);
  source.connect(own.destination);
  source.start();
}
