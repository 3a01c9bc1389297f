// Narrows the [data-row]s to what is typed in [data-finder]: a table's number, or parts of a [data-name].

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const names = new WeakMap();

// A table, and perhaps its result: 12, 12b or 12w!
export const TABLE = /^(\d+)\s*([wbj=]!?)?$/i;

export const finder = () => document.querySelector("[data-finder]");
export const shownRows = () => [...document.querySelectorAll("[data-row]:not([hidden])")];

function nameOf(row) {
  const parts = () => (row.matches("[data-name]") ? [row] : [...row.querySelectorAll("[data-name]")]);
  if (!names.has(row)) names.set(row, plain(parts().map((part) => part.textContent).join(" ")));
  return names.get(row);
}

export function narrow() {
  const typed = plain(finder()?.value.trim() ?? "");
  const [table, words] = [typed.match(TABLE)?.[1], typed.split(/[\s,]+/)];
  const onlyOpen = document.querySelector("[data-only-open]")?.checked;
  for (const row of document.querySelectorAll("[data-row]")) {
    const byTable = table && "table" in row.dataset;
    const fits = byTable ? +row.dataset.table === +table : !typed || words.every((word) => nameOf(row).includes(word));
    row.toggleAttribute("hidden", !fits || Boolean(onlyOpen && !byTable && !("open" in row.dataset)));
  }
  const nobody = document.querySelector("[data-nobody]");
  if (nobody) nobody.hidden = !typed || shownRows().length > 0;
}

// Whoever scans the code again finds their own name on top.
function raiseOwnRow() {
  const list = document.querySelector("[data-remember]");
  const own = list && [...list.children].find((row) => row.pathname === localStorage.getItem(list.dataset.remember));
  own?.setAttribute("aria-current", "true");
  if (own) list.prepend(own);
}

addEventListener("click", ({ target }) => {
  const row = target.closest("[data-remember] > a");
  if (row) localStorage.setItem(row.parentNode.dataset.remember, row.pathname);
});

addEventListener("input", ({ target }) => target.matches("[data-finder], [data-only-open]") && narrow());

for (const event of ["pageshow", "renewed"]) {
  addEventListener(event, () => {
    narrow();
    raiseOwnRow();
  });
}

addEventListener("pageshow", () => {
  const step = document.querySelector(".steps [aria-current]");
  if (step) step.parentNode.scrollLeft = step.offsetLeft - step.parentNode.clientWidth / 2;
});
