// Sphinx's search splits a query with this function, if a page defines it, and then scores the results.
var splitQuery = (query) => {
  preferHeadingsWith(query.toLowerCase().split(/\s+/));
  // The manual writes `rw.assemble`, and its index has `rulewright.assemble`.
  return query.replace(/\brw\./gi, "rulewright.").match(/[\p{Letter}\p{Number}_]+/gu) ?? [];
};

// Sphinx scores a result by its best single word, so "first rule" would rank every page about rules alike.
function preferHeadingsWith(words) {
  Scorer.score = ([, heading, , , score]) => {
    const found = heading.split(" > ").at(-1).toLowerCase().split(/\s+/);
    return words.length > 1 && words.every((word) => found.includes(word)) ? score + 100 : score;
  };
}
