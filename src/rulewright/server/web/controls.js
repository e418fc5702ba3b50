// Small parts that the live page's panels share.

// Show a message of some kind in place of the last of that kind, or with no text remove that.
function alertWith(kind, text, { detail = "", dismiss = false } = {}) {
  const old = byId(`alert-${kind}`);
  if (old?.dataset.said === text + detail) return;
  old?.remove();
  if (!text) return;
  const box = element("div", "", element("p", "", text), ...(detail ? [element("pre", "", detail)] : []));
  Object.assign(box, { id: `alert-${kind}` }).dataset.said = text + detail;
  if (dismiss) box.append(button("×", () => box.remove(), { className: "close", ariaLabel: say("dismiss") }));
  byId("alerts").append(box);
}

function button(label, action, properties = {}) {
  const made = Object.assign(element("button", "", label), { type: "button" }, properties);
  made.addEventListener("click", action);
  return made;
}

// Fill a part of the page only if its data has changed, and keep the focus on the control of the same name.
const filledWith = new WeakMap();
function fill(id, data, build, { again = false } = {}) {
  const part = byId(id), text = JSON.stringify(data);
  if (!again && filledWith.get(part) === text) return;
  filledWith.set(part, text);
  const focused = part.contains(document.activeElement) && document.activeElement.name;
  part.replaceChildren(...build(data));
  if (focused) part.querySelector(`[name="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
}

// Which of "turn", "log", "rulebook" and "game" is in front. A wide window shows the first two in any case.
function openPanel(name) {
  document.body.dataset.panel = name;
  sessionStorage.setItem("panel", name);
  for (const tab of document.querySelectorAll("#tools [data-panel]")) tab.setAttribute("aria-pressed", tab.dataset.panel === name);
}

function options(pairs, chosen) {
  return pairs.map(([value, label]) => new Option(label, value, false, value === chosen));
}

// Sentences on one line. The event of an order is just its text, which has no full stop.
const inOneLine = (sentences) =>
  sentences.map((text, at) => (at < sentences.length - 1 && /[\p{L}\p{N}]$/u.test(text) ? `${text}.` : text)).join(" ");

// For finding text whatever its case and accents.
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const numberAs = (value, style) => value.toLocaleString(WORDS.language, style);
const percent = (share) => numberAs(share, { style: "percent", maximumFractionDigits: 1 });

// A click that plays something puts other controls under the pointer, where the second half of a double click
// would play something else. So once a click has called ignoreDoubleClick(), that second half is dropped.
// The same goes for a button that is pressed twice with a key.
const DOUBLE_CLICK = { milliseconds: 400, pixels: 12 };
let lastClick = null;

function ignoreDoubleClick() {
  if (lastClick) lastClick.acted = true;
}

document.addEventListener("click", (click) => {
  const { detail: count, timeStamp: time, target } = click, last = lastClick;
  const [x, y] = count ? [click.clientX, click.clientY] : [0, 0]; // A key's click has no count and no place.
  // Not every touch screen counts taps.
  const repeats = last?.acted && Math.hypot(x - last.x, y - last.y) < DOUBLE_CLICK.pixels
    && (count > 1 || time - last.time < DOUBLE_CLICK.milliseconds);
  if (target.closest("input, label, select") || (!count && target !== document.activeElement)) lastClick = null;
  else if (!repeats) lastClick = { x, y, time };
  else {
    click.preventDefault();
    click.stopImmediatePropagation();
  }
}, true);

// A key that is held down presses a button only once. After any other key, the next press is meant.
document.addEventListener("keydown", (press) => {
  if (!["Enter", " "].includes(press.key)) lastClick = null;
  else if (press.repeat && press.key === "Enter") press.preventDefault();
}, true);
