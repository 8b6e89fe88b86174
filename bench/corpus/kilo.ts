import type { Home } from "./home.js";
import { MODELS, SCHEMA, usageOf } from "./opencode.js";
import { fillDatabase } from "./sqlite.js";

const KILO_SCHEMA = `${SCHEMA};
  create index if not exists store.part_message_id_id_idx on part (message_id, id);
  create table if not exists store.kilo_board (id text primary key);
  create table if not exists store.kilo_board_message (id text primary key)`;

const SUBAGENT_REQUESTS = 3;

/** A session in the database, with now and then a subagent, whose cost is added to the message that started it. */
export function kiloSession(home: Home, requests: number): void {
  const { random, prose } = home;
  const { directory, tick } = home.newSession();
  const model = random.pick(MODELS);
  // As Kilo's do, ids rise with time.
  const newId = (prefix: string): string => `${prefix}_${tick().toString(16)}${random.base62(15)}`;
  fillDatabase(home.place(".local/share/kilo/kilo.db"), (database) => {
    /** Gives the session's cost. */
    function addSession(session: string, parent: string | null, length: number): number {
      const addMessage = (data: object, created: number, parts: object[]): void => {
        const id = newId("msg");
        database.run("insert into message values (?, ?, ?, ?, ?)", [
          id,
          session,
          created,
          created,
          JSON.stringify(data),
        ]);
        for (const part of parts)
          database.run("insert into part values (?, ?, ?, ?)", [newId("prt"), id, session, JSON.stringify(part)]);
      };
      const [startMs, agent] = [tick(), parent ? "general" : "code"];
      database.run("insert into session values (?, 'global', ?, ?, ?, '7.7.9', ?, ?)", [
        session,
        parent,
        directory,
        prose.text(30),
        startMs,
        startMs,
      ]);
      addMessage({ role: "user", time: { created: startMs }, agent, model }, startMs, [
        { type: "text", text: prose.text(200) },
      ]);
      let total = 0;
      for (let position = 0, left = length; left > 0; position++, left--) {
        const created = tick();
        const { tokens, cost: own } = usageOf(home.serve(position));
        const child = !parent && left > SUBAGENT_REQUESTS && random.chance(0.02) ? newId("ses") : null;
        const cost = own + (child ? addSession(child, session, SUBAGENT_REQUESTS) : 0);
        if (child) left -= SUBAGENT_REQUESTS;
        total += cost;
        const completed = tick();
        const time = { start: created, end: completed, elapsed: completed - created };
        const state = { status: "completed", output: prose.text(1000), metadata: child ? { sessionId: child } : {} };
        const data = {
          ...{
            parentID: newId("msg"),
            role: "assistant",
            mode: agent,
            agent,
            path: { cwd: directory, root: directory },
          },
          ...{ cost, tokens, ...model, time: { created, completed }, finish: "tool-calls" },
        };
        addMessage(data, created, [
          { type: "step-start", time: { start: created } },
          { type: "tool", tool: child ? "task" : "read", callID: `call_${random.base62(20)}`, state },
          {
            reason: "tool-calls",
            type: "step-finish",
            time,
            metrics: { generation: 80, source: "computed" },
            tokens,
            cost: own,
          },
        ]);
      }
      return total;
    }
    database.exec(KILO_SCHEMA);
    addSession(newId("ses"), null, requests);
  });
}
