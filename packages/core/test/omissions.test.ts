import { expect, test } from "vitest";
import { Omissions } from "../src/find/omissions.js";

test("each parser's pattern passes over what it would alone", () => {
  const patterns = [/(x)$|^\/y/, /\/(.)\1$/, /upper$/i, /(?<name>p)$/, /(?<name>q)$/];
  const omissions = new Omissions(patterns.map((passOver) => ({ passOver })));
  const paths = ["/x", "/y/log", "/aa", "/UPPER", "/p", "/q", "/a.db-wal", "/a", "/X", "/a/y"];
  expect(paths.filter((path) => !omissions.passesOver(path, "name"))).toEqual(["/a", "/X", "/a/y"]);
});
