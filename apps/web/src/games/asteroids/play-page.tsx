import { MAX_ASTEROIDS_SHIPS } from '@fairground/games/asteroids/spec.ts';
import { useState, type ReactNode } from 'react';
import { Navigate, useLocation } from 'react-router';
import { z } from 'zod';
import { ModePicker, type Mode } from '../../play/mode-picker.tsx';
import { ButtonLink } from '../../ui/button.tsx';
import { Choice } from '../../ui/field.tsx';
import type { Cabinet } from '../cabinet.ts';

const CREW_SIZES = Array.from({ length: MAX_ASTEROIDS_SHIPS - 1 }, (_, friends) => friends + 2);

/** What Play again passes on, after a game that began from a scene. */
const sceneAgainSchema = z.object({ again: z.object({ sceneId: z.string() }) });

export default function AsteroidsPlayPage({ cabinet }: { cabinet: Cabinet }): ReactNode {
  const [seats, setSeats] = useState(2);
  const sceneId = sceneAgainSchema.safeParse(useLocation().state).data?.again.sceneId;
  if (sceneId !== undefined) return <Navigate to={`/scenes/${sceneId}`} replace />;
  const modes: Mode[] = [
    {
      title: 'Solo',
      detail: 'Three ships, and wave after wave of rocks.',
      enter: (connection, settings) => connection.create('asteroids', {}, settings),
    },
    {
      title: 'Co-op',
      detail: 'Send your friends a link. Each has a ship and a score, and your shots spare each other.',
      settings: <Choice label="Ships" options={CREW_SIZES} value={seats} onChange={setSeats} />,
      enter: (connection, settings) =>
        connection.create('asteroids', { seats }, { ...settings, inviteOnly: true }),
    },
  ];
  return (
    <ModePicker cabinet={cabinet} modes={modes}>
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
