import { FramespanError, messageOf } from "../../errors.js";
import { fileSource, readText, STANDARD_INPUT } from "../../files/read-text.js";
import { createApi, executeQuery } from "../../server/index.js";
import { type ParserFlags, withParser } from "../options.js";
import { warn, write } from "../output.js";

export interface GraphqlFlags extends ParserFlags {
  store: string;
  file?: string;
  variables?: string;
}

/** Only a query that has one of these words can need FrameNet's release, which takes seconds to open. */
const NEEDS_RELEASE = /definition|examples/i;

/** Prints what the server would answer if it had no limits. */
export async function runGraphql(given: string | undefined, flags: GraphqlFlags): Promise<void> {
  const source = await sourceOf(given, flags);
  const variables = variablesOf(flags);
  await withParser(flags, async (parser) => {
    const framenet = NEEDS_RELEASE.test(source) ? undefined : false;
    const api = await createApi({ parser, store: flags.store, framenet, limits: false, onWarning: warn });
    const result = await executeQuery(api, source, variables).finally(() => api.close());
    await write(`${JSON.stringify(result, null, 2)}\n`);
    for (const { message } of result.errors ?? []) warn(`error: ${message}`);
    if (result.errors) process.exitCode = 1;
  });
}

async function sourceOf(given: string | undefined, { file }: GraphqlFlags): Promise<string> {
  if (given !== undefined && file === undefined && /[{]/.test(given)) return given;
  if (given !== undefined || (file === undefined && process.stdin.isTTY)) {
    throw new FramespanError(
      "INVALID_OPTION",
      'Give a question such as "instances", a GraphQL query in quotes, or a --file that holds one. "framespan query --help" lists the questions.',
    );
  }
  let source = "";
  for await (const chunk of readText(file === undefined ? STANDARD_INPUT : fileSource(file))) source += chunk;
  return source;
}

function variablesOf({ variables = "{}" }: GraphqlFlags): Record<string, unknown> {
  try {
    return { ...JSON.parse(variables) };
  } catch (error) {
    throw new FramespanError("INVALID_OPTION", `--variables is not JSON (${messageOf(error)}).`);
  }
}
