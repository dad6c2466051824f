// The link's stream of frames, kept open through sleep, a lost signal and a restart.

const SILENCE_MS = 12000; // the server sends something every five seconds
const RETRY_MS = 1000;

export function listen(onFrame, onSignal) {
  let stream, watchdog;

  function connectAgainIn(delay) {
    clearTimeout(watchdog);
    watchdog = setTimeout(connect, delay);
  }

  function connect() {
    stream?.close();
    clearTimeout(watchdog);
    if (document.hidden) return; // a browser allows only six connections to one server
    stream = new EventSource(`${location.pathname}/events`);
    connectAgainIn(SILENCE_MS);
    stream.onmessage = (message) => {
      connectAgainIn(SILENCE_MS);
      onFrame(JSON.parse(message.data));
      onSignal(true);
    };
    stream.onerror = () => {
      stream.close();
      onSignal(false);
      connectAgainIn(RETRY_MS);
    };
  }

  document.addEventListener("visibilitychange", connect);
  window.addEventListener("online", connect);
  connect();
}

export async function post(action) {
  try {
    const response = await fetch(`${location.pathname}/act`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      referrerPolicy: "same-origin", // or some browsers withhold the Origin
      signal: AbortSignal.timeout(SILENCE_MS),
      body: JSON.stringify(action),
    });
    return response.ok ? await response.json() : { refusal: await response.text() };
  } catch {
    return { refusal: "The game did not answer. Is it still running?" };
  }
}
