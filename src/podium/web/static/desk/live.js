// Keeps [data-live] up to date. It asks for the league's version, and fetches the page when that moves.
// Where the page still has the same [data-piece]s, only those that differ are replaced.

const PATIENCE = 15000; // ms
const served = new WeakMap(); // each piece's markup as it arrived
let edits = 0; // a page that was asked for before the latest edit is out of date already

const piecesOf = (root) => [...root.querySelectorAll("[data-piece]")];
const isBusy = (element) => element.matches("[data-typed], [aria-busy]") || element.querySelector("[data-typed], [aria-busy]");
const remember = (root) => piecesOf(root).forEach((piece) => served.set(piece, piece.outerHTML));

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

export const request = (address, options) => fetch(address, { ...options, signal: AbortSignal.timeout(PATIENCE) });

// `saved` is the form whose own answer this is, and whose typing is therefore done with.
export function renew(page, saved) {
  if (saved) edits++;
  remember(page);
  for (const piece of piecesOf(page)) {
    const old = document.getElementById(piece.id);
    if (!old || (!old.contains(saved ?? null) && (isBusy(old) || served.get(old) === served.get(piece)))) continue;
    const controls = (root) => [root, ...root.querySelectorAll("a, button, input")];
    const focused = controls(old).indexOf(document.activeElement);
    old.replaceWith(piece);
    controls(piece)[focused]?.focus({ preventScroll: true });
  }
  dispatchEvent(new Event("renewed"));
}

async function refresh(region) {
  const version = await text(region.dataset.live);
  if (version === region.dataset.version) return;
  const before = edits;
  const page = parse(await text(region.dataset.page || location.href));
  const fresh = page.querySelector("[data-live]");
  if (before !== edits) return;
  if (!fresh) return location.assign(region.dataset.page || location.href);
  const [had, has] = [region, fresh].map((root) => piecesOf(root).map((piece) => piece.id).join());
  if (had && had === has) renew(page);
  else if (isBusy(region)) return;
  else replace(region, fresh);
  Object.assign(region.dataset, fresh.dataset);
}

function replace(region, fresh) {
  if (served.get(region) === fresh.innerHTML) return;
  served.set(region, fresh.innerHTML);
  remember(fresh);
  const focused = document.activeElement;
  const tools = region.querySelector(".tools");
  if (tools) fresh.querySelector(".tools")?.replaceWith(tools);
  region.replaceChildren(...fresh.childNodes);
  if (focused.isConnected) focused.focus({ preventScroll: true });
  dispatchEvent(new Event("renewed"));
}

async function text(address) {
  const response = await request(address);
  if ([401, 404].includes(response.status)) location.assign(location.href.split("#")[0]); // the page says why
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

const region = document.querySelector("[data-live]");
let asking = false;

async function ask() {
  if (asking || document.hidden) return;
  asking = true;
  const reached = await refresh(region).then(() => true, () => false);
  document.querySelector(".offline").hidden = reached;
  asking = false;
}

remember(document);
if (region) {
  served.set(region, region.innerHTML);
  setInterval(ask, 1000 * region.dataset.seconds);
  document.addEventListener("visibilitychange", ask);
}
