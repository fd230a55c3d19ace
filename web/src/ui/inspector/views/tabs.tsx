import type { ComponentChildren } from 'preact';
import { ICONS } from '../parts.js';
import type { Overview } from '../shapes.js';
import { Actions } from './actions.js';
import { Approvals } from './approvals.js';
import { Gaps } from './gaps.js';
import { MapView } from './map.js';
import { State } from './state.js';
import { Teach } from './teach/teach.js';
import { Timeline } from './timeline.js';

export interface InspectorTab {
  id: string;
  label: string;
  /** An SVG path on a grid of 24 by 24, to be stroked. */
  icon?: string;
  /** Shown on the tab unless it is 0. `urgent` makes it stand out. */
  count?: number;
  urgent?: boolean;
  /** Marks it as recording. */
  live?: boolean;
  /** Called at each drawing. Return a component, rather than using hooks in here. */
  view(): ComponentChildren;
}

export const TEACH_TAB = { id: 'teach', label: 'Teach', icon: ICONS.teach };

/** Its count marks a version of the map that needs the person's decision. */
const teachTab = (overview: Overview): InspectorTab => ({
  ...TEACH_TAB,
  count: overview.local === 'outdated' ? 1 : 0,
  urgent: true,
  live: !!overview.teaching?.recording,
  view: () => <Teach overview={overview} />,
});

export const ownTabs = (overview: Overview): InspectorTab[] => [
  { id: 'map', label: 'Map', icon: ICONS.map, view: () => <MapView current={overview.page} /> },
  { id: 'actions', label: 'Actions', icon: ICONS.actions, view: () => <Actions /> },
  { id: 'timeline', label: 'Timeline', icon: ICONS.timeline, view: () => <Timeline overview={overview} /> },
  { id: 'state', label: 'State', icon: ICONS.state, view: () => <State /> },
  { id: 'gaps', label: 'Gaps', icon: ICONS.gaps, count: overview.gaps, view: () => <Gaps overview={overview} /> },
  {
    id: 'approvals',
    label: 'Approvals',
    icon: ICONS.approvals,
    count: overview.waiting,
    urgent: true,
    view: () => <Approvals enforced={overview.enforced} />,
  },
  ...(overview.teaching ? [teachTab(overview)] : []),
];
