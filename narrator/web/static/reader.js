// Keeps the reader's place in the story, and the choices under a scene that is not yet read.

const NEAR_PX = 24;
const MARGIN_PX = 8;

const main = document.querySelector("main");
const byId = (id) => document.getElementById(id);
const [story, dock, more, choices] = ["story", "dock", "more", "choices"].map(byId);
const solo = document.body.dataset.page === "solo";
let following = true; // false while the reader looks back
let parked = 0; // where the story was last scrolled to for the reader
let turn = {};

const end = () => main.scrollHeight - main.clientHeight;
const inSight = () => story.checkVisibility();
const topOf = (line) => line.getBoundingClientRect().top - main.getBoundingClientRect().top + main.scrollTop;

// A solo turn can be longer than the window, and is read from its dice or else its beginning.
function latestTurn() {
  const lines = [...story.querySelectorAll(".line")];
  const said = lines.findLastIndex((line) => line.matches(".said"));
  const told = lines.slice(said + 1);
  const first = told.find((line) => !line.matches(".rule"));
  const rolled = first?.matches(".roll");
  const scene = !rolled && told.some((line) => line.matches(".heading"));
  return { key: lines[said]?.id, start: rolled ? first : told[0], scene };
}

export function follow(anew = false) {
  if (dock) markLongList();
  if (!dock || !inSight()) return;
  const latest = latestTurn();
  const same = latest.key === turn.key;
  turn = { ...latest, read: same && turn.read };
  if (following || anew) {
    const start = solo && turn.start ? topOf(turn.start) - MARGIN_PX : Infinity;
    parked = Math.min(turn.key || !solo ? start : 0, end());
    main.scrollTop = same && !anew ? Math.max(parked, main.scrollTop) : parked;
    following = true;
  }
  holdChoices();
}

// Only the question shows until a new scene has been read. The rest of the dock follows the text.
function holdChoices() {
  const unread = inSight() && main.scrollTop < end() - NEAR_PX;
  const [question, asked] = [dock.querySelector("#question"), dock.querySelector(".choice")];
  if (inSight() && !unread && asked) turn.read = true;
  const held = solo && unread && turn.scene && !turn.read && asked;
  const under = dock.offsetHeight - question.offsetTop - question.offsetHeight - MARGIN_PX / 2;
  dock.style.bottom = held ? `${-under}px` : "";
  dock.classList.toggle("holding", Boolean(held));
  more.hidden = !unread;
}

// On a phone the dock grows as a roll is gathered, and would cover the tags that are being picked.
export function clearOfDock(part) {
  if (!part?.checkVisibility() || inSight()) return;
  const [own, under] = [part, dock].map((element) => element.getBoundingClientRect());
  const covered = own.right > under.left ? own.bottom - under.top : 0;
  if (covered > 0) main.scrollTop = Math.min(main.scrollTop + covered, topOf(part));
}

function markLongList() {
  const below = choices.scrollHeight - choices.clientHeight - choices.scrollTop;
  choices.classList.toggle("longer", below > MARGIN_PX);
}

if (dock) {
  choices.addEventListener("scroll", markLongList);
  main.addEventListener("scroll", () => {
    if (inSight()) following = main.scrollTop > Math.min(parked, end()) - 3 * NEAR_PX;
    holdChoices();
  });
  more.addEventListener("click", () => {
    const shown = dock.getBoundingClientRect().top - main.getBoundingClientRect().top;
    main.scrollTop = following ? main.scrollTop + shown - 2 * NEAR_PX : Math.max(parked, 0);
  });
  dock.addEventListener("focusin", ({ target }) => {
    if (target !== more && dock.style.bottom) main.scrollTop = end();
  });
  window.addEventListener("resize", () => follow());
}
