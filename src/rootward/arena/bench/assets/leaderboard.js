// The trajectory viewer. The address names the trial on show, so that it can be linked to.

const PAGE = 200;
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const trialsByKey = new Map(data.runs.flatMap((trials, run) => trials.map((trial) => [`${run}-${trial.id}`, trial])));
const chosenKey = () => location.hash.slice(1);
const words = (name) => name.replaceAll("_", " ");
const titleOf = (trial) => visible(trial.fault ?? "healthy");

function showInPages(container, items, draw) {
  let shown = 0;
  const more = html("button", { class: "quiet more" }, "Show more");
  const extend = () => {
    more.before(...items.slice(shown, (shown += PAGE)).map(draw));
    if (shown >= items.length) more.remove();
  };
  more.addEventListener("click", extend);
  container.replaceChildren(more);
  container.scrollTop = 0;
  extend();
}

function isOfKind(trial, kind) {
  if (kind === "all") return true;
  if (kind === "solved" || kind === "unsolved") return (trial.rca_f1 === 1) === (kind === "solved");
  return kind === "side_effects" ? Object.keys(trial.side_effects).length > 0 : kind in trial.flags;
}

function listTrials() {
  const run = byId("run").value;
  const sought = byId("find-trial").value.trim().toLowerCase();
  const textOf = (trial) => [trial.id, titleOf(trial), trial.scenario, trial.category, trial.outcome].join(" ");
  const trials = data.runs[run]
    .filter((trial) => isOfKind(trial, byId("only").value) && textOf(trial).toLowerCase().includes(sought))
    .sort((a, b) => titleOf(a).localeCompare(titleOf(b)) || a.id.localeCompare(b.id));
  byId("count").textContent = `${trials.length.toLocaleString("en")} of ${counted(data.runs[run].length, "trial")}`;
  showInPages(byId("trials"), trials, (trial) => {
    const key = `${run}-${trial.id}`;
    const notes = [`${trial.scenario} ${trial.size}`, counted(trial.calls, "call"), ...Object.keys(trial.flags).map(words)];
    return html(
      "a",
      { href: `#${key}`, "aria-current": key === chosenKey() },
      html("b", { class: trial.rca_f1 === 1 ? "solved" : trial.rca_f1 ? "partly" : "severe" }, trial.rca_f1.toFixed(2)),
      html("span", {}, titleOf(trial)),
      html("small", {}, visible(notes.join(" · "))),
    );
  });
}

function openTrial() {
  const key = chosenKey();
  if (!trialsByKey.has(key)) return;
  const run = key.split("-")[0];
  if (byId("run").value !== run) {
    byId("run").value = run;
    listTrials();
  }
  for (const link of byId("trials").querySelectorAll("a")) link.setAttribute("aria-current", link.hash === `#${key}`);
  const script = html("script", { src: `${data.folder}/${key}.js` });
  script.addEventListener("load", () => script.remove());
  script.addEventListener("error", () => cannotOpen(key));
  document.head.append(script);
}

function cannotOpen(key) {
  const text = `This trial's file cannot be read. Keep the folder ${decodeURIComponent(data.folder)} beside the page.`;
  if (key === chosenKey()) byId("trial").replaceChildren(html("p", { class: "severe", role: "alert" }, text));
}

// Each trial's file calls this.
async function trialLoaded(key, packed) {
  let details;
  try {
    const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
    details = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  } catch {
    return cannotOpen(key);
  }
  if (key === chosenKey()) showTrial(trialsByKey.get(key), details);
}

function answerText(answer) {
  if (!answer) return "none";
  const causes = answer.root_causes.map((cause) => `${cause.fault_type} at ${cause.resource_id}`);
  return answer.is_anomaly ? causes.join(answer.any_of ? ", or " : "; ") : "healthy";
}

