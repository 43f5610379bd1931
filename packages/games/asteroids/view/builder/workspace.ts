import { z } from 'fairground/game';
import { rememberedStore, type Store } from 'fairground/view';
import type { Scene } from '../../scene/schema.ts';
import { LOOKS, type Look } from '../../scene/shapes.ts';
import { draftSchema, toDraft, type Draft } from './draft.ts';

const UNDO_STEPS = 50;
/** Edits that follow each other this closely, as in a drag or while typing, are undone together. */
const SAME_STEP_MS = 600;

const workSchema = z.object({
  draft: draftSchema,
  look: z.enum(LOOKS),
  /** In both, the nearest step is last. */
  undos: z.array(draftSchema),
  redos: z.array(draftSchema),
});

/** A scene that is being edited, with its history. It outlasts a reload and a game, for as long as the tab is open. */
export class Workspace {
  readonly work: Store<z.infer<typeof workSchema>>;
  private editedAt = -Infinity;

  constructor(name: string, first: Scene) {
    const fresh = { draft: toDraft(first), look: 'vector' as const, undos: [], redos: [] };
    this.work = rememberedStore(`scene:${name}`, workSchema, fresh, 'tab');
  }

  edit(draft: Draft): void {
    if (performance.now() - this.editedAt > SAME_STEP_MS) this.replace(draft);
    else this.work.set({ ...this.work.get(), draft });
    this.editedAt = performance.now();
  }

  /** A step of its own. */
  replace(draft: Draft): void {
    const { draft: before, undos } = this.work.get();
    this.step(draft, [...undos, before].slice(-UNDO_STEPS), []);
  }

  undo(): void {
    const { draft, undos, redos } = this.work.get();
    const earlier = undos.at(-1);
    if (earlier) this.step(earlier, undos.slice(0, -1), [...redos, draft]);
  }

  redo(): void {
    const { draft, undos, redos } = this.work.get();
    const later = redos.at(-1);
    if (later) this.step(later, [...undos, draft], redos.slice(0, -1));
  }

  setLook(look: Look): void {
    this.work.set({ ...this.work.get(), look });
  }

  private step(draft: Draft, undos: Draft[], redos: Draft[]): void {
    this.editedAt = -Infinity;
    this.work.set({ ...this.work.get(), draft, undos, redos });
  }
}
