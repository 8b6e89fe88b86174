import {
  entries,
  isObject,
  isPresent,
  jsonFormat,
  lastName,
  pickJson,
  type Sink,
  text,
  tokensKey,
  totalTokens,
} from "@tollbook/core/parser";
import { observeTotal, sessionOfFile, tokensOf } from "./session.js";

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const CHOICES = { model: true, reasoningEffort: true } as const;

/** A backup can be from before a change of model, so it goes by the file that it backs up. */
function currentChoices(sink: Sink) {
  const name = lastName(sink.path)?.match(/^(.+\.settings\.json)\.bak$/)?.[1];
  const current = name && sink.neighbour(name);
  return current ? pickJson(Buffer.from(current), CHOICES) : undefined;
}

/** `<session>.settings.json` and its backup. */
export const settings = jsonFormat({
  name: "settings",
  standsAlone: true,
  fields: {
    ...CHOICES,
    providerLockTimestamp: true,
    tokenUsage: { inputTokens: true, cacheReadTokens: true, cacheCreationTokens: true, outputTokens: true },
    childInclusiveTokenUsageBySessionId: true,
  },
  recognise: ({ tokenUsage, model }, path) =>
    isObject(tokenUsage) &&
    (path.includes(".settings.json") || (isPresent(tokenUsage.cacheCreationTokens) && typeof model === "string")),
  open: (sink) => ({
    read(file) {
      const session = sessionOfFile(sink.path) ?? "unnamed";
      const { inputTokens, cacheReadTokens, cacheCreationTokens, outputTokens } = file.tokenUsage ?? {};
      const tokens = tokensOf(inputTokens, cacheReadTokens, cacheCreationTokens, outputTokens);
      for (const [child] of entries(file.childInclusiveTokenUsageBySessionId)) {
        sink.observe("session", { id: child, session: child, parent: session });
        sink.observe("unseen-subagent", { id: `${child}:unseen`, session, subagent: child });
      }
      if (!tokens) return sink.drift(session);
      // A total of zero measures no response.
      if (totalTokens(tokens) === 0) return;
      const current = currentChoices(sink);
      const [model, effort] = [
        text(current?.model ?? file.model),
        text(current?.reasoningEffort ?? file.reasoningEffort),
      ];
      if (UUID.test(session)) return observeTotal(sink, session, tokens, model, effort);
      // The file was renamed, and other sessions' files may have been given the same name.
      const id = `${session}:${text(file.providerLockTimestamp) ?? tokensKey(tokens)}`;
      sink.observe("usage", { id, session, detail: "total", tokens, model, effort });
    },
  }),
});
