// Shows what the server draws, and sends what a control's data-send says. It knows no rule.

import { fit } from "./fit.js";
import { morph } from "./morph.js";
import { clearOfDock, follow } from "./reader.js";
import { listen, post } from "./stream.js";
import { hush, readNewLines, toggleReading } from "./voice.js";

const REST_MS = 350; // a second tap this soon was meant for the button that was there before
const NOTICE_MS = 8000;
const NO_VOICES = "This browser lists no voices, so it may stay silent.";

const page = document.body;
const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const rollWaits = () => Boolean(document.querySelector(".settle"));
const solo = page.dataset.page === "solo";
const dialog = document.querySelector("dialog");
const tabs = all("#tabs button");
let noticeTimer;
let queue = Promise.resolve(0); // gives the version that this page's own quick taps have led to

function signal(live) {
  const text = live || page.dataset.page === "away" ? "" : "No signal. Trying again…";
  if (byId("signal").textContent !== text) byId("signal").textContent = text;
  page.classList.toggle("live", live);
}

function show(frame) {
  if (frame.page !== page.dataset.page || frame.game !== page.dataset.game) return location.reload();
  const [focused, waited, moved] = [document.activeElement, rollWaits(), frame.regions.choices];
  for (const [id, html] of Object.entries(frame.regions)) morph(byId(id), html);
  document.title = frame.title;
  page.dataset.version = frame.version;
  if ("tips" in frame.regions) byId("tips").classList.remove("dismissed");
  if (moved) byId("choices").scrollTop = 0;
  arrange();
  if (frame.regions.builder) clearOfDock(document.querySelector(".trait.chosen"));
  keepFocus(focused, !waited && rollWaits());
}

function arrange() {
  for (const tab of tabs) {
    tab.hidden = !all("[data-tab]:not(:empty)").some((panel) => panel.dataset.tab === tab.dataset.opens);
  }
  if (document.querySelector("#tabs [aria-current][hidden]")) openTab(tabs[0]);
  if (page.dataset.page === "table") fit();
  follow();
  readNewLines();
}

function openTab(chosen) {
  if (!chosen || chosen.hasAttribute("aria-current")) return;
  for (const tab of tabs) tab.removeAttribute("aria-current");
  chosen.setAttribute("aria-current", "page");
  for (const panel of all("[data-tab]")) {
    panel.classList.toggle("shown", panel.dataset.tab === chosen.dataset.opens);
  }
  page.classList.toggle("other-tab", chosen !== tabs[0]);
  byId("dock").style.bottom = "";
  byId("more").hidden = true;
  document.querySelector("main").scrollTop = 0;
  follow(true);
}

function openStory() {
  openTab(tabs.find((tab) => tab.dataset.opens === byId("story").dataset.tab));
}

let wantsFocus = false; // the focused control is gone, and the next has not come yet
function keepFocus(focused, rollCame) {
  // The chosen button is reused for another choice, though what comes next is the roll.
  const chosen = solo && rollCame && focused.matches(".choice");
  wantsFocus = chosen || !focused.isConnected || (focused === page && (wantsFocus || !byId("dock")));
  const again = focused.name === "faces" && document.querySelector("[name=faces]");
  const next = again || document.querySelector(".settle .choice, #choices .choice, .lobby :is(.choice, input)");
  if (wantsFocus && !document.querySelector(".holding")) next?.focus({ preventScroll: true });
}

// As at the terminal, a number and then Enter plays a choice.
function focusChoice(number) {
  all(".choice kbd").find((key) => key.textContent === number)?.parentElement.focus();
}

function notify(text, kind = "") {
  Object.assign(byId("notice"), { textContent: text, className: kind });
  (dialog.open ? dialog : page).append(byId("notice")); // or the dialog would cover it
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(notify, NOTICE_MS, "");
}

function explain(term) {
  const meaning = all("#terms dt").find((dt) => dt.textContent === term)?.nextElementSibling;
  if (meaning) notify(`${term}: ${meaning.textContent}`, "meaning");
}

async function send(action) {
  const outcome = await post(action);
  if (["rule", "consult"].includes(action.do) && !outcome.refusal) dialog.close();
  notify(outcome.refusal ?? outcome.answer ?? "", outcome.refusal ? "" : "meaning");
  if (outcome.exhibit) {
    morph(byId("exhibit"), outcome.exhibit);
    if (!dialog.open) dialog.showModal();
    if (action.title) dialog.querySelector("input")?.focus();
  }
  return outcome;
}

function beginTurn() {
  if (!solo) return;
  hush();
  openStory();
  follow(true);
}

function tap(action) {
  const version = Number(page.dataset.version);
  if (["amend", "adjust"].includes(action.do)) {
    // Quick taps go in order, each upon the one before.
    const next = (own) => send({ ...action, version: Math.max(own, version) });
    queue = queue.then(next).then((outcome) => (outcome.refusal ? 0 : outcome.version));
    return;
  }
  if (["x-card", "skip"].includes(action.do)) hush();
  if (["choose", "say", "answer", "back"].includes(action.do)) {
    if (page.classList.contains("resting")) return;
    page.classList.add("resting");
    setTimeout(() => page.classList.remove("resting"), REST_MS);
    beginTurn();
  }
  send({ ...action, version });
}

async function submit(form) {
  const fields = new FormData(form);
  const action = { ...JSON.parse(form.dataset.send), version: Number(page.dataset.version) };
  if (action.do === "rule") action.given = Object.fromEntries(fields);
  else Object.assign(action, Object.fromEntries(fields));
  if (fields.has("picked")) action.picked = fields.getAll("picked").map(Number);
  if (action.do === "say") form.reset();
  beginTurn();
  const outcome = await send(action);
  if (outcome.refusal && action.do === "say") form.elements.text.value ||= action.text;
  if (!outcome.refusal && action.do === "consult") form.reset();
}

function dismissTips() {
  byId("tips").classList.add("dismissed");
  follow();
}

function fill(words) {
  dialog.close();
  openStory();
  byId("say").elements.text.value = words;
  byId("say").elements.text.focus();
}

document.addEventListener("click", ({ target }) => {
  const control = target.closest("[data-send]:not(form), button") ?? target;
  const menu = byId("menu");
  menu?.setAttribute("aria-expanded", control === menu && menu.ariaExpanded === "false");
  if (byId("notice").textContent) notify("");
  if (control.dataset.send && !control.matches("form")) tap(JSON.parse(control.dataset.send));
  if (control.dataset.fill) fill(control.dataset.fill);
  if (control.dataset.term) explain(control.dataset.term);
  if (control.dataset.opens) openTab(control);
  if (control.id === "aloud" && !toggleReading()) notify(NO_VOICES);
  if (target.closest("#tips")) dismissTips();
  if (target.matches("dialog > button, dialog")) dialog.close();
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
dialog.addEventListener("close", () => dialog.open || byId("exhibit").replaceChildren());
window.addEventListener("resize", arrange);

openTab(tabs[0]);
arrange();
listen(show, signal);
