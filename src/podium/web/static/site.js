// What any page may ask for by an attribute:
//   data-print       on a button: print the page
//   data-copy="id"   on a button: copy the text of that field
//   data-confirm="…" on a form or its button: ask first
//   data-submit      on a form: send it as soon as a field changes

const PATIENCE = 8000; // ms, after which a form that got no answer may be sent again

addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  const copier = target.closest("[data-copy]");
  if (copier) {
    document.getElementById(copier.dataset.copy).select();
    // The clipboard API is not there over plain HTTP.
    if (document.execCommand("copy")) copier.textContent = "Copied";
  }
  if (!target.closest(".more")) closeMenu();
});

addEventListener("keydown", ({ key }) => key === "Escape" && closeMenu());

function closeMenu() {
  document.querySelector(".more")?.removeAttribute("open");
}

addEventListener("change", ({ target }) => target.closest("form[data-submit]")?.requestSubmit());

addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  if (form.hasAttribute("aria-busy") || (question && !confirm(question))) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  setTimeout(() => form.removeAttribute("aria-busy"), PATIENCE);
});

addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("form[aria-busy]")) form.removeAttribute("aria-busy");
  const tab = document.querySelector(".tabs [aria-current]");
  if (tab) tab.parentNode.scrollLeft = tab.offsetLeft - tab.parentNode.offsetLeft - 60;
});
