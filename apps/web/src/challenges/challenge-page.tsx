import { counted, hasEnded, type Challenge, type Reply } from '@fairground/protocol';
import {
  accentOf,
  Banner,
  BusyPage,
  Button,
  ButtonLink,
  ConfirmButton,
  describeError,
  Dialog,
  isBusy,
  Loading,
  Message,
  toast,
  useInterval,
} from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { findSpec, findView } from '../api/catalog.ts';
import { api, usePlayer } from '../api/identity.ts';
import { refreshServerValues, useServerValue } from '../api/use-server-value.ts';
import { CodeBlock } from '../bots/code-block.tsx';
import { ContestHeading, OrganiserPanel } from '../contests/heading.tsx';
import { StatusLamp } from '../contests/status.tsx';
import { useOwnGroups } from '../groups/use-own-groups.ts';
import { ShareLink } from '../share/share-link.tsx';
import { download } from '../ui/download.ts';
import { dateAndTime } from '../ui/format.ts';
import { Attempts } from './attempts.tsx';
import { challenges } from './challenges.ts';
import { DeadlineDialog } from './deadline-field.tsx';
import { MarksTable } from './marks-table.tsx';

const CLOCK_MS = 10_000;

interface Props {
  challenge: Challenge;
}

function Progress({ challenge: { status, closesAt, endedAt } }: Props): ReactNode {
  const [now, setNow] = useState(Date.now);
  useInterval(() => setNow(Date.now()), CLOCK_MS);
  if (status === 'running' && Date.parse(closesAt) < now)
    return `The deadline was ${dateAndTime(closesAt)}. Some have longer.`;
  return (
    <>
      <StatusLamp status={status} format="challenge" />{' '}
      {endedAt ? `on ${dateAndTime(endedAt)}` : `until ${dateAndTime(closesAt)}`}
    </>
  );
}

function rulesOf({ game, matches, attempts, playSeconds }: Challenge): string[] {
  const hasLadder = findSpec(game)?.lockstep?.ladder !== undefined;
  return [
    `An attempt is ${counted(matches, 'match', 'matches')}${playSeconds ? ` of up to ${playSeconds} seconds` : ''}, on secret seeds that are the same for everybody.`,
    ...(hasLadder
      ? ['The opponents go up a ladder, from a fixed habit to the expert. A match’s score is the bot’s lead.']
      : []),
    `Its mark is the mean score. ${attempts === 1 ? 'Everybody has one attempt' : `Of up to ${attempts} attempts, the best counts`}.`,
    'Anybody with the link sees the marks, under public names. Real names are for the group’s organisers.',
    'The game waits for the bot, so a slow computer gets the same mark.',
    'A bot that stalls, crashes or prints junk loses that match, and plays the next.',
  ];
}

function Heading({ challenge }: Props): ReactNode {
  const [isSharing, setSharing] = useState(false);
  const { id, status, game } = challenge;
  return (
    <ContestHeading
      contest={{ ...challenge, format: 'challenge', players: 'bots' }}
      gameView={findView(game)}
      progress={<Progress challenge={challenge} />}
    >
      {status === 'finished' && (
        <ButtonLink to={`/tv?challenge=${id}`} icon="tv">
          Show on TV
        </ButtonLink>
      )}
      <Button icon="qr" onClick={() => setSharing(true)}>
        Share
      </Button>
      {isSharing && (
        <Dialog title="Share this challenge" onClose={() => setSharing(false)}>
          <ShareLink label="Link to the challenge" path={`challenges/${id}`} />
        </Dialog>
      )}
    </ContestHeading>
  );
}

function Commands({ challenge: { id, closesAt } }: Props): ReactNode {
  const [isMoving, setMoving] = useState(false);
  const end = (how: 'close' | 'cancel') => (): Promise<Reply> =>
    challenges().end(id, how).finally(refreshServerValues);
  return (
    <OrganiserPanel advice="Share the link.">
      <Button onClick={() => setMoving(true)}>Move the deadline</Button>
      <ConfirmButton
        question="Close the challenge now?"
        warning="Nobody can hand in any more, not even with a longer deadline. The seeds and all replays become public."
        answer="Close it"
        send={end('close')}
      >
        Close now
      </ConfirmButton>
      <ConfirmButton
        question="Cancel the challenge?"
        warning="It ends with no winner, and cannot be opened again."
        answer="Cancel it"
        send={end('cancel')}
      >
        Cancel the challenge
      </ConfirmButton>
      {isMoving && <DeadlineDialog challengeId={id} closesAt={closesAt} onClose={() => setMoving(false)} />}
    </OrganiserPanel>
  );
}

