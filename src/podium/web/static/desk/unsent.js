// Results that the server has not confirmed yet, one for each game. They outlast the page.

// Another league may be served at this address later.
const PREFIX = `podium.unsent.${document.getElementById("outbox").dataset.league}.`;

function stored() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return []; // storage is switched off
  }
}

export const all = () => stored().map((key) => JSON.parse(localStorage[key]));
export const has = (address) => stored().includes(PREFIX + address);

export function keep(entry) {
  try {
    localStorage[PREFIX + entry.address] = JSON.stringify(entry);
  } catch {
    // The caller learns from `has` that it must be entered again.
  }
}

// A newer result for the same game stays.
export function drop(address, fields) {
  if (has(address) && JSON.parse(localStorage[PREFIX + address]).fields === fields) localStorage.removeItem(PREFIX + address);
}
