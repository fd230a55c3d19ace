import type { InspectorTab } from '../frame.js';
import { ICONS } from '../parts.js';
import type { Overview } from '../shapes.js';
import { Actions } from './actions.js';
import { Approvals } from './approvals.js';
import { Gaps } from './gaps.js';
import { MapView } from './map.js';
import { State } from './state.js';
import { Timeline } from './timeline.js';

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
];
