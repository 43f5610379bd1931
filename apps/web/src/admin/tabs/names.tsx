import { adminNameSchema, HIDDEN_NAME, type AdminName } from '@fairground/protocol';
import type { ReactNode } from 'react';
import { when } from '../../ui/format.ts';
import { change, type AdminAction } from '../context.ts';
import { ActionButton, Quoted, Row, SearchList } from '../list.tsx';

const KINDS: Record<AdminName['kinds'][number], string> = {
  player: 'player',
  line: 'line port',
  seat: 'given in a game',
  author: 'scene author',
  tournament: 'contest title',
};

function hiding(name: string): AdminAction {
  return {
    title: 'Hide this name?',
    text: (
      <>
        <Quoted>{name}</Quoted> becomes “{HIDDEN_NAME}” for everybody who has it, in any spacing or letter
        case: in live rooms, replays, leaderboards, scenes and contests. Nobody can take it until you allow it
        again, in the Log.
      </>
    ),
    action: 'Hide the name',
    done: 'The name is hidden.',
    send: () => change('POST', 'names/hide', { name }),
  };
}

export function allowing(name: string): AdminAction {
  return {
    title: 'Allow this name again?',
    text: (
      <>
        People can take <Quoted>{name}</Quoted> again. Where it was hidden, it stays hidden.
      </>
    ),
    action: 'Allow the name',
    done: 'The name is allowed again.',
    send: () => change('POST', 'names/allow', { name }),
  };
}

function NameRow({ name, kinds, lastUsedAt }: AdminName): ReactNode {
  return (
    <Row title={<bdi>{name}</bdi>} facts={[...kinds.map((kind) => KINDS[kind]), when(lastUsedAt)]}>
      <ActionButton adminAction={hiding(name)}>Hide</ActionButton>
    </Row>
  );
}

export function Names(): ReactNode {
  return (
    <SearchList
      path="names"
      schema={adminNameSchema}
      label="Find a name or a title"
      empty="Nobody has given a name yet."
      keyOf={({ name }) => name}
      row={NameRow}
    >
      {(search) =>
        search && (
          <div className="row">
            <span className="soft">Exactly what you typed:</span>
            <ActionButton adminAction={hiding(search)}>Bar it</ActionButton>
            <ActionButton adminAction={allowing(search)}>Allow it</ActionButton>
          </div>
        )
      }
    </SearchList>
  );
}
