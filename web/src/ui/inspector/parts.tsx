// The small pieces that views are made of. A host's own tabs can use them too.

import type { ComponentChildren } from 'preact';
import { legible } from '../approvals/card.js';

export type Tone = 'good' | 'bad' | 'warn' | 'accent' | 'plain';

/** Paths on a grid of 24 by 24, to be stroked. */
export const ICONS = {
  map: 'M9 4 3 6.5V20l6-2.5 6 2.5 6-2.5V4l-6 2.5L9 4v13.5m6-11V20',
  actions: 'M13 3 4.5 13.5H11L10 21l9-11h-6.5z',
  timeline: 'M12 7v5l3 2m6-2a9 9 0 1 1-18 0 9 9 0 0 1 18 0',
  state: 'M9 4C5 4 8.5 12 4 12c4.5 0 1 8 5 8m6-16c4 0 .5 8 5 8-4.5 0-1 8-5 8',
  gaps: 'M5 21V4h13l-2.5 4.5L18 13H5',
  approvals: 'M12 3 4.5 6v5.5c0 4.5 3 8 7.5 9.5 4.5-1.5 7.5-5 7.5-9.5V6zm-3 9 2.2 2.2L15 10',
  teach: 'm2.5 9.5 9.5-5 9.5 5-9.5 5zm4 2.5v4.5c3 3 8 3 11 0V12m4-2.5V15',
  dot: 'M16 12a4 4 0 1 1-8 0 4 4 0 0 1 8 0',
  yes: 'm5 12.5 4.5 4.5L19 7.5',
  no: 'm6 6 12 12M18 6 6 18',
  none: 'M7 12h10',
  unknown: 'M8.5 8.5a3.5 3.5 0 1 1 5 3.2c-1 .5-1.5 1.3-1.5 2.8m0 4v.1',
  more: 'm9 6 6 6-6 6',
  download: 'M12 4v11m-4.5-4 4.5 4.5 4.5-4.5M5 20h14',
  side: 'M4 5h16v14H4zm10 0v14',
  bottom: 'M4 5h16v14H4zm0 8h16',
  user: 'M16 8a4 4 0 1 1-8 0 4 4 0 0 1 8 0M5 20c1-6.5 13-6.5 14 0',
  agent: 'M5 8h14v11H5zm7 0V4m-2.5 8.5v2m5-2v2',
  system: 'M4 5h16v14H4zm0 4.5h16',
  steps: 'M8 4c3 0 3 9 0 9s-3-9 0-9m0 12.5v1M16 7c3 0 3 9 0 9s-3-9 0-9m0 12.5v1',
};

export const Icon = ({ path }: { path: string }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={path} />
  </svg>
);

/** Text from a page, a person or an agent. It cannot reorder the words around it, or hide characters. */
export const Words = ({ children }: { children: string }) => <bdi>{legible(children)}</bdi>;

export const Code = ({ children }: { children: string }) => (
  <code>
    <Words>{children}</Words>
  </code>
);

export const Badge = ({ tone = 'plain', children }: { tone?: Tone; children: ComponentChildren }) => (
  <span class={`badge ${tone}`}>{children}</span>
);

/** A titled part of a view. `aside` goes at the far end of the title's line. */
export function Section(props: { title: string; count?: number; aside?: ComponentChildren; children: ComponentChildren }) {
  return (
    <section class="section" aria-label={props.title}>
      <div class="section-head">
        <h2>
          <Words>{props.title}</Words>
        </h2>
        {props.count !== undefined && <span class="count">{props.count.toLocaleString('en')}</span>}
        <span class="grow" />
        {props.aside}
      </div>
      {props.children}
    </section>
  );
}

/** Says what would be here, and how it gets here. */
export function Empty({ icon = ICONS.dot, title, children }: { icon?: string; title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <Icon path={icon} />
      <h2>{title}</h2>
      <p>{children}</p>
    </div>
  );
}

export const Notice = ({ tone = 'plain', children }: { tone?: Tone; children: ComponentChildren }) => (
  <div class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : undefined}>
    {children}
  </div>
);

export const Data = ({ value }: { value: unknown }) => (
  <pre>
    <Words>{JSON.stringify(value, null, 2) ?? 'undefined'}</Words>
  </pre>
);

/** Has the browser save text as a file. */
export function download(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
