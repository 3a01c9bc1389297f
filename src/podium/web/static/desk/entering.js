// Enters results and check-ins without leaving the page, by tap or by keyboard.

import { TABLE, finder, narrow, shownRows } from "./finding.js";
import { parse, renew, request } from "./live.js";
import * as unsent from "./unsent.js";

const OUTCOMES = { w: "white", b: "black", j: "jigo", "=": "jigo", delete: "none", backspace: "none" };
const SHOWN_FOR = 6000; // ms
const RETRY = 4000;
const LATER = [429, 502, 503, 504]; // statuses after which a second try may work

const toast = document.body.appendChild(Object.assign(document.createElement("p"), { role: "status", className: "toast no-print" }));
const sending = new Set();
let fading;

function say(text, tone) {
  Object.assign(toast, { textContent: text, className: `toast no-print notice ${tone}` });
  clearTimeout(fading);
  if (tone === "good") fading = setTimeout(() => (toast.textContent = ""), SHOWN_FOR);
}

// A note stays beside its form, as later saves take over the toast.
function note(form, textContent, tone) {
  const row = form.closest("[data-row]");
  row.querySelector("[role=alert]")?.remove();
  row.append(Object.assign(document.createElement("p"), { className: `notice ${tone}`, role: "alert", textContent }));
}

const formAt = (address) => [...document.forms].find((form) => form.getAttribute("action") === address);

// Gives the reason if the server refused it, and throws if it should be sent again.
async function send(address, body, form) {
  body.set("csrf", document.querySelector("[name=csrf]").value);
  const post = () => request(address, { method: "POST", body, headers: { "X-Pieces": "yes" } });
  let response = await post();
  if (response.status === 409) {
    const cause = await response.text();
    if (!confirm(`${cause} ${body.get("outcome") === "none" ? "Clear" : "Correct"} it?`)) return;
    body.set("force", "yes");
    response = await post();
  }
  if (LATER.includes(response.status)) throw new Error(response.statusText);
  const answer = await response.text();
  const page = parse(answer);
  const isPage = response.headers.get("content-type")?.includes("html");
  if (!response.ok) return isPage ? page.querySelector(".empty p")?.textContent ?? "It was not saved." : answer;
  const said = page.getElementById("said");
  if (form) renew(page, form);
  say(`${said.content.textContent} ${said.dataset.warnings}`, said.dataset.warnings ? "warn" : "good");
}

// Sending a result twice is harmless, so it waits in the browser until the server has answered.
async function deliver({ address, fields, label }, form = formAt(address)) {
  const tell = (text, tone) => {
    if (form) note(form, text, tone);
    say(`${label ?? "Not saved"}: ${text}`, tone);
  };
  sending.add(form ?? address);
  form?.setAttribute("aria-busy", "true");
  try {
    form?.closest("[data-row]").querySelector("[role=alert]")?.remove();
    const refusal = await send(address, new URLSearchParams(fields), form);
    unsent.drop(address, fields);
    if (refusal) tell(refusal, "bad");
    return true;
  } catch {
    if (unsent.has(address)) tell("No connection. The result is kept here, and will be sent by itself.", "warn");
    else tell("That did not get through. Check the connection, and enter it again.", "bad");
    return false;
  } finally {
    sending.delete(form ?? address);
    form?.removeAttribute("aria-busy");
  }
}

function save(form, outcome) {
  const body = new URLSearchParams(new FormData(form));
  body.delete("csrf");
  if (outcome) body.set("outcome", outcome);
  const entry = { address: form.getAttribute("action"), fields: body.toString(), label: form.ariaLabel };
  if (entry.address.endsWith("/result")) unsent.keep(entry);
  if (!sending.has(form)) deliver(entry, form);
}

async function sendWaiting() {
  for (const { address } of sending.size ? [] : unsent.all()) {
    const entry = unsent.all().find((one) => one.address === address); // it may have been replaced meanwhile
    if (entry && !sending.size && !(await deliver(entry))) break;
  }
}

setInterval(sendWaiting, RETRY);
addEventListener("online", sendWaiting);
sendWaiting();

document.addEventListener("submit", (event) => {
  if (!("background" in event.target.dataset)) return;
  event.preventDefault();
  save(event.target, event.submitter?.value);
});

addEventListener("input", ({ target }) => target.closest(".seating")?.setAttribute("data-typed", ""));

// A tap on a name gives the next place, and a second tap takes that and the later ones back.
addEventListener("click", ({ target }) => {
  if (target === toast) toast.textContent = "";
  const name = target.closest("[data-places]");
  if (!name) return;
  const own = name.form.elements[name.dataset.places];
  const places = [...name.form.querySelectorAll("[name^=place_]")];
  const had = +own.value;
  if (had) for (const place of places) place.value = +place.value >= had ? "" : place.value;
  else own.value = 1 + places.filter((place) => place.value).length;
  own.dispatchEvent(new Event("input", { bubbles: true }));
});

const enter = (row) => (row?.querySelector("[name^=score_]") ?? (row?.matches("form") ? row : row?.querySelector("button")))?.focus();

function step(row, by) {
  const rows = shownRows();
  const next = rows[rows.indexOf(row) + by];
  if (next) enter(next);
  else if (by < 0) finder()?.focus();
}

function clearFinder() {
  finder().value = "";
  narrow();
}

function inFinder(key) {
  const rows = shownRows();
  if (key !== "Enter" && key !== "ArrowDown") return false;
  const letter = finder().value.trim().match(TABLE)?.[2]?.toLowerCase();
  const only = key === "Enter" && rows.length === 1 && rows[0];
  if (only && letter && only.matches("form.duel")) {
    save(only, OUTCOMES[letter[0]] + letter.slice(1));
    clearFinder();
  } else if (only && only.matches(".entrant[data-open]") && only.querySelector("form")) {
    save(only.querySelector("form"));
    clearFinder();
  } else enter(rows[0]);
  return true;
}

// After a table that was looked for comes the next search, and otherwise the next table.
function moveOn(row) {
  if (!finder()?.value) return step(row, 1);
  clearFinder();
  finder().focus();
}

function inSeats(field, row) {
  const column = [...field.form.querySelectorAll(`[name^=${field.name.split("_")[0]}_]`)];
  const next = column[column.indexOf(field) + 1];
  if (next) {
    next.focus();
    next.select();
  } else {
    field.form.requestSubmit();
    if (row) moveOn(row);
  }
  return true;
}

function inRow(key, row) {
  const outcome = row.matches("form.duel") && OUTCOMES[key.toLowerCase()];
  if (outcome) {
    save(row, outcome);
    if (outcome !== "none") moveOn(row);
  } else if (key === "ArrowDown" || key === "ArrowUp") step(row, key === "ArrowDown" ? 1 : -1);
  else return false;
  return true;
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || !key) return;
  const row = target.closest("[data-row][data-piece]");
  let handled = false;
  if (key === "/" && target === finder()) handled = !finder().select();
  else if (target === finder()) handled = inFinder(key);
  else if (key === "Enter" && target.matches(".seats input")) handled = inSeats(target, row);
  else if (key === "/" && finder() && !target.matches("input, textarea")) handled = !finder().select();
  else if (row && !(event.repeat && key.length === 1)) handled = inRow(key, row);
  if (handled) event.preventDefault();
});
