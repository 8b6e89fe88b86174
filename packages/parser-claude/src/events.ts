/* Joins each telemetry event to the same request in a transcript or stdout. */
import {
  amended,
  groupBy,
  largestTokens,
  mergeById,
  mergeCopies,
  TELEMETRY,
  type UsageObservation,
} from "@tollbook/core/parser";
import { promptOf } from "./copies.js";
import { responseOfPass } from "./passes.js";

type Request = UsageObservation;

export const isEvent = ({ source }: Request): boolean => source === TELEMETRY;

const inOrder = (a: Request, b: Request): number => a.timeMs - b.timeMs || (a.id < b.id ? -1 : 1);

/** The log's record, with the event's final output and its dollars. Those also pay for passes, which the log prices apart. */
function joined(logged: Request, event: Request, hasPasses: boolean): Request {
  const { tokens, model, priceId, serviceTier, agent, project } = logged;
  return amended(
    mergeCopies([logged, event], (copy) => Number(copy === event)),
    {
      ...{ model, priceId, serviceTier, agent, project: project ?? event.project },
      tokens: logged.placeholder
        ? largestTokens(tokens, event.tokens)
        : { ...tokens, output: Math.max(tokens.output, event.tokens.output) },
      reportedUsd: logged.reportedUsd ?? (hasPasses ? null : event.reportedUsd),
    },
  );
}

/** `requests` are those of the logs, each once. An event that is none of them is a request of its own, such as a side call. */
export function withEvents(requests: readonly Request[], observed: readonly Request[]): Request[] {
  const responses = requests.filter(({ id }) => responseOfPass(id) === undefined).sort(inOrder);
  const byRequestId = new Map(responses.flatMap((request) => request.otherIds.map((id) => [id, request])));
  const eventOf = new Map<Request, Request>();
  const unjoined = mergeById(observed).filter((event) => {
    const request = byRequestId.get(event.id);
    return !request || eventOf.has(request) || !eventOf.set(request, event);
  });
  // Where either side has no request id, the session and the prompt's counts must do.
  const keyOf = (request: Request): string => `${request.session}\n${promptOf(request)}`;
  const open = groupBy(
    responses.filter((request) => !eventOf.has(request)),
    keyOf,
  );
  const alone = unjoined.sort(inOrder).filter((event) => {
    const alike = open.get(keyOf(event)) ?? [];
    const mayBe = ({ otherIds }: Request): boolean => otherIds.length === 0 || event.otherIds.length === 0;
    const exact = alike.findIndex((request) => mayBe(request) && request.tokens.output === event.tokens.output);
    const at = exact >= 0 ? exact : alike.findIndex(mayBe);
    return at < 0 || !eventOf.set(alike.splice(at, 1)[0] as Request, event);
  });
  const withPasses = new Set(requests.map(({ id }) => responseOfPass(id)));
  return requests
    .map((request) => {
      const event = eventOf.get(request);
      return event ? joined(request, event, withPasses.has(request.id)) : request;
    })
    .concat(alone);
}