function OwnWork({ challenge, playerId }: Props & { playerId: string | undefined }): ReactNode {
  const { id, group, attempts: allowed } = challenge;
  const { value } = useServerValue(
    async () => (playerId ? challenges().attempts(id) : { ok: true, value: null }),
    challenge.status,
    !hasEnded(challenge),
  );
  const { attempts = [], closesAt = challenge.closesAt, isInTime = true } = value ?? {};
  const isOutsider = !useOwnGroups().some((own) => own.id === group?.id) && group !== undefined;
  const isUnfinished = attempts.at(-1)?.endedAt === null;
  const obstacle = !isInTime
    ? 'Your deadline has passed.'
    : isOutsider && !isUnfinished && 'You are no longer in this group, so you cannot hand in again.';
  if (hasEnded(challenge) && attempts.length === 0) return null;
  if (isOutsider && attempts.length === 0)
    return (
      <Banner
        text={
          <>
            Only members of <bdi>{group.name}</bdi> can hand in.
          </>
        }
      >
        <ButtonLink to="/sign-in">Sign in</ButtonLink>
      </Banner>
    );
  return (
    <section className="panel stack" aria-labelledby="own">
      <h2 id="own">Your bot</h2>
      {!hasEnded(challenge) && obstacle && <p className="soft">{obstacle}</p>}
      {!hasEnded(challenge) && !obstacle && (
        <div className="row">
          <ButtonLink to={`/bots?challenge=${id}`} variant="primary" icon="code">
            Practise and hand in
          </ButtonLink>
          <p className="soft">
            {isUnfinished
              ? `Attempt ${attempts.length} of ${allowed} is not finished.`
              : playerId
                ? `${counted(allowed - attempts.length, 'attempt')} left.`
                : 'Sign in to see your attempts.'}
            {closesAt !== challenge.closesAt && ` You have until ${dateAndTime(closesAt)}.`}
          </p>
        </div>
      )}
      <Attempts challenge={challenge} attempts={attempts} />
    </section>
  );
}

function Seeds({ challenge: { seeds, game, playSeconds, package: hash } }: Props): ReactNode {
  if (!seeds) return null;
  const seconds = playSeconds ? ` --seconds ${playSeconds}` : '';
  return (
    <details>
      <summary>The seeds, to play these matches on your own computer</summary>
      <CodeBlock
        label="Flags for the runner"
        kind="command"
        text={`--local --game ${hash ? `${game}.fgame` : game}${seconds} --seed ${seeds.join(',')}`}
      />
    </details>
  );
}

function Loaded({ challenge, playerId }: Props & { playerId: string | undefined }): ReactNode {
  const { id, title, organiser, group, status } = challenge;
  const gameView = findView(challenge.game);
  const runsGroup = useOwnGroups().some((own) => own.id === group?.id && own.role === 'organiser');
  const isOrganiser = runsGroup || organiser.id === playerId;
  const { value: list } = useServerValue(
    async () => (isOrganiser ? challenges().marks(id) : { ok: true, value: null }),
    `${isOrganiser} ${status}`,
    !hasEnded(challenge),
  );
  const save = async (): Promise<void> => {
    const reply = await download(api(), `challenges/${id}/standings.csv`);
    if (!reply.ok) toast(describeError(reply.error));
  };
  return (
    <div className="stack" style={gameView && accentOf(gameView)}>
      <title>{`${title} · Fairground`}</title>
      <Heading challenge={challenge} />
      {isOrganiser && !hasEnded(challenge) && <Commands challenge={challenge} />}
      <OwnWork challenge={challenge} playerId={playerId} />
      <section className="stack" aria-labelledby="marks">
        <h2 id="marks">Marks</h2>
        <MarksTable challenge={challenge} marks={list?.marks} ownId={playerId} />
        <div className="row">
          <Button icon="download" onClick={() => void save()}>
            CSV of marks
          </Button>
        </div>
      </section>
      <section className="panel stack" aria-labelledby="rules">
        <h2 id="rules">The rules</h2>
        <ul className="bullets">
          {rulesOf(challenge).map((rule) => (
            <li key={rule}>{rule}</li>
          ))}
        </ul>
        <Seeds challenge={challenge} />
        <Link to="/challenges">All contests</Link>
      </section>
    </div>
  );
}

export default function ChallengePage(): ReactNode {
  const { id = '' } = useParams();
  const playerId = usePlayer()?.id;
  const { value, error } = useServerValue(() => challenges().get(id), id, true);
  // The key clears what the last player was shown.
  if (value) return <Loaded key={playerId} challenge={value} playerId={playerId} />;
  if (!error) return <Loading>Finding the challenge</Loading>;
  if (isBusy(error)) return <BusyPage />;
  return (
    <Message sign="Closed" title="Cannot show this challenge" text={error.message}>
      <ButtonLink to="/challenges" variant="primary">
        All contests
      </ButtonLink>
    </Message>
  );
}
