import {
  BusyPage,
  ButtonLink,
  isBusy,
  GameFrame,
  Loading,
  Message,
  useHost,
  useReply,
  type GameView,
  type PageProps,
} from 'fairground/view';
import { useState, type ReactNode } from 'react';
import { randomScene } from '../../scene/random.ts';
import { fetchScene } from '../../scene/requests.ts';
import type { StoredScene } from '../../scene/schema.ts';
import { scatter } from '../../scene/shapes.ts';
import { Builder } from './builder.tsx';
import { ANONYMOUS } from './draft.ts';
import { Workspace } from './workspace.ts';

const FIRST_SCENE_SEED = 178;

let ownWorkspace: Workspace | undefined;

/** It is made once, so that the draft outlasts a game even where the browser stores nothing. */
function openOwnWorkspace(author: string): Workspace {
  return (ownWorkspace ??= new Workspace('own', randomScene(author, scatter(FIRST_SCENE_SEED))));
}

/** A linked scene opens as a copy, so that it replaces no work of the visitor's. */
function Copy({ stored, gameView }: { stored: StoredScene; gameView: GameView }): ReactNode {
  const [workspace] = useState(() => new Workspace(stored.id, stored.scene));
  const credit = (
    <>
      A scene by <bdi>{stored.scene.author}</bdi>. Play it, or change your own copy.
    </>
  );
  return (
    <GameFrame gameView={gameView} subtitle={credit}>
      <Builder workspace={workspace} stored={stored} />
    </GameFrame>
  );
}

function LinkedScene({ id, gameView }: { id: string; gameView: GameView }): ReactNode {
  const { api } = useHost();
  const reply = useReply(id, () => fetchScene(api(), id));
  if (!reply) return <Loading />;
  if (reply.ok) return <Copy stored={reply.value} gameView={gameView} />;
  if (isBusy(reply.error)) return <BusyPage />;
  const isMissing = reply.error.code === 'scene_not_found';
  return (
    <Message title={isMissing ? 'Lost in space' : 'The scene did not load'} text={reply.error.message}>
      <ButtonLink variant="primary" to="/scenes">
        Build your own
      </ButtonLink>
    </Message>
  );
}

export default function BuilderPage({ gameView, params: { id } }: PageProps): ReactNode {
  const { player } = useHost();
  if (id !== undefined) return <LinkedScene id={id} gameView={gameView} />;
  return (
    <GameFrame gameView={gameView} subtitle="Scene builder. Drag things about, or type where they go.">
      <Builder workspace={openOwnWorkspace(player?.name ?? ANONYMOUS)} />
    </GameFrame>
  );
}
