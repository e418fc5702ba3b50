// The replay page: the parts put together over the data in the file, with the frame kept in the address.
(async () => {
  const frames = await Frames.open(JSON.parse(byId("data").textContent));
  const board = new Board(), eventList = new EventList(board);
  let recent = 0, late = null;

  // Browsers refuse more than about 100 changes of address in ten seconds, so past that only the last is made.
  function remember(index) {
    if (location.protocol === "about:") return; // A notebook's frame has no address of its own.
    const write = () => history.replaceState(null, "", `#${index}`);
    clearTimeout(late);
    if (recent >= 70) return void (late = setTimeout(write, 350));
    recent++;
    setTimeout(() => recent--, 10_000);
    write();
  }

  const timeline = new Timeline({
    show(index) {
      board.show(frames.frame(index), frames.shapes(index));
      eventList.show(frames, index);
      remember(index);
    },
    playing: (on) => eventList.announce(!on),
    pause: (index) => frames.pause(index),
  });
  board.setUp(frames.data);
  timeline.last = frames.last;
  const linked = () => timeline.go(Number.parseInt(location.hash.slice(1), 10) || 0);
  window.addEventListener("hashchange", linked);
  linked();
})();
