// Matches wait on this device until the server has confirmed them. Each has an id, so sending one
// twice stores it once. Every page of a recorder sends what is waiting.

const PREFIX = "podium.outbox.";
const RETRY = 4000; // ms
const PATIENCE = 10000;

const box = document.getElementById("outbox");
const unstored = new Map(); // where the browser keeps nothing, matches last as long as the page
const sent = []; // notices
let queue = Promise.resolve();
let queued = 0;
let shown = "";

function keep(match) {
  match = { league: box.dataset.league, ...structuredClone(match) };
  try {
    localStorage.setItem(PREFIX + match.id, JSON.stringify(match));
  } catch {
    unstored.set(match.id, match);
  }
}

function drop(match) {
  if (!unstored.delete(match.id)) localStorage.removeItem(PREFIX + match.id);
}

export function waiting() {
  const matches = [...unstored.values()];
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) matches.push(JSON.parse(localStorage[key]));
    }
  } catch {
    // Storage is switched off.
  }
  return matches.sort((one, other) => one.time - other.time);
}

// Gives {url} if the match is stored, {error} if it is refused, and {} if it should be sent again.
async function send(match) {
  const body = new URLSearchParams(match.fields);
  body.set("id", match.id);
  body.set("waited", Math.max(0, Math.round((Date.now() - match.time) / 1000)));
  try {
    const headers = { "X-CSRF-Token": box.dataset.csrf };
    const response = await fetch("/record", { method: "POST", body, headers, signal: AbortSignal.timeout?.(PATIENCE) });
    if ([401, 403].includes(response.status)) return { error: "This link can no longer record matches. Ask for a new one." };
    return [200, 422].includes(response.status) ? await response.json() : {};
  } catch {
    return {};
  }
}

// Keeps a new match and sends it. If it is refused, the caller still has it and shows why.
export function deliver(match) {
  keep(match);
  return inTurn(async () => {
    const answer = (await sendWaiting(match)) ? await send(match) : {};
    if (answer.url || answer.error) drop(match);
    return answer;
  });
}

// Sends matches in the order in which they were played. Says whether the server could be reached.
async function sendWaiting(except) {
  for (const match of waiting().filter((match) => match.id !== except?.id && !problem(match))) {
    const { url, error } = await send(match);
    if (!url && !error) return false;
    if (error) keep({ ...match, error });
    else {
      drop(match);
      sent.push(notice("good", `Saved: ${match.summary}.`, link("See the changes", url)));
    }
  }
  return true;
}

function inTurn(work) {
  queued++;
  return (queue = queue.then(work, work).finally(() => --queued || show()));
}

function flush() {
  if (!queued) inTurn(() => sendWaiting());
}

function problem(match) {
  return match.error ?? (match.league === box.dataset.league ? "" : `It was entered for ${match.league}.`);
}

function show() {
  const matches = waiting();
  const state = JSON.stringify([matches, sent.length]);
  if (state === shown) return; // or a screen reader would read it out at every retry
  shown = state;
  box.replaceChildren(...sent, ...matches.map(describe));
}

function describe(match) {
  if (!problem(match)) {
    const where = unstored.has(match.id) ? "Keep this page open" : "It is kept on this device";
    return notice("warn", `No connection. ${where}, and will be sent by itself: ${match.summary}.`);
  }
  const discard = Object.assign(document.createElement("button"), { className: "button small", textContent: "Discard" });
  discard.onclick = () => (drop(match), show());
  return notice("bad", `Not saved: ${match.summary}. ${problem(match)}`, link("Edit", `/record#${match.id}`), discard);
}

function notice(tone, text, ...buttons) {
  const element = Object.assign(document.createElement("div"), { className: `notice ${tone}` });
  element.append(Object.assign(document.createElement("span"), { textContent: text }), ...buttons);
  return element;
}

function link(textContent, href) {
  return Object.assign(document.createElement("a"), { className: "button small", textContent, href });
}

addEventListener("online", flush);
addEventListener("beforeunload", (event) => unstored.size && event.preventDefault());
setInterval(flush, RETRY);
flush();
