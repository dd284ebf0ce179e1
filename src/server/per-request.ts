import type { Context } from "./context.js";

/** Makes a look-up of some state that each request has of its own, and that ends with it. */
export function perRequest<State extends object>(create: () => State): (context: Context) => State {
  const states = new WeakMap<Context, State>();
  return (context) => states.get(context) ?? states.set(context, create()).get(context)!;
}
