// Reads the story aloud with the browser's voices. Each speaker keeps one voice and pitch.

const SETTING = "narrator-aloud";
const speech = window.speechSynthesis;
const button = () => document.getElementById("aloud");
let reading = false;
let heard = 0; // the serial of the last line that was handed to the voice
let hushed;

export function hush() {
  speech?.cancel();
}

export function toggleReading() {
  reading = !reading;
  heard = 0; // so that it begins with the turn on the screen
  hush();
  try {
    localStorage.setItem(SETTING, reading ? "on" : "");
  } catch {} // storage is switched off, so the choice lasts until a reload
  readNewLines();
  return !reading || speech.getVoices().length > 0;
}

export function readNewLines() {
  if (!speech) button()?.remove();
  if (!button()) return;
  button().setAttribute("aria-pressed", reading);
  const script = document.querySelector("#voice [data-hushed]");
  if (hushed !== script.dataset.hushed) hush();
  hushed = script.dataset.hushed;
  for (const line of script.children) {
    if (Number(line.dataset.serial) <= heard) continue;
    heard = Number(line.dataset.serial);
    // Of a speaker's line, only what is in quotation marks is theirs.
    line.textContent.split(/[“”"]/).forEach((words, part) => {
      if (reading && /\w/.test(words)) say(words.trim(), part % 2 ? line.dataset.speaker : "");
    });
  }
}

function say(text, speaker) {
  const [narrator, ...others] = voices();
  const hash = [...speaker].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 9973, 0);
  // Some browsers stop in the middle of a long utterance.
  for (const sentence of text.split(/(?<=[.!?])\s+/)) {
    const utterance = new SpeechSynthesisUtterance(sentence);
    const voice = (speaker && others[hash % others.length]) || narrator;
    if (voice) utterance.voice = voice;
    utterance.lang = voice?.lang ?? "en";
    utterance.pitch = speaker ? [0.7, 0.8, 0.9, 1.1, 1.2, 1.3, 1.4][hash % 7] : 1;
    speech.speak(utterance);
  }
}

// A voice that is not local sends the story to its maker, so those are a last resort.
function voices() {
  const english = speech.getVoices().filter((voice) => voice.lang.startsWith("en"));
  const local = english.filter((voice) => voice.localService);
  return (local.length ? local : english).sort(
    (one, other) => other.default - one.default || one.name.localeCompare(other.name),
  );
}

try {
  reading = Boolean(localStorage.getItem(SETTING));
} catch {}
speech?.getVoices(); // the first call only starts to load them
window.addEventListener("pagehide", hush);
