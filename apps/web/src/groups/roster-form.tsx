import {
  counted,
  LIMITS,
  refuse,
  rosterPreviewSchema,
  rosterResultSchema,
  type MemberCard,
  type Reply,
  type RosterPreview,
} from '@fairground/protocol';
import { Button, ErrorText, Form, Loading, toast, useRequest } from '@fairground/view';
import { use, useRef, useState, type ReactNode } from 'react';
import { refreshServerValues } from '../api/use-server-value.ts';
import { TextArea } from '../ui/text-area.tsx';
import { CARDS_TIMEOUT_MS, GroupViewerContext } from './context.ts';
import table from '../ui/table.module.css';
import styles from './groups.module.css';

function Preview({ members, skipped }: RosterPreview): ReactNode {
  const rows = [
    ...members.map(({ row, realName, isNew, hasNamesake }) => ({
      row,
      text: realName,
      isNew,
      note: [isNew ? 'New' : 'In the group already', hasNamesake && 'same name as another row']
        .filter(Boolean)
        .join(', '),
    })),
    ...skipped.map((line) => ({ ...line, isNew: false, note: 'Skipped' })),
  ].toSorted((a, b) => a.row - b.row);
  return (
    <div className={`${table.scroll} ${styles.preview}`} role="region" aria-label="Preview" tabIndex={0}>
      <table className={table.table}>
        <thead>
          <tr>
            <th scope="col">Row</th>
            <th scope="col">Name</th>
            <th scope="col">Read as</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ row, text, isNew, note }) => (
            <tr key={row} className={isNew ? undefined : 'soft'}>
              <td>{row}</td>
              <td className="wrap-anywhere">
                <bdi>{text}</bdi>
              </td>
              <td>{note}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** A copy, so that what is imported is what was previewed, even if the file is saved again meanwhile. */
async function copyOf(source: Blob): Promise<Reply<{ value: Blob }>> {
  if (source.size > LIMITS.rosterBytes) return refuse('too_large', 'A roster can be up to 1 MB.');
  const bytes = await source.arrayBuffer().catch(() => undefined);
  if (!bytes) return refuse('invalid_file', 'That file could not be read.');
  return { ok: true, value: new Blob([bytes], { type: 'text/csv' }) };
}

interface RosterFormProps {
  groupId: string;
  onAdded: (cards: MemberCard[]) => void;
}

export function RosterForm({ groupId, onAdded }: RosterFormProps): ReactNode {
  const { api } = use(GroupViewerContext);
  const picker = useRef<HTMLInputElement>(null);
  const [text, setText] = useState('');
  const [checked, setChecked] = useState<{ roster: Blob; preview: RosterPreview }>();
  const { run, busy, error, clear } = useRequest();
  const path = `groups/${groupId}/roster`;

  async function check(source: Blob): Promise<Reply> {
    const roster = await copyOf(source);
    if (!roster.ok) return roster;
    const reply = await api().request('POST', `${path}/preview`, rosterPreviewSchema, roster.value);
    if (reply.ok) setChecked({ roster: roster.value, preview: reply.value });
    return reply;
  }

  async function add(roster: Blob): Promise<Reply> {
    const reply = await api().request('POST', path, rosterResultSchema, roster, CARDS_TIMEOUT_MS);
    await refreshServerValues();
    if (!reply.ok) return reply;
    if (reply.value.members.length === 0) toast('They are all in the group already.');
    onAdded(reply.value.members);
    setChecked(undefined);
    setText('');
    return reply;
  }

  if (checked) {
    const count = checked.preview.members.filter(({ isNew }) => isNew).length;
    return (
      <section className="panel stack">
        <h3>Check the names</h3>
        <Preview {...checked.preview} />
        {count === 0 && <p>Everybody on this list is in the group already.</p>}
        {busy && <Loading>Making the passwords</Loading>}
        <ErrorText>{error}</ErrorText>
        <div className="row">
          {count > 0 && (
            <Button variant="primary" disabled={busy} onClick={() => void run(() => add(checked.roster))}>
              Add {counted(count, 'member')}
            </Button>
          )}
          <Button
            disabled={busy}
            onClick={() => {
              clear();
              setChecked(undefined);
            }}
          >
            Go back
          </Button>
        </div>
      </section>
    );
  }
  return (
    <Form className="panel stack" onSubmit={() => void run(() => check(new Blob([text])))}>
      <h3>Add members</h3>
      <TextArea
        label="Names"
        hint="One name a line, or rows copied from a spreadsheet. Other players never see these names."
        rows={6}
        spellCheck={false}
        value={text}
        onChange={setText}
      />
      <ErrorText>{error}</ErrorText>
      <div className="row">
        <Button type="submit" variant="primary" disabled={busy}>
          Preview
        </Button>
        <Button disabled={busy} onClick={() => picker.current?.click()}>
          Upload a CSV file
        </Button>
      </div>
      <input
        ref={picker}
        type="file"
        hidden
        accept=".csv,.tsv,.txt,text/csv,text/plain"
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) void run(() => check(file)).finally(() => (target.value = ''));
        }}
      />
    </Form>
  );
}
