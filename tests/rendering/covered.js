// The names on a replay's map that a mark or another name covers, in the frame that is showing.
// A name is the box of its letters. A mark counts where it is painted, and the thin lines of arrows do not.
() => {
  const picture = document.getElementById("picture"), scale = picture.getScreenCTM().a;
  const labels = [...picture.querySelectorAll("[paint-order=stroke] > text")];
  const names = labels.map((text) => {
    const { left, right, top, bottom } = text.getBoundingClientRect(), spare = 0.2 * text.getAttribute("font-size") * scale;
    return { text, left, right, top: top + spare, bottom: bottom - spare / 2 };
  });
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const marks = [...picture.querySelectorAll("path, circle, rect")]
    .filter((mark) => !labels.some((text) => text.closest("#picture > g").contains(mark)))
    .filter((mark) => !mark.closest("g[fill=none]") && !mark.matches("[fill^=url]"))
    .filter((mark) => mark.closest("#picture > g")?.matches(":not(:has(> rect))")) // Not the ground.
    .map((mark) => ({ mark, box: mark.getBoundingClientRect() }))
    .filter(({ box }) => box.width < 60 * scale);
  const paints = ({ mark, box }, name) => {
    if (!meet(box, name)) return false;
    const toMark = mark.getScreenCTM().inverse();
    for (let x = name.left; x < name.right; x += scale) {
      for (let y = name.top; y < name.bottom; y += scale) {
        if (mark.isPointInFill(new DOMPoint(x, y).matrixTransform(toMark))) return true;
      }
    }
    return false;
  };
  const covered = (name) => marks.some((mark) => paints(mark, name)) || names.some((other) => other !== name && meet(other, name));
  return { names: names.length, covered: names.filter(covered).map(({ text }) => text.textContent) };
}