function factsOf(trial, details) {
  const { usage, side_effects: effects } = details;
  const scores = { "root cause": trial.rca_f1, localization: trial.localization_f1, "fault type": trial.fault_type_f1, detection: trial.detection };
  const tokens = usage.input_tokens + usage.output_tokens;
  const effort = [`${words(trial.outcome)} after ${trial.seconds} s`, counted(trial.calls, "call")];
  if (tokens) effort.push(counted(tokens, "token"), `$${usage.cost_usd.toFixed(4)}`);
  const rows = [
    ["Truth", answerText(details.truth)],
    ["Answer", answerText(details.submission)],
    ["Scores", Object.entries(scores).map(([name, value]) => `${name} ${value.toFixed(2)}`).join(", ")],
    ["Outcome", effort.join(", ")],
    ...(details.symptom ? [["Symptom", details.symptom]] : []),
    ...Object.entries(trial.flags).map(([name, why]) => ["Flag", `${words(name)}: ${why}`, "partly"]),
    ...effects.slice(0, 20).map((effect) => ["Side effect", `${words(effect.kind)}${effect.node ? ` on ${effect.node}` : ""}: ${effect.what}`, "severe"]),
    ...(effects.length > 20 ? [["Side effect", `and ${effects.length - 20} more`, "severe"]] : []),
  ];
  return html("dl", {}, rows.flatMap(([name, text, tone = ""]) => [html("dt", {}, name), html("dd", { class: tone }, visible(text))]));
}

function askedIn(call) {
  const { host_name: host, command } = call.arguments;
  const isShell = call.tool === "exec_shell" && typeof host === "string" && typeof command === "string";
  return isShell ? `${host}$ ${command}` : JSON.stringify(call.arguments);
}

function drawCall(call) {
  const row = html(
    "details",
    {},
    html(
      "summary",
      {},
      html("span", { class: "number" }, call.number),
      html("b", {}, visible(shorten(call.tool, 60))),
      call.error ? html("span", { class: "severe" }, words(call.error)) : null,
      call.wasted ? html("span", { class: "partly" }, "wasted") : null,
      html("code", {}, visible(shorten(askedIn(call), 300))),
    ),
  );
  const asked = () => `At ${call.after} s, for ${call.took} s: ${JSON.stringify(call.arguments)}`;
  const fill = () => row.append(html("pre", { class: "muted" }, visible(asked())), html("pre", {}, visible(call.output || "(no output)")));
  row.addEventListener("toggle", fill, { once: true });
  return row;
}

function showTrial(trial, details) {
  const folded = (name, text) => (text ? html("details", {}, html("summary", {}, name), html("pre", {}, visible(text))) : null);
  const search = html("input", { type: "search", "aria-label": "Search the calls", placeholder: "Search commands and output" });
  const [count, list] = [html("small", { role: "status" }), html("div", { id: "calls" })];
  const listCalls = () => {
    const sought = search.value.trim().toLowerCase();
    const textOf = (call) => [call.tool, words(call.error ?? ""), call.wasted ? "wasted" : "", askedIn(call), call.output].join("\n");
    const calls = sought ? details.calls.filter((call) => textOf(call).toLowerCase().includes(sought)) : details.calls;
    count.textContent = `${calls.length.toLocaleString("en")} of ${details.calls.length.toLocaleString("en")}`;
    showInPages(list, calls, drawCall);
  };
  search.addEventListener("input", listCalls);
  byId("trial").replaceChildren();
  build(byId("trial"), {}, [
    html("h2", {}, visible(`${titleOf(trial)} on ${trial.scenario}, size ${trial.size}`), html("small", {}, trial.id)),
    factsOf(trial, details),
    folded("Task", details.task),
    folded("The agent's report", details.report),
    html("h3", {}, "Calls ", count),
    html("div", { class: "controls" }, search),
    list,
  ]);
  listCalls();
  byId("trial").scrollIntoView({ block: "nearest" });
}

for (const id of ["run", "only", "find-trial"]) byId(id).addEventListener("input", listTrials);
addEventListener("hashchange", openTrial);
listTrials();
openTrial();
