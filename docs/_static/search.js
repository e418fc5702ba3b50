// The manual writes `rw.assemble`, and its index has `rulewright.assemble`.
// Sphinx's search splits a query with this function, if a page defines it.
var splitQuery = (query) => query.replace(/\brw\./gi, "rulewright.").match(/[\p{Letter}\p{Number}_]+/gu) ?? [];
