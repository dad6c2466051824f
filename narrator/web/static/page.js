// Shows what the server draws, and sends what a control's data-send says. It knows no rule.

import { morph } from "./morph.js";

const SILENCE_MS = 12000; // the server sends something every five seconds
const RETRY_MS = 1000;
const REST_MS = 350; // a second tap this soon was meant for the button that was there before
const NOTICE_MS = 8000;
const LOOKED_BACK_PX = 60;

const page = document.body;
const byId = (id) => document.getElementById(id);
const choices = () => document.querySelectorAll("#choices .choice");
const rollWaits = () => Boolean(document.querySelector(".settle"));
const story = byId("story");
const solo = page.dataset.page === "solo";
const dialog = document.querySelector("dialog");
let stream, watchdog, noticeTimer;
let parked = 0; // where the story was last scrolled to for the reader
let amending = Promise.resolve(0); // gives the version that this page's own taps have led to

function connect() {
  stream?.close();
  clearTimeout(watchdog);
  if (document.hidden) return; // a browser allows only six connections to one server
  stream = new EventSource(`${location.pathname}/events`);
  connectAgainIn(SILENCE_MS);
  stream.onmessage = (message) => {
    connectAgainIn(SILENCE_MS);
    signal("");
    show(JSON.parse(message.data));
  };
  stream.onerror = () => {
    stream.close();
    signal("No signal. Trying again…");
    connectAgainIn(RETRY_MS);
  };
}

function connectAgainIn(delay) {
  clearTimeout(watchdog);
  watchdog = setTimeout(connect, delay);
}

function signal(text) {
  if (byId("signal").textContent !== text) byId("signal").textContent = text;
  page.classList.toggle("live", !text);
}

function show(frame) {
  if (frame.page !== page.dataset.page) return location.reload();
  const following = story && story.scrollTop > Math.min(parked, storyEnd()) - LOOKED_BACK_PX;
  const [focused, offered, waited] = [document.activeElement, choices().length, rollWaits()];
  for (const [id, html] of Object.entries(frame.regions)) morph(byId(id), html);
  document.title = frame.title;
  page.dataset.version = frame.version;
  if (following) scrollToLatest();
  if (frame.regions.map) centreMap();
  // A player who is far down their sheet would not see that a decision has come to them.
  if (frame.page === "player" && choices().length > offered && !rollWaits()) {
    choices()[0].scrollIntoView({ block: "center" });
  }
  keepFocus(focused, !waited && rollWaits());
}

function keepFocus(focused, rollCame) {
  // Between two set-up questions there is no control to hold the focus.
  const lost = !focused.isConnected || (page.dataset.page === "set-up" && focused === page);
  // The chosen button is reused for another choice, though what comes next is the roll.
  const chosen = solo && rollCame && focused.matches(".choice");
  if (chosen || lost) {
    const next = ".settle .choice, #choices .choice, #set-up :is(button, input)";
    document.querySelector(next)?.focus({ preventScroll: true });
  }
}

// As at the terminal, a number and then Enter plays a choice.
function focusChoice(number) {
  const keys = [...document.querySelectorAll(".choice kbd")];
  keys.find((key) => key.textContent === number)?.parentElement.focus();
}

function storyEnd() {
  return story.scrollHeight - story.clientHeight;
}

// A solo turn can be longer than the box, and is to be read from its beginning.
function scrollToLatest() {
  if (!story) return;
  const said = [...story.querySelectorAll(".said")].pop();
  parked = solo ? Math.min(said?.offsetTop ?? 0, storyEnd()) : storyEnd();
  story.scrollTop = Math.max(parked, story.scrollTop);
}

function showWhatComes() {
  scrollToLatest();
  if (solo) story.scrollIntoView({ block: "nearest" });
}

function centreMap() {
  const here = document.querySelector(".here");
  if (!here) return;
  const chart = here.closest(".chart");
  const offset = here.getBoundingClientRect().x - chart.getBoundingClientRect().x;
  chart.scrollLeft += offset - chart.clientWidth / 2;
}

function notify(text) {
  byId("notice").textContent = text;
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(notify, NOTICE_MS, "");
}

async function post(action) {
  let outcome;
  try {
    const response = await fetch(`${location.pathname}/act`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      referrerPolicy: "same-origin", // or some browsers withhold the Origin
      signal: AbortSignal.timeout(SILENCE_MS),
      body: JSON.stringify(action),
    });
    outcome = response.ok ? await response.json() : { refusal: await response.text() };
  } catch {
    outcome = { refusal: "The game did not answer. Is it still running?" };
  }
  notify(outcome.refusal ?? "");
  if (outcome.exhibit) {
    morph(byId("exhibit"), outcome.exhibit);
    dialog.showModal();
  }
  return outcome;
}

function tap(action) {
  const version = Number(page.dataset.version);
  if (action.do === "amend") {
    // Quick taps on the builder go in order, each upon the one before.
    const amend = (own) => post({ ...action, version: Math.max(own, version) });
    amending = amending.then(amend).then((outcome) => (outcome.refusal ? 0 : outcome.version));
    return;
  }
  if (["choose", "say", "answer"].includes(action.do)) {
    if (page.classList.contains("resting")) return;
    page.classList.add("resting");
    setTimeout(() => page.classList.remove("resting"), REST_MS);
    showWhatComes();
  }
  post({ ...action, version });
}

async function submit(form) {
  const fields = new FormData(form);
  const action = { ...JSON.parse(form.dataset.send), ...Object.fromEntries(fields) };
  if (fields.has("picked")) action.picked = fields.getAll("picked").map(Number);
  if (action.do === "say") form.reset();
  showWhatComes();
  const outcome = await post({ ...action, version: Number(page.dataset.version) });
  if (outcome.refusal && action.do === "say") form.elements.text.value ||= action.text;
}

document.addEventListener("click", ({ target }) => {
  const control = target.closest("[data-send]:not(form), [data-fill]");
  if (control?.dataset.send) tap(JSON.parse(control.dataset.send));
  if (control?.dataset.fill) {
    byId("say").elements.text.value = control.dataset.fill;
    byId("say").elements.text.focus();
  }
  if (target.matches("dialog > button")) dialog.close();
  if (target === byId("notice")) notify("");
});
document.addEventListener("keydown", (event) => {
  const plain = !(event.ctrlKey || event.altKey || event.metaKey);
  const elsewhere = event.target.closest("input:not([type=checkbox]), select, dialog");
  if (plain && !elsewhere) focusChoice(event.key);
  if (!event.target.matches(".way") || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  tap(JSON.parse(event.target.dataset.send));
});
document.addEventListener("submit", (event) => {
  event.preventDefault();
  submit(event.target);
});
dialog.addEventListener("close", () => byId("exhibit").replaceChildren());
document.addEventListener("visibilitychange", connect);
window.addEventListener("online", connect);
window.addEventListener("resize", scrollToLatest);

scrollToLatest();
connect();
