import { isPresent, type JsonFormat, jsonFormat, type Picked } from "@tollbook/core/parser";
import type { Dialect } from "./dialect.js";
import { ENTRY, finishesIn, observeEntry } from "./entry.js";

const isEntry = ({ info }: Picked<typeof ENTRY>): boolean =>
  typeof info?.id === "string" && info.id.startsWith("msg_") && isPresent(info.sessionID) && isPresent(info.role);

/** What the server and the SDK answer: a session's messages as a list, or one alone as the reply to a prompt. */
export const serverReply = (dialect: Dialect): JsonFormat =>
  jsonFormat<typeof ENTRY>({
    name: "server reply",
    fields: ENTRY,
    recognise(entry, _path, ongoing) {
      if (!isEntry(entry)) return false;
      const [step] = finishesIn(entry);
      return step ? dialect.claimOnStep(step) : ongoing || !dialect.isFork;
    },
    ...(dialect.isFork && { mayOpenWith: (entry) => isEntry(entry) && finishesIn(entry).length === 0 }),
    open: (sink) => ({ read: (entry) => observeEntry(sink, dialect, entry, entry.info?.sessionID) }),
  });
