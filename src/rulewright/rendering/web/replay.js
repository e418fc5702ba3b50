// The replay page: the parts put together over the data in the file, with the frame kept in the address.
(async () => {
  const reel = await Reel.open(JSON.parse(byId("data").textContent));
  const board = new Board(), story = new Story(board);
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
      board.show(reel.frame(index), reel.shapes(index));
      story.show(reel, index);
      remember(index);
    },
    playing: (on) => story.announce(!on),
    pause: (index) => reel.pause(index),
  });
  board.setUp(reel.data);
  timeline.last = reel.last;
  const linked = () => timeline.go(Number.parseInt(location.hash.slice(1), 10) || 0);
  window.addEventListener("hashchange", linked);
  linked();
})();
