import fc from "fast-check";
import { expect, test } from "vitest";
import { placesFor, sharedOut } from "../packages/cli/src/threads/shares.js";

const filesOf = (weights) => weights.map((weight, id) => ({ id, weight }));
const weightOf = ({ weight }) => weight;

test("every file is taken once, however the threads take turns, and even if only one works", () =>
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: 1, max: 1e9 }), { maxLength: 120, size: "max" }),
      fc.integer({ min: 1, max: 8 }),
      fc.array(fc.nat(7), { maxLength: 100, size: "max" }),
      (weights, threads, turns) => {
        const files = filesOf(weights);
        const { ordered, shares } = sharedOut(files, threads, weightOf);
        const takers = Array.from({ length: threads }, (_, thread) => placesFor(thread, shares));
        const places = [...turns.flatMap((turn) => takers[turn % threads].next().value ?? []), ...takers.at(-1)];
        expect(places.map((place) => ordered[place]).sort((a, b) => a.id - b.id)).toEqual(files);
      },
    ),
    { seed: 1, numRuns: 50 },
  ));

test("each thread starts on its own neighbours, with a very large file first", () => {
  const { ordered, shares } = sharedOut(filesOf([1, 100, 1, 1, 1, 100]), 2, weightOf);
  const firstThree = (taker) => [1, 2, 3].map(() => ordered[taker.next().value].id);
  expect([firstThree(placesFor(1, shares)), firstThree(placesFor(0, shares))]).toEqual([
    [5, 3, 4],
    [1, 0, 2],
  ]);
});
