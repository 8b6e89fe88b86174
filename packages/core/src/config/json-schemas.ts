import * as z from "zod";
import { budgetsFileSchema } from "./budgets-file.js";
import { pricingFileSchema } from "./pricing-file.js";
import { runFileSchema } from "./run-file.js";

function jsonSchemaOf(schema: z.core.$ZodType): Record<string, unknown> {
  return z.toJSONSchema(schema, {
    target: "draft-7",
    unrepresentable: "any",
    // A dictionary is a `Map` to zod, and an object in the file.
    override({ zodSchema: { _zod }, jsonSchema }) {
      if (_zod.def.type !== "map") return;
      const { $schema: _, ...additionalProperties } = jsonSchemaOf(_zod.def.valueType);
      Object.assign(jsonSchema, { type: "object", additionalProperties });
    },
  });
}

/** By the name of the YAML file. */
export const jsonSchemas = (): Record<string, object> => ({
  pricing: jsonSchemaOf(pricingFileSchema),
  budgets: jsonSchemaOf(budgetsFileSchema),
  "tollbook-run": jsonSchemaOf(runFileSchema),
});
