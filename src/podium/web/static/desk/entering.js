// Enters results and check-ins without leaving the page, by tap or by keyboard.

import { TABLE, finder, narrow, shownRows } from "./finding.js";
import { parse, renew, request } from "./live.js";

const OUTCOMES = { w: "white", b: "black", j: "jigo", "=": "jigo", delete: "none", backspace: "none" };
const SHOWN_FOR = 6000; // ms

const toast = document.body.appendChild(Object.assign(document.createElement("p"), { role: "status", className: "toast no-print" }));
let fading;

function say(text, tone) {
  Object.assign(toast, { textContent: text, className: `toast no-print notice ${tone}` });
  clearTimeout(fading);
  if (tone === "good") fading = setTimeout(() => (toast.textContent = ""), SHOWN_FOR);
}

// A failure stays beside its form, as later saves take over the toast.
function fail(form, textContent) {
  const row = form.closest("[data-row]");
  row.querySelector("[role=alert]")?.remove();
  row.append(Object.assign(document.createElement("p"), { className: "notice bad", role: "alert", textContent }));
  say(`${form.ariaLabel ?? "Not saved"}: ${textContent}`, "bad");
}

// Sending the same again is harmless, so the cure for a lost signal is to repeat it.
async function save(form, outcome) {
  if (form.hasAttribute("aria-busy")) return;
  const body = new URLSearchParams(new FormData(form));
  if (outcome) body.set("outcome", outcome);
  const send = () => request(form.getAttribute("action"), { method: "POST", body, headers: { "X-Pieces": "yes" } });
  form.setAttribute("aria-busy", "true");
  try {
    let response = await send();
    if (response.status === 409) {
      if (!confirm(`${await response.text()} ${outcome === "none" ? "Clear" : "Correct"} it?`)) return;
      body.set("force", "yes");
      response = await send();
    }
    const answer = await response.text();
    const page = parse(answer);
    const isPage = response.headers.get("content-type")?.includes("html");
    if (!response.ok) return fail(form, isPage ? page.querySelector(".empty p")?.textContent ?? "It was not saved." : answer);
    const said = page.getElementById("said");
    renew(page, form);
    say(`${said.content.textContent} ${said.dataset.warnings}`, said.dataset.warnings ? "warn" : "good");
  } catch {
    fail(form, "That did not get through. Check the connection, and enter it again.");
  } finally {
    form.removeAttribute("aria-busy");
  }
}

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
  if (target === finder()) handled = inFinder(key);
  else if (key === "Enter" && target.matches(".seats input")) handled = inSeats(target, row);
  else if (key === "/" && finder() && !target.matches("input, textarea")) handled = !finder().select();
  else if (row && !(event.repeat && key.length === 1)) handled = inRow(key, row);
  if (handled) event.preventDefault();
});
