import type { Decoders } from "../decode/index.js";

/** Decoders that report each call of a method, with the milliseconds that it took. */
export function tapDecoders(
  decoders: Decoders,
  report: (method: keyof Decoders, args: unknown[], milliseconds: number) => void,
): Decoders {
  return new Proxy(decoders, {
    get(target, name: keyof Decoders) {
      const member = target[name];
      if (typeof member !== "function") return member;
      return (...args: unknown[]) => {
        const start = performance.now();
        const result = Reflect.apply(member, target, args);
        report(name, args, performance.now() - start);
        return result;
      };
    },
  });
}
