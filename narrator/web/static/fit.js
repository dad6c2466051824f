// Shrinks the table screen's type until everything on it fits, and shows the newest captions.

const SMALLEST = 0.5;
const STEP = 0.04;

export function fit() {
  const [main, story] = [document.querySelector("main"), document.getElementById("story")];
  for (let size = 1; size >= SMALLEST; size -= STEP) {
    document.documentElement.style.setProperty("--fit", size);
    if (main.scrollHeight <= main.clientHeight) break;
  }
  story.scrollTop = story.scrollHeight;
}
