
// Keeps a page up to date, and sends what an operator does to the API. The server renders all markup but an answer's.

const byId = (id) => document.getElementById(id);
// Through the origin, since a browser refuses to fetch an address that has a password in it.
const here = location.origin + location.pathname + location.search;
const home = new URL(byId("bar").dataset.root, here).href;
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
let drawingTook = 0;
let refreshing = Promise.resolve();
let isSaving = false;

function say(...parts) {
  byId("said").replaceChildren(...parts);
  byId("said").hidden = !parts.length;
}

async function send(method, path, body, type = "application/json") {
  try {
    const reply = await fetch(`${home}api/v1/${path}`, { method, body, headers: { "Content-Type": type } });
    const answer = await reply.json();
    if (reply.ok) return say(), answer;
    const href = `${home}login?next=${encodeURIComponent(here.slice(home.length))}`;
    const login = Object.assign(document.createElement("a"), { href, textContent: "Sign in as admin" });
    say(`Not done: ${answer.error}. `, [401, 403].includes(reply.status) ? login : answer.hint ? `Hint: ${answer.hint}` : "");
  } catch {
    say("Not done: the service does not answer.");
  }
  return null;
}

async function fetched(address) {
  const reply = await fetch(address);
  if (reply.status === 401) {
    // The session has ended. This address now shows the sign-in form, and leads back here.
    location.reload();
    await new Promise(() => {});
  }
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

// What was typed and not saved is a draft. It outlasts a refresh, a merge and signing in again, in this tab only.

const draftName = (id = byId("review").dataset.id) => `${home} draft ${id} ${byId("review").dataset.session ?? ""}`;
const draft = () => JSON.parse(sessionStorage.getItem(draftName())) ?? {};

function showForm(isShown) {
  byId("correction").hidden = !isShown;
  byId("correct").setAttribute("aria-expanded", isShown);
}

function fillInDraft() {
  for (const [name, value] of Object.entries(draft())) byId("correction").elements[name].value = value;
}

async function refreshIncident() {
  const shown = byId("review").dataset;
  const { id, revision } = await (await fetched(`${home}api/v1/incidents/${shown.id}?diagnosis=false`)).json();
  if (id === Number(shown.id) && revision === Number(shown.revision)) return;
  const page = id === Number(shown.id) && byId("data") ? await freshPage() : null;
  if (!page?.getElementById("data") || page.getElementById("review").dataset.id !== shown.id) {
    const now = page?.getElementById("review").dataset.id ?? id;
    if (Object.keys(draft()).length) sessionStorage.setItem(draftName(now), JSON.stringify(draft()));
    return location.replace(`${home}incidents/${now}${location.search}`);
  }
  const began = performance.now();
  const chosen = document.querySelector('[data-choice][aria-pressed="true"]')?.dataset.choice;
  const [form, answer, filter, top, focused] = [byId("correction"), byId("answer"), byId("search").value, scrollY, document.activeElement];
  const wasHistoryOpen = byId("history")?.open;
  for (const part of ["header", "#review", ".columns", "#data"]) document.querySelector(part).replaceWith(page.querySelector(part));
  [document.title, document.body.className] = [page.title, page.body.className];
  // The same fields stay while someone types in them, unless a new review has come for them to show.
  if (!form.hidden && byId("review").dataset.follows === shown.follows) byId("answer").replaceWith(answer);
  else fillInDraft();
  showForm(!form.hidden);
  if (wasHistoryOpen && byId("history")) byId("history").open = true;
  startReport();
  [...document.querySelectorAll("[data-choice]")].find((each) => each.dataset.choice === chosen)?.dispatchEvent(new MouseEvent("click"));
  byId("search").value = filter;
  byId("search").dispatchEvent(new Event("input"));
  (focused.isConnected ? focused : byId(focused.id) ?? byId("correction").elements[focused.name])?.focus({ preventScroll: true });
  scrollTo(scrollX, top);
  drawingTook = performance.now() - began;
}

// One after the other, or an older answer could replace a newer one.
function inTurn(refresh) {
  refreshing = refreshing.then(refresh).then(() => (byId("offline").hidden = true), () => (byId("offline").hidden = false));
  return refreshing;
}

async function keepUp(refresh, every) {
  for (;;) {
    // A large incident is slow to draw, and must leave time to read it. Waiting for the service does not count.
    await pause(Math.max(every, Math.min(3 * drawingTook, 10000)));
    drawingTook = 0;
    if (!document.hidden) await inTurn(refresh);
  }
}

async function review(answer, note, question) {
  const { id, fingerprint, follows, session } = byId("review").dataset;
  if (isSaving || (question && !confirm(question))) return;
  isSaving = true;
  const body = { ...answer, note, session, fingerprint, follows: Number(follows) };
  if (await send("PUT", `incidents/${id}/review`, JSON.stringify(body))) {
    sessionStorage.removeItem(draftName());
    showForm(false);
  }
  await inTurn(refreshIncident);
  isSaving = false;
}

async function ask(form) {
  const made = (tag, textContent, className = "") => Object.assign(document.createElement(tag), { textContent, className });
  const [button, reply] = [form.querySelector("button"), byId("reply")];
  button.disabled = true;
  reply.replaceChildren(made("p", "Looking…", "muted"));
  const answer = await send("POST", `incidents/${byId("review").dataset.id}/ask`, JSON.stringify({ question: form.elements.question.value }));
  button.disabled = false;
  reply.replaceChildren();
  for (const { text, citations } of answer?.statements ?? []) {
    const list = made("ul", "");
    list.append(...citations.map((each) => made("li", `${each.source ?? each.id}: ${each.text}`)));
    reply.append(made("p", text), list);
  }
  if (answer) reply.append(...[answer.basis, ...answer.warnings].map((each) => made("p", each, "muted")));
}

document.addEventListener("click", ({ target }) => {
  if (target.dataset.review) {
    // The form holds the last review's note, which is no part of a confirmation unless it was edited.
    const note = target.id === "confirm" ? draft().note ?? "" : byId("correction").elements.note.value;
    review(JSON.parse(target.dataset.review), note, target.dataset.question);
  }
  if (target.id === "close") send("POST", `incidents/${byId("review").dataset.id}/close`);
  if (target.id === "correct") showForm(byId("correction").hidden);
});

document.addEventListener("input", ({ target }) => {
  if (target.form?.id === "correction") sessionStorage.setItem(draftName(), JSON.stringify({ ...draft(), [target.name]: target.value }));
});

document.addEventListener("submit", (event) => {
  if (event.target.id === "logout") sessionStorage.clear();
  if (event.target.id === "asking") event.preventDefault(), ask(event.target);
  if (event.target.id !== "correction") return;
  event.preventDefault();
  const { chain, devices, type, note } = event.target.elements;
  const names = devices?.value.split(",").map((name) => name.trim()).filter(Boolean);
  if (names?.length === 0) return say("Not done: name the root's devices.");
  review(chain ? JSON.parse(chain.value) : { faulty: true, devices: names, type: type.value || null }, note.value);
});

document.addEventListener("change", async ({ target }) => {
  if (target.matches("#filters select")) target.form.submit();
  if (target.id === "session") location.replace(`${location.pathname}?session=${encodeURIComponent(target.value)}`);
  if (target.id !== "upload" || !target.files.length) return;
  const [file] = target.files;
  say(`Diagnosing ${file.name}…`);
  const incident = await send("POST", `uploads?name=${encodeURIComponent(file.name)}`, file, "application/octet-stream");
  target.value = "";
  if (incident) location.assign(`${home}incidents/${incident.id}`);
});

if (byId("correction")) {
  fillInDraft();
  showForm(Object.keys(draft()).length > 0);
}
if (byId("list")) keepUp(refreshList, 2000);
if (byId("review")) keepUp(refreshIncident, 500);
