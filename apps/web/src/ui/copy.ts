/** Copies a field's or a block's text. Plain http has no clipboard API, but can still copy a selection. */
export async function copyFrom(element: HTMLElement): Promise<boolean> {
  const isField = element instanceof HTMLInputElement;
  if (isField) element.select();
  else getSelection()?.selectAllChildren(element);
  try {
    await navigator.clipboard.writeText(isField ? element.value : element.textContent);
    return true;
  } catch {
    return document.execCommand('copy');
  }
}

export const NOT_COPIED = 'The browser would not copy it. It is selected: copy it by hand.';
