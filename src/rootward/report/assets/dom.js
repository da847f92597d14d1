// Small helpers. Input text reaches the page only as text nodes and attribute values.

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat().filter((child) => child !== null && child !== false));
  return element;
}

const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function place(element, box) {
  for (const [name, pixels] of Object.entries(box)) element.style[name] = `${pixels}px`;
  return element;
}

// Control characters and direction marks are written out, as in the terminal.
const visible = (text) =>
  String(text).replace(
    /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

const clock = (time) => (time ? new Date(time).toISOString().slice(11, 19) : "");
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const least = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);
const most = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);
const shorten = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);

function lagText(seconds) {
  const size = Math.abs(seconds);
  const amount = size < 1 ? "<1s" : size < 100 ? `${Math.round(size)}s` : `${Math.round(size / 60)}m`;
  return size < 1 ? amount : (seconds < 0 ? "−" : "+") + amount;
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

// Makes a set of shapes act as buttons: one tab stop, arrow keys within, Enter or Space to choose.
function actAsButtons(shapes) {
  shapes.forEach((shape, index) => {
    shape.setAttribute("role", "button");
    shape.setAttribute("tabindex", index ? -1 : 0);
    shape.addEventListener("keydown", (event) => {
      const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
      if (step) {
        const next = shapes[(index + step + shapes.length) % shapes.length];
        shape.setAttribute("tabindex", -1);
        next.setAttribute("tabindex", 0);
        next.focus();
      } else if (event.key === "Enter" || event.key === " ") {
        shape.dispatchEvent(new MouseEvent("click"));
      } else {
        return;
      }
      event.preventDefault();
    });
  });
}
