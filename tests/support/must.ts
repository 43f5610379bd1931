import type { Reply } from '@fairground/protocol';

/** Gives a reply that is no refusal, or throws. */
export function must<Answer extends Reply>(reply: Answer): Extract<Answer, { ok: true }> {
  const plain: Reply = reply;
  if (!plain.ok) throw new Error(`${plain.error.code}: ${plain.error.message}`);
  return reply as Extract<Answer, { ok: true }>;
}
