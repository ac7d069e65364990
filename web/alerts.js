// Gets the player's attention: the tab's title, and a sound.

import { byId, fill, svg } from "./dom.js";

const [MUTED_KEY, CHIMED_KEY] = ["teban.muted", "teban.chimed"];
const [SPEAKER, WAVES, CROSS] = ["M4 9v6h4l5 4V5L8 9z", "M16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12", "M16 9l5 6M21 9l-5 6"];

/** Whether it is the player's move: in the match that they are playing on this screen, if any, and in any other. */
const turns = { here: /** @type {boolean | undefined} */ (undefined), elsewhere: false };
/** @type {AudioContext | undefined} */
let audio;

/** @param {Partial<typeof turns>} changed */
export function showTurn(changed) {
  Object.assign(turns, changed);
  document.title = (turns.here ?? turns.elsewhere) ? "Your move · teban" : "teban";
}

export function isPlaying() {
  return turns.here !== undefined;
}

export function setUpSound() {
  const toggle = byId("sound");
  const draw = () => {
    toggle.ariaPressed = String(!localStorage.getItem(MUTED_KEY));
    const path = SPEAKER + (localStorage.getItem(MUTED_KEY) ? CROSS : WAVES);
    fill(toggle, svg("svg", { class: "icon", viewBox: "0 0 24 24" }, svg("path", { d: path })));
  };
  toggle.addEventListener("click", () => {
    localStorage.setItem(MUTED_KEY, localStorage.getItem(MUTED_KEY) ? "" : "muted");
    draw();
  });
  addEventListener("storage", draw);
  draw();
  // A browser lets a page make a sound only once the player has used it.
  for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, () => (audio ??= new AudioContext()), { once: true });
}

/** @param {{matchId: string, version: number}} match Of several tabs, only the first to learn of this version chimes. */
export function chime({ matchId, version }) {
  const occasion = `${matchId} ${version}`;
  if (!audio || localStorage.getItem(MUTED_KEY) || localStorage.getItem(CHIMED_KEY) === occasion) return;
  localStorage.setItem(CHIMED_KEY, occasion);
  const [tone, volume, now] = [new OscillatorNode(audio, { frequency: 660 }), new GainNode(audio), audio.currentTime];
  tone.frequency.setValueAtTime(880, now + 0.09);
  volume.gain.setValueAtTime(0.15, now).exponentialRampToValueAtTime(0.001, now + 0.35);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(now + 0.35);
}
