// Games wait on this device until the server has confirmed them. Each has an id, so sending one
// twice stores it once. Every page of a recorder sends what is waiting.

const PREFIX = "podium.outbox.";
const RETRY = 4000; // ms
const PATIENCE = 10000;

const box = document.getElementById("outbox");
const unstored = new Map(); // where the browser keeps nothing, games last as long as the page
const sent = []; // notices
let queue = Promise.resolve();
let queued = 0;
let shown = "";

function keep(game) {
  game = { league: box.dataset.league, ...structuredClone(game) };
  try {
    localStorage.setItem(PREFIX + game.id, JSON.stringify(game));
  } catch {
    unstored.set(game.id, game);
  }
}

function drop(game) {
  if (!unstored.delete(game.id)) localStorage.removeItem(PREFIX + game.id);
}

export function waiting() {
  const games = [...unstored.values()];
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) games.push(JSON.parse(localStorage[key]));
    }
  } catch {
    // Storage is switched off.
  }
  return games.sort((one, other) => one.time - other.time);
}

// Gives {url} if the game is stored, {error} if it is refused, and {} if it should be sent again.
async function send(game) {
  const body = new URLSearchParams(game.fields);
  body.set("id", game.id);
  body.set("waited", Math.max(0, Math.round((Date.now() - game.time) / 1000)));
  try {
    const headers = { "X-CSRF-Token": box.dataset.csrf };
    const response = await fetch("/record", { method: "POST", body, headers, signal: AbortSignal.timeout?.(PATIENCE) });
    if ([401, 403].includes(response.status)) return { error: "This link can no longer record games. Ask for a new one." };
    return [200, 422].includes(response.status) ? await response.json() : {};
  } catch {
    return {};
  }
}

// Keeps a new game and sends it. If it is refused, the caller still has it and shows why.
export function deliver(game) {
  keep(game);
  return inTurn(async () => {
    const answer = (await sendWaiting(game)) ? await send(game) : {};
    if (answer.url || answer.error) drop(game);
    return answer;
  });
}

// Sends games in the order in which they were played. Says whether the server could be reached.
async function sendWaiting(except) {
  for (const game of waiting().filter((game) => game.id !== except?.id && !problem(game))) {
    const { url, error } = await send(game);
    if (!url && !error) return false;
    if (error) keep({ ...game, error });
    else {
      drop(game);
      sent.push(notice("good", `Saved: ${game.summary}.`, link("See the changes", url)));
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

function problem(game) {
  return game.error ?? (game.league === box.dataset.league ? "" : `It was entered for ${game.league}.`);
}

function show() {
  const games = waiting();
  const state = JSON.stringify([games, sent.length]);
  if (state === shown) return; // or a screen reader would read it out at every retry
  shown = state;
  box.replaceChildren(...sent, ...games.map(describe));
}

function describe(game) {
  if (!problem(game)) {
    const where = unstored.has(game.id) ? "Keep this page open" : "It is kept on this device";
    return notice("warn", `No connection. ${where}, and will be sent by itself: ${game.summary}.`);
  }
  const discard = Object.assign(document.createElement("button"), { className: "button small", textContent: "Discard" });
  discard.onclick = () => (drop(game), show());
  return notice("bad", `Not saved: ${game.summary}. ${problem(game)}`, link("Edit", `/record#${game.id}`), discard);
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
