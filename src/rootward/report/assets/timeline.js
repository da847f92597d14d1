// How many records came when, and under that one lane for each step of the chain and one for the changes.

function drawTimeline(container, diagnosis, chains, inspector, isZoomed) {
  const LEFT = 190, TOP = 6, BARS = 70, LANE = 22, BINS = 90, MAX_LANES = 30;
  const dated = diagnosis.evidence.filter((record) => record.time);
  const timeOf = new Map(dated.map((record) => [record, Date.parse(record.time)]));
  const flatten = (step) => [step, ...step.steps.flatMap(flatten)];
  const anomaliesOf = (step) => step.anomalies.map((id) => inspector.anomalies.get(id)).filter((anomaly) => anomaly.start);
  const steps = chains.flatMap(flatten).filter((step) => anomaliesOf(step).length).slice(0, MAX_LANES);
  const onsetsOf = (step) => anomaliesOf(step).map((anomaly) => Date.parse(anomaly.start));

  const changes = (diagnosis.changes ?? []).map((change, index) => ({ ...change, index, at: Date.parse(change.time) })).filter((change) => change.time);

  const moments = isZoomed && steps.length ? steps.flatMap(onsetsOf) : [...timeOf.values(), ...changes.map((change) => change.at)];
  const margin = Math.max((most(moments) - least(moments)) * (isZoomed ? 0.08 : 0.01), 1000);
  const [from, to] = [least(moments) - margin, most(moments) + margin];
  const width = Math.max(container.clientWidth, 560), plot = width - LEFT - 24;
  const x = (time) => LEFT + Math.min(Math.max((time - from) / (to - from), 0), 1) * plot;
  const bottom = TOP + BARS + 8 + (steps.length + Math.min(changes.length, 1)) * LANE;

  const strides = [1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 10800, 21600, 86400].map((seconds) => seconds * 1000);
  const wanted = (to - from) / (plot / 95);
  const stride = strides.find((size) => size >= wanted) ?? Math.ceil(wanted / 864e5) * 864e5;
  const axis = [];
  for (let time = Math.ceil(from / stride) * stride; time <= to; time += stride) {
    const label = to - from > 864e5 ? new Date(time).toISOString().slice(5, 16).replace("T", " ") : clock(time);
    axis.push(svg("line", { class: "grid", x1: x(time), x2: x(time), y1: TOP, y2: bottom }));
    axis.push(svg("text", { x: x(time), y: bottom + 14, "text-anchor": "middle" }, label));
  }

  const binOf = (record) => Math.floor(((timeOf.get(record) - from) / (to - from)) * BINS);
  const filled = [...groupBy(dated, binOf)].filter(([bin]) => bin >= 0 && bin < BINS).sort(([a], [b]) => a - b);
  const tallest = Math.max(1, ...filled.map(([, records]) => records.length));
  const bins = filled.map(([bin, records]) => {
    const box = { x: LEFT + (bin * plot) / BINS, width: Math.max(plot / BINS - 1, 1) };
    const subject = `Records from ${clock(from + (bin * (to - from)) / BINS)}`;
    const shape = svg("g", { class: "bin", "aria-label": `${subject}: ${records.length}` });
    shape.append(svg("title", {}, `${subject}: ${records.length}`), svg("rect", { class: "backdrop", ...box, y: TOP, height: BARS }));
    let y = TOP + BARS;
    for (const status of ["unrelated", "unread", "explained"]) {
      const number = records.filter((record) => record.status === status).length;
      const height = number && Math.max((number / tallest) * (BARS - 4), 1.5);
      shape.append(svg("rect", { class: `bar ${status}`, ...box, y: (y -= height), height }));
    }
    return inspector.bind(shape, `bin ${isZoomed} ${bin}`, () => inspector.ofRecords(subject, (record) => binOf(record) === bin));
  });

  const lanes = steps.map((step, index) => {
    const y = TOP + BARS + 8 + index * LANE;
    const onsets = onsetsOf(step);
    const ends = anomaliesOf(step).map((anomaly) => (anomaly.end ? Date.parse(anomaly.end) : to));
    const shape = svg(
      "g",
      { class: `lane${chains.includes(step) ? " root" : ""}`, "aria-label": `${step.title}: ${step.where}` },
      svg("title", {}, visible(`${step.title}: ${step.where}`)),
      svg("rect", { class: "backdrop", x: 0, y, width, height: LANE, rx: 4 }),
      svg("text", { x: 4, y: y + 15 }, visible(shorten(step.title, 26)) + (onsets.length > 1 ? ` ×${onsets.length}` : "")),
      svg("rect", { class: "span", x: x(least(onsets)), y: y + 7, width: x(most(ends)) - x(least(onsets)), height: 8, rx: 2 }),
      [...new Set(onsets.map((time) => Math.round(x(time))))].map((at) =>
        svg("rect", { class: "onset", x: at - 1.5, y: y + 4, width: 3, height: 14, rx: 1 }),
      ),
    );
    return inspector.bind(shape, `step ${step.anomalies[0]}`, () => inspector.ofAnomalies(step.title, step.where, step.anomalies));
  });
  // The cause is drawn last, so that no other mark hides it.
  const marks = changes.filter(({ at }) => at >= from && at <= to).reverse().map((change) => {
    const label = visible(`${change.status}: ${change.summary}`);
    const shape = svg("g", { class: `mark ${change.status}`, "aria-label": label }, svg("title", {}, label));
    shape.append(svg("path", { d: `M${x(change.at)} ${bottom - LANE + 4}l7 7l-7 7l-7 -7z` }));
    shape.addEventListener("click", () => {
      const details = document.getElementById(`change-${change.index}`);
      details.open = true;
      details.querySelector("summary").focus();
    });
    return shape;
  });
  const changesCaption = changes.length ? [svg("text", { x: 4, y: bottom - 7 }, "changes")] : [];
  actAsButtons(marks);
  actAsButtons(bins);
  actAsButtons(lanes);
  const caption = svg("text", { x: 4, y: TOP + BARS - 2 }, `records (tallest bar: ${tallest.toLocaleString("en")})`);
  container.replaceChildren(svg("svg", { width, height: bottom + 20, role: "group", "aria-label": "Timeline" }, axis, caption, bins, lanes, changesCaption, marks));
}
