/**
 * V8's flags for a process that parses. Node 20 gives any function that is run a few hundred times to its
 * slowest compiler, which then takes a seventh of the time of a file of 2,500 sentences. This keeps that
 * compiler for the hottest functions. Later releases of Node wait longer anyway, and lack the flag.
 */
export const COMPILER_FLAGS: readonly string[] = process.versions.node.startsWith("20.")
  ? ["--interrupt-budget=2000000"]
  : [];
