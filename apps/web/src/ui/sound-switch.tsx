import { Button, soundOn, useStore, type ButtonLook } from '@fairground/view';
import type { ReactNode } from 'react';

export function SoundSwitch({ iconOnly }: Pick<ButtonLook, 'iconOnly'>): ReactNode {
  const sound = useStore(soundOn);
  return (
    <Button
      variant="quiet"
      icon={sound ? 'sound' : 'muted'}
      iconOnly={iconOnly}
      role="switch"
      aria-checked={sound}
      onClick={() => soundOn.set(!sound)}
    >
      Sound
    </Button>
  );
}
