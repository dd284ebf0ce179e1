import {
  defaultFieldResolver,
  type FieldNode,
  GraphQLError,
  type GraphQLFieldResolver,
  type GraphQLResolveInfo,
  type GraphQLSchema,
  getNamedType,
  isLeafType,
  isObjectType,
  responsePathAsArray,
} from "graphql";
import { errorOf, reportOf } from "../errors.js";
import { forClient } from "./client-errors.js";
import type { Context, Services } from "./context.js";
import { Meter } from "./meter.js";
import { perRequest } from "./per-request.js";
import { fieldsUnder, keyOf } from "./selection.js";

/** A server may put a `signal` in its context, which it aborts when the client has gone. */
export type HostContext = { signal?: unknown } | undefined;

/** Resolvers by type and field, as Apollo Server and `makeExecutableSchema` take them. */
// biome-ignore lint/suspicious/noExplicitAny: they must fit whatever context the host's server has.
export type ResolverMap = Record<string, Record<string, GraphQLFieldResolver<any, any>>>;

type Resolver = ResolverMap[string][string];

/** What a subscription's source gives: the value of its field, or the error that ended it. */
type Event = { value: unknown } | { error: unknown };

/** A long string or alias costs one more for each so many characters. */
const CHARACTERS_PER_UNIT = 16;

/** The scalar fields that may be long, and so are charged for even if they have no resolver. */
const LONG_STRINGS = new Set(["text", "definition"]);

/** What an error costs, since placing it in the query and tracing its stack are slow. */
const ERROR_COST = 1000;

/**
 * Gives resolvers their own context, whatever the host's is. Every field that can make a response grow is charged
 * to the request's meter, and every error gets a code.
 */
export function bindResolvers(
  schema: GraphQLSchema,
  resolvers: readonly ResolverMap[],
  services: Services,
): ResolverMap {
  const contexts = new WeakMap<object, Context>();
  const reported = perRequest(() => new Map<unknown, GraphQLError>());

  // A request is known by its variables, which are a new object for each execution. A host may reuse its context.
  // Each event of a subscription is an execution of its own, and is known by its root value.
  function contextOf(host: HostContext, { variableValues, rootValue }: GraphQLResolveInfo): Context {
    const known = contexts.get(variableValues) ?? contexts.get(rootValue as object);
    if (known) return known;
    const signal = host?.signal instanceof AbortSignal ? host.signal : new AbortController().signal;
    const context = { ...services, signal, meter: new Meter(signal, services.limits.cost) };
    contexts.set(variableValues, context);
    return context;
  }

  // It is async because graphql-js leaves a list's pending items unhandled if a later item throws at once.
  async function fail(error: unknown, context: Context, info: GraphQLResolveInfo): Promise<never> {
    let cause = error;
    try {
      context.meter.charge(ERROR_COST);
    } catch (refusal) {
      cause = refusal;
    }
    const known = reported(context).get(cause);
    if (known) throw known;
    const report = reportOf(cause);
    if (report.code === "INTERNAL" && !context.signal.aborted) services.onError(cause);
    const shown = errorOf(forClient(report, services.folders));
    const located = new GraphQLError(shown.message, {
      nodes: info.fieldNodes,
      path: responsePathAsArray(info.path),
      originalError: shown,
      extensions: { code: shown.code },
    });
    reported(context).set(cause, located);
    throw located;
  }

  const bind =
    (resolve: GraphQLFieldResolver<unknown, Context>): GraphQLFieldResolver<unknown, HostContext> =>
    (source, args, host, info) => {
      const context = contextOf(host, info);
      try {
        const value = resolve(source, args, context, info);
        const result =
          value instanceof Promise
            ? value.then((ready) => metered(ready, context, info))
            : metered(value, context, info);
        return result instanceof Promise ? result.catch((error) => fail(error, context, info)) : result;
      } catch (error) {
        return fail(error, context, info);
      }
    };

  /** All the events share one context, and so one meter. The first that has an error is the last. */
  const bindSubscription = (subscribe: Resolver) => ({
    async *subscribe(source: unknown, args: object, host: HostContext, info: GraphQLResolveInfo) {
      const context = contextOf(host, info);
      const known = (event: Event) => {
        contexts.set(event, context);
        return event;
      };
      try {
        for await (const root of subscribe(source, args, context, info) as AsyncIterable<
          Record<string, unknown>
        >) {
          yield known({ value: root[info.fieldName] });
          if (reported(context).size > 0) return;
        }
      } catch (error) {
        yield known({ error });
      }
    },
    resolve: bind((source) => {
      const event = source as Event;
      if ("error" in event) throw event.error;
      return event.value;
    }),
  });

  const bound: ResolverMap = Object.assign({}, ...resolvers);
  for (const type of Object.values(schema.getTypeMap())) {
    if (!isObjectType(type) || type.name.startsWith("__")) continue;
    const own: ResolverMap[string] = Object.assign({}, ...resolvers.map((part) => part[type.name]));
    for (const { name, type: result } of Object.values(type.getFields())) {
      // A subscription's field has an object, where any other has a function.
      const given = own[name] as Resolver | { subscribe: Resolver } | undefined;
      if (typeof given === "object") own[name] = bindSubscription(given.subscribe) as unknown as Resolver;
      else if (given || !isLeafType(getNamedType(result)) || LONG_STRINGS.has(name))
        own[name] = bind(given ?? defaultFieldResolver);
    }
    bound[type.name] = own;
  }
  return bound;
}

/** Charges for the fields of an object, or of a list's items, before any of them is resolved. */
function metered(value: unknown, { meter }: Context, info: GraphQLResolveInfo): unknown {
  if (typeof value === "string") {
    if (value.length >= CHARACTERS_PER_UNIT) meter.charge(Math.floor(value.length / CHARACTERS_PER_UNIT));
  } else if (Array.isArray(value)) {
    const cost = value.length * Math.max(1, widthOf(info));
    meter.charge(cost);
    if (cost > 0) return meter.pace(value, cost);
  } else if (value !== null && typeof value === "object") {
    meter.charge(widthOf(info));
  }
  return value;
}

const widths = new WeakMap<readonly FieldNode[], number>();

/** The cost of the fields that are asked of one object. */
function widthOf({ fieldNodes, fragments }: GraphQLResolveInfo): number {
  let width = widths.get(fieldNodes);
  if (width === undefined) {
    const keys = [...new Set(fieldsUnder(fieldNodes, fragments).fields.map(keyOf))];
    width = keys.reduce((sum, key) => sum + 1 + Math.floor(key.length / CHARACTERS_PER_UNIT), 0);
    widths.set(fieldNodes, width);
  }
  return width;
}
