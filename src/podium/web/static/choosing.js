// The buttons by which players are chosen: the table, the regulars, and whoever a search finds.

const REGULARS = 12;
const MOST_FOUND = 9;

const byId = (id) => document.getElementById(id);
const plain = (name) => name.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

// `toggle` gets the names on a button. Gives a function that marks the chosen ones with a text each.
export function offerPlayers({ players, rows, table = [] }, toggle) {
  const chips = new Map();
  const find = byId("find");

  function chip(parent, names, text = names.join(" & "), action = () => toggle(names)) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "chip", onclick: action });
    button.append(Object.assign(document.createElement("bdi"), { textContent: text }));
    parent.append(button);
    parent.hidden = false;
    return button;
  }

  function keep(parent, names) {
    const button = chip(parent, names);
    for (const name of names) chips.set(name, button);
  }

  function choose(name) {
    if (!chips.has(name)) keep(byId("chips"), [name]);
    toggle([name], true);
    find.value = "";
    search();
  }

  async function search() {
    const typed = find.value.trim().replace(/\s+/g, " ");
    const offer = (names, isNew) => {
      const offers = byId("offers");
      offers.replaceChildren();
      offers.hidden = true;
      for (const name of new Set(names)) chip(offers, [name], name, () => choose(name));
      if (isNew) chip(offers, [], `Add “${typed}” as a new player`, () => choose(typed)).classList.add("new");
    };
    if (!typed) return offer([], false);
    const exact = players.filter((name) => name.toLowerCase() === typed.toLowerCase());
    const found = [...exact, ...players.filter((name) => plain(name).includes(plain(typed)))].slice(0, MOST_FOUND);
    offer(found, !exact.length);
    if (exact.length) return;
    // The league also knows other names, and likely slips.
    const answer = await ask("/record/similar", { name: typed });
    if (answer && typed === find.value.trim() && (answer.member || answer.similar.length)) {
      offer([...(answer.member ? [answer.member] : answer.similar), ...found], !answer.member);
    }
  }

  for (const side of table) keep(byId("table"), side);
  // Fewer beside a table, and none in a correction. In the alphabet's order, so that buttons stay put.
  const regulars = players.filter((name) => !chips.has(name)).slice(0, rows.length ? 0 : table.length ? REGULARS / 2 : REGULARS);
  for (const name of regulars.sort((one, other) => one.localeCompare(other))) keep(byId("chips"), [name]);
  find.addEventListener("input", search);
  find.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    byId("offers").firstChild?.click();
  });

  return (marks) => {
    for (const button of chips.values()) button.ariaPressed = "false";
    for (const [name, mark] of marks) {
      if (!chips.has(name)) continue;
      chips.get(name).ariaPressed = "true";
      chips.get(name).dataset.mark = mark;
    }
  };
}

// An answer that the page can do without.
export async function ask(path, query) {
  try {
    const response = await fetch(`${path}?${new URLSearchParams(query)}`);
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}
