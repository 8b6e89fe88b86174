/* A response's own counts hold only the passes that served it. `usage.iterations` lists the others too. */
import { count, items, type Observed, text } from "@tollbook/core/parser";
import { withoutWindow } from "./routes.js";
import { tokensOf, type Usage } from "./usage.js";

type Passes = Usage["iterations"];

/** Whether a request is a pass that the counter may leave out. */
export const isUnservedPass = ({ id }: { id: string }): boolean =>
  id.includes(":") && /:(?:declined|compaction)-\d/.test(id);

/** The id of the response that a request is a pass of, if it is one. */
export const responseOfPass = (id: string): string | undefined =>
  /^(.+):(?:advisor|declined|compaction)-\d/.exec(id)?.[1];

/** Under its own name, since the counter credits the model that ran and not the one that was asked for. */
const on = (model: string | null) => ({ model, requestedModel: model, priceId: null });

/** A response, and then each billed pass that its counts leave out. */
export function withPasses(logged: Observed, iterations: Passes): Observed[] {
  const passes = items(iterations);
  const servedAt = passes.findLastIndex((pass) => pass?.type === "fallback_message");
  const served = text(passes[servedAt]?.model) ?? logged.model ?? null;
  const request = servedAt < 0 ? logged : { ...logged, ...on(served) };
  const all = [request];
  const seen = { advisor: 0, compaction: 0, declined: 0 };
  for (const [at, pass] of passes.entries()) {
    if (!pass) continue;
    const model = text(pass.model);
    const add = (kind: keyof typeof seen, own: Partial<Observed>): void => {
      const id = `${request.id}:${kind}-${++seen[kind]}`;
      all.push({ ...request, ...PASS, ...own, id, tokens: tokensOf(pass) });
    };
    if (pass.type === "advisor_message") {
      add("advisor", { model, requestedModel: null, priceId: null, serviceTier: null });
    } else if (pass.type === "compaction") {
      add("compaction", model === null || model === served ? {} : on(model));
    } else if (at < servedAt && model !== served && count(pass.output_tokens) > 0) {
      // An attempt that is declined before it writes anything is free.
      add("declined", on(model ?? (logged.requestedModel ? withoutWindow(logged.requestedModel) : null)));
    }
  }
  return all;
}

/** A pass is listed once it has ended, and the response keeps what is not tokens. */
const PASS = { otherIds: null, placeholder: false, webSearches: 0, reportedUsd: null, tools: null } as const;
