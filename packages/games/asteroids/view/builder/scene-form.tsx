import { LIMITS } from 'fairground/game';
import { Button, ErrorText, Field } from 'fairground/view';
import { useId, type ReactNode } from 'react';
import { readColor } from '../../scene/answers.ts';
import { describeRange, SCENE_COLORS } from '../../scene/ranges.ts';
import { INKS } from '../../scene/shapes.ts';
import styles from './builder.module.css';
import {
  changeCount,
  changeItem,
  removeItem,
  type CountedGroup,
  type Draft,
  type Entry,
  type Item,
  type Reading,
  type Row,
} from './draft.ts';

interface NumberFieldProps {
  label: string;
  entry: Entry;
  onChange: (text: string) => void;
}

/** Its range stays in view. Its problem is shown by `Problems`, under the whole line, where there is room. */
function NumberField({ label, entry, onChange }: NumberFieldProps): ReactNode {
  return (
    <Field
      label={label}
      aria-label={entry.name}
      hint={describeRange(entry.range)}
      inputMode="numeric"
      aria-invalid={entry.problem !== undefined}
      value={entry.text}
      onChange={onChange}
    />
  );
}

function Problems({ of }: { of: (Entry | undefined)[] }): ReactNode {
  return <ErrorText>{of.flatMap((entry) => entry?.problem ?? []).join(' ')}</ErrorText>;
}

function ColorField({ row, onChange }: { row: Row; onChange: (change: Partial<Item>) => void }): ReactNode {
  const id = useId();
  return (
    <div className={styles.color}>
      <label htmlFor={id}>Colour</label>
      <select
        id={id}
        aria-label={`${row.name} colour`}
        style={{ color: INKS[row.color] }}
        value={row.color}
        onChange={(event) => onChange({ color: readColor(event.target.value) ?? row.color })}
      >
        {SCENE_COLORS.map((color, index) => (
          <option key={color} value={color} style={{ color: INKS[color] }}>
            {index + 1} {color}
          </option>
        ))}
      </select>
    </div>
  );
}

interface FormProps {
  draft: Draft;
  reading: Reading;
  onChange: (draft: Draft) => void;
}

function ObjectFields({ row, draft, reading, onChange }: FormProps & { row: Row }): ReactNode {
  const { group, index, name, x, y, size } = row;
  const change = (fields: Partial<Item>): void => onChange(changeItem(draft, row, fields));
  return (
    <div role="group" aria-label={name}>
      <div className={styles.object} data-numbered={group !== 'ship'}>
        {group !== 'ship' && <b aria-hidden="true">{index + 1}</b>}
        <NumberField label="x" entry={x} onChange={(text) => change({ x: text })} />
        <NumberField label="y" entry={y} onChange={(text) => change({ y: text })} />
        {size ? (
          <NumberField label="Size" entry={size} onChange={(text) => change({ size: text })} />
        ) : (
          <ColorField row={row} onChange={change} />
        )}
        {group !== 'ship' && (
          <Button
            variant="quiet"
            icon="close"
            iconOnly="always"
            disabled={draft[group].shown <= reading.counts[group].range.min}
            onClick={() => onChange(removeItem(draft, row))}
          >
            Remove {name.toLowerCase()}
          </Button>
        )}
      </div>
      <Problems of={[size, x, y]} />
    </div>
  );
}

function ObjectList({ group, noun, ...form }: FormProps & { group: CountedGroup; noun: string }): ReactNode {
  const { draft, reading, onChange } = form;
  const [count, rows] = [reading.counts[group], reading.rows[group]];
  const setCount = (text: string): void => onChange(changeCount(draft, group, text));
  return (
    <section className="panel stack">
      <h2>{group}</h2>
      <div>
        <div className={styles.pair}>
          <NumberField label={count.name} entry={count} onChange={setCount} />
          <Button disabled={rows.length >= count.range.max} onClick={() => setCount(String(rows.length + 1))}>
            Add {noun}
          </Button>
        </div>
        <Problems of={[count]} />
      </div>
      {rows.map((row) => (
        <ObjectFields key={row.index} row={row} {...form} />
      ))}
    </section>
  );
}

export function SceneForm(form: FormProps): ReactNode {
  const { draft, reading, onChange } = form;
  const { score, lives, authorProblem, rows } = reading;
  return (
    <div className={`stack ${styles.form}`}>
      <section className="panel stack">
        <Field
          label="Author"
          hint={`1 to ${LIMITS.nameLength} characters, for the copyright line`}
          error={authorProblem}
          value={draft.author}
          onChange={(author) => onChange({ ...draft, author })}
        />
        <div>
          <div className={styles.pair}>
            <NumberField
              label="Score"
              entry={score}
              onChange={(text) => onChange({ ...draft, score: text })}
            />
            <NumberField
              label="Lives"
              entry={lives}
              onChange={(text) => onChange({ ...draft, lives: text })}
            />
          </div>
          <Problems of={[score, lives]} />
        </div>
      </section>
      <section className="panel stack">
        <h2>Ship</h2>
        {rows.ship.map((row) => (
          <ObjectFields key={row.index} row={row} {...form} />
        ))}
      </section>
      <ObjectList group="aliens" noun="an alien" {...form} />
      <ObjectList group="asteroids" noun="an asteroid" {...form} />
    </div>
  );
}
