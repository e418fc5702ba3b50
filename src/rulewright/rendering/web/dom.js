// What every part of a page uses. Names reach the page as text nodes, or inside SVG that was escaped in Python.
const SVG = "http://www.w3.org/2000/svg";
const byId = (id) => document.getElementById(id);
const WORDS = JSON.parse(byId("words").textContent);

function say(word, values = {}) {
  return WORDS[word].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

function element(name, className, ...children) {
  const made = document.createElement(name);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function svgElement(name, attributes) {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  return made;
}

// A sample from the legend, drawn in the picture's own style.
function sample(markup) {
  const icon = svgElement("svg", { viewBox: "-14 -11 28 22", "aria-hidden": "true", class: "sample" });
  for (const name of ["fill", "text-anchor", "stroke-linejoin", "stroke-linecap"]) {
    icon.setAttribute(name, byId("picture").getAttribute(name));
  }
  icon.innerHTML = markup;
  return icon;
}

// Keys that work anywhere on the page. An action that returns false leaves the key to the browser.
function onKeys(actions) {
  document.addEventListener("keydown", (press) => {
    const key = (press.shiftKey && press.key.length > 1 ? "Shift+" : "") + press.key;
    const typing = press.target.matches("textarea, select, input:not([type=range], [type=checkbox])");
    const presses = press.key === " " && press.target.matches("button, summary, [type=checkbox]");
    if (press.defaultPrevented || press.target.closest("dialog") || typing || presses || press.ctrlKey || press.altKey || press.metaKey) return;
    const action = actions[key.length > 1 ? key : key.toLowerCase()];
    if (action && action() !== false) press.preventDefault();
  });
}

function onPress(id, action) {
  byId(id).addEventListener("click", (click) => {
    action();
    if (click.detail) byId(id).blur(); // After a mouse's click, Space is still play and pause.
  });
}
