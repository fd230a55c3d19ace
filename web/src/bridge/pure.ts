import { core } from './load/init.js';
import { Scope } from './scope.js';

let shared: Scope | undefined;

/** The scope of the calls that belong to no session. Go keeps nothing in it. */
export function pure(): Scope {
  shared ??= Scope.open(core());
  return shared;
}
