import { adminSceneSchema, type AdminScene } from '@fairground/protocol';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { gameViews } from '../../api/catalog.ts';
import { Deferred } from '../../ui/deferred.tsx';
import { when } from '../../ui/format.ts';
import styles from '../admin.module.css';
import { change, type AdminAction } from '../context.ts';
import { ActionButton, Quoted, Row, SearchList } from '../list.tsx';

const SCHEMA = adminSceneSchema(z.looseObject({ author: z.string() }));
const SceneImage = gameViews().find((view) => view.SceneImage)?.SceneImage;

function SceneRow({ id, scene, hidden, createdAt }: AdminScene): ReactNode {
  const author = <Quoted>{scene.author}</Quoted>;
  const adminAction: AdminAction = hidden
    ? {
        title: 'Show this scene again?',
        text: <>The link to this scene by {author} works again. Earlier replays of it stay private.</>,
        action: 'Show the scene',
        done: 'The scene is back.',
        send: () => change('DELETE', `scenes/${id}/hidden`),
      }
    : {
        title: 'Hide this scene?',
        text: (
          <>
            Links to this scene by {author}, and to exact copies, stop working. Rooms that play it close, and
            only their own players can see its replays.
          </>
        ),
        action: 'Hide the scene',
        done: 'The scene is hidden.',
        send: () => change('PUT', `scenes/${id}/hidden`),
      };
  return (
    <Row
      picture={
        <Deferred fallback={null}>
          {SceneImage && <SceneImage scene={scene} createdAt={createdAt} />}
        </Deferred>
      }
      title={
        <>
          <bdi>{scene.author}</bdi> {hidden && <span className={styles.badge}>hidden</span>}
        </>
      }
      facts={[when(createdAt)]}
    >
      <ActionButton adminAction={adminAction}>{hidden ? 'Show' : 'Hide'}</ActionButton>
    </Row>
  );
}

export function Scenes(): ReactNode {
  return (
    <SearchList
      path="scenes"
      schema={SCHEMA}
      label="Find a scene by its author or link"
      empty="Nobody has shared a scene yet."
      keyOf={({ id }) => id}
      row={SceneRow}
    />
  );
}
