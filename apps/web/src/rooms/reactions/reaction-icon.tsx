import type { Reaction } from '@fairground/protocol';
import { LINE_ART } from '@fairground/view';
import type { ReactNode } from 'react';

export type ReactionName = Reaction['reaction'];

function Face({ color, children }: { color: string; children: ReactNode }): ReactNode {
  return (
    <>
      <circle cx="16" cy="16" r="13.5" fill={color} stroke="none" />
      {children}
    </>
  );
}

const DRAWINGS: Record<ReactionName, ReactNode> = {
  cheer: (
    <>
      <path d="M3 29 10.5 10 22 21.5z" fill="#ffd166" stroke="#ffd166" />
      <path d="m8 17 7 7M5.8 23l3.3 3.3" />
      <path d="M16 9c2-2 2-4 1-6" stroke="#5df2a8" />
      <path d="m20 12 7-7" stroke="#ff5c9d" />
      <path d="M23 16c2-1.5 4-1.5 6 0" stroke="#6cc8ff" />
    </>
  ),
  love: (
    <>
      <path d="M16 28.5C-5 15 7-3 16 8.5 25-3 37 15 16 28.5z" fill="#ff5c9d" stroke="none" />
      <path d="M7.5 12.5c0-2 1-3.3 2.7-3.5" stroke="#fff" />
    </>
  ),
  wow: (
    <Face color="#6cc8ff">
      <path d="M11 12v2M21 12v2" strokeWidth="3" />
      <path d="m9 8.5 3-1.3M23 8.5l-3-1.3" strokeWidth="1.5" />
      <ellipse cx="16" cy="21.5" rx="2.3" ry="3.2" fill="currentColor" />
    </Face>
  ),
  laugh: (
    <Face color="#ffd166">
      <path d="M8.5 13q2.5-4 5 0M18.5 13q2.5-4 5 0" />
      <path d="M9.5 18h13a6.5 6.5 0 0 1-13 0z" fill="currentColor" />
    </Face>
  ),
  ouch: (
    <Face color="#ff8f6b">
      <path d="m9 10 4 2.5L9 15M23 10l-4 2.5 4 2.5M9.5 22.5l3.2-2.5 3.3 2.5 3.3-2.5 3.2 2.5" />
    </Face>
  ),
  think: (
    <>
      <path
        d="M9.5 21.5a6.5 6.5 0 0 1-1-12.9 8 8 0 0 1 14.8-1.1 7 7 0 0 1 0 14z"
        fill="#c3a6ff"
        stroke="none"
      />
      <path d="M9 25.5h.1M4.5 29h.1" stroke="#c3a6ff" strokeWidth="3.5" />
      <path d="M11 14h.1M16.5 14h.1M22 14h.1" strokeWidth="3" />
    </>
  ),
};

export function ReactionIcon({ name }: { name: ReactionName }): ReactNode {
  return (
    <svg viewBox="0 0 32 32" color="var(--ink)" {...LINE_ART}>
      {DRAWINGS[name]}
    </svg>
  );
}
