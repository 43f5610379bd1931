import { counted, hasEnded, type Challenge, type Mark } from '@fairground/protocol';
import { Button, Dialog, ErrorText, Loading, PlayerName } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { useServerValue } from '../api/use-server-value.ts';
import { dateAndTime, when } from '../ui/format.ts';
import table from '../ui/table.module.css';
import { Attempts } from './attempts.tsx';
import styles from './challenge.module.css';
import { challenges, formatScore } from './challenges.ts';
import { DeadlineDialog } from './deadline-field.tsx';

/** An entrant as everybody sees them, or with all that an organiser does. */
type Line = Pick<Mark, 'playerId' | 'name' | 'rank' | 'score' | 'attempts'> & Partial<Mark>;

function notesOn(
  { matches, closesAt: usual, endedAt }: Challenge,
  { score, played = matches, failed, handedInAt, closesAt }: Line,
): string {
  const notes = [
    score === null ? 'Nothing handed in' : handedInAt && when(handedInAt),
    score !== null && played < matches && `${played} of ${matches} played`,
    failed && `${failed} failed`,
    !endedAt && closesAt && closesAt !== usual && `has until ${dateAndTime(closesAt)}`,
  ];
  return notes.filter(Boolean).join(' · ');
}

function EntrantDialog({
  challenge,
  line,
  onClose,
}: {
  challenge: Challenge;
  line: Line;
  onClose: () => void;
}): ReactNode {
  const { playerId, closesAt } = line;
  const name = line.realName ?? line.name;
  const { value, error } = useServerValue(
    () => challenges().attempts(challenge.id, playerId),
    playerId,
    true,
  );
  const [isExtending, setExtending] = useState(false);
  if (isExtending && closesAt)
    return (
      <DeadlineDialog
        challengeId={challenge.id}
        player={{ playerId, name }}
        closesAt={closesAt}
        onClose={onClose}
      />
    );
  return (
    <Dialog title={name} onClose={onClose}>
      {!value && !error && <Loading />}
      <ErrorText>{error?.message}</ErrorText>
      {value?.attempts.length === 0 && <p className="soft">Nothing has been handed in.</p>}
      {value && <Attempts challenge={challenge} attempts={value.attempts} />}
      {closesAt && !hasEnded(challenge) && (
        <Button onClick={() => setExtending(true)}>Give a longer deadline</Button>
      )}
    </Dialog>
  );
}

interface MarksTableProps {
  challenge: Challenge;
  /** For an organiser. */
  marks: Mark[] | undefined;
  ownId: string | undefined;
}

/** The marks, the best first, with the baseline bots among them. */
export function MarksTable({ challenge, marks, ownId }: MarksTableProps): ReactNode {
  const [chosenId, setChosenId] = useState<string>();
  const lines: Line[] = marks ?? challenge.entrants;
  const chosen = lines.find(({ playerId }) => playerId === chosenId);
  const mayOpen = marks !== undefined || challenge.status === 'finished';
  const rows = [...lines, ...challenge.baselines].sort(
    (a, b) => Number(a.score === null) - Number(b.score === null) || (b.score ?? 0) - (a.score ?? 0),
  );
  const handedIn = lines.filter(({ score }) => score !== null).length;
  const nameOf = (line: Line): ReactNode =>
    line.realName ? <bdi>{line.realName}</bdi> : <PlayerName seat={{ ...line, bot: false }} among={lines} />;
  return (
    <div className={table.scroll} role="region" aria-label="Marks" tabIndex={0}>
      <table className={`${table.table} ${styles.marks}`}>
        <caption className="hint">
          {handedIn < lines.length
            ? `${handedIn} of ${lines.length} have`
            : counted(handedIn, 'person has', 'people have')}{' '}
          handed in.
          {mayOpen &&
            lines.length > 0 &&
            ` Choose a name for its replays${marks && !hasEnded(challenge) ? ', or to give longer' : ''}.`}
        </caption>
        <thead>
          <tr>
            <th scope="col">Rank</th>
            <th scope="col">Name</th>
            <th scope="col">Mark</th>
            <th scope="col">Attempts</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) =>
            'playerId' in row ? (
              <tr key={row.playerId} data-own={row.playerId === ownId}>
                <td>{row.rank ?? '–'}</td>
                <th scope="row">
                  {mayOpen ? (
                    <button type="button" onClick={() => setChosenId(row.playerId)}>
                      {nameOf(row)}
                    </button>
                  ) : (
                    nameOf(row)
                  )}
                  {marks && (
                    <p className="hint">
                      {row.realName && (
                        <>
                          <bdi>{row.name}</bdi> ·{' '}
                        </>
                      )}
                      {notesOn(challenge, row)}
                    </p>
                  )}
                </th>
                <td>{row.score === null ? '–' : <b>{formatScore(row.score)}</b>}</td>
                <td>{row.attempts}</td>
              </tr>
            ) : (
              <tr key={row.name} className={styles.baseline}>
                <td />
                <th scope="row">Baseline: {row.name.toLowerCase()} bot</th>
                <td>{formatScore(row.score)}</td>
                <td />
              </tr>
            ),
          )}
        </tbody>
      </table>
      {chosen && <EntrantDialog challenge={challenge} line={chosen} onClose={() => setChosenId(undefined)} />}
    </div>
  );
}
