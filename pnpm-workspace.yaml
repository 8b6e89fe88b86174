packages:
  - packages/*
  - examples/parser-abacus
ignoredBuiltDependencies:
  - esbuild
