import type { PointerEvent } from 'react';

/** A click must not leave the focus on a control, where Space would press it again instead of firing or pausing. */
export function releaseFocus({ currentTarget: group }: PointerEvent): void {
  setTimeout(() => {
    const { activeElement } = document;
    if (activeElement instanceof HTMLElement && group.contains(activeElement)) activeElement.blur();
  });
}
