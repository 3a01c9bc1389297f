// Save a game through the outbox, so that neither a double tap nor a lost signal loses or doubles it.

import { form, render, start, state } from "./lineup.js";
import { deliver, waiting } from "./outbox.js";

const MODE = "podium.mode";
const { game, date, note, friendly, lowest_wins: lowestWins } = form.elements;
const problem = document.getElementById("problem");
let resumed = null; // a game from the outbox that was refused

function newId() {
  // randomUUID is not there over plain HTTP.
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.hasAttribute("aria-busy") || !state.rows.length) return;
  form.setAttribute("aria-busy", "true");
  problem.hidden = true;
  const answer = await deliver({
    id: resumed?.id ?? newId(),
    time: resumed?.time ?? Date.now(),
    summary: state.rows.map((row) => row.player).join(", "),
    fields: [...new FormData(form)].filter(([name]) => name !== "csrf"),
    state,
  });
  form.removeAttribute("aria-busy");
  if (answer.error) {
    Object.assign(problem, { hidden: false, textContent: answer.error });
    return problem.scrollIntoView({ block: "center" });
  }
  // Emptied also before leaving, or Back would offer to save the game again.
  [state.rows, resumed, date.value, note.value, friendly.checked] = [[], null, "", "", false];
  render();
  if (answer.url) location.assign(answer.url);
  else scrollTo(0, 0);
});

// Without a signal no other page would load, and nor would this one again.
addEventListener("click", (event) => {
  const cutOff = !navigator.onLine || waiting().some((match) => !match.error);
  if (!cutOff || !event.target.closest(".masthead a")) return;
  if (!confirm("There is no connection. If you leave, you cannot record until it is back. Leave?")) event.preventDefault();
});

function followTitle() {
  const typed = game.value.trim().toLowerCase();
  lowestWins.checked = start.lowestWins.find(([title]) => title.toLowerCase() === typed)?.[1] ?? lowestWins.checked;
}

// The table that was asked for is seated at once, unless the order of tapping is the result.
function seatTable() {
  if (state.mode === "order" || state.rows.length) return;
  state.rows = start.table.flatMap((side) => side.map((player, at) => ({ player, score: "", mate: at > 0 })));
}

function resume() {
  resumed = waiting().find(({ id }) => `#${id}` === location.hash);
  if (!resumed) return;
  Object.assign(state, resumed.state);
  const fields = Object.fromEntries(resumed.fields);
  for (const field of [game, date, note]) field.value = fields[field.name];
  for (const box of [friendly, lowestWins]) box.checked = box.name in fields;
  render();
}

game.addEventListener("change", followTitle);
addEventListener("hashchange", resume);
form.addEventListener("change", ({ target }) => {
  if (target.name !== "mode") return;
  seatTable();
  render();
  localStorage.setItem(MODE, state.mode);
});

try {
  // On a slow connection, another mode may have been tapped before this script came.
  if (state.mode === "order") state.mode = localStorage.getItem(MODE) ?? state.mode;
  else localStorage.setItem(MODE, state.mode);
} catch {
  // Storage is switched off.
}
followTitle();
seatTable();
render();
resume();
