// Teaching and editing a map, on the session's side. It needs no DOM, so it also runs in a worker.

import { scope } from '../../api/session/keys.js';
import type { Session } from '../../api/session/session.js';
import type { ActionChange, Draft, MapAction, Notice, Teaching, TeachingState } from '../../api/teaching.js';
import type { MapFile, Repair } from '../../api/types/index.js';
import type { LocalMap } from './shapes.js';

/** What a host adds to a session, so that a person can change its map. */
export interface MapHost {
  teaching: Teaching;
  /** The map to edit, if the site has one. */
  map(): MapFile | undefined;
  /** Stores a map, and runs it in place of the last. If it rejects, nothing has changed. */
  save(map: MapFile | undefined): Promise<void>;
  local?: {
    state(): LocalMap | undefined;
    map(): MapFile | undefined;
    /** Goes back to the published map. */
    drop(): Promise<void>;
  };
}

export type Edit =
  | { edit: 'accept'; drafts: ({ key: string } & ActionChange)[] }
  | { edit: 'decline'; keys: string[] }
  | { edit: 'change'; id: string; change: ActionChange }
  | { edit: 'remove' | 'removeReading'; id: string }
  | { edit: 'saveRoutine'; name: string; does: string; fires: string[] }
  | { edit: 'changeRoutine'; name: string; change: { name: string; does: string } }
  | { edit: 'removeRoutine'; name: string }
  | { edit: 'repair'; repair: Repair; choice: number }
  | { edit: 'useLocal' | 'dropLocal' }
  | Undo;

/** Takes an edit back, as long as the map is still what that made it. */
export interface Undo {
  edit: 'undo';
  /** The maps are JSON text, or `''` for none. */
  before: string;
  after: string;
  declined: string[];
}

export type TeachingStep = 'start' | 'stop' | 'point' | 'stopPointing' | 'forget';

export interface Taught extends TeachingState {
  drafts: Draft[];
  notices: Notice[];
  actions: MapAction[];
  /** The ids of the texts that agents are shown. */
  readings: string[];
  routines: { name: string; does: string; steps: string[]; parameters: readonly string[] }[];
  /** What the person has shown that could be a step of a routine, and that history lacks. */
  shown: { id: string; does: string; timestamp: number }[];
  hasMap: boolean;
  local?: LocalMap | undefined;
}

const textOf = (map: MapFile | undefined) => JSON.stringify(map) ?? '';

/** A first map takes the running session's id, under which its history and receipts are stored. */
const mapToEdit = (session: Session, host: MapHost): MapFile => host.map() ?? { id: session.graphId };

export function taughtIn(session: Session, host: MapHost): Taught {
  const { teaching } = host;
  const map = mapToEdit(session, host);
  return {
    ...teaching.state(),
    drafts: teaching.drafts(map),
    notices: teaching.notices(),
    actions: session[scope].call('actionsOfMap', map),
    readings: session[scope].call('readingsOfMap', map),
    routines: Object.entries(map.routines ?? {}).map(([name, { does, steps, parameters = [] }]) => ({
      name,
      does,
      parameters,
      steps: steps.map(({ action }) => action),
    })),
    shown: session[scope].call('shownSteps', map),
    hasMap: host.map() !== undefined,
    local: host.local?.state(),
  };
}

export function takeStep({ teaching }: MapHost, step: TeachingStep): void {
  if (step === 'start') teaching.start();
  else if (step === 'stop') teaching.stop();
  else if (step === 'forget') teaching.discard();
  else teaching.point(step === 'point');
}

/** Gives the file's text. `local` asks for the version that was set aside. */
export function exportMap(host: MapHost, local: boolean): string {
  const map = local ? host.local?.map() : host.map();
  if (!map) throw new Error('There is no map yet. Accept a draft first.');
  return `${JSON.stringify(map, null, 2)}\n`;
}

function edited(session: Session, host: MapHost, edit: Edit): MapFile | undefined {
  const core = session[scope];
  const map = mapToEdit(session, host);
  switch (edit.edit) {
    case 'accept':
      return host.teaching.accept(map, edit.drafts);
    case 'decline':
      return host.map();
    case 'change':
      return core.call('editAction', map, edit.id, edit.change);
    case 'remove':
      return core.call('removeAction', map, edit.id);
    case 'removeReading':
      return core.call('removeReading', map, edit.id);
    case 'saveRoutine':
      return core.call('saveRoutine', map, { name: edit.name, does: edit.does, fires: edit.fires });
    case 'changeRoutine':
      return core.call('editRoutine', map, edit.name, edit.change);
    case 'removeRoutine':
      return core.call('removeRoutine', map, edit.name);
    case 'repair':
      return core.call('repairMap', map, edit.repair, edit.choice);
    case 'useLocal':
      return host.local?.map() ?? host.map();
    case 'undo':
      if (textOf(host.map()) !== edit.after) throw new Error('The map has changed since, so that cannot be undone.');
      return edit.before ? JSON.parse(edit.before) : undefined;
    default:
      throw new TypeError(`footfall: there is no edit "${edit.edit}".`);
  }
}

/** What is deleted must not come straight back as a draft. */
function draftsToDecline(session: Session, host: MapHost, edit: Edit, after: MapFile | undefined): string[] {
  if (edit.edit === 'decline') return edit.keys;
  if ((edit.edit !== 'remove' && edit.edit !== 'removeReading') || !after) return [];
  const keysFor = (map: MapFile) => host.teaching.drafts(map).map(({ key }) => key);
  const shown = keysFor(mapToEdit(session, host));
  return keysFor(after).filter((key) => !shown.includes(key));
}

/** Makes a person's edit, and gives the edit that undoes it, if there is one. The session may have ended by then. */
export async function makeEdit(session: Session, host: MapHost, edit: Edit): Promise<Undo | undefined> {
  if (edit.edit === 'dropLocal') return void (await host.local?.drop());
  const isChoice = edit.edit === 'useLocal';
  const before = textOf(host.map());
  const map = edited(session, host, edit);
  const after = textOf(map);
  if (after !== before && !isChoice && host.local?.state() === 'outdated')
    throw new Error('Your earlier version of the map would be lost. Under Teach, first use it or discard it.');
  const declined = draftsToDecline(session, host, edit, map);
  if (declined.length > 0) host.teaching.discard(declined);
  if (edit.edit === 'undo') host.teaching.restore(edit.declined);
  if (after !== before) await host.save(map);
  return edit.edit === 'undo' || isChoice ? undefined : { edit: 'undo', before, after, declined };
}
