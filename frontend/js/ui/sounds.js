// The table's few quiet sounds, made on the spot.

import { preferences } from "../base/preferences.js";

/** Each note is a pitch in hertz and a start in seconds. */
const TUNES = {
  turn: [587, 880],
  win: [523, 659, 784, 1047],
  end: [494, 392],
};
/** A card is a breath of noise: its pitch in hertz, and how long it lasts. */
const CARDS = { lay: [1100, 0.07], draw: [2800, 0.18] };
const NOTE_APART = 0.13;

/** @type {AudioContext | undefined} */
let audio;

/** Browsers let sound begin only from a touch or a key. @param {AbortSignal} signal */
export function allowSound(signal) {
  const unlock = () => {
    if (!preferences().sound || !("AudioContext" in window)) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  };
  // The press that opened the table counts.
  if (navigator.userActivation?.hasBeenActive) unlock();
  for (const type of ["pointerup", "keyup"])
    addEventListener(type, unlock, { signal, capture: true });
}

/** @param {keyof typeof TUNES | keyof typeof CARDS} name */
export function sound(name) {
  const context = audio;
  if (context?.state !== "running" || !preferences().sound) return;
  if (name === "lay" || name === "draw") {
    if (!document.hidden) rustle(context, CARDS[name]);
    return;
  }
  TUNES[name].forEach((frequency, n) => {
    const note = new OscillatorNode(context, { type: "triangle", frequency });
    fade(note, note, context.currentTime + n * NOTE_APART, 0.7, 0.14);
  });
}

/** @param {AudioContext} context @param {number[]} card */
function rustle(context, [frequency, seconds]) {
  const buffer = context.createBuffer(1, context.sampleRate * seconds, context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const noise = new AudioBufferSourceNode(context, { buffer });
  const tone = noise.connect(new BiquadFilterNode(context, { type: "bandpass", frequency }));
  fade(noise, tone, context.currentTime, seconds, 0.3);
}

/**
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output the end of its chain
 * @param {number} start
 * @param {number} seconds
 * @param {number} loudness
 */
function fade(source, output, start, seconds, loudness) {
  const volume = new GainNode(source.context);
  volume.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, start + seconds);
  output.connect(volume).connect(source.context.destination);
  source.start(start);
  source.stop(start + seconds);
}
