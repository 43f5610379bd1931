import { sceneToJson, type Scene, type StoredScene } from '@fairground/games/asteroids/scene/index.ts';
import type { Reply } from '@fairground/protocol';
import { useState, type ReactNode } from 'react';
import { useOpenRoom } from '../../../play/use-open-room.ts';
import { api, signUp, usePlayer } from '../../../player/identity.ts';
import { ShareLink } from '../../../share/share-link.tsx';
import { Button } from '../../../ui/button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { OneFieldForm } from '../../../ui/one-field-form.tsx';
import { ANONYMOUS } from './draft.ts';

type Task = () => Promise<Reply>;

interface PublishProps {
  scene: Scene;
  /** The scene that this page's link named, if it named one. */
  stored: StoredScene | undefined;
  busy: boolean;
  /** Runs a task if the form is in order, and shows why not otherwise. */
  attempt: (task: Task) => void;
}

/** The two things that store the scene first, and so need a player: playing it and sharing it. */
export function Publish({ scene, stored, busy, attempt }: PublishProps): ReactNode {
  const player = usePlayer();
  const openRoom = useOpenRoom();
  const [awaitingName, setAwaitingName] = useState<{ task: Task }>();
  const [sharedId, setSharedId] = useState<string>();
  const isStored = stored !== undefined && sceneToJson(stored.scene) === sceneToJson(scene);

  const withId = (next: (id: string) => Promise<Reply>, needsPlayer: boolean): void => {
    const task: Task = async () => {
      const reply = isStored ? { ok: true as const, value: stored } : await api().createScene(scene);
      return reply.ok ? next(reply.value.id) : reply;
    };
    const askForName: Task = () => {
      setAwaitingName({ task });
      return Promise.resolve({ ok: true });
    };
    attempt(needsPlayer && !player ? askForName : task);
  };

  const play = (sceneId: string): Promise<Reply> =>
    openRoom((connection, settings) => connection.create('asteroids', { sceneId }, settings));

  const share = (id: string): Promise<Reply> => {
    setSharedId(id);
    return Promise.resolve({ ok: true });
  };

  const giveName = async (name: string): Promise<Reply> => {
    const reply = await signUp(name);
    if (reply.ok && awaitingName) {
      setAwaitingName(undefined);
      attempt(awaitingName.task);
    }
    return reply;
  };

  return (
    <>
      <Button variant="primary" icon="play" disabled={busy} onClick={() => withId(play, true)}>
        Play this scene
      </Button>
      <Button icon="qr" onClick={() => withId(share, !isStored)}>
        Share
      </Button>
      {awaitingName && (
        <Dialog title="Who is playing?" onClose={() => setAwaitingName(undefined)}>
          <OneFieldForm
            label="Your name"
            hint="Other players and spectators will see it."
            initial={stored || scene.author === ANONYMOUS ? '' : scene.author}
            action="Continue"
            submit={giveName}
          />
        </Dialog>
      )}
      {sharedId && (
        <Dialog title="Share this scene" onClose={() => setSharedId(undefined)}>
          <p className="soft">Anyone with the link can see it, play it, and build on a copy.</p>
          <ShareLink label="Link to the scene" path={`scenes/${sharedId}`} />
        </Dialog>
      )}
    </>
  );
}
