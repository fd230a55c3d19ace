import { pure } from '../bridge/pure.js';
import type { Lesson } from '../dom/teach/observe.js';
import type { MapFile } from './types/index.js';

/** A person's word on one proposed action. */
export interface Review {
  key: string;
  name: string;
  does: string;
  /** Makes it wait for approval. */
  risky: boolean;
  /** Keeps the proposed check. */
  verify: boolean;
}

/** An action that the lessons suggest. `page` is its route, and `gesture` and `check` are sentences. */
export interface Proposal extends Omit<Review, 'verify'> {
  page: string;
  gesture: string;
  /** Absent if nothing was seen to change. */
  check?: string;
}

export const proposeActions = (lessons: Lesson[]): Proposal[] => pure().call('proposeActions', lessons);

/** Adds the reviewed actions to `base`, or to a new map called `id`. A fault, such as a name given twice, throws. */
export function mapFromLessons(options: { id: string; base?: MapFile | undefined; lessons: Lesson[]; reviews: Review[] }): MapFile {
  return pure().call('mapFromLessons', options.lessons, options.reviews, options.base ?? { id: options.id });
}
