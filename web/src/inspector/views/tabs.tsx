import type { InspectorTab } from '../frame.js';
import { Data, ICONS } from '../parts.js';
import type { Overview } from '../shapes.js';

export const ownTabs = (overview: Overview): InspectorTab[] => [
  { id: 'actions', label: 'Actions', icon: ICONS.actions, view: () => <Data value={overview} /> },
];
