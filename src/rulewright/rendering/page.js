// The data, in which a word is an index into `texts`:
//   shapes: [layer, body, x, y], where the body is SVG in which every name has been escaped
//   frames: [step, the shapes that appear or vanish, events, heading, outcome, warning, ...notes]
//   an event: [sentence, rule, ...the names and values of its working]
// Names reach the page through textContent alone.
"use strict";
(async () => {
  const SVG = "http://www.w3.org/2000/svg";
  const SPEEDS = [1, 2, 4, 0.5];
  const EARLIER_EVENTS = 40;
  const byId = (id) => document.getElementById(id);

  async function unpack(data) {
    if (typeof data !== "string") return data;
    const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
  }

  const { size, texts, shapes, frames, legend, rules } = await unpack(JSON.parse(byId("data").textContent));
  const picture = byId("picture"), slider = byId("slider"), last = frames.length - 1;
  const showing = new Set();
  let drawn = new Map(), at = -1, speed = 0, timer = null;

  function element(name, className, ...children) {
    const made = document.createElement(name);
    if (className) made.className = className;
    made.append(...children);
    return made;
  }

  function shape(id) {
    const [, body, x, y] = shapes[id], group = document.createElementNS(SVG, "g");
    group.setAttribute("transform", `translate(${x} ${y})`);
    group.innerHTML = texts[body];
    return group;
  }

  // A frame's list turns shapes on and off, so applying it again goes back.
  function draw(target) {
    const toggle = (frame) => frames[frame][1].forEach((id) => showing.delete(id) || showing.add(id));
    while (at < target) toggle(++at);
    while (at > target) toggle(at--);
    for (const [id, node] of drawn) if (!showing.has(id)) node.remove();
    const ids = [...showing].sort((a, b) => shapes[b][0] - shapes[a][0] || b - a), now = new Map();
    let above = null;
    for (const id of ids) now.set(id, (above = drawn.get(id) ?? picture.insertBefore(shape(id), above)));
    drawn = now;
  }

  function ruleName(word, className) {
    const code = element("code", className, texts[word]);
    if (Object.hasOwn(rules, texts[word])) code.title = rules[texts[word]];
    return code;
  }

  function eventLine([sentence, rule, ...working]) {
    const line = element("li", "", element("span", "sentence", texts[sentence]), " ", ruleName(rule, "rule"));
    const stages = element("div", "working");
    const values = working.filter((_, i) => i % 2).map((word) => texts[word]);
    const most = values.reduce((a, b) => Math.max(a, Number(b)), 0);
    stages.classList.toggle("amounts", values.length > 1 && most > 0);
    values.forEach((value, i) => {
      const stage = element("span", "", ruleName(working[2 * i]), " ", element("b", "", value));
      stage.style.setProperty("--share", Number(value) / most);
      stages.append(stage);
    });
    if (working.length) line.append(stages);
    return line;
  }

  function earlier() {
    const parts = [];
    let count = 0, title = null;
    for (let frame = at - 1; frame > 0 && count < EARLIER_EVENTS; frame--) {
      const [step, , events, heading] = frames[frame];
      if (!events.length) continue;
      const own = frames[frame + 1][0] === step ? texts[heading] : `Step ${step}`;
      if (own !== title) parts.push(element("h2", "", (title = own)));
      parts.push(element("ol", "", ...events.slice(0, 200).map(eventLine)));
      count += events.length;
    }
    return parts;
  }

  function say(id, word) {
    byId(id).textContent = texts[word];
    byId(id).hidden = !texts[word];
  }

  function show(target) {
    draw(Math.max(0, Math.min(last, target)));
    const [, , events, heading, outcome, warning, ...notes] = frames[at];
    say("heading", heading);
    say("outcome", outcome);
    say("warning", warning);
    byId("notes").replaceChildren(...notes.map((note) => element("p", "", texts[note])));
    byId("events").replaceChildren();
    for (const event of events) byId("events").append(eventLine(event));
    if (!events.length) byId("events").append(element("li", "quiet", at ? "No events." : "The start."));
    byId("earlier").replaceChildren(...earlier());
    byId("story").scrollTop = 0;
    slider.value = at;
    byId("count").textContent = `${at} / ${last}`;
    for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", at === 0);
    for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", at === last);
  }

  function play(on) {
    clearTimeout(timer);
    const reading = Math.min(2600, 550 + 130 * frames[at][2].length) / SPEEDS[speed];
    timer = on && at < last ? setTimeout(() => (show(at + 1), play(true)), reading) : null;
    byId("play").textContent = timer ? "Pause" : "Play";
    // A screen reader cannot keep up with a running replay.
    byId("events").setAttribute("aria-live", timer ? "off" : "polite");
  }

  function go(target) {
    show(target);
    play(false);
  }

  const actions = {
    first: () => go(0),
    back: () => go(at - 1),
    next: () => go(at + 1),
    last: () => go(last),
    leapBack: () => go(at - 10),
    leap: () => go(at + 10),
    play() {
      if (!timer && at === last) show(0);
      play(!timer);
    },
    speed() {
      speed = (speed + 1) % SPEEDS.length;
      byId("speed").textContent = `${SPEEDS[speed]}×`;
    },
    zoom() {
      const stage = byId("stage");
      byId("zoom").setAttribute("aria-pressed", stage.classList.toggle("zoomed"));
      stage.scrollTo((stage.scrollWidth - stage.clientWidth) / 2, (stage.scrollHeight - stage.clientHeight) / 2);
    },
  };
  const KEYS = new Map(Object.entries({
    Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last", PageUp: "leapBack", PageDown: "leap",
    " ": "play", s: "speed", z: "zoom",
  }));

  for (const button of document.querySelectorAll("nav button")) {
    button.addEventListener("click", (click) => {
      actions[button.id]();
      if (click.detail) button.blur(); // After a mouse's click, Space is still play and pause.
    });
  }
  slider.addEventListener("input", () => go(Number(slider.value)));
  document.addEventListener("keydown", (press) => {
    const action = KEYS.get(press.key), pressesButton = press.key === " " && press.target.matches("button");
    if (!action || pressesButton || press.ctrlKey || press.altKey || press.metaKey) return;
    press.preventDefault();
    actions[action]();
  });

  for (const [meaning, sample] of legend) {
    const icon = document.createElementNS(SVG, "svg");
    for (const name of ["fill", "text-anchor", "stroke-linejoin", "stroke-linecap"]) {
      icon.setAttribute(name, picture.getAttribute(name));
    }
    icon.setAttribute("viewBox", "-14 -11 28 22");
    icon.innerHTML = sample;
    byId("legend").append(element("li", "", icon, meaning));
  }
  picture.setAttribute("viewBox", `0 0 ${size[0]} ${size[1]}`);
  picture.style.setProperty("--widest", `${size[0] * 1.6}px`);
  slider.max = last;
  const linked = () => go(Number.parseInt(location.hash.slice(1), 10) || 0);
  window.addEventListener("hashchange", linked);
  linked();
})();
