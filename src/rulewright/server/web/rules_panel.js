// The panel of rules and settings. The host can change them, and measure what that does.
class RulesPanel {
  #server;
  #rulebook = null;
  #host = false;

  constructor(server) {
    this.#server = server;
    byId("find-rule").addEventListener("input", () => this.#filter());
    byId("comparing").addEventListener("submit", (sent) => {
      sent.preventDefault();
      const running = byId("compare").dataset.running === "true";
      byId("result").scrollIntoView({ block: "nearest" });
      if (running) server.ask("stop");
      else server.ask("compare", { against: byId("against").value, games: Number(byId("games").value) });
    });
  }

  show(rulebook, host) {
    [this.#rulebook, this.#host] = [rulebook, Boolean(host)];
    this.#draw();
    const comparison = host?.comparison;
    byId("compare").textContent = say(comparison?.running ? "stop" : "compare");
    byId("compare").dataset.running = Boolean(comparison?.running);
    fill("result", comparison ?? null, () => (comparison ? this.#result(comparison) : []));
  }

  static open(id) {
    openPanel("rulebook");
    byId("find-rule").value = "";
    byId("find-rule").dispatchEvent(new Event("input"));
    byId("groups").querySelector(".found")?.classList.remove("found");
    const entry = byId("groups").querySelector(`[data-rule="${CSS.escape(id)}"]`);
    entry?.classList.add("found");
    entry?.querySelector("details")?.setAttribute("open", "");
    entry?.scrollIntoView({ block: "center" });
    entry?.focus({ preventScroll: true });
  }

  #draw(how) {
    const { settings, rules } = this.#rulebook;
    fill("settings", settings, () => [
      ...(settings.length ? [element("h2", "", say("settings"))] : []),
      ...settings.map((setting) => this.#setting(setting)),
    ], how);
    fill("groups", rules, () => rules.flatMap((group, index) => [
      ...(group.plugin === rules[index - 1]?.plugin ? [] : [element("h2", "", group.plugin)]),
      this.#group(group),
    ]), how);
    this.#filter();
  }

  #filter() {
    const wanted = fold(byId("find-rule").value.trim());
    for (const entry of byId("pages").querySelectorAll(".entry, h2")) {
      entry.hidden = Boolean(wanted) && (entry.matches("h2") || !fold(entry.textContent).includes(wanted));
    }
  }

  // A change that is refused leaves its control as it was.
  async #change(action, request) {
    if (!(await this.#server.ask(action, request))) this.#draw({ again: true });
  }

  #group({ id, members, on = true }) {
    const name = element("label", "row", element("code", "", id)), told = members.filter(({ sentence }) => sentence);
    const entry = Object.assign(element("div", on ? "entry" : "entry off", name), { tabIndex: -1 });
    entry.dataset.rule = id;
    if (this.#host) {
      const box = Object.assign(element("input"), { type: "checkbox", checked: on, name: id });
      box.addEventListener("change", () => this.#change("switch", { rule: id, on: box.checked }));
      name.append(box);
    }
    const [first, ...others] = told.map(({ sentence }) => element("p", "", sentence));
    entry.append(first ?? "");
    if (others.length > 1) entry.append(element("details", "", element("summary", "", say("members", { count: others.length })), ...others));
    else entry.append(...others);
    return entry;
  }

  #setting({ name, doc, value, default: usual, choices }) {
    const written = (data) => (typeof data === "string" ? data : JSON.stringify(data));
    const control = Object.assign(element(choices.length ? "select" : "input"), { name });
    let read = () => {
      if (typeof usual === "string") return control.value;
      try { return JSON.parse(control.value); } catch { return control.value; }
    };
    if (choices.length) {
      control.append(...options(choices.map((choice) => [written(choice), written(choice)]), written(value)));
      read = () => choices[control.selectedIndex];
    } else if (typeof usual === "boolean") {
      Object.assign(control, { type: "checkbox", checked: value });
      read = () => control.checked;
    } else {
      control.value = written(value);
    }
    control.addEventListener("change", () => this.#change("set", { name, value: read() }));
    const changed = written(value) !== written(usual);
    const about = [doc, changed && say("default_is", { value: written(usual) })].filter(Boolean).join(" ");
    return element("div", changed ? "entry changed" : "entry", element("label", "row", element("code", "", name), control), element("p", "", about));
  }

  #result({ games, played, running, outdated, error, rows, noise }) {
    if (outdated) return [element("p", "quiet", say("outdated"))];
    if (error) return [element("pre", "", error)];
    if (running) return [Object.assign(element("progress"), { max: games, value: played }), say("progress", { played, games })];
    if (!rows) return [];
    const line = (kind, cells) => element("tr", "", ...cells.map((cell) => element(kind, "", ...[cell].flat())));
    const lines = rows.map(({ name, first, second, mean, low, high, within_noise }) => {
      const [, section, rest] = name.match(/^(\w+)\.(.*)$/s);
      const style = { style: section === "wins" ? "percent" : "decimal", maximumFractionDigits: 1 };
      const signed = (value) => numberAs(value, { ...style, signDisplay: "exceptZero" });
      const label = { wins: say("wins", { side: rest }), length: say("turns") }[section] ?? rest;
      const change = [element(within_noise ? "span" : "b", "", signed(mean))];
      if (low !== null) change.push(element("small", "", `${signed(low)} … ${signed(high)}`));
      return line("td", [label, numberAs(first, style), numberAs(second, style), change]);
    });
    const head = line("th", ["", say("before"), say("after"), say("change")]);
    return [element("p", "", say(noise ? "noise" : "no_noise", { games })), element("table", "", head, ...lines)];
  }
}

// A rule's id, which leads to its entry if it has one.
function ruleLink(id) {
  const code = element("code", "rule", id), listed = byId("groups").querySelector(`[data-rule="${CSS.escape(id)}"]`);
  return listed ? button(code, () => RulesPanel.open(id), { className: "link" }) : code;
}
