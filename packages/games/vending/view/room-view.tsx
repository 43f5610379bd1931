import { LIMITS, type Reply } from 'fairground/game';
import {
  Banner,
  Button,
  Field,
  isContestRoom,
  PlayerName,
  Proof,
  ProofPanel,
  randomId,
  RecordLink,
  ReplayLink,
  useHost,
  useIsMonitor,
  useSnapshot,
  type RoomViewProps,
  type SnapshotSource,
} from 'fairground/view';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { RANKED_GUESSES, vendingSpec, type VendingSnapshot } from '../spec.ts';
import { AuditedGame } from './audited-game.ts';
import { DrawAnimator, firstDisplay, type Display } from './machine/animator.ts';
import { MachineMenu, type MenuActions } from './menu.tsx';
import { playLanding, playPull } from './sounds.ts';
import { useAudits, Verdicts } from './verdicts.tsx';
import { PrizeList, RecentDraws, Totals } from './winnings.tsx';

function useDisplay(source: SnapshotSource<VendingSnapshot>, first: VendingSnapshot): Display {
  const [display, setDisplay] = useState(() => firstDisplay(first));
  useEffect(() => {
    const animator = new DrawAnimator(source.snapshot, {
      onDisplay: setDisplay,
      onPull: playPull,
      onLand: playLanding,
      reducedMotion: () => matchMedia('(prefers-reduced-motion: reduce)').matches,
    });
    const unsubscribe = source.snapshots.add((next) => animator.receive(next));
    return () => {
      unsubscribe();
      animator.stop();
    };
  }, [source]);
  return display;
}

/** Picked afresh once a match's hash is known, so that the server cannot fit its seed to it. A typed one stays. */
function useClientSeed(matchId: string): [string, (typed: string) => void] {
  const [typed, setTyped] = useState<string>();
  const random = useMemo(() => ({ matchId, seed: randomId() }), [matchId]);
  return [typed ?? random.seed, setTyped];
}

function Board({ display: { snapshot, recent } }: { display: Display }): ReactNode {
  const { seats, view, matchId } = snapshot;
  return (
    <section
      className="panel stack"
      style={{ gap: 'var(--space-3)' }}
      aria-label={view.summary ? 'Final tally' : 'Tally'}
    >
      <h2>
        {view.summary && 'Game over: '}
        {seats[0] && <PlayerName seat={seats[0]} among={seats} />}
      </h2>
      <Totals winnings={view.summary ?? view} />
      {view.summary ? (
        <>
          <PrizeList prizes={view.summary.prizes} />
          <div className="row">
            <ReplayLink of={snapshot} />
            <RecordLink matchId={matchId} />
          </div>
        </>
      ) : (
        <RecentDraws draws={recent} />
      )}
    </section>
  );
}

export default function RoomView({ source, controls }: RoomViewProps<typeof vendingSpec>): ReactNode {
  const live = useSnapshot(source);
  const display = useDisplay(source, live);
  const [clientSeed, setClientSeed] = useClientSeed(live.matchId);
  const checked = useAudits(live.roomId);
  const game = useMemo(() => new AuditedGame(source, controls), [source, controls]);
  const isMonitor = useIsMonitor();
  const { api, playerNamed, navigate } = useHost();
  useEffect(() => (isMonitor ? undefined : game.begin(api())), [game, isMonitor, api]);

  /** A seat belongs to one player, so somebody else gets a room of their own, as private as this one. */
  async function newPlayer(name: string): Promise<Reply> {
    const named = await playerNamed(name);
    if (!named.ok) return named;
    const { player } = named;
    if (player.id === live.seats[0]?.playerId) return game.newPlayer(player.name);
    const { visibility, spectating } = source.snapshot;
    const opened = await named.createRoom(vendingSpec.id, { visibility, spectating });
    if (!opened.ok) return opened;
    await game.moveTo(opened.roomId);
    named.become();
    await navigate(`/rooms/${opened.roomId}`, { replace: true });
    return opened;
  }

  const { result, seed, seedHash, matchId, counts, view } = display.snapshot;
  const isContest = isContestRoom(live);
  const actions: MenuActions = {
    newPlayer,
    guess: (number) => game.guess(number, clientSeed),
    // With no game left to end, the exit leads out of the room.
    exit: () => (result ? Promise.resolve(controls?.close()).then(() => ({ ok: true })) : game.exit()),
  };
  return (
    <>
      <Verdicts of={checked.filter(({ verdict }) => verdict === 'fails')} />
      <MachineMenu
        display={result ? undefined : display}
        actions={controls && actions}
        isContest={isContest}
        board={
          <>
            {controls && !result && !isContest && counts && view.guesses >= RANKED_GUESSES && (
              <Banner text="Your score goes on the high scores when you exit the game.">
                <Button variant="primary" onClick={() => void game.exit()}>
                  Exit and list my score
                </Button>
              </Banner>
            )}
            <Board display={display} />
          </>
        }
      >
        <ProofPanel>
          <Verdicts of={checked.filter(({ verdict }) => verdict !== 'fails')} />
          {!seed && (
            <Proof status="sealed" values={{ 'Seed hash': seedHash }}>
              The machine’s seed is fixed. This browser checks the draws when the game ends.
            </Proof>
          )}
          {seed && !checked.some((audit) => audit.matchId === matchId) && (
            <Proof status="unchecked" values={{ 'Seed hash': seedHash, Seed: seed }}>
              This game was over before this page saw its hash.
            </Proof>
          )}
        </ProofPanel>
        {controls && (
          <Field
            label="Client seed"
            hint="Your part in every draw. Change it whenever you like. It is public."
            maxLength={LIMITS.clientSeedLength}
            value={clientSeed}
            onChange={setClientSeed}
          />
        )}
      </MachineMenu>
    </>
  );
}

export { Summary } from './summary.tsx';
