// A form with data-swap is sent in the background, and the answer takes the page's place. A chosen
// file stays chosen, so no server has to keep it. After a redirect, data-swap is the page to go to.

let latest;

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!("swap" in form.dataset)) return;
  event.preventDefault();
  // A button waits for the preview, and once pressed is not overtaken.
  if (form.hasAttribute("aria-busy") && (event.submitter || latest.submitter)) return;
  latest = event;
  form.setAttribute("aria-busy", "true");
  try {
    const body = new FormData(form, event.submitter);
    const response = await fetch(form.getAttribute("action"), { method: "POST", body, redirect: "manual" });
    if (response.type === "opaqueredirect") return location.assign(form.dataset.swap);
    const answer = new DOMParser().parseFromString(await response.text(), "text/html");
    if (latest === event) show(answer.querySelector("main"), form);
  } catch {
    form.removeAttribute("aria-busy");
    form.querySelector("[role=alert]")?.remove();
    const textContent = "That did not get through. Check the connection; if the file was edited, choose it again.";
    form.prepend(Object.assign(document.createElement("div"), { className: "notice bad", role: "alert", textContent }));
  }
});

function show(main, form) {
  const focused = document.activeElement.name;
  const old = document.querySelector("main");
  const outbox = document.getElementById("outbox");
  main.querySelector("#outbox")?.replaceWith(outbox);
  for (const unused of main.querySelectorAll("noscript")) unused.remove();
  main.querySelector("[type=file]")?.replaceWith(form.querySelector("[type=file]"));
  old.replaceChildren(...main.childNodes);
  const next = old.querySelector("[role=alert]") ?? (focused && old.querySelector(`[name="${focused}"]`));
  if (next) next.focus();
}
