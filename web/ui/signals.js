/** @file How "your turn" and a result sound and feel. The tones are computed, so there is no file to fetch. */

/** @typedef {keyof SIGNALS} Signal */

/** Tones in hertz. A vibration is milliseconds on, off, on and so forth. */
const SIGNALS = {
  turn: { tones: [587, 880], vibration: [60] },
  won: { tones: [523, 659, 784, 1047], vibration: [50, 60, 50, 60, 140] },
  over: { tones: [523, 392], vibration: [160] },
};

const LOUDNESS = 0.09;
const STEP_SECONDS = 0.11;
const FADE_SECONDS = 0.45;

/**
 * @param {Signal} name
 * @param {AudioContext} audio
 */
export function play(name, audio) {
  const { tones, vibration } = SIGNALS[name];
  // Safari has none.
  /** @type {{ vibrate?: (pattern: number[]) => boolean }} */ (navigator).vibrate?.(vibration);
  // While the sound is stopped, tones would pile up and all come at the next tap.
  const asked = Date.now();
  audio.resume().then(
    () =>
      Date.now() - asked < 1000 && tones.forEach((tone, index) => ring(audio, tone, index * STEP_SECONDS)),
    () => {},
  );
}

/** @type {(audio: AudioContext, frequency: number, delay: number) => void} Like a small bell. */
function ring(audio, frequency, delay) {
  const start = audio.currentTime + delay;
  const [tone, volume] = [audio.createOscillator(), audio.createGain()];
  tone.frequency.value = frequency;
  volume.gain.setValueAtTime(0, start);
  volume.gain.linearRampToValueAtTime(LOUDNESS, start + 0.01);
  volume.gain.exponentialRampToValueAtTime(0.001, start + FADE_SECONDS);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(start + FADE_SECONDS);
}
