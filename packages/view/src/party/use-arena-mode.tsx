import { LIMITS, STRENGTHS, type Strength } from '@fairground/protocol';
import { useState } from 'react';
import type { Mode } from '../pages/mode-picker.tsx';
import { Choice } from '../ui/field.tsx';

const RIVAL_COUNTS = [1, 3, 7, 15];
const QUICK_MATCH_SEATS = 8;

interface ArenaOptions {
  mode: 'arena';
  seats?: number;
  rivals?: number;
  strength?: Strength;
}

/** A play page's entry for a game whose options have `mode: 'arena'`: against rivals, or in three ways with people. */
export function useArenaMode(detail: string): Omit<Mode, 'options' | 'others'> & {
  options: ArenaOptions;
  others: { title: string; options: ArenaOptions; quickMatch?: boolean; onBigScreen?: boolean }[];
} {
  const [rivals, setRivals] = useState(3);
  const [strength, setStrength] = useState<Strength>('medium');
  const everybody = { mode: 'arena', seats: LIMITS.arenaShips } as const;
  return {
    title: 'Arena',
    detail,
    settings: (
      <>
        <Choice label="Rivals" options={RIVAL_COUNTS} value={rivals} onChange={setRivals} />
        <Choice label="Strength" options={STRENGTHS} value={strength} onChange={setStrength} />
      </>
    ),
    options: { mode: 'arena', rivals, strength },
    others: [
      { title: 'On a big screen', options: everybody, onBigScreen: true },
      { title: 'With friends', options: { ...everybody, strength } },
      { title: 'With anybody', options: { mode: 'arena', seats: QUICK_MATCH_SEATS }, quickMatch: true },
    ],
  };
}
