import {
  ButtonLink,
  Choice,
  ModePicker,
  useArenaMode,
  useHost,
  type Mode,
  type PlayPageProps,
} from 'fairground/view';
import { useEffect, useState, type ReactNode } from 'react';
import { MAX_ASTEROIDS_SHIPS, type asteroidsSpec } from '../spec.ts';

const CREW_SIZES = Array.from({ length: MAX_ASTEROIDS_SHIPS - 1 }, (_, friends) => friends + 2);

export default function AsteroidsPlayPage({ gameView, lastOptions }: PlayPageProps): ReactNode {
  const [seats, setSeats] = useState(2);
  const arena = useArenaMode('Every ship for itself, for two minutes. The arrows point where to go.');
  const { navigate } = useHost();
  // Play again, after a game that began from a scene, leads back to that scene.
  const sceneId = typeof lastOptions?.sceneId === 'string' ? lastOptions.sceneId : undefined;
  useEffect(() => {
    if (sceneId !== undefined) void navigate(`/scenes/${sceneId}`, { replace: true });
  }, [sceneId, navigate]);
  if (sceneId !== undefined) return null;
  const modes: Mode<typeof asteroidsSpec>[] = [
    {
      title: 'Solo',
      detail: 'Three ships, and wave after wave of rocks.',
    },
    {
      title: 'Co-op',
      detail: 'Send your friends a link. Each has a ship and a score, and your shots spare each other.',
      settings: <Choice label="Ships" options={CREW_SIZES} value={seats} onChange={setSeats} />,
      options: { seats },
      inviteOnly: true,
      others: [{ title: 'Quick match', options: { seats: 2 }, quickMatch: true }],
    },
    arena,
  ];
  return (
    <ModePicker gameView={gameView} modes={modes}>
      <section className="panel stack">
        <h2>Scene builder</h2>
        <p className="soft">
          Place the rocks and saucers yourself. Then save the picture, share it, or play it.
        </p>
        <div className="row">
          <ButtonLink to="/scenes" icon="arrow">
            Build a scene
          </ButtonLink>
        </div>
      </section>
    </ModePicker>
  );
}
