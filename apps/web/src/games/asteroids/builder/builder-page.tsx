import { randomScene, scatter, type StoredScene } from '@fairground/games/asteroids/scene/index.ts';
import { useState, type ReactNode } from 'react';
import { useParams } from 'react-router';
import { useAnswer } from '../../../arcade/use-answer.ts';
import { CabinetFrame } from '../../../play/cabinet-frame.tsx';
import { api, identity } from '../../../player/identity.ts';
import { ButtonLink } from '../../../ui/button.tsx';
import { Loading, Message } from '../../../ui/message.tsx';
import type { Cabinet } from '../../cabinet.ts';
import { Builder } from './builder.tsx';
import { ANONYMOUS } from './draft.ts';
import { Workspace } from './workspace.ts';

const FIRST_SCENE_SEED = 178;

const ownWorkspace = new Workspace(
  'own',
  randomScene(identity.get()?.player.name ?? ANONYMOUS, scatter(FIRST_SCENE_SEED)),
);

/** A linked scene opens as a copy, so that it replaces no work of the visitor's. */
function Copy({ stored, cabinet }: { stored: StoredScene; cabinet: Cabinet }): ReactNode {
  const [workspace] = useState(() => new Workspace(stored.id, stored.scene));
  const credit = (
    <>
      A scene by <bdi>{stored.scene.author}</bdi>. Play it, or change your own copy.
    </>
  );
  return (
    <CabinetFrame cabinet={cabinet} subtitle={credit}>
      <Builder workspace={workspace} stored={stored} />
    </CabinetFrame>
  );
}

function LinkedScene({ id, cabinet }: { id: string; cabinet: Cabinet }): ReactNode {
  const reply = useAnswer(id, () => api().scene(id));
  if (!reply) return <Loading />;
  if (reply.ok) return <Copy stored={reply.value} cabinet={cabinet} />;
  const isMissing = reply.error.code === 'scene_not_found';
  return (
    <Message title={isMissing ? 'Lost in space' : 'The scene did not load'} text={reply.error.message}>
      <ButtonLink variant="primary" to="/scenes">
        Build your own
      </ButtonLink>
    </Message>
  );
}

export default function BuilderPage({ cabinet }: { cabinet: Cabinet }): ReactNode {
  const { id } = useParams();
  if (id !== undefined) return <LinkedScene id={id} cabinet={cabinet} />;
  return (
    <CabinetFrame cabinet={cabinet} subtitle="Scene builder. Drag things about, or type where they go.">
      <Builder workspace={ownWorkspace} />
    </CabinetFrame>
  );
}
