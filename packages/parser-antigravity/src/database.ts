import {
  directoryOfUrl,
  largestTokens,
  obtain,
  type Sink,
  type StoreFormat,
  stemOf,
  type Tokens,
  text,
  tokensKey,
  totalTokens,
} from "@tollbook/core/parser";
import { type Database, isSqlite, readDatabase } from "@tollbook/sqlite";
import { type CallRow, type CallUsage, decodeConversation, decodeGeneration, decodeStep } from "./blobs.js";
import { placeholderName } from "./models.js";
import { firstCallKey, stepId } from "./steps.js";

/** One model call, put together from the up to four places that hold it. */
interface Call extends Pick<CallRow, "modelEnum" | "model" | "label" | "timeMs"> {
  tokens: Tokens;
  table: string;
  index: number;
  /** The step that it answered. A failed attempt has none. */
  step: number | undefined;
}

/** The calls of one conversation, and the names that its rows give to model numbers and labels. */
class Calls {
  readonly byId = new Map<string, Call>();
  readonly #names = new Map<number | string, string>();
  /** Calls that have no id, by their counts: the other table's copy has none either. */
  readonly #anonymous = new Map<string, string[]>();

  constructor(readonly conversation: string) {}

  add(row: CallRow, table: string, index: number): void {
    const modelEnum = row.modelEnum || (row.usage?.modelEnum ?? 0);
    // The id in a response is better than the name in a step, and is read later.
    if (row.model && modelEnum) this.#names.set(modelEnum, row.model);
    if (row.model && row.label) this.#names.set(row.label, row.model);
    if (row.usage) this.#addUsage(row.usage, row, table, index, "");
    row.attempts.forEach((attempt, at) => {
      const repeatsUsage =
        attempt.id === undefined && row.usage && tokensKey(attempt.tokens) === tokensKey(row.usage.tokens);
      if (!repeatsUsage) this.#addUsage(attempt, row, table, index, `:attempt-${at}`);
    });
  }

  modelOf({ model, modelEnum, label }: Call): string | null {
    return model ?? this.#names.get(modelEnum) ?? this.#names.get(label ?? "") ?? placeholderName(modelEnum);
  }

  #addUsage(
    { id: given, modelEnum, tokens }: CallUsage,
    row: CallRow,
    table: string,
    index: number,
    suffix: string,
  ): void {
    if (totalTokens(tokens) === 0) return;
    const id = given ?? this.#anonymousId(tokens, table, `${this.conversation}:${table}:${index}${suffix}`);
    // An attempt can have run on another model than its row's.
    const sameModel = modelEnum === 0 || modelEnum === (row.modelEnum || (row.usage?.modelEnum ?? modelEnum));
    const call = this.byId.get(id) ?? {
      tokens,
      table,
      index,
      step: undefined,
      modelEnum: 0,
      model: undefined,
      label: undefined,
      timeMs: undefined,
    };
    if (call.tokens !== tokens) call.tokens = largestTokens(call.tokens, tokens);
    if (table === "steps" && suffix === "") call.step ??= index;
    call.modelEnum ||= modelEnum || row.modelEnum;
    call.timeMs ??= row.timeMs;
    if (sameModel) {
      call.model = row.model ?? call.model;
      call.label = row.label ?? call.label;
    }
    this.byId.set(id, call);
  }

  #anonymousId(tokens: Tokens, table: string, fresh: string): string {
    const fromSteps = obtain(this.#anonymous, tokensKey(tokens), () => []);
    if (table !== "steps") return fromSteps.shift() ?? fresh;
    fromSteps.push(fresh);
    return fresh;
  }
}

function conversationOf(database: Database, sink: Sink): string {
  const named = database.hasTable("trajectory_meta") && database.columns("trajectory_meta").includes("cascade_id");
  const [row] = named ? database.rows("trajectory_meta", ["cast(cascade_id as text)"]) : [];
  return text(row?.[1]) ?? stemOf(sink.path);
}

function readConversation(database: Database, sink: Sink): void {
  const session = conversationOf(database, sink);
  const calls = new Calls(session);
  let about: ReturnType<typeof decodeConversation> = {};
  let rows = 0;
  const readTable = (
    table: string,
    key: string,
    column: string,
    take: (blob: Uint8Array, index: number) => void,
  ): void => {
    if (!database.hasTable(table)) return;
    for (const [index, blob] of database.blobs(table, key, column))
      sink.row(table, Number(index), () => take(blob, Number(index)));
  };
  try {
    readTable("trajectory_metadata_blob", "rowid", "data", (blob) => {
      about = decodeConversation(blob);
    });
    readTable("steps", "idx", "metadata", (blob, index) => calls.add(decodeStep(blob), "steps", index));
    readTable("gen_metadata", "idx", "data", (blob, index) => {
      calls.add(decodeGeneration(blob), "gen_metadata", index);
      rows++;
    });
    if (rows > 0 && calls.byId.size === 0) sink.drift(session);
  } finally {
    // What was read before any damage counts.
    const directory = directoryOfUrl(text(about.workspace));
    const [first] = calls.byId.values();
    sink.observe("session", {
      id: session,
      session,
      directory,
      otherIds: first && [firstCallKey(first.index, first.tokens)],
      timeMs: about.timeMs ?? first?.timeMs ?? null,
    });
    for (const [id, call] of calls.byId) {
      const { tokens, label, step, timeMs = about.timeMs ?? null } = call;
      const otherIds = step === undefined ? null : [stepId(session, step)];
      const model = calls.modelOf(call);
      // Internal ids move from model to model, so the row's own label is evidence too.
      sink.row(call.table, call.index, () =>
        sink.observe("usage", { id, otherIds, session, model, priceId: label, tokens, directory, timeMs }),
      );
    }
  }
}

export const database: StoreFormat = {
  kind: "store",
  name: "database",
  recognise: isSqlite,
  read: async (path, sink) =>
    readDatabase(path, (opened) => {
      if (opened.hasTable("gen_metadata")) readConversation(opened, sink);
      return opened.hasTable("gen_metadata");
    }),
};

/** Encrypted bytes look like any others, so these alone are known by their path. */
export const encryptedStore: StoreFormat = {
  kind: "store",
  name: "encrypted store",
  recognise: (head, path) =>
    path.endsWith(".pb") && /conversations[\\/]/.test(path) && head.length > 0 && !isSqlite(head),
  async read(_, sink) {
    sink.problem(
      "warning",
      "unusable-format",
      "this Antigravity conversation is encrypted, so its usage cannot be read",
    );
    return false;
  },
};
