import { ordinal, PlayerName } from '@fairground/view';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useServerValue } from '../api/use-server-value.ts';
import scores from '../leaderboards/scores.module.css';
import { nights } from './use-night.ts';

/** A group's points over all its game nights. Nothing until one has finished. */
export function GroupNightTable({ groupId }: { groupId: string }): ReactNode {
  const players = useServerValue(() => nights().table(groupId), groupId).value?.players ?? [];
  if (players.length === 0) return null;
  return (
    <section className={`stack ${scores.screen}`} aria-labelledby="night-table">
      <h2 id="night-table">All game nights</h2>
      <table className={scores.table}>
        <thead>
          <tr>
            {['Rank', 'Player', 'Nights', 'Wins', 'Points'].map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {players.map((player) => (
            <tr key={player.playerId}>
              <td>{ordinal(player.rank)}</td>
              <th scope="row" className={scores.name}>
                <Link to={`/players/${player.playerId}`}>
                  <PlayerName seat={{ ...player, bot: false }} among={players} />
                </Link>
              </th>
              <td>{player.nights}</td>
              <td>{player.wins}</td>
              <td>{player.points}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
