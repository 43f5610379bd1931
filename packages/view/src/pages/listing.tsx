import { visibilitySchema } from '@fairground/protocol';
import type { ReactNode } from 'react';
import { rememberedStore, useStore } from '../common/store.ts';
import { Switch } from '../ui/field.tsx';

/** Whether the rooms that this browser opens are listed, whichever game or button opens them. */
export const chosenVisibility = rememberedStore('visibility', visibilitySchema, 'public');

export function ListingSwitch(): ReactNode {
  const isListed = useStore(chosenVisibility) === 'public';
  return (
    <div>
      <Switch
        label="List my game in the hall"
        checked={isListed}
        onChange={(on) => chosenVisibility.set(on ? 'public' : 'unlisted')}
      />
      {!isListed && <p className="soft">Your games stay off the hall, the TV and the high scores.</p>}
    </div>
  );
}
