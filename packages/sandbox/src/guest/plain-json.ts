function describeFault(value: unknown): string | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? undefined : String(value);
  if (typeof value === 'object' && value !== null) {
    const isPlain = Array.isArray(value) || [Object.prototype, null].includes(Reflect.getPrototypeOf(value));
    return isPlain ? undefined : `a ${value.constructor.name}`;
  }
  return value === null || typeof value === 'string' || typeof value === 'boolean'
    ? undefined
    : `${value === undefined ? '' : 'a '}${typeof value}`;
}

/** Throws for anything in a state that would not come back from JSON as it went in. */
export function expectPlainJson(value: unknown, path: string, seen: Map<unknown, string> = new Map()): void {
  const fault = describeFault(value);
  if (fault)
    throw new Error(
      `${path} is ${fault}. A state is saved as JSON, so it can hold only objects, lists, text, finite numbers, true, false and null.`,
    );
  if (typeof value !== 'object' || value === null) return;
  const other = seen.get(value);
  if (other)
    throw new Error(
      `${path} and ${other} are the same object, and after saving they would be two. Give each its own copy: Array(n).fill([]) makes only one list.`,
    );
  seen.set(value, path);
  if (Array.isArray(value))
    for (const [index, item] of value.entries()) expectPlainJson(item, `${path}[${index}]`, seen);
  else
    for (const [name, field] of Object.entries(value))
      if (field !== undefined) expectPlainJson(field, `${path}.${name}`, seen);
}
