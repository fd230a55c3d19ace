import type { NavigationGraphDef } from './navigation.js';
import type { InteractionSessionOptions } from './options.js';

/** A graph's definition as JSON, with its id and its session's options inside. */
export interface MapFile extends NavigationGraphDef {
  readonly $schema?: string;
  readonly id: string;
  readonly session?: InteractionSessionOptions;
}
