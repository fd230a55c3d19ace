// The map as a picture, with the current page marked.

import { useMemo, useState } from 'preact/hooks';
import { useAnswer } from '../live.js';
import { Badge, Code, Notice, Section, Words } from '../parts.js';
import type { MapPage } from '../shapes.js';
import { BOX, layOut } from './layout.js';
import { useSize } from './size.js';
import { counted } from './wording.js';

interface PictureProps {
  pages: MapPage[];
  current: string;
  chosen: string | undefined;
  choose(id: string): void;
}

function Picture({ pages, current, chosen, choose }: PictureProps) {
  const [frame, size] = useSize();
  const shape = JSON.stringify(pages.map(({ id, actions }) => [id, actions.flatMap(({ goTo }) => goTo ?? [])]));
  const { width, height, centres, links } = useMemo(() => layOut(size.width > 0 ? pages : [], size.width), [shape, size.width]);
  return (
    <div class="picture" ref={frame} style={{ height: `${height}px` }}>
      <svg width={width} height={height} aria-hidden="true">
        {['far', 'near'].map((kind) => (
          <g class={kind}>
            <marker id={`arrow-${kind}`} viewBox="0 0 8 8" refX="6" refY="4" markerWidth="5" markerHeight="5" orient="auto-start-reverse">
              <path d="M0 0 8 4 0 8z" />
            </marker>
            {links
              .filter(({ from, to }) => (from === chosen || to === chosen) === (kind === 'near'))
              .map(({ path, bothWays }) => (
                <path
                  class="link"
                  d={path}
                  marker-end={`url(#arrow-${kind})`}
                  marker-start={bothWays ? `url(#arrow-${kind})` : undefined}
                />
              ))}
          </g>
        ))}
      </svg>
      {[...centres].map(([id, { x, y }]) => (
        <button
          key={id}
          type="button"
          class="page"
          style={{ left: `${x - BOX.width / 2}px`, top: `${y - BOX.height / 2}px`, width: `${BOX.width}px`, height: `${BOX.height}px` }}
          aria-current={id === current ? 'page' : undefined}
          aria-pressed={id === chosen}
          onClick={() => choose(id)}
        >
          <b class="clip">
            <Words>{id}</Words>
          </b>{' '}
          <span class="clip">
            {id === current ? 'You are here' : counted(pages.find((page) => page.id === id)?.actions.length ?? 0, 'action')}
          </span>
        </button>
      ))}
    </div>
  );
}

function Page({ page }: { page: MapPage }) {
  return (
    <Section title={page.id} count={page.actions.length} aside={page.route && <Code>{page.route}</Code>}>
      {page.does && (
        <p class="faint">
          <Words>{page.does}</Words>
        </p>
      )}
      <ul class="list">
        {page.actions.map(({ id, does, goTo, highEffect }) => (
          <li key={id} class="entry line wrap">
            <span class="grow">
              <Words>{does}</Words>
            </span>
            {highEffect && <Badge tone="warn">high effect</Badge>}
            {goTo && (
              <Badge>
                to <Words>{goTo}</Words>
              </Badge>
            )}
          </li>
        ))}
        {page.actions.length === 0 && <li class="entry faint">This page has no actions.</li>}
      </ul>
    </Section>
  );
}

export function MapView({ current }: { current: string }) {
  const pages = useAnswer({ ask: 'map' });
  const [choice, setChoice] = useState<{ id: string; madeOn: string }>();
  if (!pages) return null;
  const chosen = pages.find(({ id }) => id === (choice?.madeOn === current ? choice.id : current));
  return (
    <div class="view map">
      <div class="stack">
        {!pages.some(({ id }) => id === current) && (
          <Notice tone="warn">
            <span>
              The app is at <Code>{current}</Code>, which is not on the map.
            </span>
          </Notice>
        )}
        <Picture pages={pages} current={current} chosen={chosen?.id} choose={(id) => setChoice({ id, madeOn: current })} />
      </div>
      {chosen && <Page page={chosen} />}
    </div>
  );
}
