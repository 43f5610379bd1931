// Stands in for zod in a package's rules and view. The server checks the schemas, and zod takes 0.4 s to start in QuickJS.

const PARSERS = ['parse', 'safeParse', 'parseAsync', 'safeParseAsync', 'options'];

/** Any call or field of it gives itself, so code that builds schemas runs and does nothing. */
export const z: object = new Proxy(() => undefined, {
  apply: () => z,
  get(_target, name) {
    if (PARSERS.includes(String(name)))
      throw new Error(
        `A schema's ${String(name)} cannot be used while a game runs. The server checks all values by itself.`,
      );
    return typeof name === 'symbol' ? undefined : z;
  },
});
