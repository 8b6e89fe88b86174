import { defineConfig } from "vitest/config";

export default defineConfig({
  ssr: { resolve: { conditions: ["tollbook-source"] } },
  test: {
    include: ["packages/*/test/**/*.test.ts", "test/**/*.test.ts"],
    setupFiles: ["test/support/setup.ts"],
    // Generous, since tests start processes and none of them measures time.
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
});
