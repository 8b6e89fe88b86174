import { join } from "node:path";
import { CONTRACT_VERSION, type Environment, type Parser, text } from "@tollbook/core/parser";
import { HEADERLESS, log, OPENING_COUNTS } from "./log.js";

/** The providers for which the shipped table has rates of their own, under `PROVIDER/MODEL`. */
const RESELLER = /^(?:opencode|opencode-go|github-copilot)$|^azure(?=-|$)/;

function usualPlaces({ home, variables }: Environment): string[] {
  const { PI_CODING_AGENT_DIR: agent, PI_CODING_AGENT_SESSION_DIR: sessions } = variables;
  const places = [join(agent || join(home, ".pi", "agent"), "sessions"), ...(sessions ? [sessions] : [])];
  return places.map((place) => (/^~(?:[\\/]|$)/.test(place) ? join(home, place.slice(1)) : place));
}

export const pi: Parser = {
  contractVersion: CONTRACT_VERSION,
  harness: "pi",
  formats: [log],
  usualPlaces,
  advice: "If pi runs with `--session-dir` or `--agent-dir`, give its sessions' folder as a PATH.",
  credentialFiles: ["auth.json", "mcp-auth.json"],
  // These can hold keys too. Elsewhere, a job's log may have such a name.
  passOver: /(?:^|\/)(?:\.pi|agent)\/(?:mcp|models)\.json$/,
  rules: { sources: [log.name, HEADERLESS, OPENING_COUNTS], forkCopies: "same-id" },
  reportedCost: "list-price",
  priceIds(model, provider) {
    const reseller = RESELLER.exec(provider ?? "")?.[0];
    return reseller ? [`${reseller}/${model}`, model] : [];
  },
  titleOf: async (_session, path, search) =>
    text((await search(path, '"session_info"')).findLast(({ type }) => type === "session_info")?.name),
};

export default pi;
