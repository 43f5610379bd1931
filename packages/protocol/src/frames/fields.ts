/** `[name, value]`, or `[name]` for a field that is gone. */
export type Change = [name: string, value?: unknown];

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

/** Whether two values are the same JSON, without writing either out. */
function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) || Array.isArray(b)) {
    if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
    for (let index = 0; index < a.length; index++) if (!isSame(a[index], b[index])) return false;
    return true;
  }
  if (!isRecord(a) || !isRecord(b)) return false;
  let unmatched = 0;
  for (const name in b) if (b[name] !== undefined) unmatched++;
  for (const name in a) {
    if (a[name] === undefined) continue;
    if (!isSame(a[name], b[name])) return false;
    unmatched--;
  }
  return unmatched === 0;
}

interface Field {
  name: string;
  value: unknown;
  isSkipped: boolean;
}

/** What a receiver has of one object's fields. Whatever is not in a table goes whole when it changes. */
export class SentFields {
  /** An object's keys nearly always come in the same order, so each is found by its place. */
  private readonly fields: Field[] = [];

  constructor(
    private readonly prefix: string,
    private readonly skipped: readonly string[],
  ) {}

  all(): Change[] {
    return this.fields.flatMap(({ name, value }): Change[] =>
      value === undefined ? [] : [[this.prefix + name, value]],
    );
  }

  /** Whether `update` would find no change. When in doubt it says no. */
  holds(object: Record<string, unknown>): boolean {
    let place = 0;
    for (const name in object) {
      const field = this.fields[place++];
      if (field?.name !== name || !(field.isSkipped || isSame(object[name], field.value))) return false;
    }
    return place === this.fields.length;
  }

  /** Adds what differs from the last object to `changes`. */
  update(object: Record<string, unknown>, changes: Change[]): void {
    const { fields, prefix } = this;
    let place = 0;
    for (const name in object) {
      const known = fields[place];
      const field = known?.name === name ? known : this.moveTo(place, name);
      place++;
      const value = object[name];
      if (field.isSkipped || isSame(value, field.value)) continue;
      field.value = value;
      changes.push(value === undefined ? [prefix + name] : [prefix + name, value]);
    }
    if (place === fields.length) return;
    for (const { name, value } of fields.splice(place))
      if (value !== undefined) changes.push([prefix + name]);
  }

  private moveTo(place: number, name: string): Field {
    const found = this.fields.findIndex((other) => other.name === name);
    const [field = { name, value: undefined, isSkipped: this.skipped.includes(name) }] =
      found < 0 ? [] : this.fields.splice(found, 1);
    this.fields.splice(place, 0, field);
    return field;
  }
}
