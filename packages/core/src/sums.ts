/* Adding up and grouping, as the HTML report does them. Nothing here needs Node, so it bundles for a browser. */
export { groupBy, obtain } from "./collections.js";
export { NO_TOKENS } from "./contract/tokens.js";
export { DAY_MS } from "./contract/values.js";
export { GAP_REASONS } from "./price/ceiling.js";
export { addToSum, hasRoomFor, type Sum, sumsOf } from "./price/sums.js";
export { Calendar } from "./query/calendar.js";
export { type Group, Grouping } from "./query/grouping.js";
export { gapMayBe, type KeyReader } from "./query/keys.js";
export { sortedByValues } from "./query/order.js";
export { shortIdsOf } from "./query/sessions.js";
export { type Summary, Tally } from "./query/tally.js";
