// Looks names up in the EGD's list while they are typed. No server keeps the list: this browser does.

const PAUSE = 350; // ms without typing, before a search
const SHORTEST = 3;

const chooser = document.getElementById("egd");
const kept = document.getElementById("egd-kept");
const found = document.getElementById("egd-found");
const fields = document.getElementById("by-hand").elements;
let waiting, latest;

const done = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }));

async function shelf(work) {
  const opening = indexedDB.open("podium-egd");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  return done(work((await done(opening)).transaction("files", "readwrite").objectStore("files")));
}

function choice(player) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: player.name });
  const details = [player.grade, player.rating, player.club, player.country, player.pin];
  button.append(Object.assign(document.createElement("small"), { textContent: details.filter(Boolean).join(" · ") }));
  button.onclick = () => {
    for (const [name, value] of Object.entries(player)) fields.namedItem(name).value = value ?? "";
    clearTimeout(waiting);
    latest = null;
    found.hidden = true;
    fields.grade.focus();
  };
  return button;
}

async function search() {
  const typed = fields.namedItem("name").value.trim();
  const body = (latest = new FormData());
  if (!chooser.files.length || typed.length < SHORTEST) return (found.hidden = true);
  body.set("csrf", fields.csrf.value);
  body.set("find", typed);
  body.set("egd", chooser.files[0]);
  let answer;
  try {
    const response = await fetch(chooser.dataset.search, { method: "POST", body });
    answer = response.status === 422 ? [await response.text()] : (await response.json()).map(choice);
  } catch {
    answer = ["The search did not get through."];
  }
  if (body !== latest) return;
  found.replaceChildren(...(answer.length ? answer : ["Nobody in the EGD's list fits that."]));
  found.hidden = false;
}

if (chooser) {
  fields.namedItem("name").addEventListener("input", () => {
    clearTimeout(waiting);
    waiting = setTimeout(search, PAUSE);
  });
  chooser.addEventListener("change", async () => {
    search();
    const [file] = chooser.files;
    // A copy, as the chosen file may be moved or replaced.
    const copy = file && new File([await file.arrayBuffer()], file.name);
    await shelf((files) => files.put(copy, "list"));
    kept.hidden = !file;
  });
  kept.querySelector("button").addEventListener("click", () => {
    chooser.value = "";
    chooser.dispatchEvent(new Event("change"));
  });
  const file = await shelf((files) => files.get("list"));
  if (file && !chooser.files.length) {
    const transfer = new DataTransfer();
    transfer.items.add(file);
    chooser.files = transfer.files;
    kept.hidden = false;
    search();
  }
}
