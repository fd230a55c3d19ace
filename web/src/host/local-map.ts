// The version of a map that a person has made in the tag's inspector, until the site publishes it.

import type { MapFile } from '../api/types/index.js';
import type { LocalMap } from '../ui/inspector/shapes.js';
import { type CheckedMap, checkMap } from './map.js';

interface Stored {
  format: 1;
  /** The published map that it was made from, as JSON text. */
  from: string;
  map: MapFile;
}

export class LocalMaps {
  readonly #key: string;
  readonly #from: string;
  /** The stored version does not pass this build's checks. */
  #fault = false;

  constructor(readonly published: CheckedMap) {
    this.#key = `footfall:${published.graph.id}#map`;
    this.#from = JSON.stringify(published.authored);
  }

  /** It is read each time, since another tab may have changed it. */
  #read(): Stored | undefined {
    try {
      const stored: Stored | null = JSON.parse(localStorage.getItem(this.#key) ?? 'null');
      if (JSON.stringify(stored?.map) !== this.#from) return stored?.format === 1 ? stored : undefined;
      localStorage.removeItem(this.#key); // It has been published.
    } catch {
      // Storage is blocked, or the app has written over it.
    }
    return undefined;
  }

  state(): LocalMap | undefined {
    const stored = this.#read();
    return stored && (stored.from === this.#from && !this.#fault ? 'unpublished' : 'outdated');
  }

  map(): MapFile | undefined {
    return this.#read()?.map;
  }

  /** The map to start with. A local one that no longer passes is set aside. */
  toRun(): CheckedMap {
    try {
      if (this.state() === 'unpublished') return checkMap({ content: this.map() as MapFile, name: 'that was taught' });
    } catch (error) {
      console.warn(error);
      this.#fault = true;
    }
    return this.published;
  }

  /** Returns the function that puts back what was stored before. */
  store(map: MapFile | undefined): () => void {
    const write = (text: string | null) => (text ? localStorage.setItem(this.#key, text) : localStorage.removeItem(this.#key));
    try {
      const before = localStorage.getItem(this.#key);
      write(map ? JSON.stringify({ format: 1, from: this.#from, map } satisfies Stored) : null);
      this.#fault = false;
      return () => write(before);
    } catch (cause) {
      throw new Error("The map could not be stored, so it is unchanged. Allow this site's storage, or make room in it.", { cause });
    }
  }
}
