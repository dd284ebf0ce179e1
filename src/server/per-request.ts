import type { Context } from "./context.js";

/** Makes a function that gives each request its own state. The state is created on first use, and freed with the request. */
export function perRequest<State extends object>(create: () => State): (context: Context) => State {
  const states = new WeakMap<Context, State>();
  return (context) => states.get(context) ?? states.set(context, create()).get(context)!;
}
