import { refuse, type Reply } from 'fairground/game';
import { Button, Choice, ErrorText, useHost, useRequest, useStore } from 'fairground/view';
import { useMemo, useRef, useState, type ReactNode } from 'react';
import { sceneToJson } from '../../scene/file.ts';
import { scenePicture } from '../../scene/picture.ts';
import { fetchAnimation, fetchRandomScene } from '../../scene/requests.ts';
import type { StoredScene } from '../../scene/schema.ts';
import { LOOKS } from '../../scene/shapes.ts';
import styles from './builder.module.css';
import { changeItem, readDraft, toDraft, type Draft } from './draft.ts';
import { FORMATS, openScene, saveScene } from './files.ts';
import { Preview, type Animation } from './preview.tsx';
import { Publish } from './publish.tsx';
import { SceneForm } from './scene-form.tsx';
import type { Workspace } from './workspace.ts';

export function Builder({ workspace, stored }: { workspace: Workspace; stored?: StoredScene }): ReactNode {
  const { draft, look, undos, redos } = useStore(workspace.work);
  const [year] = useState(() => stored?.year ?? new Date().getFullYear());
  const [planned, setPlanned] = useState<{ route: string; animation: Animation }>();
  const { api } = useHost();
  const request = useRequest();
  const root = useRef<HTMLDivElement>(null);
  const filePicker = useRef<HTMLInputElement>(null);

  const reading = useMemo(() => readDraft(draft), [draft]);
  const { scene, problem, rows } = reading;
  const picture = useMemo(() => scenePicture(scene, look, year), [scene, look, year]);
  // Flights start from the aliens' places, so moving one stops the animation.
  const route = JSON.stringify(scene.aliens.map(({ x, y }) => [x, y]));
  const animation = planned?.route === route ? planned.animation : undefined;

  const attempt = (task: () => Promise<Reply>): void => {
    if (problem) root.current?.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus();
    void request.run(problem ? () => Promise.resolve(refuse('invalid_request', problem)) : task);
  };

  const change = (next: Draft): void => {
    request.clear();
    workspace.edit(next);
  };

  const randomize = async (): Promise<void> => {
    const reply = await request.run(() => fetchRandomScene(api(), scene.author));
    if (reply.ok) workspace.replace(toDraft(reply.value));
  };

  const open = async (picker: HTMLInputElement): Promise<void> => {
    const file = picker.files?.[0];
    const reply = file && (await request.run(() => openScene(file)));
    if (reply?.ok) workspace.replace(toDraft(reply.value));
    // Otherwise the same file could not be chosen again once it is corrected.
    picker.value = '';
  };

  const animate = async (): Promise<Reply> => {
    const reply = await fetchAnimation(api(), scene);
    if (reply.ok) setPlanned({ route, animation: { ...reply.value, startMs: performance.now() } });
    return reply;
  };

  return (
    <div ref={root} className={styles.builder}>
      <div className={styles.bench}>
        <Preview
          picture={picture}
          rows={Object.values(rows).flat()}
          animation={animation}
          onMove={(row, { x, y }) =>
            change(changeItem(workspace.work.get().draft, row, { x: String(x), y: String(y) }))
          }
        />
        <div className={styles.tools}>
          <div className="row">
            <Publish scene={scene} stored={stored} busy={request.busy} attempt={attempt} />
            <Button onClick={() => void randomize()}>Random</Button>
            <Button
              aria-pressed={!!animation}
              icon={animation ? 'pause' : 'play'}
              onClick={() => (animation ? setPlanned(undefined) : attempt(animate))}
            >
              Animate
            </Button>
            <Choice
              label="Look"
              options={LOOKS}
              value={look}
              onChange={(chosen) => workspace.setLook(chosen)}
            />
          </div>
          <div className="row">
            {FORMATS.map((format) => (
              <Button
                key={format}
                variant="quiet"
                icon="download"
                aria-label={`Save ${format.toUpperCase()}`}
                onClick={() =>
                  attempt(() => saveScene(format, { scene, picture, flights: animation?.flights }))
                }
              >
                {format.toUpperCase()}
              </Button>
            ))}
            <Button variant="quiet" onClick={() => filePicker.current?.click()}>
              Open JSON
            </Button>
            <input
              ref={filePicker}
              type="file"
              accept=".json,.txt"
              hidden
              onChange={(event) => void open(event.target)}
            />
            <Button variant="quiet" disabled={undos.length === 0} onClick={() => workspace.undo()}>
              Undo
            </Button>
            <Button variant="quiet" disabled={redos.length === 0} onClick={() => workspace.redo()}>
              Redo
            </Button>
            {stored && sceneToJson(stored.scene) !== sceneToJson(scene) && (
              <Button variant="quiet" onClick={() => workspace.replace(toDraft(stored.scene))}>
                Back to the original
              </Button>
            )}
          </div>
          <ErrorText>{request.error}</ErrorText>
        </div>
      </div>
      <SceneForm draft={draft} reading={reading} onChange={change} />
    </div>
  );
}
