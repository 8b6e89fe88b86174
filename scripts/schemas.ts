/* Writes the JSON Schemas of the YAML files, so that editors can complete them. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { jsonSchemas } from "../packages/core/src/config/json-schemas.js";

for (const [name, schema] of Object.entries(jsonSchemas())) {
  writeFileSync(join(import.meta.dirname, "../schemas", `${name}.schema.json`), `${JSON.stringify(schema, null, 2)}\n`);
}
