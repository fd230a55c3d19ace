// What a content script and the worker say to each other, over one port for each document.

import type { HintedTool } from '../src/api/tools.js';
import type { MapFile, ServeResult } from '../src/api/types/index.js';
import type { Command, PageEvent } from '../src/dom/channel.js';

export const PAGE_PORT = 'page';
/** Is sent to a tab, outside any port, to have its content script connect. */
export const SUMMONS = 'summons';

/** What must not be lost. Each is numbered, and sent again until the worker has stored it. */
export type Report = PageEvent;

/** Requests and presses are frequent. They keep their place among the reports, but neither wake the worker nor have it store anything. */
export const isRoutine = (report: Report): boolean =>
  report.type === 'signal' && ['sent', 'answered', 'acted'].includes(report.signal.kind);

export interface Hello {
  type: 'hello';
  /** Names this run of the content script, whose reports are numbered from 1. */
  script: string;
  /** The document was reloaded or gone back to, or has said hello before. */
  revisited: boolean;
  /** The page runs footfall itself. */
  native: boolean;
}

/** What has come of a WebMCP call: its best answer so far, its result, or why it has none. */
export interface CallNews {
  type: 'call';
  id: number;
  first?: ServeResult;
  result?: ServeResult;
  error?: string;
}

export type FromPage =
  | Hello
  | { type: 'call'; id: number; name: string; args: unknown }
  | { type: 'cancel'; id: number }
  | { type: 'report'; number: number; report: Report }
  | { type: 'changed' | 'stayAwake' }
  /** An answer is only for the visit that asked. */
  | { type: 'answer'; visit: string; event: PageEvent };

export type ToPage =
  | { type: 'command'; visit: string; command: Command }
  | { type: 'off' }
  /** What to offer over WebMCP. */
  | { type: 'tools'; tools: HintedTool[] }
  | CallNews
  /** With no map there is no session. `paired` asks even a hidden tab to bring a stopped worker back. */
  | { type: 'orders'; map: MapFile | undefined; paired: boolean }
  | { type: 'stored'; number: number }
  | { type: 'outline'; refs: number[] };
