// Follows the table's state. A phone that slept can wake with a dead stream that still looks open,
// so the stream is rebuilt on every sign of doubt, and closed while the page is hidden.

const SILENCE_MS = 12_000; // The table pings every five seconds.
const RETRY_MS = 1_500;

export function follow({ onState, onConnection }) {
  let stream;
  let timer;

  function connectIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(connect, delay);
  }

  function heard() {
    onConnection(true);
    connectIn(SILENCE_MS);
  }

  // A stream also ends when its time is up or the table has none to spare. Asking once tells those
  // from a lost connection, and keeps the page up to date meanwhile.
  async function poll() {
    stream.close();
    connectIn(RETRY_MS);
    try {
      const answer = await fetch("/api/state", { signal: AbortSignal.timeout(SILENCE_MS) });
      if (answer.ok) onState(await answer.json());
      onConnection(answer.ok);
    } catch {
      onConnection(false);
    }
  }

  function connect() {
    stream?.close();
    clearTimeout(timer);
    if (document.hidden) return;
    stream = new EventSource("/api/events");
    stream.onmessage = (event) => {
      heard();
      onState(JSON.parse(event.data));
    };
    stream.addEventListener("ping", heard);
    stream.onerror = poll;
    timer = setTimeout(poll, SILENCE_MS);
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("pageshow", (event) => event.persisted && connect());
  connect();
}
