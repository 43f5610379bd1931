/** The face of the page's scores and titles. */
export function displayFont(pixels: number): string {
  return `${pixels}px ${getComputedStyle(document.documentElement).getPropertyValue('--font-display')}`;
}
