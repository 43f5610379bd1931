/** Every value inside this one, itself included, with its path. */
export function* walk(value: unknown, path = ''): Generator<[path: string, value: unknown]> {
  yield [path, value];
  if (typeof value !== 'object' || value === null) return;
  const fields = Array.isArray(value) ? value.entries() : Object.entries(value);
  for (const [key, field] of fields) yield* walk(field, `${path}/${key}`);
}

function isPlain(value: unknown) {
  if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0);
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return true;
  return Array.isArray(value) || (value !== undefined && Object.getPrototypeOf(value) === Object.prototype);
}

/** The paths of whatever would not come back from JSON as it went in. */
export function notPlainJson(root: unknown) {
  const paths: string[] = [];
  for (const [path, value] of walk(root)) if (!isPlain(value)) paths.push(path);
  return paths;
}

/** The paths in `copy` of objects that are also in `original`. */
export function sharedObjects(copy: unknown, original: unknown) {
  const objects = new Set<unknown>();
  for (const [, value] of walk(original)) if (typeof value === 'object' && value) objects.add(value);
  return [...walk(copy)].filter(([, value]) => objects.has(value)).map(([path]) => path);
}
