// The live page: the replay page's board, events and timeline over a reel that grows, and the panels round them.
(() => {
  let reel = null, news = null, framed = "";
  const line = new Connection(hear), board = new Board(), story = new Story(board, Book.open);
  const orders = new Orders(board, line), book = new Book(line), desk = new Desk(line);
  const timeline = new Timeline({
    show(index) {
      if (!reel) return;
      const frame = reel.frame(index);
      board.show(frame, reel.shapes(index));
      story.show(reel, index);
      byId("latest").textContent = frame.outcome || frame.events.map(({ sentence }) => sentence).join(" ");
      showTurn();
    },
    playing: (on) => story.announce(!on),
    pause: (index) => reel?.pause(index) ?? 0,
  });

  function hear(latest) {
    const moved = latest.position !== news?.position, last = reel?.last, following = !reel || timeline.at === last;
    const lastStep = reel?.frame(last).step;
    news = latest;
    book.show(news.book, news.desk);
    desk.show(news);
    if (!news.reel) return showTurn();
    const { whole, ...data } = news.reel;
    if (whole) {
      board.clear();
      reel = new Reel(data);
    } else {
      for (const name of ["texts", "shapes", "frames"]) data[name] = reel.data[name].concat(data[name]);
      reel.data = data;
    }
    document.body.classList.toggle("pictured", data.shapes.length > 0);
    document.body.classList.toggle("bare", !data.shapes.length);
    const frame = JSON.stringify([data.size, data.legend]);
    if (frame !== framed) board.setUp(data);
    framed = frame;
    timeline.last = reel.last;
    // One step with several frames, such as a whole fight, is played through.
    if (!whole && following && reel.last > last + 1 && reel.frame(reel.last).step === lastStep + 1) {
      timeline.go(last + 1);
      timeline.run();
    } else if (whole || (following && moved)) timeline.go(reel.last);
    else showTurn();
  }

  function showTurn() {
    const past = Boolean(reel) && timeline.at < reel.last, { turn, side, people = [], bots = [] } = news;
    const host = Boolean(news.desk), earlier = past && reel.frame(timeline.at).step < reel.frame(reel.last).step;
    const called = new Map(news.names), list = (sides) => sides.map((each) => called.get(each)).join(", ");
    const whose = news.absent ? say("absent")
      : past ? say(earlier ? "in_the_past" : "playing_on")
      : news.over ? say("game_over")
      : turn && !turn.submitted ? say("to_play", { side: called.get(side) })
      : people.length ? say("waiting_for", { sides: list(people) })
      : news.paused || news.halted ? say("paused")
      : bots.length ? say("thinking", { sides: list(bots) })
      : say("playing_on");
    const emblem = !past && turn && reel.data.sides.find(([name]) => name === side);
    fill("whose", [whose, emblem], () => [...(emblem ? [sample(emblem[1])] : []), whose]);
    const ways = {
      to_present: past && (() => timeline.go(reel.last)),
      play_from_here: host && earlier && (() => line.ask("undo", { to: reel.frame(timeline.at).step })),
      resume: host && !past && !news.over && (news.paused || news.halted) && (() => line.ask("pause", { on: false })),
      new_game: host && !past && news.over && (() => line.ask("new")),
    };
    fill("ways-on", Object.keys(ways).filter((word) => ways[word]), (words) =>
      words.map((name, index) => button(say(name), ways[name], { name, className: index ? "" : "main" })));
    orders.show(past ? null : turn, side, news.position);
  }

  const toggle = (name) => openPanel(document.body.dataset.panel === name ? "turn" : name);
  const undo = () => news?.desk?.undo && line.ask("undo");
  for (const tab of document.querySelectorAll("#tools [data-panel]")) tab.addEventListener("click", () => toggle(tab.dataset.panel));
  onPress("undo", undo);
  onKeys({ u: undo, r: () => toggle("book") });
  openPanel(sessionStorage.getItem("panel") ?? "turn");
  line.listen();
})();
