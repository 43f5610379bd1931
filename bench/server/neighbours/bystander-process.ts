import { fork } from 'node:child_process';
import { on } from 'node:events';
import { z } from 'zod';

/** `recordId` is a small record, which somebody fetches whenever a pupil comes. */
export const orderSchema = z.object({ url: z.string(), ms: z.number(), recordId: z.string().optional() });

const triesSchema = z.array(z.object({ ms: z.number(), failure: z.string().optional() }));
const reportSchema = z.object({
  gaps: z.array(z.number()),
  ticksPerSecond: z.number(),
  pupils: triesSchema,
  records: triesSchema,
});
export type Report = z.infer<typeof reportSchema>;

/** Runs bystander.ts. Call the methods in order. */
export class BystanderProcess {
  private readonly child = fork(new URL('bystander.ts', import.meta.url));
  private readonly messages: AsyncIterator<unknown[]> = on(this.child, 'message', { close: ['exit'] });

  async load(): Promise<void> {
    await this.next();
  }

  /** Resolves once its game has begun, and with it the measuring. */
  async play(order: z.infer<typeof orderSchema>): Promise<void> {
    this.child.send(order);
    await this.next();
  }

  async report(): Promise<Report> {
    return reportSchema.parse(await this.next());
  }

  stop(): void {
    this.child.kill();
  }

  private async next(): Promise<unknown> {
    const message = await this.messages.next();
    if (message.done) throw new Error('The bystander has stopped.');
    return message.value[0];
  }
}
