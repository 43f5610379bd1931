import { adminPageSchema, type AdminPage, type Reply } from '@fairground/protocol';
import { Button, ErrorText, Field, Loading } from '@fairground/view';
import { Fragment, use, useEffect, useState, type ReactNode } from 'react';
import type { z } from 'zod';
import { useServerValue } from '../api/use-server-value.ts';
import styles from './admin.module.css';
import { ConfirmContext, type AdminAction } from './context.ts';
import { adminApi } from './sign-in.tsx';

const PAGE_SIZE = '24';
const TYPING_MS = 250;

interface ListProps<Item> {
  read: (cursor: string | undefined) => Promise<Reply<{ value: AdminPage<Item> }>>;
  row: (item: Item) => ReactNode;
  keyOf: (item: Item) => string | number;
  empty: string;
  live?: boolean;
}

/** Each page reads itself and holds the next, so that a list is renewed in place, however far it was opened. */
function Page<Item>({ cursor, ...list }: ListProps<Item> & { cursor?: string }): ReactNode {
  const { value, error } = useServerValue(() => list.read(cursor), cursor, list.live);
  const [hasNext, setHasNext] = useState(false);
  const note = (content: ReactNode): ReactNode => <li className={styles.note}>{content}</li>;
  return (
    <>
      {error && note(<ErrorText>{error.message}</ErrorText>)}
      {!value && !error && note(<Loading />)}
      {value?.items.length === 0 && !cursor && note(list.empty)}
      {value?.items.map((item) => (
        <Fragment key={list.keyOf(item)}>{list.row(item)}</Fragment>
      ))}
      {value?.nextCursor &&
        (hasNext ? (
          <Page {...list} cursor={value.nextCursor} />
        ) : (
          note(<Button onClick={() => setHasNext(true)}>Show more</Button>)
        ))}
    </>
  );
}

/** For another list, give it another key. */
export function List<Item>(props: ListProps<Item>): ReactNode {
  return (
    <ul className={`stack ${styles.list}`}>
      <Page {...props} />
    </ul>
  );
}

interface SearchListProps<Item> extends Omit<ListProps<Item>, 'read'> {
  /** Under `admin/`. */
  path: string;
  schema: z.ZodType<Item>;
  label: string;
  query?: Record<string, string>;
  /** Goes between the search and the list. */
  children?: (search: string) => ReactNode;
}

export function SearchList<Item>({
  path,
  schema,
  label,
  query,
  children,
  ...list
}: SearchListProps<Item>): ReactNode {
  const [typed, setTyped] = useState('');
  const [search, setSearch] = useState('');
  useEffect(() => {
    const timer = setTimeout(() => setSearch(typed.trim()), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const address = `admin/${path}?${new URLSearchParams({ ...query, search, limit: PAGE_SIZE }).toString()}`;
  return (
    <>
      <Field type="search" label={label} autoCapitalize="none" value={typed} onChange={setTyped} />
      {children?.(search)}
      <List
        {...list}
        key={address}
        empty={search ? 'Nothing matches that search.' : list.empty}
        read={(cursor) =>
          adminApi().request('GET', cursor ? `${address}&cursor=${cursor}` : address, adminPageSchema(schema))
        }
      />
    </>
  );
}

interface RowProps {
  title: ReactNode;
  /** Short facts. Those that are not text are left out. */
  facts: (string | false | null)[];
  picture?: ReactNode;
  /** Its buttons. */
  children?: ReactNode;
}

export function Row({ title, facts, picture, children }: RowProps): ReactNode {
  return (
    <li className={`row ${styles.item}`}>
      {picture}
      <div className={styles.about}>
        <b>{title}</b>
        <span className="hint">{facts.filter(Boolean).join(' · ')}</span>
      </div>
      {children && <div className="row">{children}</div>}
    </li>
  );
}

export function ActionButton({
  adminAction,
  children,
}: {
  adminAction: AdminAction;
  children: string;
}): ReactNode {
  const confirm = use(ConfirmContext);
  return <Button onClick={() => confirm(adminAction)}>{children}</Button>;
}

/** A visitor's text inside a sentence of ours. */
export function Quoted({ children }: { children: string }): ReactNode {
  return (
    <b>
      <bdi>{children}</bdi>
    </b>
  );
}
