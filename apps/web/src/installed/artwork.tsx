import type { ReactNode } from 'react';

/** An author's SVG, as an image, in which it can run no script and load nothing. */
export function PackageArtwork({ svg }: { svg: string }): ReactNode {
  return (
    <svg viewBox="0 0 320 240" aria-hidden="true">
      <image
        href={`data:image/svg+xml,${encodeURIComponent(svg.replace(/\p{Cs}/gu, ''))}`}
        width="320"
        height="240"
      />
    </svg>
  );
}
