import { createContext, use } from 'react';

export interface MonitorMode {
  /** The least time between two pictures on a canvas. */
  frameMs: number;
  /** Inside a frame: how much the page around it scales it. */
  scale?: number;
}

/**
 * Set around a room view that is only looked at: on TV, or as a thumbnail. There it must take no keys and raise no
 * toasts. Its styles can tell by an ancestor with `data-monitor`.
 */
export const MonitorContext = createContext<MonitorMode | undefined>(undefined);

export function useIsMonitor(): boolean {
  return use(MonitorContext) !== undefined;
}
