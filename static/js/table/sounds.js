// Quiet sounds, synthesised here so that there is nothing to download.

import { prefers } from "./preferences.js";

let audio = null;
let narration = document.getElementById("narration");
let wasMine = true;

function envelope(source, at, volume, seconds) {
  const start = audio.currentTime + at;
  const gain = audio.createGain();
  gain.gain.setValueAtTime(volume, start);
  gain.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  source.start(start);
  source.stop(start + seconds);
  gain.connect(audio.destination);
  return gain;
}

function tone(frequency, at = 0, volume = 0.05) {
  const source = new OscillatorNode(audio, { frequency });
  source.connect(envelope(source, at, volume, 0.35));
}

function flick(at = 0) {
  const buffer = audio.createBuffer(1, audio.sampleRate / 10, audio.sampleRate);
  buffer.copyToChannel(buffer.getChannelData(0).map(() => Math.random() * 2 - 1), 0);
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: 1800 });
  source.connect(filter).connect(envelope(source, at, 0.25, 0.09));
}

const SOUNDS = {
  card: () => flick(),
  deal: () => [0, 1, 2, 3, 4, 5].forEach((step) => flick(step * 0.07)),
  call: () => tone(330, 0, 0.03),
  marriage: () => [523, 659, 784].forEach((frequency, step) => tone(frequency, step * 0.09)),
  turn: () => tone(880, 0.2, 0.025),
};

export function soundNews() {
  const latest = document.getElementById("narration");
  const isMine = "mine" in document.getElementById("turn").dataset;
  if (audio && prefers("sound")) {
    if (latest !== narration) SOUNDS[latest.dataset.sound]?.();
    if (isMine && !wasMine) SOUNDS.turn();
  }
  narration = latest;
  wasMine = isMine;
}

// Browsers allow sound only after a gesture.
for (const gesture of ["click", "keydown"]) {
  document.addEventListener(gesture, () => (audio ??= new AudioContext()).resume());
}
