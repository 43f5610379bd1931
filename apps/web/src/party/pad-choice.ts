import { rememberedStore } from '@fairground/view';
import { z } from 'zod';

/** Whether this tab is a pad, in the one room or game night for which that was last decided. */
export const padChoice = rememberedStore(
  'pad',
  z.object({ id: z.string(), isPad: z.boolean() }).nullable(),
  null,
  'tab',
);

export function hasTouchScreen(): boolean {
  return matchMedia('(pointer: coarse)').matches;
}
