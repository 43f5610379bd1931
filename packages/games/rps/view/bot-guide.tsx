import type { ReactNode } from 'react';
import styles from './bot-guide.module.css';

const ROUNDS = [
  ['start', 'rock', 'A new match begins.'],
  ['scissors', 'paper', 'The other threw scissors last time.'],
  ['none', 'rock', 'The other ran out of time.'],
] as const;

export default function BotGuide(): ReactNode {
  return (
    <>
      <p>
        A bot reads one line and prints one line, over and over. It prints <code>rock</code>,{' '}
        <code>paper</code> or <code>scissors</code>. It can remember whatever it likes in between.
      </p>
      <table className={styles.rounds}>
        <thead>
          <tr>
            <th>It reads</th>
            <th>Which means</th>
            <th>It may print</th>
          </tr>
        </thead>
        <tbody>
          {ROUNDS.map(([read, printed, meaning]) => (
            <tr key={read}>
              <td>
                <code>{read}</code>
              </td>
              <td>{meaning}</td>
              <td>
                <code>{printed}</code>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
