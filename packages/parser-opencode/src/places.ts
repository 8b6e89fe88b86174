import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Environment, Parser } from "@tollbook/core/parser";

/** Other release channels name their databases `<name>-<channel>.db`, and a fork may keep OpenCode's name there. */
function channelDatabases(folder: string, name: string): string[] {
  const isOfChannel = (file: string): boolean => [name, "opencode"].some((each) => file.startsWith(`${each}-`));
  try {
    return readdirSync(folder).filter((file) => file.endsWith(".db") && isOfChannel(file));
  } catch (error) {
    // A folder that is there and cannot be listed is searched itself, so that the failure is reported.
    return ["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "") ? [] : ["."];
  }
}

/**
 * The databases in a program's data folder, and its `others`. `variable` names one more database.
 * Not the whole folder: it also holds snapshots and work trees of the user's projects.
 */
export function placesOf(
  name: string,
  variable: string,
  others: readonly string[] = [],
): Required<Pick<Parser, "usualPlaces" | "foldersOfPlaces">> {
  const dataFolder = ({ home, variables }: Environment): string =>
    join(variables.XDG_DATA_HOME || join(home, ".local", "share"), name);
  return {
    usualPlaces(environment) {
      const [folder, usual] = [dataFolder(environment), `${name}.db`];
      const names = [environment.variables[variable] || usual, usual, ...channelDatabases(folder, name), ...others];
      return names.map((each) => resolve(folder, each));
    },
    foldersOfPlaces: (environment) => [dataFolder(environment)],
  };
}
