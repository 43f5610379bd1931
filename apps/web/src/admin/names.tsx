import { adminNameSchema, HIDDEN_NAME, type AdminName } from '@fairground/protocol';
import type { ReactNode } from 'react';
import { when } from '../leaderboards/figures.ts';
import { change, type Order } from './desk.ts';
import { OrderButton, Quoted, Row, SearchList } from './list.tsx';

const KINDS: Record<AdminName['kinds'][number], string> = {
  player: 'player',
  line: 'line port',
  seat: 'given in a game',
  author: 'scene author',
  tournament: 'tournament title',
};

function hiding(name: string): Order {
  return {
    title: 'Hide this name?',
    text: (
      <>
        <Quoted>{name}</Quoted> becomes “{HIDDEN_NAME}” for everybody who has it, in any spacing or letter
        case: in live rooms, replays, leaderboards, scenes and tournaments. Nobody can take it until you allow
        it again, in the Log.
      </>
    ),
    action: 'Hide the name',
    done: 'The name is hidden.',
    send: (api) => change(api, 'POST', 'names/hide', { name }),
  };
}

export function allowing(name: string): Order {
  return {
    title: 'Allow this name again?',
    text: (
      <>
        People can take <Quoted>{name}</Quoted> again. Where it was hidden, it stays hidden.
      </>
    ),
    action: 'Allow the name',
    done: 'The name is allowed again.',
    send: (api) => change(api, 'POST', 'names/allow', { name }),
  };
}

function NameRow({ name, kinds, lastUsedAt }: AdminName): ReactNode {
  return (
    <Row title={<bdi>{name}</bdi>} facts={[...kinds.map((kind) => KINDS[kind]), when(lastUsedAt)]}>
      <OrderButton order={hiding(name)}>Hide</OrderButton>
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
            <OrderButton order={hiding(search)}>Bar it</OrderButton>
            <OrderButton order={allowing(search)}>Allow it</OrderButton>
          </div>
        )
      }
    </SearchList>
  );
}
