import { counted, type GroupMember } from '@fairground/protocol';
import type { ReactNode } from 'react';
import { gameViews } from '../api/catalog.ts';
import { when } from '../ui/format.ts';
import styles from '../ui/table.module.css';

function lastActivity({ banned, signedInAt, lastPlayedAt }: GroupMember): string {
  if (banned) return 'Banned';
  if (lastPlayedAt) return when(lastPlayedAt);
  return signedInAt ? 'Not yet' : 'Card unused';
}

interface MemberTableProps {
  members: GroupMember[];
  onChoose: (playerId: string) => void;
}

/** Who has played what. */
export function MemberTable({ members, onChoose }: MemberTableProps): ReactNode {
  const playedIds = new Set(members.flatMap(({ played }) => played.map(({ game }) => game)));
  const games = gameViews().filter(({ id }) => playedIds.has(id));
  return (
    <div className={styles.scroll} role="region" aria-label="Members" tabIndex={0}>
      <table className={styles.table}>
        <caption className="hint">
          {counted(members.length, 'member')}, with their finished matches. Choose a name to change something.
        </caption>
        <thead>
          <tr>
            <th scope="col">Member</th>
            <th scope="col">Last played</th>
            {games.map(({ id, title }) => (
              <th key={id} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {members.map((member) => (
            <tr key={member.playerId}>
              <th scope="row">
                <button type="button" onClick={() => onChoose(member.playerId)}>
                  <bdi>{member.realName}</bdi>
                </button>
                <p className="hint">
                  <bdi>{member.name}</bdi>
                </p>
              </th>
              <td>{lastActivity(member)}</td>
              {games.map(({ id }) => (
                <td key={id}>{member.played.find(({ game }) => game === id)?.matches ?? '–'}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
