// The manual writes `rw.assemble`, and its index has `rulewright.assemble`.
// Sphinx's search splits a query with this function, if a page defines it.
var splitQuery = (query) => query.replace(/\brw\./gi, "rulewright.").match(/[\p{Letter}\p{Number}_]+/gu) ?? [];

// Sphinx scores a result by its best single word, so "first rule" would rank every page about rules alike.
// This puts a heading that holds the whole phrase first.
addEventListener("DOMContentLoaded", () => {
  const phrase = new URLSearchParams(location.search).get("q")?.trim().toLowerCase();
  if (typeof Scorer === "undefined" || !phrase?.includes(" ")) return;
  Scorer.score = ([, title, , , score]) => (title.toLowerCase().includes(phrase) ? score + 100 : score);
});
