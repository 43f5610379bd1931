import type { Room } from '@fairground/client';
import { isSnapshotOf, LIMITS, randomId, type Reply, type SnapshotOf } from '@fairground/protocol';
import { RANKED_GUESSES } from '@fairground/games/vending/spec.ts';
import { use, useEffect, useMemo, useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { switchTo } from '../../player/identity.ts';
import { PlayerName } from '../../player/player-name.tsx';
import { Proof, ProofPanel } from '../../proofs/proof.tsx';
import { RecordLink, ReplayLink } from '../../room/ending.tsx';
import { useSnapshot } from '../../room/use-snapshot.ts';
import { MonitorContext } from '../../tv/monitor-mode.ts';
import { Button } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { Banner } from '../../ui/message.tsx';
import type { RoomViewProps } from '../cabinet.ts';
import { Attendant } from './attendant.ts';
import { Floor, type Controls } from './floor.tsx';
import { openRoomFor, playerNamed } from './new-player.ts';
import { openingScene, Show, type Scene } from './show.ts';
import { playLanding, playPull } from './sounds.ts';
import { useAudits, Verdicts } from './verdicts.tsx';
import { PrizeList, RecentDraws, Totals } from './winnings.tsx';

function useShow(room: Room, first: SnapshotOf<'vending'>): Scene {
  const [scene, setScene] = useState(() => openingScene(first));
  useEffect(() => {
    if (!isSnapshotOf(room.snapshot, 'vending')) return undefined;
    const show = new Show(room.snapshot, {
      onScene: setScene,
      onPull: playPull,
      onLand: playLanding,
      reducedMotion: () => matchMedia('(prefers-reduced-motion: reduce)').matches,
    });
    const unsubscribe = room.snapshots.add((next) => isSnapshotOf(next, 'vending') && show.receive(next));
    return () => {
      unsubscribe();
      show.stop();
    };
  }, [room]);
  return scene;
}

/** Picked afresh once a match's hash is known, so that the server cannot fit its seed to it. A typed one stays. */
function useClientSeed(matchId: string): [string, (typed: string) => void] {
  const [typed, setTyped] = useState<string>();
  const random = useMemo(() => ({ matchId, seed: randomId() }), [matchId]);
  return [typed ?? random.seed, setTyped];
}

function Board({ scene: { snapshot, recent } }: { scene: Scene }): ReactNode {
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

export default function RoomView({ room, seat, onClose }: RoomViewProps): ReactNode {
  const live = useSnapshot(room, 'vending');
  const scene = useShow(room, live);
  const [clientSeed, setClientSeed] = useClientSeed(live.matchId);
  const checked = useAudits(room.id);
  const attendant = useMemo(() => new Attendant(room), [room]);
  const monitor = use(MonitorContext);
  const isPlayer = seat !== undefined;
  const navigate = useNavigate();
  useEffect(() => (monitor ? undefined : attendant.begin(isPlayer)), [attendant, monitor, isPlayer]);

  /** A seat belongs to one player, so somebody else gets a room of their own. */
  async function newPlayer(name: string): Promise<Reply> {
    const named = await playerNamed(name);
    if (!named.ok) return named;
    const { player } = named.value;
    if (player.id === live.seats[0]?.playerId) return attendant.newPlayer(player.name);
    const opened = await openRoomFor(named.value, room);
    if (!opened.ok) return opened;
    await attendant.moveTo(opened.room.id);
    switchTo(named.value);
    await navigate(`/rooms/${opened.room.id}`, { replace: true });
    return opened;
  }

  const { result, seed, seedHash, matchId, counts, view } = scene.snapshot;
  const controls: Controls = {
    newPlayer,
    guess: (number) => attendant.guess(number, clientSeed),
    // With no game left to end, the exit leads out of the room.
    exit: () => (result ? Promise.resolve(onClose()).then(() => ({ ok: true })) : attendant.exit()),
  };
  return (
    <>
      <Verdicts of={checked.filter(({ verdict }) => verdict === 'fails')} />
      <Floor
        scene={result ? undefined : scene}
        controls={seat === undefined ? undefined : controls}
        board={
          <>
            {isPlayer && !result && counts && view.guesses >= RANKED_GUESSES && (
              <Banner text="Your score goes on the high scores when you exit the game.">
                <Button variant="primary" onClick={() => void attendant.exit()}>
                  Exit and list my score
                </Button>
              </Banner>
            )}
            <Board scene={scene} />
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
        {seat !== undefined && (
          <Field
            label="Client seed"
            hint="Your part in every draw. Change it whenever you like. It is public."
            maxLength={LIMITS.clientSeedLength}
            value={clientSeed}
            onChange={(event) => setClientSeed(event.target.value)}
          />
        )}
      </Floor>
    </>
  );
}

export { Summary } from './summary.tsx';
