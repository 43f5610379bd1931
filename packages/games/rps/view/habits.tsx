import type { ReactNode } from 'react';
import type { Habit } from '../spec.ts';
import styles from './habits.module.css';

const LABELS: Record<Habit['choices'][number]['choice'], string> = {
  rock: 'Rock',
  paper: 'Paper',
  scissors: 'Scissors',
  repeat: 'Same again',
  upgrade: 'Step up',
  downgrade: 'Step down',
};

function HabitChart({ habit }: { habit: Habit }): ReactNode {
  const total = habit.choices.reduce((sum, { count }) => sum + count, 0);
  return (
    <figure className={styles.habit}>
      <figcaption>{habit.text}</figcaption>
      {habit.choices.map(({ choice, count }) => (
        <div key={choice}>
          {LABELS[choice]}
          <span className={styles.track}>
            <i style={{ width: `${(100 * count) / total}%` }} />
          </span>
          <b>{count}</b>
        </div>
      ))}
    </figure>
  );
}

export function Habits({ habits }: { habits: Habit[] }): ReactNode {
  return (
    <section className="stack" aria-label="Habits">
      <h3>What the expert noticed</h3>
      {habits.map((habit) => (
        <HabitChart key={habit.text} habit={habit} />
      ))}
      <p className="soft">
        {habits.length > 0
          ? 'The dashed line is one in three, where a player with no habits would be.'
          : 'No habit stood out from chance. A longer match gives it more to go on.'}
      </p>
    </section>
  );
}
