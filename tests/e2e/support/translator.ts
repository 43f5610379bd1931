import type { Page } from '@playwright/test';

/**
 * Does to a page what Chrome's translation does, now and after each change: it joins neighbouring texts, and swaps
 * them for <font> elements. The words stay the same, so that tests can find them.
 */
function translate() {
  const pass = () => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts: Text[] = [];
    while (walker.nextNode()) texts.push(walker.currentNode as Text);
    for (const text of texts) {
      if (!text.data.trim() || text.parentElement?.closest('font, [translate=no], svg, option') !== null)
        continue;
      while (text.nextSibling instanceof Text) {
        text.appendData(text.nextSibling.data);
        text.nextSibling.remove();
      }
      const [outer, inner] = [document.createElement('font'), document.createElement('font')];
      inner.append(text.data);
      outer.append(inner);
      text.replaceWith(outer);
    }
  };
  let timer: ReturnType<typeof setTimeout> | undefined;
  const soon = () =>
    (timer ??= setTimeout(() => {
      timer = undefined;
      pass();
    }, 20));
  new MutationObserver(soon).observe(document, { subtree: true, childList: true, characterData: true });
}

/** Opens a page, as `visit` does, that is translated from its first load on. */
export function translated(visit: (url: string) => Promise<Page>, base: string) {
  return async (path: string) => {
    const page = await visit('about:blank');
    await page.addInitScript(translate);
    await page.goto(new URL(path, base).href);
    return page;
  };
}

/** All the text that has been through the translator. */
export async function translatedText(page: Page) {
  await page.locator('font').first().waitFor({ state: 'attached' });
  return (await page.locator('font > font').allTextContents()).join('\n');
}
