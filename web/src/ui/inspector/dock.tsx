// Holds the inspector at the edge of the window, in a page that has no place for it.

import { render } from 'preact';
import { DOCK } from '../../dom/read/tree.js';
import { keepAboveDialogs } from './above-dialogs.js';
import { type MountedInspector, mountInspector, quietRoot } from './mount.js';
import { ICONS, Icon } from './parts.js';
import type { InspectorSource } from './source.js';
import { STYLES } from './styles.js';

const DOCK_STYLES = `
:host { all: initial !important; position: absolute !important; z-index: 2147483647 !important; }
.dock { position: fixed; overflow: hidden; border-radius: 12px; box-shadow: 0 0 0 1px rgb(128 136 156 / 0.35), 0 12px 40px rgb(0 0 0 / 0.25); }
.side { inset: 10px 10px 10px auto; width: min(400px, 100vw - 20px); }
.bottom { inset: auto 10px 10px; height: max(46vh, min(320px, 100vh - 20px)); }
.launcher { position: fixed; inset: auto 14px 14px auto; padding: 7px 14px 7px 8px; border: 1px solid var(--line); border-radius: 12px; background: var(--paper); box-shadow: 0 6px 20px rgb(0 0 0 / 0.2); font-weight: 600; }
:host::backdrop { display: none !important; }
@media (max-width: 639px) {
  .side, .bottom { inset: auto 0 0; width: auto; height: max(55dvh, min(320px, 100dvh)); border-radius: 14px 14px 0 0; }
}
@media print { :host { display: none !important; } }
`;

/** In a narrow window it is always at the bottom. */
const TOOL_STYLES = '@media (max-width: 639px) { .mover { display: none; } }';

const KEY = 'footfall-inspector';

interface Arrangement {
  closed?: boolean;
  wide?: boolean;
  tab?: string;
}

/** The arrangement lasts as long as the tab, so that a site of many documents does not reset it at each. */
function recall(): Arrangement {
  try {
    return { ...JSON.parse(sessionStorage[KEY]) };
  } catch {
    return {};
  }
}

/** Returns the function that takes it away. */
export function dockInspector(source: InspectorSource): () => void {
  const root = quietRoot(DOCK, STYLES + DOCK_STYLES);
  const dock = root.appendChild(document.createElement('div'));
  const corner = root.appendChild(document.createElement('div'));
  const arrangement = recall();
  let mounted: MountedInspector | undefined;

  function arrange(changes: Arrangement): void {
    Object.assign(arrangement, changes);
    try {
      sessionStorage.setItem(KEY, JSON.stringify(arrangement));
    } catch {
      // Where storage is blocked, it lasts until the next load.
    }
    draw();
    if (changes.closed) corner.querySelector('button')?.focus();
    if (changes.closed === false) mounted?.focus();
  }

  const tool = (label: string, icon: string, changes: Arrangement) => (
    <button
      type="button"
      class={'wide' in changes ? 'button bare mover' : 'button bare'}
      aria-label={label}
      title={label}
      onClick={() => arrange(changes)}
    >
      <Icon path={icon} />
    </button>
  );

  function draw(): void {
    const { closed, wide, tab } = arrangement;
    Object.assign(dock, { className: wide ? 'dock bottom' : 'dock side', hidden: !!closed, tabIndex: -1 });
    const launcher = (
      <button type="button" class="launcher line" onClick={() => arrange({ closed: false })}>
        <span class="logo">
          <Icon path={ICONS.steps} />
        </span>
        Open the inspector
      </button>
    );
    render(closed ? launcher : null, corner);
    if (closed) {
      mounted?.stop();
      mounted = undefined;
      return;
    }
    mounted ??= mountInspector(dock, source, {
      tab,
      styles: TOOL_STYLES,
      hide: () => arrange({ closed: true }),
      onTab: (id) => arrange({ tab: id }),
    });
    const move = wide ? tool('Move to the side', ICONS.side, { wide: false }) : tool('Move to the bottom', ICONS.bottom, { wide: true });
    mounted.update({ tools: [move, tool('Hide the inspector', ICONS.no, { closed: true })] });
  }

  const release = keepAboveDialogs(root.host as HTMLElement, () => mounted?.restoreScroll());
  draw();
  return () => {
    release();
    mounted?.stop();
    root.host.remove();
  };
}
