// The series behind each anomaly, with its usual range and its onset.

function drawSeries(container, diagnosis, inspector) {
  const MOST = 12;
  const room = container.clientWidth;
  const columns = Math.max(1, Math.min(3, Math.floor(room / 300)));
  const width = Math.floor((room - 12 * (columns - 1)) / columns);
  const records = new Map(diagnosis.evidence.map((record) => [record.id, record]));
  const draw = (series) => {
    const plot = drawOneSeries(series, records.get(series.evidence), width);
    inspector.bind(plot, `series ${series.evidence}`, () => inspector.ofRecords(series.title, (record) => record.id === series.evidence));
    return plot;
  };
  const group = (plots) => {
    actAsButtons(plots);
    return html("div", { class: "plots" }, plots);
  };
  // The series of the causes come first. With a cause, the others are folded away.
  const explained = diagnosis.series.filter((series) => records.get(series.evidence).status === "explained").length;
  const shown = Math.min(explained || MOST, MOST), rest = diagnosis.series.slice(shown);
  const more = html("details", {}, html("summary", { class: "muted" }, `${rest.length} more`), group(rest.map(draw)));
  more.open = container.querySelector("details")?.open ?? false;
  container.replaceChildren(group(diagnosis.series.slice(0, shown).map(draw)), ...(rest.length ? [more] : []));
}

function amountText(value, unit) {
  const short = (number) => Number(number.toPrecision(3)).toLocaleString("en", { notation: Math.abs(number) >= 1e4 ? "compact" : "standard", maximumFractionDigits: 4 });
  if (unit === "state") return value >= 0.5 ? "up" : "down";
  if (unit === "share") return `${short(100 * value)}%`;
  if (unit === "seconds") return value < 1 ? `${short(1000 * value)} ms` : `${short(value)} s`;
  if (unit === "bit/s") return `${short(value).replace("B", "G").replace("K", "k")}b/s`;
  return short(value) + ({ per_second: "/s", dBm: " dBm", "°C": " °C" }[unit] ?? "");
}

function drawOneSeries(series, record, width) {
  const LEFT = 62, TOP = 36, HEIGHT = 70, RIGHT = 4;
  const start = Date.parse(series.start), last = series.seconds.at(-1) || 1;
  const shown = [...series.values, ...(series.usual ?? []), series.limit].filter((value) => value !== null);
  const fromZero = ["share", "bit/s", "per_second", "number", "state"].includes(series.unit);
  const low = Math.min(least(shown), fromZero ? 0 : Infinity), high = Math.max(most(shown), series.unit === "state" ? 1 : low + 1e-9);
  const x = (seconds) => LEFT + Math.min(Math.max(seconds / last, 0), 1) * (width - LEFT - RIGHT);
  const y = (value) => TOP + HEIGHT - 3 - ((value - low) / (high - low)) * (HEIGHT - 6);
  const onset = x((Date.parse(record.time) - start) / 1000), end = x(record.end ? (Date.parse(record.end) - start) / 1000 : last);
  const d = series.values.map((value, index) => {
    if (value === null) return "";
    const [across, up] = [x(series.seconds[index]).toFixed(1), y(value).toFixed(1)];
    return series.values[index - 1] == null ? `M${across} ${up}h0` : series.unit === "state" ? `H${across}V${up}` : `L${across} ${up}`;
  });
  const where = [record.device, record.interface, record.peer && `to ${record.peer}`].filter(Boolean).join(" ");
  const letters = Math.floor(width / 6.6);
  const inside = { x: LEFT, width: width - LEFT - RIGHT };
  return svg(
    "svg",
    { class: "plot", width, height: TOP + HEIGHT + 18, "aria-label": visible(`${where}: ${record.text}`), "data-evidence": series.evidence },
    svg("title", {}, visible(`${where}: ${record.text}`)),
    svg("text", { class: "name", x: 0, y: 12 }, shorten(visible(where), letters)),
    svg("text", { x: 0, y: 28 }, shorten(visible(series.title), letters)),
    svg("rect", { class: "layer", ...inside, y: TOP, height: HEIGHT }),
    series.usual && svg("rect", { class: "usual", ...inside, y: y(series.usual[1]) - 2, height: y(series.usual[0]) - y(series.usual[1]) + 4 }),
    svg("rect", { class: "shade", x: onset, y: TOP, width: Math.max(end - onset, 2), height: HEIGHT }),
    svg("line", { class: "began", x1: onset, x2: onset, y1: TOP, y2: TOP + HEIGHT }),
    series.limit !== null && svg("line", { class: "limit", x1: LEFT, x2: width - RIGHT, y1: y(series.limit), y2: y(series.limit) }),
    svg("path", { class: "series", d: d.join("") }),
    svg("text", { x: LEFT - 4, y: TOP + 8, "text-anchor": "end" }, amountText(high, series.unit)),
    svg("text", { x: LEFT - 4, y: TOP + HEIGHT, "text-anchor": "end" }, amountText(low, series.unit)),
    svg("text", { x: LEFT, y: TOP + HEIGHT + 13 }, clock(start)),
    svg("text", { x: width - RIGHT, y: TOP + HEIGHT + 13, "text-anchor": "end" }, clock(start + 1000 * last)),
  );
}
