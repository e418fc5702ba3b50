// The live page: the replay page's board, events and timeline over frames that grow, and the panels round them.
(() => {
  let frames = null, update = null, framed = "";
  const server = new Connection(receive), board = new Board(), eventList = new EventList(board, RulesPanel.open);
  const orders = new OrdersPanel(board, server), rulesPanel = new RulesPanel(server), gamePanel = new GamePanel(server);
  const handOver = new HandOver(server);
  const timeline = new Timeline({
    show(index) {
      if (!frames) return;
      const frame = frames.frame(index);
      board.show(frame, frames.shapes(index));
      eventList.show(frames, index);
      byId("latest").textContent = frame.outcome || inOneLine(frame.events.map(({ sentence }) => sentence));
      showTurn();
    },
    playing: (on) => eventList.announce(!on),
    pause: (index) => frames?.pause(index) ?? 0,
  });

  function receive(latest) {
    const moved = latest.position !== update?.position, last = frames?.last, following = !frames || timeline.at === last;
    const lastStep = frames?.frame(last).step;
    update = latest;
    rulesPanel.show(update.rulebook, update.host);
    gamePanel.show(update);
    if (!update.frames) return showTurn();
    const { whole, ...data } = update.frames;
    if (whole) {
      board.clear();
      frames = new Frames(data);
    } else {
      for (const name of ["texts", "shapes", "frames"]) data[name] = frames.data[name].concat(data[name]);
      frames.data = data;
    }
    document.body.classList.toggle("pictured", data.shapes.length > 0);
    document.body.classList.toggle("bare", !data.shapes.length);
    const frame = JSON.stringify([data.size, data.legend]);
    if (frame !== framed) board.setUp(data);
    framed = frame;
    timeline.last = frames.last;
    // One step with several frames, such as a whole fight, is played through.
    if (!whole && following && frames.last > last + 1 && frames.frame(frames.last).step === lastStep + 1) {
      timeline.go(last + 1);
      timeline.run();
    } else if (whole || (following && moved)) timeline.go(frames.last);
    else showTurn();
  }

  function showTurn() {
    const past = Boolean(frames) && timeline.at < frames.last, { turn, side, people = [], bots = [] } = update;
    const hosting = Boolean(update.host), earlier = past && frames.frame(timeline.at).step < frames.frame(frames.last).step;
    const called = new Map(update.names), list = (sides) => sides.map((each) => called.get(each)).join(", ");
    const whose = update.absent ? say("absent")
      : past ? say(earlier ? "in_the_past" : "playing_on")
      : update.over ? say("game_over")
      : turn && !turn.submitted ? say("to_play", { side: called.get(side) })
      : people.length ? say("waiting_for", { sides: list(people) })
      : update.paused || update.halted ? say("paused")
      : bots.length ? say("thinking", { sides: list(bots) })
      : say("playing_on");
    const emblem = !past && turn && frames.data.sides.find(([name]) => name === side);
    fill("whose", [whose, emblem], () => [...(emblem ? [sample(emblem[1])] : []), whose]);
    byId("bot-seat").hidden = !update.bot || update.over;
    byId("bot-seat").textContent = say("bot_plays", { name: update.bot, side: called.get(side) });
    const hasPlayed = hosting && !past && !(turn && !turn.submitted), stopped = update.paused || update.halted;
    const ways = [
      past && ["to_present", () => timeline.go(frames.last)],
      hosting && earlier && ["play_from_here", playFromHere],
      hosting && !past && !update.over && stopped && ["resume", () => server.ask("pause", { on: false })],
      hosting && !past && update.over && ["new_game", () => gamePanel.replaceGame("new")],
      ...(hasPlayed ? people : []).map((next) => ["pass_to", () => handOver.begin(next, called.get(next)), called.get(next)]),
    ].filter(Boolean);
    fill("ways-on", ways, () => ways.map(([name, action, next], index) =>
      button(say(name, { side: next }), action, { name, className: index ? "" : "main" })));
    orders.show(past ? null : turn, side, update.position);
    handOver.shows(side);
  }

  function playFromHere() {
    if (confirm(say("discard_steps"))) server.ask("undo", { to: frames.frame(timeline.at).step });
  }

  const toggle = (name) => openPanel(document.body.dataset.panel === name ? "turn" : name);
  const undo = () => update?.host?.undo && server.ask("undo");
  for (const tab of document.querySelectorAll("#tools [data-panel]")) tab.addEventListener("click", () => toggle(tab.dataset.panel));
  onPress("undo", undo);
  onKeys({ u: undo, r: () => toggle("rulebook") });
  openPanel(sessionStorage.getItem("panel") ?? "turn");
  server.listen();
})();
