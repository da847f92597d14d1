
// Keeps a page up to date, and sends what an operator does to the API. The server renders all markup.

const byId = (id) => document.getElementById(id);
// Through the origin, since a browser refuses to fetch an address that has a password in it.
const here = location.origin + location.pathname + location.search;
const home = new URL(byId("bar").dataset.root, here).href;
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
let drawingTook = 0;

function say(...parts) {
  byId("said").replaceChildren(...parts);
  byId("said").hidden = !parts.length;
}

async function send(method, path, body, type = "application/json") {
  try {
    const reply = await fetch(`${home}api/v1/${path}`, { method, body, headers: { "Content-Type": type } });
    const answer = await reply.json();
    if (reply.ok) return say(), answer;
    const login = Object.assign(document.createElement("a"), { href: `${home}login`, textContent: "Log in" });
    say(`Not done: ${answer.error}. `, reply.status === 403 ? login : answer.hint ? `Hint: ${answer.hint}` : "");
  } catch {
    say("Not done: the service does not answer.");
  }
  return null;
}

async function fetched(address) {
  const reply = await fetch(address);
  if (!reply.ok) throw new Error(reply.statusText);
  return reply;
}

async function freshPage() {
  const page = new DOMParser().parseFromString(await (await fetched(here)).text(), "text/html");
  byId("trouble").replaceWith(page.getElementById("trouble"));
  return page;
}

async function refreshList() {
  const list = (await freshPage()).getElementById("list");
  if (!list.isEqualNode(byId("list"))) byId("list").replaceWith(list);
}

async function refreshIncident() {
  const shown = byId("review").dataset;
  const { id, revision } = await (await fetched(`${home}api/v1/incidents/${shown.id}?diagnosis=false`)).json();
  if (id === Number(shown.id) && revision === Number(shown.revision)) return;
  if (id !== Number(shown.id) || !byId("data")) return location.replace(`${home}incidents/${id}`);
  const page = await freshPage();
  const began = performance.now();
  const chosen = document.querySelector('[data-choice][aria-pressed="true"]')?.dataset.choice;
  const [form, filter, top, focused] = [byId("correction"), byId("search").value, scrollY, document.activeElement];
  for (const part of ["header", "#review", ".columns", "#data"]) document.querySelector(part).replaceWith(page.querySelector(part));
  [document.title, document.body.className] = [page.title, page.body.className];
  if (!form.hidden) {
    byId("correction").replaceWith(form);
    byId("correct").setAttribute("aria-expanded", true);
  }
  startReport();
  [...document.querySelectorAll("[data-choice]")].find((each) => each.dataset.choice === chosen)?.dispatchEvent(new MouseEvent("click"));
  byId("search").value = filter;
  byId("search").dispatchEvent(new Event("input"));
  (focused.isConnected ? focused : byId(focused.id))?.focus({ preventScroll: true });
  scrollTo(scrollX, top);
  drawingTook = performance.now() - began;
}

async function keepUp(refresh, every) {
  for (;;) {
    // A large incident is slow to draw, and must leave time to read it. Waiting for the service does not count.
    await pause(Math.max(every, Math.min(3 * drawingTook, 10000)));
    drawingTook = 0;
    if (!document.hidden) byId("offline").hidden = await refresh().then(() => true, () => false);
  }
}

async function review(answer) {
  const { id, roots } = byId("review").dataset;
  const form = byId("correction");
  const body = { ...answer, note: form.elements.note.value, roots: JSON.parse(roots) };
  if (await send("PUT", `incidents/${id}/review`, JSON.stringify(body))) form.hidden = true;
}

document.addEventListener("click", ({ target }) => {
  if (target.dataset.review) review(JSON.parse(target.dataset.review));
  if (target.id === "close") send("POST", `incidents/${byId("review").dataset.id}/close`);
  if (target.id === "correct") {
    byId("correction").hidden = !byId("correction").hidden;
    target.setAttribute("aria-expanded", !byId("correction").hidden);
  }
});

document.addEventListener("submit", (event) => {
  if (event.target.id !== "correction") return;
  event.preventDefault();
  const { chain, devices, type } = event.target.elements;
  const names = devices?.value.split(",").map((name) => name.trim()).filter(Boolean);
  review(chain ? JSON.parse(chain.value) : { faulty: true, devices: names, type: type.value || null });
});

document.addEventListener("change", async ({ target }) => {
  if (target.matches("#filters select")) target.form.submit();
  if (target.id !== "upload" || !target.files.length) return;
  const [file] = target.files;
  say(`Diagnosing ${file.name}…`);
  const incident = await send("POST", `uploads?name=${encodeURIComponent(file.name)}`, file, "application/octet-stream");
  target.value = "";
  if (incident) location.assign(`${home}incidents/${incident.id}`);
});

if (byId("list")) keepUp(refreshList, 2000);
if (byId("review")) keepUp(refreshIncident, 500);
