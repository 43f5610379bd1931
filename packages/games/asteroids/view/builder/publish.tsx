import type { Reply } from 'fairground/game';
import { Button, Dialog, OneFieldForm, useHost } from 'fairground/view';
import { useState, type ReactNode } from 'react';
import { sceneToJson } from '../../scene/file.ts';
import { storeScene } from '../../scene/requests.ts';
import type { Scene, StoredScene } from '../../scene/schema.ts';
import { asteroidsSpec } from '../../spec.ts';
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
  const { player, api, signUp, openRoom, ShareDialog } = useHost();
  const [awaitingName, setAwaitingName] = useState<{ task: Task }>();
  const [sharedId, setSharedId] = useState<string>();
  const isStored = stored !== undefined && sceneToJson(stored.scene) === sceneToJson(scene);

  const withId = (next: (id: string) => Promise<Reply>, needsPlayer: boolean): void => {
    const task: Task = async () => {
      const reply = isStored ? { ok: true as const, value: stored } : await storeScene(api(), scene);
      return reply.ok ? next(reply.value.id) : reply;
    };
    const askForName: Task = () => {
      setAwaitingName({ task });
      return Promise.resolve({ ok: true });
    };
    attempt(needsPlayer && !player ? askForName : task);
  };

  const play = (sceneId: string): Promise<Reply> => openRoom(asteroidsSpec.id, { sceneId });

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
        <ShareDialog
          title="Share this scene"
          text="Anyone with the link can see it, play it, and build on a copy."
          label="Link to the scene"
          path={`scenes/${sharedId}`}
          onClose={() => setSharedId(undefined)}
        />
      )}
    </>
  );
}
