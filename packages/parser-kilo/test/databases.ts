import { call, database, entry, session } from "./lines.js";

const RUN = [
  entry("msg_all1", [4000, 0, 0, 200], { session: "ses_all", second: 902, cost: 0.007, calls: [call("read")] }),
  entry("msg_all2", [1000, 4000, 0, 300], { session: "ses_all", second: 906, cost: 0.00475 }),
];

/** The samples that are databases, by their paths in `samples/`. */
export const databases = () => ({ "all-sources/kilo.db": database([session("ses_all", 900)], RUN) });
