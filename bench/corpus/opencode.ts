import type { Counts, Home } from "./home.js";
import { fillDatabase } from "./sqlite.js";

export const MODELS = [
  { providerID: "anthropic", modelID: "claude-sonnet-4-6" },
  { providerID: "openai", modelID: "gpt-5.4" },
];

export const SCHEMA = `
  create table if not exists store.session (id text primary key, project_id text, parent_id text, directory text, title text, version text, time_created integer, time_updated integer);
  create table if not exists store.message (id text primary key, session_id text, time_created integer, time_updated integer, data text);
  create table if not exists store.part (id text primary key, message_id text, session_id text, data text);
  create table if not exists store.credential (id text primary key, value text)`;

/** A request's cost and tokens, as OpenCode and Kilo log them. */
export function usageOf({ input, cacheRead: read, cacheWrite: write, output }: Counts): {
  cost: number;
  tokens: object;
} {
  const reasoning = output >> 2;
  return {
    cost: (input * 3 + read * 0.3 + write * 3.75 + output * 15) / 1e6,
    tokens: {
      total: input + read + write + output,
      input,
      output: output - reasoning,
      reasoning,
      cache: { write, read },
    },
  };
}

/** A session in a 1.x database. */
export function opencodeSession(home: Home, requests: number): void {
  const { random, prose } = home;
  const session = home.newSession();
  const sessionId = `ses_${random.base62(26)}`;
  const model = random.pick(MODELS);
  fillDatabase(home.place(".local/share/opencode/opencode.db"), (database) => {
    const addMessage = (data: object, created: number, part: object): void => {
      const id = `msg_${random.base62(26)}`;
      database.run("insert into message values (?, ?, ?, ?, ?)", [
        id,
        sessionId,
        created,
        created,
        JSON.stringify(data),
      ]);
      database.run("insert into part values (?, ?, ?, ?)", [
        `prt_${random.base62(26)}`,
        id,
        sessionId,
        JSON.stringify(part),
      ]);
    };
    database.exec(SCHEMA);
    database.run("insert into session values (?, 'global', null, ?, ?, '1.19.5', ?, ?)", [
      sessionId,
      session.directory,
      prose.text(30),
      session.startMs,
      session.startMs,
    ]);
    for (let position = 0; position < requests; position++) {
      const created = session.tick();
      if (position === 0 || random.chance(0.1))
        addMessage({ role: "user", time: { created }, agent: "build", model }, created, {
          type: "text",
          text: prose.text(200),
        });
      const usage = usageOf(home.serve(position));
      const data = {
        ...{ parentID: `msg_${random.base62(26)}`, role: "assistant", mode: "build", agent: "build" },
        path: { cwd: session.directory, root: session.directory },
        ...usage,
        ...{ ...model, time: { created, completed: session.tick() }, finish: "tool-calls" },
      };
      addMessage(data, created, {
        type: "tool",
        callID: `call_${position}`,
        tool: "read",
        state: { output: prose.text(1000) },
      });
    }
  });
}
