// The editor of a result, in matches/lineup.html.

import { ask, offerPlayers } from "./choosing.js";
import { byScore, fieldsOf, lacking, placesOf, rowsFrom, sidesOf } from "./result.js";

const PROMPTS = {
  order: "Tap the players in finishing order, the winner first.",
  scores: "Tap everyone who played, then type their scores.",
  winner: "Tap the winner first, then everyone else.",
};
const MOST_FORECAST = 30; // players

export const form = document.getElementById("result");
export const start = JSON.parse(form.querySelector(".lineup").dataset.start);
export const state = { rows: rowsFrom(start.rows), mode: form.elements.mode.value };

const byId = (id) => document.getElementById(id);
const saveLabel = byId("save").textContent;
const chances = new Map(); // by table
const markChips = offerPlayers(start, toggle);

function toggle(names, add = !state.rows.some((row) => row.player === names[0])) {
  const fresh = names.filter((name) => !state.rows.some((row) => row.player === name));
  const won = !state.rows.length;
  if (add) state.rows.push(...fresh.map((player, at) => ({ player, score: "", mate: at > 0, won })));
  else state.rows.filter((row) => names.includes(row.player)).forEach(remove);
  byId("spoken").textContent = `${names.join(" and ")} ${add ? "added" : "removed"}. ${state.rows.length} chosen.`;
  render();
}

// The next team mate takes over what the row said for its side.
function remove(row) {
  const at = state.rows.indexOf(row);
  const next = state.rows[at + 1];
  if (next && !row.mate) {
    if (next.mate) Object.assign(next, { mate: false, tie: row.tie, won: row.won, score: next.score || row.score });
    else next.tie &&= row.tie;
  }
  state.rows.splice(at, 1);
}

function moveUp(row) {
  const sides = sidesOf(state.rows);
  const at = sides.findIndex(([first]) => first === row);
  [row.tie, sides[at - 1][0].tie] = [sides[at - 1][0].tie, row.tie];
  sides.splice(at - 1, 2, sides[at], sides[at - 1]);
  state.rows = sides.flat();
}

const ACTIONS = {
  sign: ["Minus sign for", (row) => (row.score = row.score.startsWith("-") ? row.score.slice(1) : `-${row.score}`)],
  won: ["Won:", (row) => (row.won = !row.won)],
  tie: ["Tie with the one above:", (row) => (row.tie = !row.tie)],
  mate: ["Team with the one above:", (row) => Object.assign(row, { mate: !row.mate, score: "", team: "" })],
  up: ["Move up", moveUp],
  remove: ["Remove", remove],
};

function draw(row, place) {
  const { rows, mode } = state;
  const item = byId("row").content.firstElementChild.cloneNode(true);
  const [leads, below] = [!row.mate, row !== rows[0]];
  const scored = mode === "scores" || (mode === "order" && rows.some((one) => one.score));
  item.classList.toggle("mate", !leads);
  Object.assign(item.querySelector(".rank"), { textContent: leads ? place : "&", hidden: mode === "scores" && leads });
  if (leads) item.querySelector(".rank").classList.add(`rank-${place}`);
  item.querySelector("bdi").textContent = row.player;

  const score = item.querySelector(".score");
  Object.assign(score, { value: row.score, hidden: !scored || !(leads || row.score), ariaLabel: `Score of ${row.player}` });
  score.oninput = () => ((row.score = score.value), check());

  const offered = {
    sign: leads && mode === "scores", // a phone's number pad may have no minus
    won: leads && mode === "winner",
    tie: leads && below && mode === "order",
    mate: below,
    up: leads && below && mode === "order",
    remove: true,
  };
  for (const button of item.querySelectorAll("button")) {
    const name = button.dataset.do;
    const [label, act] = ACTIONS[name];
    button.ariaLabel = `${label} ${row.player}`;
    if (["won", "tie", "mate"].includes(name)) button.ariaPressed = String(Boolean(row[name]));
    if (name === "mate" && !below && mode !== "order") button.classList.add("blank"); // keeps the columns
    else button.hidden = !offered[name];
    button.onclick = () => {
      act(row);
      render();
      const now = byId("rows").children[state.rows.indexOf(row)];
      const same = now?.querySelector(name === "sign" ? ".score" : `[data-do=${name}]:not([hidden])`);
      (same ?? byId("rows")).focus({ preventScroll: true });
    };
  }
  return item;
}

export function render() {
  const { rows, mode } = state;
  if (rows.length) Object.assign(rows[0], { tie: false, mate: false });
  const sides = sidesOf(rows);
  const places = placesOf(sides, mode);
  form.elements.mode.value = mode;
  byId("prompt").textContent = start.players.length ? PROMPTS[mode] : "Type the players’ names, the winner first.";
  byId("prompt").hidden = start.rows.length > 0;
  byId("rows").replaceChildren(...sides.flatMap((side, at) => side.map((row) => draw(row, places[at]))));
  byId("rows").hidden = !(byId("blank").hidden = rows.length > 0);
  byId("lowest").hidden = mode !== "scores";
  const mark = (place) => (mode === "order" || place === 1 ? place : "✓");
  markChips(sides.flatMap((side, at) => side.map((row) => [row.player, mark(places[at])])));
  check();
  forecast(sides);
}

function check() {
  const lack = lacking(state.rows, state.mode);
  Object.assign(byId("save"), { disabled: Boolean(lack), textContent: lack || saveLabel });
}

// Today's chances would mislead about a past match.
async function forecast(sides) {
  if (start.rows.length || sides.length < 2 || state.rows.length > MOST_FORECAST) return;
  const query = sides.flatMap((side, at) => side.flatMap(({ player }) => [["player", player], ["team", `${at}:${player}`]]));
  const items = [...byId("rows").querySelectorAll("li:not(.mate) .chance")];
  const key = JSON.stringify(query);
  chances.set(key, chances.get(key) ?? (await ask("/record/chances", query)));
  chances.get(key)?.forEach((chance, at) => (items[at].textContent = `${chance} to win`));
}

form.addEventListener("change", ({ target }) => {
  if (target.name !== "mode") return;
  if (state.mode === "scores") state.rows = byScore(state.rows, form.elements.lowest_wins.checked);
  if (state.mode !== "winner" && target.value === "winner") {
    const sides = sidesOf(state.rows);
    placesOf(sides, "order").forEach((place, at) => (sides[at][0].won = place === 1));
  }
  state.mode = target.value;
  render();
});

// Enter goes on to the next score, and does not save half a result.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(".score")) return;
  event.preventDefault();
  const scores = [...form.querySelectorAll(".score:not([hidden])")];
  (scores[scores.indexOf(event.target) + 1] ?? byId("save")).focus();
});

form.addEventListener("formdata", ({ formData }) => {
  for (const field of fieldsOf(state.rows, state.mode)) formData.append(...field);
});

// A stored result opens as scores if those alone give its places.
if (state.rows.length && !lacking(state.rows, "scores")) {
  const ranked = byScore(state.rows, form.elements.lowest_wins.checked);
  if (!start.rows[0].place || JSON.stringify(ranked) === JSON.stringify(state.rows)) state.mode = "scores";
}
render();
